# frozen_string_literal: true

# Evaluates the statements that manual_test.rb sends, and answers with each block's output and results.

require "rubynode"
require "stringio"

module ManualRunner
  class << self
    def run(path, blocks)
      blocks.map do |statements|
        $stdout = StringIO.new
        results = statements.map do |code, line, shown|
          result(shown) { TOPLEVEL_BINDING.eval(code, path, line) }
        end
        [$stdout.string, results]
      end
    ensure
      $stdout = STDOUT
    end

    private

    def result(shown)
      value = yield
      same_value?(shown, value) ? shown : value.inspect
    rescue StandardError, SyntaxError => e
      raise unless shown&.start_with?(e.class.name)

      "#{e.class}: #{e.message}"
    end

    # Rubies inspect hashes differently, so a result is first read as Ruby.
    def same_value?(shown, value)
      shown&.match?(/\A[\[{"]/) && eval(shown).eql?(value)
    rescue StandardError, SyntaxError
      false
    end
  end
end

$stdout.write(Marshal.dump(ManualRunner.run(ARGV.shift, Marshal.load($stdin.binmode.read)))) # rubocop:disable Security/MarshalLoad
