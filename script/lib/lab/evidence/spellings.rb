# frozen_string_literal: true

require "json"
require_relative "lexemes"

module Lab
  # Small programs that are valid without the experiment, and have one of its new tokens beside another token.
  class Spellings
    # Every program is read with this local. `a` and `b` are methods.
    LOCAL = "x"
    OPERANDS = %w[b x B 1 1.5 :b @b $b b: b? () [] {} ->{} /b/ ?b].push('"b"', "").freeze
    STARTS = ["", "a", "a ", "x ", "a\n", "a."].freeze
    ENDINGS = ["", "b", ":b", " b : c"].freeze
    BRACKETS = { "(" => ")", "[" => "]", "{" => "}" }.freeze

    def initialize(baseline)
      @baseline = baseline
      @neighbours = OPERANDS | Lexemes.all(baseline.sources).map(&:text)
    end

    # The shortest come first.
    def of(texts) = texts.flat_map { |text| remembered(text) }.uniq.sort_by { |one| [one.size, one] }

    private

    def remembered(text)
      path = File.join(@baseline.folder, "spellings-#{Digest::SHA256.hexdigest(text)[0, 16]}.json")
      return JSON.parse(Lab.read(path)) if File.exist?(path)

      valid(candidates(text)).tap do |programs|
        File.write("#{path}.#{Process.pid}", JSON.generate(programs))
        File.rename("#{path}.#{Process.pid}", path)
      end
    end

    def candidates(text)
      pairs = @neighbours.product(["", " "]).flat_map { |one, gap| [one + gap + text, text + gap + one] }
      STARTS.product(pairs, ENDINGS).map { |parts| "#{balanced(parts.join)}\n" }.uniq
    end

    def balanced(program)
      BRACKETS.reduce(program) do |text, (opener, closer)|
        excess = text.count(opener) - text.count(closer)
        excess.negative? ? (opener * -excess) + text : text + (closer * excess)
      end
    end

    def valid(programs)
      Lab.scratch do |folder|
        programs.each_with_index { |program, index| File.write(File.join(folder, "#{index}.rb"), program) }
        list = programs.each_index.map { |index| "#{index}.rb\n" }.join
        errors, = Lab.attempt(@baseline.binary, "check", "--locals", LOCAL, "--files-from", "-",
                              stdin_data: list, chdir: folder)
        programs - programs.values_at(*errors.scan(/^(\d+)\.rb:\d+:\d+: error/).flatten.map(&:to_i))
      end
    end
  end
end
