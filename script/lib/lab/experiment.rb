# frozen_string_literal: true

require_relative "ancestry"
require_relative "merge"
require_relative "patch"

module Lab
  # A patch as a change to the sources of any commit: where it is older than they are, it is carried forward.
  class Experiment
    def initialize(patch)
      @patch = patch
      @ancestry = Ancestry.new(patch)
    end

    def name = @patch.name

    def title = @patch.path

    def example = @patch.example

    # Where to build it if it does not work on the last commit.
    def earlier_commits
      commits = [@ancestry.newest, @ancestry.origin].compact.uniq - [History.commit("HEAD")]
      commits.reject { |commit| History.same_sources?(commit, "HEAD") }
    end

    # Fills the folder with the baseline as the patch changes it.
    def make(baseline, folder)
      sources = baseline.copy_to(folder)
      origin = @ancestry.origin
      origin.nil? || origin == baseline.commit ? apply(sources) : carry(origin, baseline.commit, sources)
      raise Fault, "#{title} changes none of #{Sources::PARTS.join(", ")}." if sources.files == baseline.files

      sources
    end

    private

    def apply(sources)
      return @patch.apply_to(sources) if @patch.fit(sources.folder)

      @patch.moved(Moves.guess(@patch.files | @patch.headers, sources.files.keys)).apply_to(sources)
    rescue Fault => e
      raise Fault, [e.message, missing_history].compact.join("\n")
    end

    def missing_history
      return "This clone is shallow. After `git fetch --unshallow`, the lab can carry it forward." if History.shallow?
      return "In a Git checkout, the lab can carry it forward." unless Sources.versioned?

      base = @patch.recorded_base
      "It was saved on commit #{base}, which this repository lacks." if base && !History.commit(base)
    end

    def carry(origin, target, sources)
      present = sources.files
      moves = Moves.new(History.renames(origin, target), present.keys)
      merged = changes(origin).to_h do |file, versions|
        base, theirs = versions.map { |bytes| bytes && moves.with_includes(bytes) }
        [moves.of(file), merge(base, present[moves.of(file)], theirs)]
      end
      sources.update(merged)
      puts "Carried #{title} forward from commit #{History.title(origin)}." unless History.same_sources?(origin, target)
    rescue Merge::Clash, Fault
      apply(sources)
    end

    # File => its bytes before and after the patch.
    def changes(origin)
      Lab.scratch do |folder|
        sources = Sources.of_commit(origin, folder)
        before = sources.files
        after = @patch.apply_to(sources).files
        (before.keys | after.keys).to_h { |file| [file, [before[file], after[file]]] }.reject { |_, (old, new)| old == new }
      end
    end

    def merge(base, ours, theirs)
      return theirs if [base, theirs].include?(ours)
      raise Merge::Clash.new(1, []) unless base && ours && theirs

      Merge.new(base, ours, theirs).text
    end
  end
end
