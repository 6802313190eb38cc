# frozen_string_literal: true

require_relative "conflicts/automaton"
require_relative "sources"

module Lab
  # Asks Bison and Flex about an experiment before anything is compiled.
  class GrammarCheck
    # The grammar has conflicts. Explaining them takes a while, and is left to whoever prints this.
    class Conflicts < Fault; end

    # Without `%expect`, Bison tells of every conflict and still writes the parser.
    def self.lenient(sources) = sources.text("parse.y").gsub(/^%expect\S* +\d+/, "")

    def initialize(sources)
      @sources = sources
    end

    # Gives their warnings. Raises Fault for errors and conflicts.
    def run
      in_copy do |folder|
        warnings = generate(folder, "bison", "-Wall", "-o", "parse.cpp", "parse.y")
        raise Conflicts, warnings if warnings.include?("[-Wconflicts-")

        warnings + generate(folder, "flex", "-o", "lexer.cpp", "lexer.l")
      end
    end

    def automaton
      in_copy do |folder|
        generate(folder, "bison", "--xml=parse.xml", "-o", "parse.cpp", "parse.y")
        Automaton.new(*%w[parse.xml parse.cpp].map { |name| Lab.read(File.join(folder, name)) })
      end
    end

    private

    def in_copy
      Lab.scratch do |folder|
        File.write(File.join(folder, "parse.y"), GrammarCheck.lenient(@sources))
        FileUtils.cp(@sources.path("lexer.l"), folder)
        yield folder
      end
    end

    def generate(folder, *command)
      output, generated = Lab.attempt(*command, chdir: folder)
      messages = output.gsub(/^(parse\.y:\d+)\.(\d+)(-[\d.]+)?:/, '\1:\2:')
      raise Fault, "#{command.first.capitalize} refuses it.\n\n#{Lab.indented(messages)}" unless generated

      messages
    end
  end
end
