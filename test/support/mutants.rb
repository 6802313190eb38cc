# frozen_string_literal: true

# Damages a program as a slip of the hand would.
class Mutants
  KINDS = %i[drop swap repeat cut].freeze

  def self.token_ranges(source)
    places = Prism.lex(source).value.map { |token, _| token.location }.select { _1.length.positive? }
    places.map { _1.start_offset..._1.end_offset }
  end

  def initialize(source, random, tokens = Mutants.token_ranges(source))
    @source = source.b
    @random = random
    @tokens = tokens.sort_by(&:begin)
  end

  def possible? = @tokens.size > 1

  # What was done, and the damaged program.
  def sample
    kind = KINDS.sample(random: @random)
    token, following = @tokens[@random.rand(@tokens.size - 1), 2]
    ["#{kind} at byte #{token.begin}", send(kind, token, following).force_encoding(Encoding::UTF_8)]
  end

  private

  def drop(token, _) = replace(token, "")
  def repeat(token, _) = replace(token, "#{@source[token]} #{@source[token]}".b)
  def cut(token, _) = @source[0, token.begin + @random.rand(token.size)]

  def swap(token, following)
    replace(token.begin...following.end,
            @source[following] + @source[token.end...following.begin] + @source[token])
  end

  def replace(range, text) = @source[0, range.begin] + text + @source[range.end..]
end
