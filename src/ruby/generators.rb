# frozen_string_literal: true

require "fileutils"

# Runs Bison, Flex and gperf for the gem, as src/parse/generate.cmake does for the library.
module RubyNodeGenerators
  TOOLS = %w[bison flex gperf].freeze

  class << self
    # Writes the parser of the sources in `root` to `root`/generated, or ends the program with the reason.
    def run(root)
      check_tools
      Dir.chdir(root) do
        FileUtils.mkdir_p("generated")
        command(*%w[bison --header=generated/parse.hpp -o generated/parse.cpp parse.y])
        command(*%w[flex -o generated/lexer.cpp lexer.l])
        command(*%w[gperf --output-file=generated/keywords.cpp defs/keywords])
        tokens = File.binread("generated/parse.hpp").scan(/^    (\w+) = \d+/)
        File.write("generated/tokens.def", tokens.map { |(name)| "TOKEN(#{name})\n" }.join)
      end
    end

    private

    def check_tools
      missing = TOOLS.reject { |tool| system(tool, "--version", out: File::NULL) }
      return if missing.empty?

      abort "Building rubynode from its repository needs Bison 3.8, Flex 2.6 and gperf. " \
            "Not found: #{missing.join(", ")}. A gem file made by script/gem needs none of them."
    end

    def command(*words)
      system(*words) || abort("Could not generate rubynode's parser with: #{words.join(" ")}")
    end
  end
end
