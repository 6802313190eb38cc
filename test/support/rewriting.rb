# frozen_string_literal: true

require "support/command"

# Runs `rewrite` on one file.
module Rewriting
  include Command

  def rewrite(rule, code, *options)
    in_folder("a.rb" => code) do
      result = rubynode("rewrite", "--write", *options, "--", *rule, "a.rb")
      assert_equal 0, result.status, result.err
      [File.read("a.rb"), result.err]
    end
  end

  # `made` maps code to what it becomes, and `skipped` to a part of the reason.
  def check(*rule, made: {}, skipped: {}, options: [])
    made.each do |before, after|
      ["\n", "\r\n"].each do |line_break|
        next unless line_break == "\n" || before.include?("\n")

        assert_equal [after.gsub("\n", line_break), ""],
                     rewrite(rule, before.gsub("\n", line_break), *options)
      end
    end
    skipped.each do |code, reason|
      text, report = rewrite(rule, code, *options)
      assert_equal code, text
      assert_match(/\Aa\.rb:\d+:\d+: skipped: .*#{Regexp.escape(reason)}.*\n0 replacements, 1 skipped\n\z/,
                   report)
    end
  end
end
