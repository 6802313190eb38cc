# frozen_string_literal: true

require "tmpdir"
require_relative "automaton"
require_relative "conflict_report"

module Lab
  # Asks Bison and Flex about an experiment before anything is compiled.
  class GrammarCheck
    def initialize(sources, baseline)
      @sources = sources
      @baseline = baseline
    end

    # Gives their warnings. Raises Fault for errors and conflicts.
    def run
      Dir.mktmpdir do |folder|
        # Without `%expect`, Bison tells of every conflict and still writes the parser.
        File.write(File.join(folder, "parse.y"), @sources.text("parse.y").gsub(/^%expect\S* +\d+/, ""))
        FileUtils.cp(@sources.path("lexer.l"), folder)
        warnings = generate(folder, "bison", "-Wall", "--report=state", "-o", "parse.cpp", "parse.y")
        raise Fault, conflicts(folder) if warnings.include?("[-Wconflicts-")

        warnings + generate(folder, "flex", "-o", "lexer.cpp", "lexer.l")
      end
    end

    private

    def generate(folder, *command)
      output, generated = Lab.attempt(*command, chdir: folder)
      messages = output.gsub(/^(parse\.y:\d+)\.(\d+)(-[\d.]+)?:/, '\1:\2:')
      if generated
        messages
      else
        raise(Fault,
              "#{command.first.capitalize} refuses it.\n\n#{Lab.indented(messages)}")
      end
    end

    def conflicts(folder)
      automaton = Automaton.new(*%w[parse.output parse.cpp].map { |name| Lab.read(File.join(folder, name)) })
      ConflictReport.new(automaton, Vocabulary.new(@sources, @baseline)).to_s
    end
  end
end
