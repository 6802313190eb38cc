# frozen_string_literal: true

require "support/command"
require "support/manual"

# Builds and runs each whole C++ program in the manual. The arguments are the compiler and the library.
class CppExamplesTest < Minitest::Test
  include Command
  include Manual

  COMPILER, LIBRARY = ARGV.shift(2)
  FLAGS = %W[-std=c++20 -Wall -Wextra -Werror -I#{ROOT}/include -I#{ROOT}/defs].freeze

  Manual.pages.each do |page|
    page.blocks("cpp").select { |block| block.text.include?("int main(") }.each do |block|
      define_method("test_#{page.path}:#{block.line}") do
        in_folder(page.files.merge("example.cpp" => block.text)) do
          succeed(COMPILER, *FLAGS, "-c", "example.cpp")
          succeed(COMPILER, "example.o", LIBRARY, "-pthread", "-o", "example")
          output = succeed("./example")
          assert_shown block.output, output, "its output" if block.output
        end
      end
    end
  end
end
