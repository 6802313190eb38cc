# frozen_string_literal: true

require "support/command"

class UnparseTest < Minitest::Test
  include Command

  def test_unparse_prints_plain_indented_ruby
    assert_equal "if a\n  i += 1\nend\n", output_of("unparse", "-e", "if a then i++ end # note")
  end

  def test_lower_changes_nothing_but_the_extension
    input = "if a then i++ end # note\r\n"
    assert_equal "if a then i += 1 end # note\r\n", output_of("lower", "-", input:)
  end

  def test_a_syntax_error_prints_no_program
    %w[unparse lower].each do |command|
      result = rubynode(command, "--strict", "-e", "(i++)")
      assert_equal ["", 1], [result.out, result.status]
      assert_match(/\A-e:1:\d+: error: /, result.err)
    end
  end

  # The suite ships with Debian's Ruby, so it runs on that one.
  def test_the_rss_gem_passes_its_own_suite_after_every_file_was_printed_again
    skip "it has run on the system's Ruby" if ENV["RUBYNODE_RUBY"]
    in_folder do
      FileUtils.cp_r("#{File.dirname(Dir["/usr/lib/ruby/gems/*/gems/rss-*/test"].fetch(0))}/.", ".")
      Dir["**/*.rb"].each { |file| File.write(file, output_of("unparse", file)) }
      output, = Open3.capture2e("/usr/bin/ruby", "test/run-test.rb")
      assert_match(/^\d{3} tests, \d+ assertions, 0 failures, 0 errors/, output)
    end
  end
end
