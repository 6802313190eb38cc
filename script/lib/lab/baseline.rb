# frozen_string_literal: true

require_relative "sources"

module Lab
  # The language of a commit, with no experiment. The last few are kept, each under the digest of its sources.
  class Baseline
    # The commit itself does not compile.
    class Broken < Failure; end

    SHELF = File.join(FOLDER, ".baselines")
    MOST_KEPT = 6

    attr_reader :sources, :folder

    def initialize(commit, workshop)
      @workshop = workshop
      @folder = Lab.scratch { |scratch| shelve(Sources.of_commit(commit, File.join(scratch, "new/source"))) }
      @sources = Sources.new(File.join(@folder, "source"), commit)
    end

    def binary
      path = File.join(@folder, @workshop.name)
      return path if File.exist?(path)

      warn "Building the language with no experiment, which is needed once for each commit."
      @workshop.build(sources.files, path)
      path
    rescue Fault => e
      raise Broken, "the trouble is in #{sources.commit || ROOT}, not in the experiment. #{e.message}"
    end

    private

    def shelve(fresh)
      folder = File.join(SHELF, fresh.digest[0, 12])
      Lab.locked(SHELF, "another trial") do
        File.exist?(folder) ? FileUtils.touch(folder) : File.rename(File.dirname(fresh.folder), folder)
        kept = Dir.glob("*", base: SHELF).map { |name| File.join(SHELF, name) }
        FileUtils.rm_rf(kept - kept.max_by(MOST_KEPT) { |one| File.mtime(one) })
      end
      folder
    end
  end
end
