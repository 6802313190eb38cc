# frozen_string_literal: true

require_relative "helper"
require_relative "../support/manual"

# Runs the `ruby` blocks that show a result: those of a page in order, in a process of their own.
class ManualTest < GemTest
  include Manual

  RESULT = /\A\s*# => (.*(?:\n#  +.*)*)/

  Manual.pages.each do |page|
    blocks = page.blocks("ruby").select { |block| block.output || block.text.include?("# => ") }
    next if blocks.empty?

    define_method("test_#{page.path}") do
      in_folder(page.files) { check(page, blocks) }
    end
  end

  private

  def check(page, blocks)
    statements = blocks.map { |block| statements_of(block) }
    runs = Marshal.load(ruby("#{__dir__}/manual_runner.rb", page.path, input: Marshal.dump(statements)).b) # rubocop:disable Security/MarshalLoad
    blocks.zip(statements, runs) do |block, shown, (output, results)|
      place = "#{page.path}:#{block.line}"
      assert_equal block.text.scan("# => ").size, shown.count(&:last), "#{place}: a result inside a statement"
      assert_shown block.output, output, place if block.output
      shown.zip(results) { |(code, _, text), result| assert_shown text, result, "#{place}: #{code}" if text }
    end
  end

  # For each one at the top: its code, its line, and the result that the comment after it shows.
  def statements_of(block)
    root = block.text.parse_to_nodes(nil, block.line, binding: blank_binding)
    nodes = root.type == :block ? root.children : [root]
    starts = nodes.map { |node| node.range.begin } << block.text.bytesize
    nodes.zip(starts.drop(1)).map do |node, limit|
      shown = block.text.byteslice(node.range.end...limit)[RESULT, 1]
      [block.text.byteslice(node.range.begin...limit), node.line, shown&.gsub(/\n# +/, " ")]
    end
  end
end
