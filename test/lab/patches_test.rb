# frozen_string_literal: true

require_relative "toy_checkout"

# How script/lab saves patches, carries them forward and combines them.
class PatchesTest < Minitest::Test
  include ToyCheckout

  def test_a_saved_patch_holds_the_edits_and_keeps_its_description
    in_checkout do
      git("config", "diff.noprefix", "true")
      edit("parse.y", "arg '+' arg\n", "&  | arg '*' arg\n")
      File.write("src/new file.cpp", "// new\n")
      assert_equal 0, lab("save", "times").last
      edit("experiments/times.patch", "diff", "About it.\n\n&")
      assert_match %r{replaces is in build/lab/times/replaced.patch}, lab("save", "times").first
      assert_match(/\AAbout it.\n\nbase-commit: #{git("rev-parse", "HEAD")}\ndiff --git a/,
                   File.read("experiments/times.patch"))

      File.binwrite("crlf.patch", "\uFEFF#{File.read("experiments/times.patch").gsub("\n", "\r\n")}")
      assert_includes lab("try", "crlf.patch").first, "`*` has no precedence"
      ["parse.y", "src/new file.cpp"].each do |file|
        assert_equal File.read(file), File.read("build/lab/crlf/source/#{file}")
      end
    end
  end

  HEADER = (1..9).map { "int number#{_1}();\n" }.join.freeze
  SOURCE = %(#include "old/b.hpp"\n#{HEADER.tr("();", "{ }")}).freeze

  # Saves times.patch, which has a conflict and so is never compiled. Then its folder moves.
  def with_old_patch(recorded: true)
    in_checkout do
      commit("src/old/b.hpp" => HEADER, "src/old/b.cpp" => SOURCE)
      edit("parse.y", "arg '+' arg\n", "&  | arg '*' arg\n")
      edit("src/old/b.cpp", "\n", %(\n#include "old/c.hpp"\n))
      File.write("src/old/c.hpp", %(#include "old/b.hpp"\n))
      lab("save", "times")
      File.write("../times.patch", File.read("experiments/times.patch").sub(recorded ? "" : /^base.*/, ""))
      [%w[reset --hard], %w[clean -fd], %w[mv src/old src/new]].each { git(*_1) }
      commit("src/new/b.cpp" => SOURCE.sub("old/", "new/"))
      yield
    end
  end

  def assert_moved
    assert_equal %(#include "new/b.hpp"\n#include "new/c.hpp"\n),
                 File.readlines("build/lab/times/source/src/new/b.cpp").first(2).join
    assert_equal %(#include "new/b.hpp"\n), File.read("build/lab/times/source/src/new/c.hpp")
  end

  def test_a_patch_is_carried_through_renames_and_edits_beside_it
    [true, false].each do |recorded|
      with_old_patch(recorded:) do
        commit("parse.y" => GRAMMAR.sub("  | arg '+' arg\n  ;",
                                        "  | arg[left] '+' arg\n  // The end.\n  ; // arg"))
        before = Dir.glob(".git/**/*")
        assert_match(/\ACarried \S+ forward from commit \h+ \(Change\).*parse.y:14  arg: arg '\*' arg/m,
                     lab("try", "../times.patch").first)
        assert_moved
        assert_equal [before, ""], [Dir.glob(".git/**/*"), git("status", "--short")]
      end
    end
  end

  def test_a_patch_that_cannot_be_carried_says_why_and_opens_on_the_newest_commit_that_it_fits
    with_old_patch do
      fitting = git("rev-parse", "--short", "HEAD^").chomp
      commit("parse.y" => GRAMMAR.sub("  | arg '+' arg\n  ;\n", "  | sum ;\nsum : arg '+' tIDENTIFIER ;\n"))
      report, = lab("try", "../times.patch")
      assert_match(%r{^  parse.y:12 has\n +\| sum ;\n  where ../times.patch:\d+ expects\n +\| arg '\+' arg$},
                   report)
      assert_match(/^Building \S+ on commit #{fitting} \(Change\) instead.*`\*` has no precedence/m, report)
    end
  end

  def test_without_its_base_a_patch_follows_the_names_of_its_files
    with_old_patch do
      git("clone", "--depth=1", "file://#{Dir.pwd}", "../shallow")
      Dir.chdir("../shallow") do
        assert_includes lab("try", "../times.patch").first, "`*` has no precedence"
        assert_moved
        commit("parse.y" => GRAMMAR.sub("| arg '+'", "| arg[left] '+'"))
        assert_match(/does not apply.*git fetch --unshallow/m, lab("try", "../times.patch").first)
      end
    end
  end

  # Saves a patch for each list of changes to parse.y, and tries them together.
  def together(patches)
    in_checkout do
      patches.each do |name, changes|
        changes.each { |from, to| edit("parse.y", from, to) }
        lab("save", name)
        git("checkout", "parse.y")
      end
      report, status = lab("try", *patches.keys.map { "experiments/#{_1}.patch" })
      block_given? ? yield(report) : [report, status]
    end
  end

  def operator(sign) = { "%left '+'" => "& '#{sign}'", "arg '+' arg\n" => "&  | arg '#{sign}' arg\n" }

  def test_additions_at_one_place_merge_and_stay_in_their_rule
    list = { "arg '+' arg\n" => "&  | '[' list ']'\n  ;\nlist\n  : arg\n" }
    patches = { "times" => operator("*"), "list" => list, "divide" => operator("/"), "too" => operator("*") }
    together(patches) do |report|
      assert_includes report, "No conflicts."
      grammar = File.read("build/lab/times+list+divide+too/source/parse.y")
      assert_includes grammar, "%left '+' '*' '/'\n"
      assert_includes grammar, "  | arg '*' arg\n  | '[' list ']'\n  | arg '/' arg\n  ;\nlist\n  : arg\n  ;\n"
    end
  end

  def test_a_conflict_between_two_of_several_names_them_with_an_example
    report, status = together("times" => operator("*"), "twice" => { "  : arg\n" => "&  | arg '!'\n" },
                              "divide" => operator("/"), "minus" => operator("-"),
                              "factorial" => { "  : tIDENTIFIER\n" => "&  | tIDENTIFIER '!'\n" })
    assert_equal 1, status
    assert_includes report, "conflict between experiments/twice.patch and experiments/factorial.patch."
    assert_includes report, "`a !` has two readings"
  end

  def test_one_of_several_that_fails_alone_is_no_clash
    report, = together("times" => operator("*"), "loose" => operator("/").drop(1), "minus" => operator("-"))
    assert_match(%r{^experiments/loose.patch fails by itself too.*`/` has no precedence}m, report)
  end

  def test_two_changes_to_the_same_words_are_shown_side_by_side
    report, status = together("right" => { "%left" => "%right" }, "times" => operator("*"),
                              "none" => { "%left" => "%nonassoc" })
    assert_equal 1, status
    assert_includes report, "conflict between experiments/right.patch and experiments/none.patch."
    assert_includes report, "line 4 of the commit's parse.y. The first makes it\n  %right '+'\n" \
                            "and the second\n  %nonassoc '+'\n"
  end

  def test_outside_git_a_patch_applies_to_the_files_as_they_are
    in_checkout do
      File.write("a.patch",
                 "--- a/parse.y\n+++ b/parse.y\n@@ -12,2 +12,3 @@\n   | arg '+' arg\n+  | arg arg\n   ;\n")
      FileUtils.rm_rf(".git")
      assert_includes lab("try", "a.patch").first, "parse.y:13  arg: arg arg"
      assert_includes lab("try").first, "not a Git checkout"
    end
  end
end
