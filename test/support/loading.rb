# frozen_string_literal: true

require_relative "command"

# What holds for the loader, be it the command's or the gem's. A test class gives `start(file)`, the command
# line that runs a file with that loader.
module Loading
  include Command

  # Plain Ruby reads it too, and gives 0.
  COUNTER = "def up\n  i = 0\n  i++\n  i\nend\n"

  def test_a_disturbed_process_still_lowers
    ["trap('CHLD', 'IGNORE')", "trap('CHLD') { exit! 3 }", "[STDIN, STDERR].each(&:close)", "ENV.clear",
     "Process.setrlimit(:NPROC, 0)", "if fork then Process.wait; exit! 0 end",
     "$VERBOSE = nil; [File, IO].product(%i[read binread open new file? realpath expand_path]) " \
     "{ |owner, name| owner.define_singleton_method(name) { |*| raise 'stubbed' } }"].each do |start|
      assert_equal "1\n", loading("#{start}\nload 'counter.rb'; p up"), start
    end
  end

  def test_a_ractor_a_trap_handler_and_threads_load_too
    assert_equal "1\n", loading("$VERBOSE = nil; r = Ractor.new { load 'counter.rb'; up }\n" \
                                "p r.respond_to?(:value) ? r.value : r.take")
    assert_equal "1\n", loading("trap('USR1') { load 'counter.rb' }; Process.kill('USR1', $$)\n" \
                                "sleep 0.01 until respond_to?(:up, true); p up")
    assert_equal "[1]\n", loading(<<~RUBY)
      $VERBOSE = nil
      p Array.new(8) { Thread.new { Array.new(200) { load "counter.rb"; up } } }.flat_map(&:value).uniq
    RUBY
  end

  def test_threads_may_take_turns_anywhere_in_the_loader
    assert_equal "[1]\n", loading(<<~RUBY)
      $VERBOSE = nil
      TracePoint.new(:c_call) { Thread.pass }.enable
      loads = ->(pause) { Array.new(500) { |turn| (turn % pause).times { nil.to_a }; load "counter.rb"; up } }
      p [7, 8].map { |pause| Thread.new { loads.(pause) } }.flat_map(&:value).uniq
    RUBY
  end

  def test_an_edit_of_the_same_size_and_time_counts
    main = <<~RUBY
      $VERBOSE = nil
      p(%w[++ -- ++].map do |step|
        File.write("counter.rb", File.read("counter.rb").sub(/[+-]{2}/, step))
        File.utime(0, 0, "counter.rb")
        load "counter.rb"
        up
      end)
    RUBY
    assert_equal "[1, -1, 1]\n", loading(main)
  end

  def test_a_pipe_is_lowered
    { COUNTER => "1\n", "def up = 7" => "7\n" }.each do |text, expected|
      main = "from, to = IO.pipe; to.write(#{text.dump}); to.close; load \"/dev/fd/\#{from.fileno}\"; p up"
      assert_equal expected, loading(main)
    end
  end

  def test_compile_file_lowers
    assert_equal "1\n", loading("RubyVM::InstructionSequence.compile_file('counter.rb').eval; p up")
  end

  def test_a_project_may_be_its_own_gem_home
    assert_equal "1\n", loading("Gem.paths = { 'GEM_HOME' => Dir.pwd }; require './counter'; p up")
  end

  def test_coverage_sees_a_lowered_file
    main = "require 'coverage'; Coverage.start(lines: true, methods: true); require './counter'; up\n" \
           "p Coverage.result[File.realpath('counter.rb')].values.then { [_1, _2.values] }"
    assert_equal "[[1, 1, 1, 1, nil], [1]]\n", loading(main)
  end

  GREEDY_HOOK = <<~RUBY
    hook = Module.new { def load_iseq(path) = compile_file(path).tap { puts File.basename(path) } }
  RUBY

  def test_a_later_hook_gets_only_the_plain_files
    main = "#{GREEDY_HOOK}RubyVM::InstructionSequence.singleton_class.prepend(hook)\n" \
           "require './counter'; require './plain'; p up"
    assert_equal "plain.rb\n1\n", loading(main, "plain.rb" => "")
  end

  def test_without_the_hook_a_file_is_refused
    ["#{GREEDY_HOOK}hook.send(:prepend_features, RubyVM::InstructionSequence.singleton_class)",
     "RubyVM::InstructionSequence.method(:load_iseq).owner.remove_method(:load_iseq)"].each do |theft|
      main = "load 'counter.rb'; undef up\n#{theft}\nload 'plain.rb'\n" \
             "begin; load 'counter.rb'; rescue LoadError; puts $!; end; p defined?(up)"
      assert_match(/counter\.rb needs lowering, but something has taken away .*\nnil\n\z/,
                   loading(main, "plain.rb" => ""))
    end
  end

  def test_a_load_that_ruby_did_not_announce_excuses_no_later_one
    theft = "RubyVM::InstructionSequence.method(:load_iseq).owner.remove_method(:load_iseq)"
    ["TracePoint.new(:line) { _1.disable; load 'a.rb' }.enable\n",
     "File.write('a.rb', '1 )'); begin; load 'a.rb'; rescue SyntaxError; end\n"].each do |first|
      main = "#{first}File.write('a.rb', File.read('counter.rb')); #{theft}\n" \
             "begin; load 'a.rb'; rescue LoadError; puts $!; end"
      assert_match(/a\.rb needs lowering, but something has taken/, loading(main, "a.rb" => COUNTER))
    end
  end

  def test_ruby_judges_a_file_with_errors_only_if_it_has_no_extension
    main = "begin; load 'bad.rb'; rescue SyntaxError; p $!.message.include?(': error: '); end"
    assert_equal "false\n", loading(main, "bad.rb" => "1 )")
    assert_equal "true\n", loading(main, "bad.rb" => "def f(i) = [), i++\n]")
  end

  private

  def loading(main, files = {})
    in_folder({ "main.rb" => main, "counter.rb" => COUNTER, **files }) do
      out, err, status = Open3.capture3(*start("main.rb"))
      assert_equal ["", true], [err, status.success?], main
      out
    end
  end
end
