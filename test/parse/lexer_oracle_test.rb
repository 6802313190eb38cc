# frozen_string_literal: true

require "ripper"
require "support/command"

# Compares the lexer's choices with those of Ruby's own, over the library of the Ruby that runs this.
class LexerOracleTest < Minitest::Test
  include Command

  # Our token => Prism's.
  CHOICES = {
    "keyword_if" => :KEYWORD_IF, "modifier_if" => :KEYWORD_IF_MODIFIER,
    "keyword_unless" => :KEYWORD_UNLESS, "modifier_unless" => :KEYWORD_UNLESS_MODIFIER,
    "keyword_while" => :KEYWORD_WHILE, "modifier_while" => :KEYWORD_WHILE_MODIFIER,
    "keyword_until" => :KEYWORD_UNTIL, "modifier_until" => :KEYWORD_UNTIL_MODIFIER,
    "keyword_rescue" => :KEYWORD_RESCUE, "modifier_rescue" => :KEYWORD_RESCUE_MODIFIER,
    "'+'" => :PLUS, "tUPLUS" => :UPLUS, "'-'" => :MINUS, "tUMINUS" => :UMINUS, "tUMINUS_NUM" => :UMINUS_NUM,
    "'*'" => :STAR, "tSTAR" => :USTAR, "tPOW" => :STAR_STAR, "tDSTAR" => :USTAR_STAR,
    "'&'" => :AMPERSAND, "tAMPER" => :UAMPERSAND, "tCOLON2" => :COLON_COLON, "tCOLON3" => :UCOLON_COLON,
    "tDOT2" => :DOT_DOT, "tBDOT2" => :UDOT_DOT, "'/'" => :SLASH, "tREGEXP_BEG" => :REGEXP_BEGIN,
    "'%'" => :PERCENT, "tLSHFT" => :LESS_LESS, "'?'" => :QUESTION_MARK, "tCHAR" => :CHARACTER_LITERAL,
    "'['" => :BRACKET_LEFT, "tLBRACK" => :BRACKET_LEFT_ARRAY, "keyword_do_cond" => :KEYWORD_DO_LOOP
  }.freeze
  MODIFIABLE = %w[if unless while until rescue].freeze

  def test_keyword_or_modifier_and_unary_or_binary_as_prism_has_them
    skip "the oracle is Ruby 4.0" unless RUBY_VERSION.start_with?("4.0.")
    require "prism"
    kinds = CHOICES.values.to_set
    compare(every: 2) do |source, tokens|
      theirs = Prism.lex(source).value.map(&:first).select { |token| kinds.include?(token.type) }
      [theirs.map { |token| [token.location.start_line, token.type] },
       tokens.filter_map { |line, name| [line, CHOICES[name]] if CHOICES.key?(name) }]
    end
  end

  # Ripper does not name the token, but only a modifier leaves its lexer expecting a label.
  def test_keyword_or_modifier_as_ripper_has_them
    names = MODIFIABLE.flat_map { |word| ["keyword_#{word}", "modifier_#{word}"] }
    compare(every: 4) do |source, tokens|
      theirs = Ripper.lex(source).filter_map do |(line, _), event, text, state|
        next unless event == :on_kw && MODIFIABLE.include?(text)

        [line, "#{state.allbits?(Ripper::EXPR_BEG | Ripper::EXPR_LABEL) ? "modifier" : "keyword"}_#{text}"]
      end
      [theirs, tokens.select { |_, name| names.include?(name) }]
    end
  end

  private

  # The block gives Ruby's choices and ours for a file. Heredocs disturb the order, but only between lines.
  def compare(every:)
    total = Dir["#{RbConfig::CONFIG["rubylibdir"]}/**/*.rb"].each_slice(every).sum do |file, *|
      theirs, ours = yield(File.read(file, encoding: "UTF-8"), tokens_of(file))
      assert_equal theirs.group_by(&:first), ours.group_by(&:first), file
      theirs.size
    end
    assert_operator total, :>, 2000
  end

  # The line and the name of each token.
  def tokens_of(file)
    output_of("tokens", "--strict", file).b.scan(/^(\d+):\d+ +(\S+)/).map { |line, name| [line.to_i, name] }
  end
end
