# frozen_string_literal: true

require "json"
require "support/bytecode"
require_relative "one_language"

# Puts each experiment's syntax into files of Ruby's library, at seeded places. `lower` patches the text and
# `unparse` prints the tree, yet both must give the same bytecode. experiments.rb runs this.
class InjectionTest < Minitest::Test
  include Bytecode
  include OneLanguage

  SEED = Integer(ENV.fetch("INJECTION_SEED", 1))
  FILES = Integer(ENV.fetch("INJECTION_FILES", 6))
  PLACES_IN_A_FILE = 5
  LIBRARY = Dir.glob("#{RbConfig::CONFIG["rubylibdir"]}/**/*.rb")
               .select { File.size(_1).between?(2000, 12_000) }

  # Name => the kind of text that it replaces, and what with. `%s` is that text.
  FORMS = {
    "pipeline" => [:value, "%s |> f(1) |> a.g { |z| z }", "(%s\n  # next\n  |> f)", "(1 |> (%s).g(*r))"],
    "method-reference" => [:value, "%s.:size", "(%s).:+"],
    "nil-coalescing" => [:value, "%s ?? 1", "a ??\n  %s"],
    "chained-comparison" => [:value, "1 < %s <= 3", "(%s) > a > b"],
    "repeat" => [:statement, "%s repeat 2", "repeat a + 1 do\n%s\nend"],
    "elif" => [:elsif, "elif"],
    "not-in" => [:value, "(%s) not in a", "a not in (%s)"],
    "safe-index" => [:value, "(%s)&[1, *a]", "a&[%s]"],
    "ivar-parameters" => [:parameter, "@%s"],
    "type-annotations" => [:parameter, "%s : Array[A::B] | nil"],
    "block-shorthand" => [:value, "a.map(&.f(%s).g)", "(%s).each(1, &.f)"],
    "comprehension" => [:value, "[%s for name in a]", "[k for k, v in (%s)\n  if v]"],
    "let" => [:local, "let %s"],
    "xor" => [:value, "(%s) ^^ a", "a ^^ %s"]
  }.freeze

  def test_each_experiment_has_a_form = assert_equal(NAMES, FORMS.keys)

  FORMS.each_key { |name| define_method("test_#{name}") { check_injections([name], FILES) } }

  def test_all_at_once = check_injections(NAMES, FILES)

  private

  def check_injections(names, count)
    random = Random.new(SEED + names.join.sum)
    sources = LIBRARY.shuffle(random:).lazy.filter_map do |path|
      # Printing moves lines, so `__LINE__` gives way to a keyword whose value stays.
      original = File.binread(path).gsub("__LINE__", "__FILE__")
      source = names.reduce(original) { |text, name| inject(text, *FORMS[name], random) }
      [path, source] if source != original
    end.first(count)
    assert_equal count, sources.size
    assert_empty(sources.filter_map { |path, source| problem_with(source)&.then { "#{path}: #{_1}" } })
  end

  def problem_with(source)
    lowered, status = result_of("lower", source)
    return lowered unless status.zero?
    return "lines have moved" unless lowered.b.count("\n") == source.count("\n")

    "the bytecode differs" unless same_bytecode?(lowered, output_of("unparse", source))
  end

  # A form may not fit its place, as a `break` does not fit a comprehension. The source then stays as it was.
  def inject(source, kind, *forms, random)
    return source if kind == :elsif && !source.include?("elsif")

    chosen = places(source, kind).uniq.sample(PLACES_IN_A_FILE, random:).sort.reverse
    limit = source.size
    injected = chosen.each_with_object(source.dup) do |(first, last), text|
      next if last > limit

      text[first...last] = forms.sample(random:).sub("%s") { source[first...last] }
      limit = first
    end
    result_of("check", injected).last.zero? ? injected : source
  end

  def places(source, kind)
    nodes = nodes_in(JSON.parse(output_of("parse", "--format", "json", source), max_nesting: false))
    of_type = ->(pattern) { nodes.select { _1["type"].match?(pattern) } }
    case kind
    when :value then values_in(nodes, source)
    when :statement then of_type[/\Ablock\z/].flat_map { _1.values.grep(Array).flatten.grep(Hash) }
                                             .select { _1["type"].match?(/call|asgn/) }.map { _1["range"] }
    when :local then matches(source, of_type[/\A[ld]asgn/], /\A\w+(?= = )/)
    when :elsif then matches(source, of_type[/\Aif\z/], /\Aelsif/)
    when :parameter then matches(source, of_type[/\Adef[ns]\z/], /\Adef [\w.?!]+\(\K[a-z]\w*(?=[,)]| =)/)
    end
  end

  # Arguments, and what is assigned.
  def values_in(nodes, source)
    values = nodes.flat_map { [_1["value"], *(_1["args"]["items"] if _1["args"].is_a?(Hash))] }.grep(Hash)
    values.reject { _1["type"] == "kwargs" }.map { _1["range"] }
          .select { |first, last| last > first && source[first - 2, 2].match?(/= |, |\w\(/) }
  end

  def matches(source, nodes, pattern)
    nodes.filter_map do |node|
      first, last = node["range"]
      pattern.match(source[first...last])&.offset(0)&.map { _1 + first }
    end
  end

  def nodes_in(part)
    case part
    when Hash then [*([part] if part["range"] && part["type"]), *nodes_in(part.values)]
    when Array then part.flat_map { nodes_in(_1) }
    else []
    end
  end
end
