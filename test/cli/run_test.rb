# frozen_string_literal: true

require "support/caching"
require "support/loading"

class RunTest < Minitest::Test
  include Caching
  include Loading

  RUN = ["run", "--ruby", RbConfig.ruby].freeze

  def test_the_counting_loop
    program = "i = 0\n\nwhile i < 10\n  puts i\n  i++\nend\n"
    in_folder("count.rb" => program) { assert_equal [*0..9, ""].join("\n"), output_of(*RUN, "count.rb") }
  end

  def test_a_date_moves_on_a_day
    program = "d = Date.new(32)\nd++\nputs d"
    assert_equal "0032-01-02\n", output_of(*RUN, "-e", "require 'date'", "-e", program)
  end

  def test_steps_behave_as_their_long_forms
    assert_like_ruby({ "app.rb" => <<~'RUBY' })
      i = n = calls = 0
      x = i++
      a = Hash.new(5)
      define_singleton_method(:next_key) { calls++ }
      a[next_key]++
      p x, i, a, calls, "#{n++}", n
      i++ while i < 3
      p i
    RUBY
  end

  def test_the_surroundings_are_those_of_ruby
    assert_like_ruby({ "bin/app.rb" => <<~'RUBY' }, "-e", "--help", "two words", "$HOME;", "", input: "typed")
      #!/usr/bin/ruby -w
      # encoding: iso-8859-1
      require "erb"
      i = 0; i++
      p ARGV, $stdin.read, $0, __FILE__, __LINE__, __dir__, $VERBOSE, __ENCODING__, local_variables, self
      p DATA.read, DATA.path, ERB.new("<%= i %>").result
      def helper = 1
      using(Module.new { refine(Integer) { def twice = self * 2 } })
      p Object.private_method_defined?(:helper), 2.twice
      at_exit { p $!.status }
      exit 7
      __END__
      the data
    RUBY
  end

  def test_switches_in_the_first_line
    assert_like_ruby({ "app.rb" => "#!/usr/bin/ruby -s\ni = 0; i++; p $level, ARGV" }, "-level=3", "file")
    shown = "i = 0; i++; p i, $LOAD_PATH.first, defined?(JSON), defined?(Gem), Encoding.default_external, $/"
    ["-I lib", "-r json -Ilib", "-E ascii-8bit", "-w -0777 # a comment",
     "--disable-gems -I."].each do |switches|
      assert_like_ruby({ "app.rb" => "#!/usr/bin/ruby -I. #{switches}\n#{shown}" })
    end
    assert_like_ruby({ "app.rb" => "#!/usr/bin/ruby -Kn\ni = 0; i++; p '\xE9', __ENCODING__" })
    assert_like_ruby({ "app.rb" => "#!/bin/sh\nexec ruby -x \"$0\" )\n#!ruby\ni = 0; i++; p i, __LINE__" })
  end

  def test_a_loop_over_the_lines_of_input
    program = "BEGIN { $n = 0 }\nnext if $F.empty?\n$n++\n$_ = $F.last\nEND { p $n }\n__END__\n"
    %w[-anl -pa].each do |switches|
      assert_like_ruby({ "app.rb" => "#!/usr/bin/ruby #{switches}\n#{program}" }, input: "a b\n\nc\n")
    end
  end

  def test_folders_and_libraries
    in_folder("lib/a.rb" => "$n = 1; $n++\n$n", "lib/b.rb" => "$n++\n$n", "app.rb" => "p $n, ARGV") do
      assert_equal %(3\n["-I", "x"]\n), output_of(*RUN, "-I", "lib", "-ra", "-r", "b", "app.rb", "-I", "x")
    end
  end

  def test_the_program_notices_no_launcher
    assert_like_ruby({ "app.rb" => <<~'RUBY', "lib.rb" => "i = 0\ni++\np caller(0).first" })
      i = 0; i++
      p caller(0), Process.argv0, $LOAD_PATH, Object.constants.sort, Thread.list.size, Process.waitall
      p ENV["LD_PRELOAD"], ENV.keys.grep(/NODE_/), Dir.children("/proc/self/fd").size, $?
      load "lib.rb"
      p File.read("lib.rb").size == File.size("lib.rb"), DATA.read, DATA.stat.ino == File.stat(__FILE__).ino
      at_exit { p $! }
      __END__
      data
    RUBY
  end

  def test_the_program_may_come_from_a_pipe_or_through_a_wrapper
    assert_equal "1\n", output_of(*RUN, "/dev/stdin", input: "i = 0; i++; p i")
    in_folder("app.rb" => "i = 0; i++\np i", "shim" => "#!/bin/bash\nexec #{RbConfig.ruby} \"$@\"") do
      File.chmod(0o755, "shim")
      assert_equal "1\n", output_of("run", "--ruby", "./shim", "app.rb")
    end
  end

  def test_ruby_underlines_no_wrong_place_in_a_lowered_file
    in_folder("app.rb" => "i = 0; i++\n-i\ni.absent(i.abs).succ", "plain.rb" => "1.absent") do
      [%w[app.rb], %w[-r ./app -e 1]].each { refute_includes rubynode(*RUN, *_1).err, "^" }
      assert_includes rubynode(*RUN, "-e", "begin; load 'app.rb'; rescue; end; load 'plain.rb'").err, "^"
    end
  end

  def test_backtraces_name_the_users_files_and_lines
    assert_like_ruby({ "app.rb" => <<~RUBY })
      def fail_with(i)
        i++
        raise "first"
      rescue
        raise IOError, "second"
      end
      [1].each { |i| fail_with(i) }
    RUBY
    assert_like_ruby({ "app.rb" => "i = 0\ni++\nreturn\nraise" })
    assert_like_ruby({ "app.rb" => "require_relative 'é'", "é.rb" => "i = 0\ni++\nraise" })
    assert_like_ruby({ "app.rb" => "1 + nil" })
  end

  def test_loaded_files_may_step_too
    loaded = "$n++\np __FILE__, __dir__"
    assert_like_ruby({ "app.rb" => <<~RUBY, "lib/a.rb" => loaded, "b c.rb" => loaded })
      $n = 0
      system("exit 3")
      require_relative "lib/a"
      load "b c.rb"
      load "./b c.rb", true
      p $n, $?.exitstatus, require_relative("lib/a")
    RUBY
  end

  def test_installed_gems_load_untouched
    files = { "gems/gems/a-1/lib/a.rb" => "i = 1\np(i++\n2)", "own.rb" => "i = 1\np((i++\n2), i)" }
    in_folder(files) do |folder|
      environment = { "GEM_HOME" => "#{folder}/gems" }
      out, = Open3.capture2(environment, PATH, *RUN, "-e", "ARGV.each { load _1 }", *files.keys)
      assert_equal "3\n2\n2\n", out
    end
  end

  def test_a_syntax_error_stops_the_program_before_it_starts
    in_folder("bad.rb" => "puts 1\nself++\n") do
      result = rubynode(*RUN, "bad.rb")
      assert_equal ["", 1], [result.out, result.status]
      assert_match(/\Abad\.rb:2:1: error: Can't change the value of self/, result.err)
      loader = "begin; load 'bad.rb'; rescue SyntaxError; puts $!; end"
      assert_match(/bad\.rb:2:1: error/, output_of(*RUN, "-e", loader))
    end
  end

  def test_the_program_may_come_from_standard_input
    input = "i = 0; print $0, ' ', (i++), ' ', DATA.read\n__END__\ndata\n"
    assert_equal "- 1 data\n", output_of(*RUN, "-", input:)
  end

  def test_signals_reach_ruby_and_nothing_is_left_behind
    in_folder do |folder|
      IO.popen({ "TMPDIR" => folder }, [PATH, *RUN, "-e", "puts $$; $stdout.flush; sleep"]) do |child|
        assert_equal child.pid, Integer(child.gets)
        Process.kill("TERM", child.pid)
      end
      assert_equal [Signal.list["TERM"], []], [Process.last_status.termsig, Dir.children(folder)]
    end
  end

  def test_ruby_comes_from_the_path
    out, = Open3.capture2({ "PATH" => RbConfig::CONFIG["bindir"] }, PATH, "run", "-e", "print RUBY_VERSION")
    assert_equal RUBY_VERSION, out
  end

  def test_a_missing_ruby_or_file_is_named
    _, err, status = Open3.capture3({ "PATH" => "/nonexistent" }, PATH, "run", "-e", "1")
    assert_equal 2, status.exitstatus
    assert_match(/Ruby not found: there is no ruby in PATH/, err)
    result = rubynode(*RUN, "missing.rb")
    assert_equal 2, result.status
    assert_match(/missing\.rb: No such file/, result.err)
  end

  private

  def start(file) = [PATH, *RUN, file]

  # Compares `run` on the first file with Ruby itself on the same files spelled with `+= 1`.
  def assert_like_ruby(files, *arguments, input: "")
    in_folder(files) do
      ours = rubynode(*RUN, files.keys.first, *arguments, input:)
      files.each { |path, text| File.write(path, text.b.gsub("++", " += 1")) }
      out, err, status = Open3.capture3(RbConfig.ruby, files.keys.first, *arguments, stdin_data: input)
      assert_equal [out.b, err.b, status.exitstatus], [ours.out.b, ours.err.b, ours.status]
      refute_match(/SyntaxError|NameError|NoMethodError/, err.b)
    end
  end
end
