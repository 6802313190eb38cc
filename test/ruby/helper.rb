# frozen_string_literal: true

require_relative "load_path"
require "rubynode"
require_relative "../support/command"

class GemTest < Minitest::Test
  include Command

  ENVIRONMENT = { "RUBYLIB" => BuiltGem::LOAD_PATH.join(File::PATH_SEPARATOR), "LC_ALL" => "C.UTF-8" }.freeze

  # The first statement, parsed with no locals in scope.
  def node(text, **options) = text.parse_to_nodes(binding: blank_binding, **options).nd_next

  def blank_binding = binding

  # What another Ruby prints; it must succeed in silence.
  def ruby(*arguments, input: "")
    out, err, status = Open3.capture3(ENVIRONMENT, RbConfig.ruby, *arguments, stdin_data: input)
    assert_equal ["", true], [err, status.success?], out
    out.force_encoding(Encoding::UTF_8)
  end

  # Runs main.rb in a folder of these files.
  def run_program(files) = in_folder(files) { ruby("main.rb") }
end
