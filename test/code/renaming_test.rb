# frozen_string_literal: true

require "ruby/helper"

# The suite ships with Debian's Ruby, so it runs on that one.
class RenamingTest < GemTest
  include RubyNode::AST

  NAME = /\bsetup_maker\b/

  def read(path) = File.read(path, encoding: Encoding::UTF_8)

  def test_the_rss_gem_passes_its_own_suite_after_a_method_was_renamed
    skip "it has run on the system's Ruby" if ENV["RUBYNODE_RUBY"]
    in_folder do
      FileUtils.cp_r("#{File.dirname(Dir["/usr/lib/ruby/gems/*/gems/rss-*/test"].fetch(0))}/.", ".")
      before = Dir["{lib,test}/**/*.rb"].to_h { [_1, read(_1)] }
      output_of("rewrite", "--write", "$A?.setup_maker(*$B)", "$A?.fill_maker(*$B)", "lib", "test")
      before.each_key { rename_definitions_and_strings(_1) }

      assert_operator before.values.join.scan(NAME).size, :>, 50
      before.each { |path, text| assert_equal text.gsub(NAME, "fill_maker"), read(path) }
      output, = Open3.capture2e("/usr/bin/ruby", "test/run-test.rb")
      assert_match(/^\d{3} tests, \d+ assertions, 0 failures, 0 errors/, output)
    end
  end

  # The gem has the name in `respond_to?`, and in code that it gives to `module_eval`.
  def rename_definitions_and_strings(path)
    program = RubyNode::AST.parse(read(path), path)
    program.find_nodes(MethodDef) { _1.name == "setup_maker" }.each { _1.name = "fill_maker" }
    program.find_nodes(StringLiteral) { _1.value.b.match?(NAME) }
           .each { _1.value = _1.value.gsub(NAME, "fill_maker") }
    File.write(path, program.to_ruby)
  end
end
