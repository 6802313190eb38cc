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
      @changes = {}
      @carried = []
    end

    def name = @patch.name

    def title = @patch.path

    def example = @patch.example

    # Where to build it if it does not work on the last commit.
    def earlier_commits = @ancestry.homes.reject { |commit| History.same_sources?(commit, "HEAD") }

    # File => its bytes after the patch, or nil if it is deleted.
    def changes(baseline)
      @changes[baseline.commit] ||= (carried(baseline) || applied(baseline)).tap do |files|
        raise Fault, "#{title} changes none of #{Sources::PARTS.join(", ")}." if files.empty?
      end
    end

    # Says so if `changes` had to carry it.
    def note(baseline)
      return if !@carried.include?(baseline.commit) || @patch.fit(baseline.folder)

      "Carried #{title} forward from commit #{History.title(@ancestry.origin)}."
    end

    private

    def applied(baseline)
      return patched(@patch, baseline) if @patch.fit(baseline.folder)

      patched(@patch.moved(moves_to(baseline)), baseline)
    rescue Fault => e
      raise Fault, [e.message, missing_history].compact.join("\n")
    end

    def moves_to(baseline)
      origin = @ancestry.origin
      return Moves.between(origin, baseline) if origin

      Moves.guess(@patch.files | @patch.headers, baseline.files.keys)
    end

    def patched(patch, sources)
      Lab.scratch do |folder|
        copy = Sources.new(folder).replace(sources.files.slice(*patch.files))
        before = copy.files
        Sources.changes(before, patch.apply_to(copy).files)
      end
    end

    def missing_history
      return "In a Git checkout, the lab can carry it forward." unless Sources.versioned?
      return "After `git fetch --unshallow`, the lab can carry it forward." if History.shallow?

      base = @patch.recorded_base
      "It was saved on commit #{base}, which this repository lacks." if base && !History.commit(base)
    end

    def carried(baseline)
      origin = @ancestry.origin
      return if origin.nil? || History.same_sources?(origin, baseline.commit)

      files = Lab.scratch { |folder| merged(Sources.of_commit(origin, folder), baseline) }
      @carried << baseline.commit
      files
    rescue Merge::Clash, Fault
      nil
    end

    def merged(origin, baseline)
      before = origin.files
      present = baseline.files
      moves = moves_to(baseline)
      patched(@patch, origin).to_h do |file, after|
        base, theirs = [before[file], after].map { |bytes| bytes && moves.with_includes(bytes) }
        [moves.of(file), Merge.of(base, present[moves.of(file)], theirs)]
      end
    end
  end
end
