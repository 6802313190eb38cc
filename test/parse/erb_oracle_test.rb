# frozen_string_literal: true

require "support/oracle"

# Compares our verdict on ERB templates with that of Ruby 4.0 on the method that Erubi makes of each.
# TEMPLATE_FOLDER names a folder of real templates, which are tried as they are and damaged.
class ErbOracleTest < Minitest::Test
  include Command
  include Oracle

  FOLDER = ENV.fetch("TEMPLATE_FOLDER", nil)
  # Debian's package, whichever Ruby runs this.
  ERUBI = Dir["/usr/share/rubygems-integration/all/gems/erubi-*/lib/erubi.rb"].first || "erubi"

  TEXTS = ["", "", "", "\n", "\n", "\r\n", " ", "\t\n  ", "é", "<p>\n", "<%% a %>", "<%# a\nb %>",
           "<%# a %>\n", "%>"].freeze
  OPENERS = ["<%", "<%", "<%-", "<%=", "<%=="].freeze
  CLOSERS = ["%>", "%>", "-%>", "=%>"].freeze
  # A `/` parts the code of two tags.
  PROGRAMS = [
    "a", "a 1", "a, b", "a; b", " ", "yield :a", "return", "next", "a if b", "a\n", "a # b\n", "a do", "end",
    "if a/else/end", "case a/when 1/end", "case a\n/in 1/end", "a do/next/end", "a 1 do |b, c|/b/end",
    "a(1)do/end", "a {/}", "a { |b|/}", "a(b do/end)", "a do |b| c/end", "a = [/]", "a/.b", "a &&/b",
    "begin/rescue/end"
  ].map { _1.split("/") }.freeze

  def setup
    skip_without_oracle
    require ERUBI
  end

  def test_agrees_on_generated_templates
    random = Random.new(1)
    templates = Array.new(4000) { generate(random) }
    assert_includes 800..3200, templates.count { valid?(_1) }, "the templates should be of both kinds"
    assert_empty disagreements(templates).min_by(10, &:size)
  end

  def test_agrees_on_real_templates
    assert_empty disagreements(real_templates)
  end

  def test_nearly_agrees_on_damaged_templates
    random = Random.new(1)
    templates = real_templates.flat_map { |text| Array.new(10) { damage(text, random) } }
    differing = disagreements(templates)
    assert_operator differing.size, :<=, templates.size / 200, differing.min_by(10, &:size).inspect
  end

  private

  def real_templates
    skip "needs TEMPLATE_FOLDER" unless FOLDER
    Dir["#{FOLDER}/**/*.erb"].select { File.file?(_1) }.map { File.read(_1, encoding: "UTF-8") }
  end

  def generate(random)
    pick = ->(choices) { choices.sample(random:) }
    tags = pick[PROGRAMS].each_with_index.map do |code, index|
      space = index.zero? ? pick[["", " "]] : " "
      "#{pick[TEXTS]}#{pick[index.zero? ? OPENERS : OPENERS.first(3)]}#{space}#{code}#{space}#{pick[CLOSERS]}"
    end
    tags.join(pick[["", "\n"]]) + pick[TEXTS]
  end

  # Drops or repeats a word, a sign or a delimiter of one tag.
  def damage(text, random)
    places = []
    text.scan(/<%.*?%>/m) do |tag|
      start = Regexp.last_match.begin(0)
      tag.scan(/<%|%>|\w+|\S/) { places << [start + Regexp.last_match.begin(0), _1] }
    end
    start, word = places.sample(random:)
    start ? text.dup.tap { _1[start, word.size] = ["", "#{word} #{word}"].sample(random:) } : text
  end

  def disagreements(templates)
    files = numbered(templates).transform_keys { _1.sub(".rb", ".erb") }
    lines = in_folder(files) { rubynode("check", "--strict", "--format", "json", ".").out.lines }
    assert_equal templates.size, lines.size
    verdicts = templates.zip(lines).map { |text, line| [text, valid?(text), JSON.parse(line)["errors"]] }
    differing = verdicts.reject { |_, valid, errors| valid == errors.empty? }.map(&:first)
    puts "#{templates.size} templates, #{verdicts.count { _1[1] }} valid; #{differing.size} disagreements"
    differing
  end

  # Rails makes a method of it, which may yield. Other hosts evaluate it, so it may define constants.
  def valid?(template)
    Prism.parse(engine.new(template, bufvar: "@out").src).errors.all? { _1.type == :invalid_yield }
  end

  # As in Rails, the value of a tag that opens a block is assigned without parentheses.
  def engine
    @engine ||= Class.new(Erubi::Engine) do
      def add_expression(_indicator, code)
        opens_block = code.match?(/(?:[\s)]do|\{)\s*(?:\|[^|]*\|\s*)?\z/)
        src << (opens_block ? " @out.append= #{code}" : " @out.append=(#{code});")
      end
    end
  end
end
