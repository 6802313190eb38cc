# frozen_string_literal: true

require_relative "grammar_check"

module Lab
  # A language on one commit, step by step. Each step takes those before it, and raises Fault if it fails.
  class Build
    # The list that `rubynode --version` prints.
    NAMES = "src/cli/experiments.def"

    attr_reader :language, :baseline, :folder

    def initialize(language, baseline, workshop, folder)
      @language = language
      @baseline = baseline
      @workshop = workshop
      @folder = folder
      FileUtils.rm_f(binary)
    end

    # The same with only some of the experiments, in a folder inside this one's.
    def with(experiments) = Build.new(Language.new(experiments), baseline, @workshop, File.join(folder, "part"))

    def binary = File.join(folder, "rubynode")

    def sources = @sources ||= language.make(baseline.sources, File.join(folder, "source"))

    # Gives the warnings of Bison and Flex.
    def check = @check ||= GrammarCheck.new(sources).run

    # Gives the compiler's warnings.
    def compile
      @compile ||= begin
        check
        baseline.binary
        @workshop.build(files, binary)
      end
    end

    # A command that only scans as it should: its parser settles each conflict in Bison's way. Nil if there is none.
    def lexer
      path = File.join(folder, "lexer")
      @workshop.build(files.merge("parse.y" => GrammarCheck.lenient(sources)), path)
      path
    rescue Fault
      nil
    end

    private

    def files
      files = sources.files
      rows = language.names.map { |name| %(EXPERIMENT("#{name.b.gsub(/[^\w .-]/) { format("\\%03o", _1.ord) }}")\n) }
      files.key?(NAMES) ? files.merge(NAMES => files[NAMES] + rows.join) : files
    end
  end
end
