# frozen_string_literal: true

require "json"
require "pty"
require "io/wait"
require "timeout"
require "support/command"

class FilesTest < Minitest::Test
  include Command

  def test_check_is_silent_but_for_errors_and_a_count
    in_folder("a.rb" => "i++", "b.rb" => "1 )") do
      assert_equal "1 file checked, no errors\n", output_of("check", "a.rb")
      result = rubynode("check", ".")
      assert_equal ["2 files checked, 1 error in 1 file\n", 1], [result.out, result.status]
      assert_match(%r{\A\./b\.rb:1:3: error: }, result.err)
    end
  end

  def test_folders_give_their_ruby_files_in_order
    ruby = %w[.hidden/a.rb Gemfile Rakefile a/b/c.rb a/z.rake a.gemspec config.ru dir.rb/a.rb]
    others = %w[Gemfile.lock MyRakefile README.md a/rb .git/refs/fix.rb]
    in_folder((ruby + others).shuffle(random: Random.new(1)).to_h { |path| ["top/#{path}", ""] }) do
      assert_equal ruby.map { |path| "top/#{path}" }, files("top/")
      assert_equal ["top/README.md"], files("top/README.md")
    end
  end

  def test_any_name_is_a_path
    names = ["[id]", "[a,b]", "{}", "%%", "check", "a=b", "-j"]
    in_folder(names.to_h { |name| [name, ""] }) { assert_equal names, files(*names[..-2], "--", names.last) }
  end

  def test_exclude
    all = %w[top/a.rb top/a_spec.rb top/lib/vendor/b.rb top/vendor/c.rb]
    in_folder(all.to_h { |path| [path, ""] }) do
      { "vendor" => [0, 1], "vendor/" => [0, 1], "./top/vendor" => [0, 1, 2], "lib/vendor/**" => [0, 1, 3],
        "*_spec.rb" => [0, 2, 3], "end" => [0, 1, 2, 3] }.each do |glob, kept|
        assert_equal all.values_at(*kept), files("--exclude", glob, "top"), glob
        assert_equal all.values_at(*kept),
                     files("--exclude", glob, "--files-from", "-", input: all.join("\n")), glob
      end
      assert_equal ["top/a.rb"], files("--exclude", "vendor", "--exclude", "a_*", "top")
    end
  end

  def test_lists_of_files_as_people_save_them
    in_folder("a b.rb" => "", "dir/c.rb" => "", "list" => "\uFEFFdir\r\n\r\na b.rb\r\n") do
      assert_equal ["dir/c.rb", "a b.rb"], files("--files-from", "list")
      assert_equal "0 files checked, no errors\n", output_of("check", "--files-from", "-")
      assert_failure(/absent: No such file/, "check", "--files-from", "absent")
      assert_failure(/dir: Is a directory/, "check", "--files-from", "dir")
      assert_failure(/NUL/, "check", "--files-from", "-", input: "a b.rb\0dir\0")
    end
  end

  def test_what_cannot_be_read_is_reported_and_the_rest_goes_on
    in_folder("top/z.rb" => "1 )", "elsewhere/a.rb" => "") do
      { "again" => "..", "gone.rb" => "nowhere", "gone.txt" => "nowhere", "linked" => "../../elsewhere",
        "self" => "self" }.each do |name, target|
        FileUtils.mkdir_p("top/sub")
        File.symlink(target, "top/sub/#{name}")
      end
      File.mkfifo("top/sub/pipe.rb")
      result = rubynode("check", "absent.rb", "top")
      assert_equal ["rubynode: error: absent.rb: No such file or directory",
                    "rubynode: error: top/sub/again: symbolic link loop",
                    "rubynode: error: top/sub/gone.rb: No such file or directory",
                    "rubynode: error: top/sub/pipe.rb: not a regular file",
                    "rubynode: error: top/sub/self: Too many levels of symbolic links"],
                   result.err.lines(chomp: true).first(5)
      assert_equal ["2 files checked, 1 error in 1 file, 5 paths not read\n", 2], [result.out, result.status]
    end
  end

  def test_input_over_the_limit_is_refused
    in_folder do
      File.open("huge.rb", "w") { |file| file.truncate((256 << 20) + 1) }
      assert_failure(/huge\.rb: over the limit of 256 MB/, "check", "huge.rb")
    end
    assert_failure(/over the limit of 256 MB/, "check", "/dev/zero")
  end

  def test_output_has_one_order_however_many_jobs_run
    sizes = Array.new(300) { |index| (index % 100).zero? ? 60_000 : index % 7 }
    sources = sizes.each_with_index.to_h do |size, index|
      [format("%03d.rb", index), "#{"a;" * size}#{index}#{")" if (index % 11) == 5}"]
    end
    in_folder(sources) do
      alone = rubynode("parse", "-j1", ".")
      assert_equal (0...300).reject { |index|
                     (index % 11) == 5
                   }, alone.out.scan(/:lit=>(\d+)/).flatten.map(&:to_i)
      [2, 16].each { |jobs| assert alone == rubynode("parse", "-j", jobs.to_s, "."), "-j #{jobs} differs" }
    end
  end

  def test_a_closed_pipe_ends_quietly
    in_folder((1..8).to_h { |index| ["#{index}.rb", "a;" * 100_000] }) do
      Open3.popen3(Command::PATH, "parse", "-j4", ".") do |_, out, err, process|
        assert_equal "[:block", out.read(7)
        out.close
        assert_equal ["", 0], [err.read, process.value.exitstatus]
      end
    end
  end

  def test_a_failed_write_is_an_error
    [%w[parse -e 1], %w[check -e 1], %w[--help]].each do |arguments|
      in_folder do
        system(Command::PATH, *arguments, out: "/dev/full", err: "errors")
        assert_equal 2, Process.last_status.exitstatus
        assert_equal "rubynode: error: cannot write the output: No space left on device\n",
                     File.read("errors")
      end
    end
  end

  def test_a_long_run_shows_progress_on_a_terminal
    in_folder("a.rb" => "") do
      PTY.open do |screen, terminal|
        IO.popen([Command::PATH, "check", "--files-from", "-", { err: terminal }], "r+") do |run|
          Timeout.timeout(60) { run.puts("a.rb") until screen.wait_readable(0.05) }
          run.close_write
          assert_match(/\A\d+ files checked, no errors\n\z/, run.read)
        end
        shown = +""
        shown << screen.readpartial(4096) while screen.wait_readable(0.2)
        assert_match(/\A(\r\d+ files so far)+\r\e\[K\z/, shown)
      end
    end
  end

  private

  def files(*arguments, **options)
    output_of("parse", "--format", "json", *arguments, **options).lines.map do |line|
      JSON.parse(line)["file"]
    end
  end

  def assert_failure(message, *arguments, **options)
    result = rubynode(*arguments, **options)
    assert_match message, result.err
    assert_equal 2, result.status
  end
end
