# frozen_string_literal: true

require "erb"
require_relative "helper"

# Where the source of a live method comes from, and what happens when it is gone.
class SourcesTest < GemTest
  SHOW = <<~RUBY
    def show(code)
      puts code.body_node.to_ruby
    rescue RubyNode::SourceError => e
      puts e.message[/\\) ([^:]*)/, 1]
    end
  RUBY
  CHANGED = "has changed since it was loaded\n"
  # The file a.rb, loaded before the gem and after it.
  LOAD_ORDERS = [%(load "./a.rb"; require "rubynode"), %(require "rubynode"; load "./a.rb")].freeze

  def each_load_order(text, steps)
    LOAD_ORDERS.each { |start| yield run_program("a.rb" => text, "main.rb" => "#{SHOW}#{start}\n#{steps}") }
  end

  def test_evals_with_one_name_keep_their_own_text
    blocks = %w[1 2].map { |digit| eval("proc { #{digit} }", binding, __FILE__, -3) } # rubocop:disable Style/EvalWithLocation
    GC.start
    assert_equal([["1", -3], ["2", -3]], blocks.map(&:body_node).map { |body| [body.source, body.line] })
  end

  def test_an_eval_s_text_may_change_afterwards
    text = +"def f = 1"
    owner = Class.new { class_eval(text) }
    text.replace("def f = 2")
    GC.start
    scope = owner.instance_method(:f).body_node
    assert_equal ["1", owner], [scope.to_ruby, scope.nd_rval.nd_clss]
  end

  def test_a_block_in_an_eval_sees_the_locals_that_ruby_saw
    scope = blank_binding.tap { |one| one.local_variable_set(:outer, 1) }
    block = scope.eval("made = 1.then { inner = 1; proc { outer; inner; later } }; later = 1; made")
    GC.start
    assert_equal %i[lvar dvar vcall], block.body_node.transform[1].map(&:first)
  end

  def render(template, *, &) = ERB.new(template).result(binding)

  def test_a_template_that_yields
    render("<% @kept = [proc { yield 1 }, def part = 2] %><%= yield %>") { "page" }
    assert_equal ["yield 1", "2"], [@kept.first, method(:part)].map { _1.body_node.to_ruby }
  end

  def test_a_method_in_an_eval_that_needs_the_locals_around_it
    scope = Module.new.module_eval("total = 4; binding", __FILE__, __LINE__)
    scope.eval("# a comment\ntotal /2; 4 => ^total; def self.part = :é\ntotal", "a.rb", 3)
    body = scope.receiver.method(:part).body_node
    assert_equal [":é", 4], [body.to_ruby, body.line]
  end

  def test_code_compiled_from_a_string
    body = RubyVM::InstructionSequence.compile("\nproc { 1 }", __FILE__, __FILE__, 5).eval.body_node
    assert_equal ["1", 6], [body.source, body.line]
  end

  def test_an_eval_from_before_the_gem
    assert_equal "is gone\n",
                 run_program("main.rb" => %(#{SHOW}a = eval("proc { 1 }"); require "rubynode"; show a))
  end

  def test_ruby_e
    program = ["-e", "def f = 'é'", "-I", "lib",
               "-eputs method(:f).body_node.to_ruby, proc { 2 }.body_node.source"]
    assert_equal "'é'\n2\n", ruby("-rrubynode", *program)
    skip "needs /proc" unless File.exist?("/proc/self")
    assert_equal "'é'\n2\n", ruby("-we", "require 'rubynode'", *program, "--", "-e", "3")
  end

  def test_the_main_program
    files = { "main.rb" => %(require "rubynode"; Dir.chdir("/"); a = 1\n#{SHOW}show proc { a + 1 }) }
    assert_equal "a + 1\n", run_program(files)
    assert_equal "a + 1\n", in_folder(files) { ruby("-rrubynode", "main.rb") }
  end

  def test_files_as_people_save_them
    ["\uFEFFA = proc { 1 }; def f = 2\r\nB = proc do\r\n  3\r\nend\r\n",
     "# coding: euc-jp\n'あ'; A = proc { 1 }; def f = 2; B = proc { 3 }".encode("EUC-JP")].each do |text|
      each_load_order(text, "show A; show method(:f); show B") { |output| assert_equal "1\n2\n3\n", output }
    end
  end

  def test_a_changed_file
    ["def f = 2", "\ndef f = 1", "def f = (", "", "def f = 1.0"].each do |edited|
      each_load_order("def f = 1",
                      "show method(:f); File.write('a.rb', #{edited.dump}); show method(:f)") do |output|
        assert_equal "1\n#{CHANGED}", output
      end
    end
  end

  def test_a_change_before_the_gem_was_loaded
    steps = "require './a'; File.write('a.rb', 'def f = 2'); require 'rubynode'; show method(:f)"
    assert_equal CHANGED, run_program("a.rb" => "def f = 1", "main.rb" => SHOW + steps)
  end

  def test_a_change_that_leaves_the_bytecode_alone
    steps = "File.write('a.rb', 'def f = (3; 2)'); File.utime(Time.now, Time.now, 'a.rb'); show method(:f)"
    each_load_order("def f = (1; 2)", steps) { |output| assert_equal CHANGED, output }
  end

  def test_saving_a_file_unchanged
    each_load_order("def f = 1", "File.write('a.rb', 'def f = 1'); show method(:f)") do |output|
      assert_equal "1\n", output
    end
  end

  def test_a_change_after_the_file_had_been_at_rest
    steps = "sleep 0.1; show method(:f); File.write('a.rb', 'def f = 2'); show method(:f)"
    each_load_order("def f = 1", steps) { |output| assert_equal "1\n#{CHANGED}", output }
  end

  # A cache of bytecode gives new names to the locals that Ruby makes for itself.
  HIDDEN_LOCALS = "def f(a, (b, c), *, k: 1, **, &) = for d, e in a do [d].each { |(g, h), i: 2| g } end"
  CACHE = "I.load_from_binary(I.compile_file(path).to_binary)"

  def test_other_ways_to_load_a_file
    ["I.compile_file(path).eval", "#{CACHE}.eval", "File.open(path) { I.compile(_1, path, path) }.eval",
     "def I.load_iseq(path) = #{CACHE}; load path"].product([0, 1]) do |way, place|
      steps = ["File.write(path, #{HIDDEN_LOCALS.dump}); #{way}"].insert(place, "require 'rubynode'")
      program = "I = RubyVM::InstructionSequence; path = File.expand_path('a.rb')\n#{steps.join("\n")}\n" \
                "p method(:f).body_node"
      assert_equal "#<RubyNode :scope>\n", run_program("main.rb" => program), steps
    end
  end

  def test_in_a_trap_handler
    steps = "trap(:USR1) { show method(:f); show A; exit }; Process.kill(:USR1, $$); sleep"
    each_load_order("def f = 1; A = proc { 2 }", steps) { |output| assert_equal "1\n2\n", output }
  end

  def test_a_file_at_rest_is_not_read_for_each_method
    steps = "sleep 0.1; show method(:f); def File.binread(*) = abort; show method(:g)"
    each_load_order("def f = 1; def g = 2", steps) { |output| assert_equal "1\n2\n", output }
  end

  def test_coverage_is_left_alone
    ["load './a.rb'; Coverage.start(:all)", "Coverage.start(:all); load './a.rb'"].each do |start|
      asking, quiet = ["method(:f).body_node", ""].map do |question|
        steps = "require 'coverage'; #{start}; require 'rubynode'; f(1); #{question}; f(nil)\n" \
                "p Coverage.result.reject { |path, _| path.start_with?('/') }"
        run_program("a.rb" => "def f(a)\n  a ? __FILE__ : 2\nend", "main.rb" => steps)
      end
      assert_equal quiet, asking
    end
  end

  def test_running_a_method_is_no_change
    text = "class A; ruby2_keywords def to_s(*a) = super + /\#{a.size}/o.source; end; A.new.to_s"
    each_load_order(text, "p A.instance_method(:to_s).body_node") do |output|
      assert_equal "#<RubyNode :scope>\n", output
    end
  end

  def test_a_deleted_file
    each_load_order("def f = 1", "File.delete('a.rb'); show method(:f)") do |output|
      assert_equal "is gone\n", output
    end
  end

  def test_a_file_that_was_loaded_again
    steps = "old = method(:f); undef f; File.write('a.rb', 'def f = 2'); load './a.rb'\n" \
            "show old; show method(:f)"
    each_load_order("def f = 1", steps) { |output| assert_equal "#{CHANGED}2\n", output }
  end

  def test_under_coverage
    steps = "require 'coverage'; Coverage.start(:all); load './a.rb'; require 'rubynode'; show method(:f)"
    assert_equal "a ? 1 : 2\n", run_program("a.rb" => "def f(a)\n  a ? 1 : 2\nend", "main.rb" => SHOW + steps)
  end

  def test_what_plain_ruby_compiled_is_parsed_strictly
    each_load_order("def f(i, j)\n  i++\n  j\nend",
                    "p method(:f).body_node.nd_next.transform[1][1][0]") do |output|
      assert_equal ":call\n", output
    end
  end

  def test_under_rubynode_run
    files = { "a.rb" => "def f(i) = [i++, proc { i-- }]",
              "main.rb" => "require 'rubynode'; require './a'; i = 1\n" \
                           "puts [f(1)[1], proc { i++ }].map { _1.body_node.source }" }
    path = [File.dirname(RbConfig.ruby), ENV.fetch("PATH")].join(File::PATH_SEPARATOR)
    output, = in_folder(files) do
      Open3.capture2e(ENVIRONMENT.merge("PATH" => path), Command::PATH, "run", "main.rb")
    end
    assert_equal "i--\ni++\n", output
  end
end
