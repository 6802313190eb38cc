# frozen_string_literal: true

require "support/command"

class ExecTest < Minitest::Test
  include Command

  RUBY = RbConfig.ruby
  # Plain Ruby reads it too, as `$n + +$n`, and prints 1.
  STEP = "$n = 1\n$n++\n$n\nprint $n\n"

  def test_each_way_of_giving_ruby_a_program
    in_folder("a.rb" => STEP, "sub/b.rb" => STEP, "mail" => "Dear ),\n#!ruby\n#{STEP}") do
      [%w[a.rb], %w[-W0 -I lib -- a.rb x], %w[-C sub b.rb], %w[-Csub -W:no-deprecated b.rb], %w[-x mail],
       ["-e", STEP], ["-W0e#{STEP}", "-e", "1"], %w[-r ./a.rb -e 1], %w[-Isub -rb -e 1],
       %w[--disable-gems a.rb], %w[-], []].each do |words|
        assert_equal "2", output_of("exec", RUBY, *words, input: STEP), words.inspect
      end
      assert_equal "2", succeed(PATH, "exec", RUBY, "-S", "b.rb", "RUBYPATH" => "sub")
      assert_equal "2", output_of("exec", RUBY, input: "#{"# long\n" * 5000}#{STEP}")
    end
  end

  def test_the_script_may_be_required_too
    in_folder("a.rb" => STEP) do
      path = File.expand_path("a.rb")
      assert_equal "22", output_of("exec", RUBY, "-r", path, path)
    end
  end

  def test_a_restart_keeps_the_switches
    in_folder("lib/a.rb" => STEP, "sub/b.rb" => "require 'a'\n#{STEP}") do
      [%w[-Ilib -C sub b.rb], %w[-wI none:lib -W0 -Csub b.rb], %w[-C sub -I ../lib b.rb],
       %w[--backtrace-limit 3 -Ilib sub/b.rb]].each do |words|
        assert_equal "22", output_of("exec", RUBY, *words), words.inspect
      end
    end
  end

  def test_a_program_on_standard_input_has_read_no_line
    assert_equal "0\n", output_of("exec", RUBY, input: "i = 0; i++\np $.\n")
  end

  def test_irb_lowers_however_it_starts
    irb = ["-e", "require 'irb'; IRB.start", "--", "-f"]
    in_folder do |folder|
      [["exec", RUBY, *irb], ["run", "--ruby", RUBY, "-e", "binding.irb"],
       ["irb", "--ruby", RUBY, "--", "-f"], ["irb", "--ruby", RUBY, "-f", "--"]].each do |words|
        input = "def f(i)\n i++\n i\nend\nputs \"got \#{f(5)}\"\n"
        out, = Open3.capture2({ "HOME" => folder }, PATH, *words, stdin_data: input)
        assert_includes out, "got 6", words.inspect
      end
    end
  end

  def test_no_switch_turns_the_language_off
    programs = [%w[a.rb], ["-e", STEP], %w[-r./a -e 1], %w[-C sub b.rb], %w[-]]
    in_folder("a.rb" => STEP, "sub/b.rb" => STEP) do
      [[RUBY, "--disable=all"], [RUBY, "--disable", "gems,rubyopt"], [RUBY, "--disable-rubyopt"],
       ["env", "RUBYOPT=--disable-gems", RUBY]].product(programs) do |ruby, program|
        assert_equal "2", output_of("exec", *ruby, *program, input: STEP), [ruby, program].inspect
      end
      assert_equal "#{RUBY_DESCRIPTION}\n1", output_of("exec", RUBY, "-ve", "i = 0; i++; print i")
    end
  end

  def test_ruby_never_sees_the_script_as_it_was_written
    in_folder("a.rb" => "i = 0\ni++\np(i++ > 1)", "b.rb" => "i = 0\ni++\ni.abs") do
      assert_equal "Syntax OK\n", output_of("exec", RUBY, "-c", "a.rb")
      assert_equal ["", "", 0], rubynode("exec", RUBY, "-w", "b.rb").to_a
      assert_equal "2", output_of("exec", RUBY, "/dev/stdin", input: STEP)
      assert_equal "plain", output_of("exec", RUBY, "/dev/stdin", input: "print :plain")
    end
  end

  def test_encodings_work_as_they_do_in_plain_ruby
    program = "i = 0; i++; p 'é'.encode('UTF-16LE').bytes, DATA.path, $:.grep(/loader-/), ENV['LD_PRELOAD']"
    in_folder("é.rb" => "#{program}\n__END__\n", "ü/x" => "") do |folder|
      environment = { "LC_ALL" => "C.UTF-8", "XDG_CACHE_HOME" => "#{folder}/ü" }
      [["exec", RUBY, "-w"], ["exec", RUBY, "--disable=all"], ["exec", "env", "RUBYLIB=", RUBY],
       ["run", "--ruby", RUBY]].each do |words|
        assert_equal %([233, 0]\n"é.rb"\n[]\nnil\n).b, succeed(PATH, *words, "é.rb", **environment).b
      end
    end
  end

  def test_a_lowered_script_starts_once_with_its_own_surroundings
    script = "#!#{RUBY} -s\ni = 0; i++; p [i, $0, $v, ARGV, $stdin.read, DATA.read, caller]\n__END__\nd"
    in_folder("tool" => script, "loud.rb" => "puts :loud") do
      File.chmod(0o755, "tool")
      expected = %([1, "./tool", true, ["", "é"], "in", "d", []]\n)
      assert_equal expected,
                   output_of("exec", "env", "LC_ALL=C.UTF-8", "sh", "-c", "./tool -v '' é", input: "in")
      assert_equal 1, output_of("exec", RUBY, "-r./loud", "./tool").scan("loud").size
    end
  end

  def test_a_program_on_standard_input_leaves_its_data_unread
    IO.popen([PATH, "exec", RUBY], "r+") do |ruby|
      ruby.write("i = 0; i++; $stdout.sync = true; p i, DATA.gets\n__END__\ndata\n")
      assert_equal ["1\n", %("data\\n"\n)], [ruby.gets, ruby.gets]
    end
  end

  def test_either_variable_is_enough
    in_folder("a.rb" => STEP) do
      %w[RUBYOPT=-W0 RUBYLIB=lib].product([%w[a.rb], ["-e", "load 'a.rb'"]]) do |variable, words|
        assert_equal "2", output_of("exec", "env", variable, RUBY, *words)
      end
      result = rubynode("exec", "env", "RUBYLIB=lib", RUBY, "-r./a", "-e", "")
      assert_match(/a\.rb needs lowering, but -r loaded it before/, result.err)
      assert_equal 1, result.status
    end
  end

  def test_a_script_from_a_pipe_is_lowered_or_refused
    assert_equal "2", output_of("exec", RUBY, "/dev/stdin", input: STEP)
    result = rubynode("exec", "env", "RUBYLIB=lib", RUBY, "/dev/stdin", input: STEP)
    assert_match(%r{/dev/stdin may need lowering, but it is a pipe}, result.err)
    assert_equal ["", 1], [result.out, result.status]
  end

  def test_children_of_run_and_of_bundler
    files = { "a.rb" => STEP, "Gemfile" => "", "Rakefile" => <<~RUBY }
      require "rake/testtask"
      i = 0; i++
      Rake::TestTask.new { _1.pattern = "a.rb"; _1.warning = false }
    RUBY
    in_folder(files) do
      assert_equal "2", output_of("run", "--ruby", RUBY, "-e", "system(RbConfig.ruby, 'a.rb')")
      assert_equal "2", output_of("exec", PATH, "exec", RUBY, Gem.bin_path("rake", "rake"), "test")
      assert_equal "2", output_of("exec", RUBY, "-rbundler/setup", "-e", "system(RbConfig.ruby, 'a.rb')")
    end
  end

  def test_the_status_and_errors
    assert_equal 7, rubynode("exec", "sh", "-c", "exit 7").status
    assert_equal ["rubynode: error: absent: command not found\n", 2], rubynode("exec", "absent").to_a.drop(1)
    result = rubynode("exec", RUBY, "-e", "self++\n1")
    assert_match(/\A-e:1:1: error/, result.err)
    assert_equal 1, result.status
  end

  def test_the_loaders_files_go_where_they_can_and_come_back
    in_folder("a.rb" => STEP, "a b/x" => "") do |folder|
      environment = { "HOME" => "#{folder}/a b", "XDG_CACHE_HOME" => nil, "TMPDIR" => folder }
      2.times do
        assert_equal "2", succeed(PATH, "exec", RUBY, "a.rb", **environment)
        assert_equal 1, File.delete(*Dir["rubynode-*/*/native.so"])
      end
    end
  end
end
