# frozen_string_literal: true

require "rbconfig"
require "support/command"

# Random programs print the same on real Ruby before and after rewrites that should keep their output.
class RewriteRunsTest < Minitest::Test
  include Command

  PROGRAMS = Integer(ENV.fetch("PROGRAMS", 120))
  REWRITES = [
    ["if $C then $A end", "$A if $C"], ["$A unless $C", "unless $C then $A end"],
    ["same($A)", "$A"], ["same($A)", "once { $A }"], ["same($A)", "(x = $A; x)"],
    ["same($A)", "-> { $A }.call"],
    ["once { $B }", "begin; $B; end"], ["ignore(*$A)", ""], %w[seven x],
    ["while $C do $B end", "loop do break unless $C; $B end"],
    ["[1, 2].each { |y| $B }", "for y in [1, 2] do $B end"], ["for z in $A do $B end", "$A.each { |z| $B }"],
    ["2.times { $B }", "2.times { once { $B } }"], ["$A =~ $B", "$A.match($B)"]
  ].freeze

  # Each local's name is a method too, so that a name which loses its binding changes the output.
  RUNNER = <<~RUBY
    def x = 7
    def y = 8
    def z = 9
    def seven = 7
    def same(value) = value
    def once = yield
    def ignore(*) = nil
    def more? = ($turns += 1) % 3 != 0
    def later(&block) = $later << block
    def say(value) = $said << (value.is_a?(Integer) || value.is_a?(String) ? value : !value)
    ARGV.each do |file|
      $turns, $later, $said = 0, [], []
      Object.new.instance_eval(File.read(file) + "program")
      $later.each(&:call)
      puts "\#{file} \#{$said}"
    end
  RUBY

  # Makes a method in which the same few names are set, read and captured in many scopes.
  class Generator
    def initialize(seed)
      @random = Random.new(seed)
    end

    def program = "def program\n#{body(3, false)}\n#{body(2, false)}\nsay [x, y, z].inspect\nend\n"

    private

    def pick(*choices) = choices.sample(random: @random).then { _1.is_a?(Proc) ? _1.call : _1 }
    def name = pick("x", "y", "z")
    def atom = pick(name, name, "seven", "nil", @random.rand(5).to_s)

    def value
      pick(atom, atom, atom, -> { "(#{name} = #{value})" }, -> { "same(#{value})" },
           -> { "(#{value} || #{value})" })
    end

    def condition
      pick(-> { value }, "more?", "/(?<#{name}>b)/ =~ 'abc'", "same(/b/)",
           "(#{atom} in #{name})")
    end

    def body(depth, in_loop) = Array.new(@random.rand(1..3)) { statement(depth, in_loop) }.join("\n")

    def statement(depth, in_loop)
      return compound(depth - 1, in_loop) if depth.positive? && @random.rand(3).positive?

      pick("say(#{value})", "#{name} = #{value}", "#{name} ||= #{value}", "later { say(#{name}) }",
           "ignore(#{value})", "say(#{value}) unless #{condition}",
           "#{in_loop ? pick("break", "next") : "say(0)"} unless more?")
    end

    def compound(depth, in_loop)
      pick(-> { "if #{condition}\n#{body(depth, in_loop)}\nend" },
           -> { "once do\n#{body(depth, false)}\nend" },
           -> { "while $turns < 200 && more?\n#{body(depth, true)}\nend" },
           -> { "2.times do\n#{body(depth, true)}\nend" },
           -> { "[1, 2].each do |y|\n#{body(depth, true)}\nend" },
           -> { "for z in [3, 4]\n#{body(depth, true)}\nend" })
    end
  end

  def outputs(files) = succeed(RbConfig.ruby, "-W0", "-e", RUNNER, *files).lines

  def test_the_output_stays
    programs = (1..PROGRAMS).to_h { ["#{_1}.rb", Generator.new(_1).program] }
    expected = in_folder(programs) { outputs(programs.keys) }
    REWRITES.each do |rule|
      in_folder(programs) do
        result = rubynode("rewrite", "--write", "--", *rule, ".")
        assert_equal 0, result.status, result.err
        assert_operator result.out.lines.size, :>, PROGRAMS / 20, rule
        programs.keys.zip(expected, outputs(programs.keys)) do |file, before, after|
          assert_equal before, after, "#{rule}\n#{programs[file]}\n#{File.read(file)}"
        end
      end
    end
  end
end
