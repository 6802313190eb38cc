# frozen_string_literal: true

require "json"
require "pty"
require "support/command"

class WritingTest < Minitest::Test
  include Command

  DIFF = ["rewrite", "$A.size", "$A.length"].freeze
  WRITE = [*DIFF, "--write"].freeze
  OLD = "a.size\n"
  NEW = "a.length\n"

  def test_write_finishes_without_a_reader
    IO.pipe do |reader, writer|
      reader.close
      { writer => 0, "/dev/full" => 2, :close => 2 }.each do |out, status|
        in_folder(many(100)) do
          system(PATH, *WRITE, "-j4", ".", out:, err: "errors")
          assert_equal [status, 100], [Process.last_status.exitstatus, changed.size]
          assert_equal status != 0, File.read("errors").include?("cannot write the output")
        end
      end
    end
  end

  def test_errors_are_still_reported_without_a_reader
    in_folder("a.rb" => OLD, "b.rb" => ")") do
      IO.pipe do |reader, writer|
        reader.close
        refute system(PATH, *WRITE, ".", out: writer, err: "errors")
      end
      assert_match(/b\.rb:1:1: error/, File.read("errors"))
    end
  end

  # The command reads a pipe, and a file takes its name before that reading ends.
  def test_a_file_that_changed_meanwhile_stays
    in_folder("saved" => "b.size\n") do
      File.mkfifo("a.rb")
      run = Thread.new { rubynode(*WRITE, "a.rb") }
      File.open("a.rb", "w") do |pipe|
        pipe.write(OLD)
        File.rename("saved", "a.rb")
      end
      assert_refused(/a\.rb: not written: the file has changed since it was read/, run.value)
      assert_equal [["a.rb"], "b.size\n"], [Dir.children("."), File.read("a.rb")]
    end
  end

  def test_a_read_only_file_stays
    in_folder("a.rb" => OLD, "b.rb" => OLD) do
      File.chmod(0o444, "a.rb")
      assert_refused(/a\.rb: not written: the file is read-only/, rubynode(*WRITE, "."))
      assert_equal ["b.rb"], changed
    end
  end

  def test_acls_and_attributes_stay_and_none_is_inherited
    in_folder("a.rb" => OLD, "b.rb" => OLD) do
      marked = system("setfattr", "-n", "user.x", "-v", "0x00ff", "a.rb")
      skip "this file system has no attributes" unless marked
      succeed("setfacl", "-m", "u:1234:rw", "a.rb")
      succeed("setfacl", "-d", "-m", "u:4321:rwx", ".")
      attributes = -> { succeed("getfacl", "a.rb", "b.rb") + succeed("getfattr", "-d", "a.rb", "b.rb") }
      before = attributes.call
      output_of(*WRITE, ".")
      assert_equal [before, %w[a.rb b.rb]], [attributes.call, changed]
    end
  end

  def test_signals_leave_whole_files_and_no_others
    files = many(1000)
    in_folder(files) do
      (%w[INT TERM HUP] * 3).each do |signal|
        IO.popen([PATH, *WRITE, "-j8", "--files-from", "-"], "r+") do |run|
          run.puts(files.keys)
          run.gets
          Process.kill(signal, run.pid)
          run.read
        end
        assert_equal Signal.list[signal], Process.last_status.termsig
        assert_equal files.keys.sort, Dir.children(".").sort
        assert_empty files.keys.map { File.read(_1) } - [OLD, NEW]
        changed.each { File.write(_1, OLD) }
      end
    end
  end

  def test_a_write_that_fails_leaves_the_file_and_no_other
    in_folder("a.rb" => OLD * 1000) do
      assert_refused(/a\.rb: not written: File too large/, rubynode(*WRITE, ".", rlimit_fsize: 1000))
      assert_equal [["a.rb"], OLD * 1000], [Dir.children("."), File.read("a.rb")]
    end
  end

  def test_links_lead_only_to_what_is_walked_anyway
    names = %w[app/bin/tool app/lib/a.rb app/skipped/b.rb app/vendor/c.rb other/d.rb outside/e.rb]
    links = { "tool.rb" => "bin/tool", "same" => "lib", "up" => ".", "b.rb" => "skipped/b.rb",
              "gems" => "vendor", "d.rb" => "../other/d.rb", "e.rb" => "../outside/e.rb",
              "out" => "../outside" }
    in_folder(names.to_h { [_1, OLD] }.merge("app/.gitignore" => "vendor")) do
      succeed("git", "init", "-q", "app")
      links.each { |name, target| File.symlink(target, "app/#{name}") }
      diff = rubynode(*DIFF, "--exclude", "skipped", "app", "other")
      result = rubynode(*WRITE, "--exclude", "skipped", "app", "other")
      assert_equal [0, %w[app/b.rb app/e.rb app/gems app/out]],
                   [result.status, result.err.scan(/warning: (\S+): not followed/).flatten]
      assert_equal(%w[app/bin/tool app/lib/a.rb other/d.rb], names.select { File.read(_1) == NEW })
      assert_equal [%w[other/d.rb app/lib/a.rb app/bin/tool], result.err],
                   [diff.out.scan(/^--- (.*)/).flatten, diff.err]
      assert_equal "app/out/e.rb: 1 replacement\n", output_of(*WRITE, "app/out")
    end
  end

  ODD_FILES = { "a b.rb" => OLD, "tab\t\"é\\\n.rb" => OLD, "-x/crlf.rb" => "x\r\na.size\r\n",
                "a/open.rb" => "a.size", "b/bom.rb" => "\uFEFFa.size\nx",
                "real/dashes.rb" => "a.size\n__END__\n-- a\n++ b\r" }.freeze

  def test_patch_and_git_apply_the_diff
    [%w[patch -p0], %w[git apply -p0]].product(["", "sub/"], [false, true]) do |tool, folder, absolute|
      in_folder(ODD_FILES.transform_keys { folder + _1 }) do
        succeed("git", "init", "-q")
        Dir.chdir("./#{folder}") do
          File.symlink("real", "linked")
          diff = output_of(*DIFF, "linked", absolute ? Dir.pwd : ".")
          output, status = Open3.capture2e(*tool, stdin_data: diff)
          assert status.success?, output
          ODD_FILES.each { |path, text| assert_equal text.sub("size", "length").b, File.binread(path) }
        end
      end
    end
  end

  def test_a_terminal_gets_no_control_characters
    in_folder("\e[2J\u009B.rb" => "'\e]0;x\a\u009B\u202E\x7F'.size\n") do
      [%w[find $A.size], %w[find --format json $A.size], DIFF, WRITE].each do |arguments|
        shown = on_terminal(*arguments, ".")
        assert_includes shown, "[2J"
        refute_match(/[\e\a\u009B\u202E\x7F]/, shown)
        assert_equal JSON.parse(output_of(*arguments, ".")), JSON.parse(shown) if arguments.include?("json")
      end
    end
  end

  private

  def many(count) = (1..count).to_h { ["#{_1}.rb", OLD] }
  def changed = Dir["*.rb"].select { File.read(_1) == NEW }

  def assert_refused(message, result)
    assert_match message, result.err
    assert_equal 2, result.status
  end

  def on_terminal(*arguments)
    PTY.open do |screen, terminal|
      assert system(PATH, *arguments, out: terminal)
      terminal.puts("END")
      screen.gets("END").delete_suffix("END").force_encoding(Encoding::UTF_8)
    end
  end
end
