# frozen_string_literal: true

require "rbconfig"
require "shellwords"
require_relative "edits"
require_relative "example"
require_relative "experiment"
require_relative "grammar_check"
require_relative "workshop"

module Lab
  # `script/lab try`: builds one experiment, and prints the report as it goes.
  class Trial
    BASELINE = File.join(FOLDER, ".baseline")
    SPELLINGS = File.join(__dir__, "awkward_spellings.txt")
    MOST_PIECES = 5

    def initialize(experiment, paths)
      @experiment = experiment
      @paths = paths
      @folder = File.join(FOLDER, experiment.name)
      @binary = File.join(@folder, "rubynode")
      @baseline_binary = File.join(BASELINE, "rubynode")
    end

    def run
      run_on(History.commit("HEAD"))
    rescue Fault => e
      fall_back(e, @experiment.earlier_commits)
    end

    private

    # A patch that fails here, but whose grammar was sound on an earlier commit, may only be out of date.
    def fall_back(fault, commits)
      commit, *earlier = commits.drop_while { |one| !sound_on?(one) }
      raise fault unless commit

      puts fault.message, "", "Building #{@experiment.title} on commit #{History.title(commit)} instead, which it fits."
      begin
        run_on(commit)
      rescue Fault => e
        fall_back(e, earlier)
      end
    end

    # Where the patch does not even apply to the last commit, its conflicts on an earlier one are its report.
    def sound_on?(commit)
      return true unless @applied

      Lab.scratch do |folder|
        baseline = Sources.of_commit(commit, File.join(folder, "before"))
        GrammarCheck.new(@experiment.make(baseline, File.join(folder, "after")), baseline).run
      end
    rescue Fault
      false
    end

    def run_on(commit)
      Workshop.open { |workshop| prepare(workshop, commit) }
      heading "Effect on existing code"
      compared = corpora.map { |title, paths| compare(title, paths) }
      heading "Example"
      run_example
      raise Failure, "some files were not compared" unless compared.all?
    end

    def heading(text) = puts("== #{text}\n\n")

    def prepare(workshop, commit)
      FileUtils.rm_f(@binary)
      baseline = Sources.of_commit(commit, File.join(BASELINE, "source"))
      sources = @experiment.make(baseline, File.join(@folder, "source"))
      @applied = true
      check(sources, baseline)
      build_baseline(workshop, baseline)
      puts "#{workshop.build(sources, @binary)}Built #{Lab.shown(@binary)}.\n\n"
    end

    def check(sources, baseline)
      puts "Trying #{@experiment.title}. Line numbers are those of #{Lab.shown(sources.folder)}.\n\n"
      heading "Grammar"
      puts "#{GrammarCheck.new(sources, baseline).run}No conflicts."
    end

    def build_baseline(workshop, baseline)
      stamp = File.join(BASELINE, "digest")
      return if File.exist?(@baseline_binary) && File.exist?(stamp) && File.read(stamp) == baseline.digest

      warn "Building the language as it was before, which is needed once for each commit."
      FileUtils.rm_f(stamp)
      workshop.build(baseline, @baseline_binary)
      File.write(stamp, baseline.digest)
    rescue Fault => e
      raise Failure, "the trouble is in the commit, not in the experiment. #{e.message}"
    end

    def corpora
      return { @paths.join(" ") => @paths } unless @paths.empty?

      library = RbConfig::CONFIG.fetch("rubylibdir")
      { "Ruby's library, #{library}" => [library], "Awkward spellings" => [Lab.shown(write_spellings)] }
    end

    def write_spellings
      folder = File.join(@folder, "awkward")
      FileUtils.rm_rf(folder)
      FileUtils.mkdir_p(folder)
      Lab.read(SPELLINGS).split(/^== (.*)\n/).drop(1).each_slice(2) do |name, program|
        File.binwrite(File.join(folder, "#{name}.rb"), program)
      end
      folder
    end

    # The experiment is the other binary, so that `compare` outlives its crashes.
    def compare(title, paths)
      command = [Lab.shown(@baseline_binary), "compare", Lab.shown(@binary), *paths]
      limit = paths.any?(/\A--limit/) ? [] : %W[--limit #{MOST_PIECES}]
      report, errors, status = Open3.capture3(*command, *limit, binmode: true)
      puts title, Lab.text(report + errors.lines.first(MOST_PIECES).join)
      puts "To see them all: #{command.shelljoin}" if report.match?(/^  \.\.\. and \d+ more$/n)
      puts
      [0, 1].include?(status.exitstatus)
    end

    def run_example
      path = @experiment.example
      unless File.file?(path)
        return puts "There is none. Write one in #{path}, with its output after an __END__ line."
      end

      puts path, Example.new(path, @binary).report
    end
  end
end
