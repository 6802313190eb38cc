# frozen_string_literal: true

require_relative "helper"
require_relative "../support/caching"
require_relative "../support/loading"

class IncrementTest < GemTest
  include Caching
  include Loading

  def start(file) = [ENVIRONMENT, RbConfig.ruby, "-rrubynode/increment", file]

  def run_with_increment(main, files)
    run_program("main.rb" => "require 'rubynode/increment'\n#{main}", **files)
  end

  def test_files_loaded_afterwards_may_step
    files = { "lib/a.rb" => "require_relative 'b'\ni = 1\ni++\np i, __LINE__, File.basename(__dir__)",
              "lib/b.rb" => "\uFEFFa = [5]\r\na[0]--\r\np a, 'é'\r\n", "c.rb" => "$n = 1; $n++; p $n" }
    assert_equal %([4]\n"é"\n2\n4\n"lib"\n2\n), run_with_increment("require './lib/a'; load 'c.rb'", files)
  end

  def test_methods_and_blocks_are_parsed_as_they_were_written
    files = { "a.rb" => "def f(i) = [i++, proc { i-- }, proc { i }]; def g(i)\n  i++\n  i\nend" }
    main = "require './a'; puts f(1).drop(1).map { _1.body_node.source }\n" \
           "puts method(:g).body_node.nd_next.children.size"
    assert_equal "i--\ni\n3\n", run_with_increment(main, files)
  end

  def test_a_program_under_the_run_command_may_load_the_gem
    main = "require 'rubynode/increment'; require './a'; def g(i) = i--\n" \
           "puts f(1), [method(:f), method(:g)].map { _1.body_node.nd_next.children.last.source }"
    in_folder("main.rb" => main, "a.rb" => "def f(i) = i++") do
      assert_equal "2\ni++\ni--\n", succeed(PATH, "run", "--ruby", RbConfig.ruby, "main.rb", **ENVIRONMENT)
    end
  end

  def test_lower_gives_a_string_as_plain_ruby
    n = 8
    assert_equal ["n /2; n += 1 # /", 9], [RubyNode.lower("n /2; n++ # /"), eval(RubyNode.lower("n++")) && n]
    assert_equal "n /2; n++ # /", RubyNode.lower("n /2; n++ # /", binding: blank_binding)
    assert_equal "é += 1".encode("ISO-8859-1"), RubyNode.lower("é++".encode("ISO-8859-1"))
    assert_equal "", RubyNode.lower("")
    assert_match(/\Aa\.rb:3:1: error/, assert_raises(SyntaxError) do
                                         RubyNode.lower("self++", "a.rb", 3)
                                       end.message)
    assert_raises(TypeError) { RubyNode.lower(nil) }
  end

  def test_lower_knows_the_method_around
    assert_equal ["yield", "yield i += 1"], [RubyNode.lower("yield"), RubyNode.lower("yield i++")]
    assert_raises(SyntaxError) { RubyNode.lower("yield", binding: TOPLEVEL_BINDING) }
    assert_raises(SyntaxError) { RubyNode.lower("f(&)") }
    assert_equal ["yield"], ["yield"].map(&RubyNode.method(:lower))
  end

  def test_code_that_was_compiled_before_the_loader_is_refused
    own = "require 'rubynode/increment'\n#{COUNTER}p up"
    in_folder("own.rb" => own, "a.rb" => "#{COUNTER}p up") do
      [%w[own.rb], ["-e", "load 'own.rb'"], ["-e", own], %w[-rrubynode/increment a.rb],
       ["-rrubynode/increment", "-e", "#{COUNTER}p up"]].each do |words|
        out, err, = Open3.capture3(ENVIRONMENT, RbConfig.ruby, *words)
        assert_equal "", out, words.inspect
        assert_match(/needs lowering, but .* use `rubynode run`/, err)
      end
    end
  end

  def test_a_program_on_standard_input
    assert_equal "1\nd", ruby("-rrubynode/increment", input: "#{COUNTER}p up; print DATA.read\n__END__\nd")
    assert_equal "d", ruby(input: "require 'rubynode/increment'; print DATA.read\n__END__\nd")
    in_folder("own.rb" => "require 'rubynode/increment'\n#{COUNTER}p up") do
      out, err, = Open3.capture3(ENVIRONMENT, "sh", "-c", '"$0" < own.rb', RbConfig.ruby)
      assert_equal "", out
      assert_match(/- needs lowering, but .* use `rubynode run`/, err)
    end
  end

  def test_an_edit_is_noticed
    main = "require './a'; File.write('a.rb', 'def f(i) = i--'); method(:f).body_node rescue puts $!.class"
    assert_equal "RubyNode::SourceError\n", run_with_increment(main, "a.rb" => "def f(i) = i++")
  end

  def test_a_syntax_error_points_at_the_real_mistake
    main = "begin; require './a'; rescue SyntaxError; puts $!.message[/a.rb:\\d+/]; end"
    assert_equal "a.rb:3\n", run_with_increment(main, "a.rb" => "i = 0\ni++; i\n)")
  end

  def test_installed_gems_stay_plain_ruby
    text = "i = 1\ni++\n5\np i"
    main = "Gem.paths = { 'GEM_PATH' => Dir.pwd }; require './gems/a'; require './b'"
    assert_equal "1\n2\n", run_with_increment(main, "gems/a.rb" => text, "b.rb" => text)
  end

  def test_another_loader_still_gets_the_other_files
    main = "compiler = RubyVM::InstructionSequence\n" \
           "def compiler.load_iseq(path) = (compile('p 7') if path.end_with?('/a.rb'))\n" \
           "require './a'; require './b'"
    assert_equal "7\n2\n", run_with_increment(main, "a.rb" => "p 1", "b.rb" => "i = 1; i++; p i")
  end
end
