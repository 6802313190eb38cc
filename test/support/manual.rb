# frozen_string_literal: true

# The examples in README.md and docs/. docs/CONTRIBUTING.md gives their conventions.
module Manual
  ROOT = File.expand_path("../..", __dir__)

  # A fenced block. `output` is the `text` block that follows it at once, if any.
  Block = Struct.new(:language, :text, :line, :output)
  # A `$` line of a `console` block, and what it prints.
  Step = Struct.new(:command, :output)

  class Page
    FENCE = /^```(?<language>\S*)\n(?<text>.*?)^```$(?:\s*^```text\n(?<output>.*?)^```$)?/m

    attr_reader :path

    def initialize(path)
      @path = path
      text = File.read("#{ROOT}/#{path}", encoding: Encoding::UTF_8)
      @blocks = text.to_enum(:scan, FENCE).map do
        match = Regexp.last_match
        Block.new(match[:language], match[:text], match.pre_match.count("\n") + 2, match[:output])
      end
    end

    def blocks(language) = @blocks.select { |block| block.language == language }

    def steps
      blocks("console").flat_map { |block| block.text.scan(/^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)/) }
                       .map { |command, output| Step.new(command, output) }
    end

    # What the page shows as files, and the project's files that its commands name, as path => text.
    def files
      shown = steps.map { |step| [step.command[/\Acat (\S+)\z/, 1], step.output] }
      named = blocks("ruby").map { |block| [block.text[%r{\A# ([\w/]+\.rb)$}, 1], block.text] }
      (project_files + (named + shown).reverse).select(&:first).to_h
    end

    private

    def project_files
      words = steps.flat_map { |step| step.command.scan(%r{\w[\w./-]*}) }.grep_v(/\A(script|build)\b/)
      words.select { |word| File.file?("#{ROOT}/#{word}") }.map { [_1, File.binread("#{ROOT}/#{_1}")] }
    end
  end

  def self.pages = Dir.glob(%w[README.md docs/**/*.md], base: ROOT).map { |path| Page.new(path) }

  # In what the manual shows, `...` stands for any text, and alone on a line for any lines.
  def assert_shown(shown, actual, place)
    pieces = shown.split(/^ *\.\.\.\n|\.\.\./, -1).map { |piece| Regexp.escape(piece) }
    actual = actual.dup.force_encoding(Encoding::UTF_8).gsub(/ +$/, "")
    actual.match?(/\A#{pieces.join(".*")}\z/m) ? pass : assert_equal(shown, actual, place)
  end
end
