# frozen_string_literal: true

require "support/oracle"

# Compares defs/encodings.def and defs/capitals.def with Ruby 4.0.
# EXHAUSTIVE=1 tries every case, not a sample.
class EncodingsTest < Minitest::Test
  include Command
  include Oracle

  SOURCE_ENCODINGS = Encoding.list.select(&:ascii_compatible?)
  HIGH_BYTES = (0x80..0xFF).map(&:chr)
  # Both sides of every bound that some encoding sets on a later byte.
  LATER_BYTES = "/09:?@AZ[`az{~\x7F\x80\x81\x8F\x90\x9F\xA0\xA1\xAF\xB0\xB1\xBF\xC0\xDF\xE0\xEF\xF0\xF4" \
                "\xF5\xFC\xFD\xFE\xFF".b.chars
  ENDINGS = ["", "\x80", "\xA1", "\x80\x80", "\xA1\xA1", "\x810", "\x80\xED\xB0\x80"].map(&:b)

  def setup = skip_without_oracle

  def test_every_name_means_what_it_does_in_ruby
    names = Encoding.name_list.flat_map { [_1, _1.swapcase, "#{_1}-unix", "#{_1}-dos", "#{_1}x"] }
    sources = names.map { "# coding: #{_1}\n" }
    assert_same_verdicts sources

    known = sources.select { Prism.parse_success?(_1) }
    found = in_folder(numbered(known)) { output_of("parse", "--format", "json", ".") }
    known.zip(found.lines) do |source, line|
      assert_equal Prism.parse(source).encoding.name, JSON.parse(line)["encoding"], source
    end
  end

  def test_the_same_bytes_are_characters
    SOURCE_ENCODINGS.each do |encoding|
      longer = multibyte?(encoding) ? some(HIGH_BYTES.product(LATER_BYTES, ENDINGS)).map(&:join) : []
      assert_same_lines_fail(encoding, HIGH_BYTES + longer) { "'#{_1}'" }
    end
  end

  def test_the_same_characters_start_a_constant
    SOURCE_ENCODINGS.each do |encoding|
      assert_same_lines_fail(encoding, characters_of(encoding)) { "def f = #{_1} = 1" }
    end
  end

  private

  def some(cases) = ENV.key?("EXHAUSTIVE") ? cases : cases.sample(4000, random: Random.new(1))
  def valid?(bytes, encoding) = bytes.dup.force_encoding(encoding).valid_encoding?
  def character?(bytes, encoding) = valid?(bytes, encoding) && bytes.dup.force_encoding(encoding).size == 1
  def multibyte?(encoding) = ["\xE3\x81\x82", "\xB0\xA1", "\x81\xA1"].any? { character?(_1, encoding) }

  def characters_of(encoding)
    return [*0x80..0xD7FF, *0xE000..0x1FFFF].map { _1.chr(encoding).b } if encoding == Encoding::UTF_8

    pairs = multibyte?(encoding) ? some(HIGH_BYTES.product((0x40..0xFF).map(&:chr))).map(&:join) : []
    (HIGH_BYTES + pairs).select { character?(_1, encoding) }
  end

  # The block makes a line of code of each text.
  def assert_same_lines_fail(encoding, texts, &)
    header = "# coding: #{encoding}\n".b
    lines = texts.map(&).map(&:b)
    ours = errors_in([header + lines.join("\n")]).first.map { _1["line"] }
    rubys = lines.each_index.reject { Prism.parse_success?(header + lines[_1]) }.map { _1 + 2 }
    assert_empty (rubys - ours).map { texts[_1 - 2] }, "only Ruby refuses these in #{encoding}"
    # Ruby's parser lets a few sequences through that its own strings call invalid.
    assert_empty (ours - rubys).map { texts[_1 - 2] }.select { valid?(_1, encoding) }, encoding.name
  end
end
