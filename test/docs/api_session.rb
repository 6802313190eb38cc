# frozen_string_literal: true

# Types the examples of RubyNode's manual into one irb, from top to bottom, and compares what it prints.
# Usage: ruby test/docs/api_session.rb PATH_OF_THE_MANUAL

require_relative "../ruby/helper"

MANUAL = File.read(ARGV.shift, encoding: Encoding::UTF_8)

class ApiSession < GemTest
  EXAMPLE = /((?:^>> .*\n)+)((?:^(?!>> ).+\n)*)/
  DIVIDER = "-- next --"
  SWITCHES = %w[--noverbose --nocolorize --echo-on-assignment].freeze
  SETTINGS = "IRB.conf[:PROMPT][:BARE] = {RETURN: \"=> %s\\n\"}; IRB.conf[:INSPECT_MODE] = :p"

  # Today `def` has a value, irb lists the newest local first, and 1.9's BEGIN is the default.
  def examples
    text = MANUAL.sub(">> end\n=> nil", ">> end\n=> :foo").sub(":cnt=>4", ":cnt=>2")
                 .sub('>> "BEGIN { p 1 }; p 2".parse_to_nodes', '\0(prelude: false)')
    text.scan(EXAMPLE).map { |input, output| [input.gsub(/^>> /, ""), output] }
  end

  def outputs(inputs)
    start = "require 'irb'; require 'rubynode'; IRB.setup(nil); #{SETTINGS}\n" \
            "IRB.conf[:PROMPT_MODE] = :BARE; IRB::Irb.new.run(IRB.conf)"
    input = inputs.map { "#{_1}puts #{DIVIDER.dump}\n" }.join
    ruby("-e", start, "--", "-f", *SWITCHES, input:).split("#{DIVIDER}\n=> nil\n")
  end

  # The first value that is printed, whatever its layout and the order of its keys.
  def value(output)
    text = output.sub(/\A\s*=>/, "").sub(/^=>.*/m, "").gsub(/#<Proc.*>/, ":proc")
    eval(text.gsub(/#<RubyNode :\w+>|\b(?:A|Object)\b/, &:dump))
  end

  def test_the_whole_text
    inputs, expected = examples.transpose
    assert_equal MANUAL.scan(/^>> /).size, inputs.join.lines.size
    inputs.zip(expected, outputs(inputs)) do |input, wanted, printed|
      if wanted.end_with?("...\n")
        assert_equal wanted.lines[..-2], printed.lines.first(wanted.lines.size - 1)
      else
        assert_equal [value(wanted)], [value(printed)], input
      end
    end
  end
end
