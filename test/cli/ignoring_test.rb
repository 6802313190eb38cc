# frozen_string_literal: true

require "json"
require "support/command"

class IgnoringTest < Minitest::Test
  include Command

  PROJECT = { ".gitignore" => "/vendor\n*.gen.rb\n!kept.gen.rb\n", "a.rb" => "f", "lib/b.gen.rb" => "f",
              "lib/kept.gen.rb" => "f", "vendor/gems/c.rb" => "f", "vendor/tracked.rb" => "f" }.freeze

  def test_ignored_files_are_left_out_unless_tracked
    in_project do
      succeed("git", "add", "-f", "vendor/tracked.rb")
      assert_equal %w[./a.rb ./lib/kept.gen.rb ./vendor/tracked.rb], files(".")
      assert_equal %w[./kept.gen.rb], files(".", chdir: "lib")
      assert_equal ["#{Dir.pwd}/lib/kept.gen.rb"], files("#{Dir.pwd}/lib/", chdir: "/")
      assert_equal 5, files("--no-ignore", ".").size
    end
  end

  def test_what_is_named_is_read
    in_project do
      assert_equal %w[lib/b.gen.rb vendor/gems/c.rb], files("lib/b.gen.rb", "vendor/gems")
      assert_equal %w[./gems/c.rb ./tracked.rb], files(".", chdir: "vendor")
      assert_equal %w[lib/b.gen.rb], files("--files-from", "-", input: "lib/b.gen.rb")
    end
  end

  def test_a_named_folder_is_read_if_all_that_it_holds_is_ignored
    in_project(".gitignore" => "build/*\n", "build/a.rb" => "") do
      assert_equal %w[build/a.rb], files("build")
      refute_includes files("."), "./build/a.rb"
    end
  end

  def test_each_repository_has_its_own_rules
    inner = { "new/inner/.gitignore" => "a.rb", "new/inner/a.rb" => "", "new/inner/b.gen.rb" => "",
              "new/c.gen.rb" => "", "vendor/inner/d.rb" => "", "copy/.git" => "gitdir: gone",
              "copy/e.rb" => "" }
    in_project(inner) do
      %w[new/inner vendor/inner].each { succeed("git", "init", "-q", _1) }
      assert_equal %w[./a.rb ./copy/e.rb ./lib/kept.gen.rb ./new/inner/b.gen.rb], files(".")
    end
  end

  def test_global_and_private_rules_count_also_in_a_hook
    in_project("home/git/ignore" => "a.rb") do
      File.write(".git/info/exclude", "kept.gen.rb\n")
      hook = { "XDG_CONFIG_HOME" => "#{Dir.pwd}/home", "GIT_DIR" => ".git", "GIT_INDEX_FILE" => ".git/index" }
      assert_equal "1 file checked, no errors\n", succeed(PATH, "check", ".", **hook)
      assert_equal "1 file checked, no errors\n", succeed(PATH, "check", "lib", **hook)
    end
  end

  def test_without_git_reading_warns_and_writing_needs_the_option
    in_project do
      without_git = ->(*arguments) { Open3.capture2e({ "PATH" => "/nonexistent" }, PATH, *arguments, ".") }
      assert_match(/\Arubynode: warning: .*cannot run git.*\n5 files checked/,
                   without_git.call("check").first)
      output, status = without_git.call("rewrite", "--write", "f", "g")
      assert_match(/error: .*cannot run git.*--no-ignore/, output)
      assert_equal [2, "f"], [status.exitstatus, File.read("a.rb")]
      assert_equal 5, without_git.call("rewrite", "--write", "--no-ignore", "f", "g").first.lines.size
      FileUtils.rm_r(".git")
      assert_equal "5 files checked, no errors\n", without_git.call("check").first
    end
  end

  def test_a_repository_starts_no_program
    in_project do
      succeed("git", "add", "a.rb")
      succeed("git", "config", "core.fsmonitor", "touch started")
      assert_equal 2, files(".").size
      refute_path_exists "started"
    end
  end

  def test_random_projects_give_what_git_lists
    random = Random.new(1)
    rules = %w[a /b c/ x.rb !x.rb *.rb !a/ a/* b/**/y.rb !/y.rb * !*/ /c/a]
    15.times do
      folder = -> { Array.new(random.rand(4)) { "#{%w[a b c].sample(random:)}/" }.join }
      sources = Array.new(15) { "#{folder.call}#{%w[x y].sample(random:)}.rb" }
      ignores = ["", folder.call].to_h { ["#{_1}.gitignore", rules.sample(3, random:).join("\n")] }
      in_folder(sources.to_h { [_1, ""] }.merge(ignores)) do
        succeed("git", "init", "-q")
        succeed("git", "add", "-f", *sources.sample(2, random:))
        listed = succeed("git", "ls-files", "-co", "--exclude-standard", "*.rb").split
        assert_equal listed.sort.map { "./#{_1}" }, files(".").sort, ignores.inspect
        Dir["**/*/"].sample(3, random:).each do |named|
          all = system("git", "check-ignore", "-q", "--no-index", "#{named}new")
          assert_equal (all ? sources.uniq : listed).select { _1.start_with?(named) }.sort, files(named).sort
        end
      end
    end
  end

  private

  def in_project(more = {})
    in_folder(PROJECT.merge(more)) do
      succeed("git", "init", "-q")
      yield
    end
  end

  def files(*arguments, **options)
    output_of("parse", "--format", "json", *arguments, **options).lines.map { JSON.parse(_1)["file"] }
  end
end
