# frozen_string_literal: true

require "support/command"
require "support/oracle"

class RegexpTest < Minitest::Test
  include Command
  include Oracle

  ERRORS = {
    "/a(b(c)/" => ["regexp_unclosed_group", 3],
    "/a|)/" => ["regexp_unopened_group", 4],
    "/a(?z)/" => ["regexp_unknown_group", 3],
    "/(?<>a)/" => ["regexp_empty_group_name", 2],
    "/a[]b]/" => ["regexp_empty_class", 3],
    "/a|*/" => ["regexp_nothing_to_repeat", 4],
    "/#{"(" * 4097}/" => ["regexp_too_deep", 4098],
    "x = /é/n" => ["regexp_encoding_option", 5],
    "# coding: binary\n/\\u00e9/e" => ["regexp_unicode_with_option", 1],
    "# coding: binary\n/\\xff\\u00e9/" => ["mixed_encodings", 6],
    '/#{a}\u{110000}/' => ["invalid_code_point", 6],
    'x = /\/(/' => ["regexp_unclosed_group", 5]
  }.freeze

  PIECES = ["a", "1", " ", "\n", "#", "(", "(", ")", ")", ")", "[", "]", "]", "[^", "[[:", ":]]", ":", "|",
            "*", "+", "?", "{", "}", "{1}", "{1,}", ",", "^", "-", "<", ">", "'", "x", "(?", "(?:", "(?#",
            "(?<", "(?<=", "(?<a>", "(?'b'", "(?(", "(?x", "(?x)", "(?-x:", "(?i-", "(?a", "\\\\", "\\(",
            "\\)", "\\]", "\\/", "\\\n", "\\x41", "\\xE9", "\\351", "\\400", "\\M-a", "\\ca", "\\u0041",
            "\\u00e9", "\\ud800", "\\u{", "\\u", "e9", "\\u{41 3042}", "\\p{L}", "\#{}", "表", "ー", "ゾ",
            "\\表"].freeze

  def test_each_error_and_its_column
    found = errors_in(ERRORS.keys).map { |errors| errors.flat_map { _1.values_at("id", "column") } }
    assert_equal ERRORS.values, found
  end

  def test_random_regexps_get_the_verdict_and_the_locals_that_ruby_gives
    skip_without_oracle
    random = Random.new(Integer(ENV.fetch("SEED", 1)))
    sources = Array.new(Integer(ENV.fetch("COUNT", 4000))) { random_program(random) }
    assert_same_verdicts sources
  end

  private

  # `^a` is valid only if `a` is a local.
  def random_program(random)
    encoding = %w[UTF-8 UTF-8 EUC-JP Windows-31J].sample(random:)
    body = Array.new(random.rand(1..7)) { PIECES.sample(random:) }.join
    option = ["", "", "x", "x", "n", "e", "s", "u"].sample(random:)
    pin = body.include?("<a>") ? "1 in ^a" : ""
    "# coding: #{encoding}\n/#{body}/#{option} =~ z\n#{pin}".encode(encoding)
  end
end
