# frozen_string_literal: true

require "rbconfig"
require_relative "../rubynode"
require_relative "loader"

# Lets the application's files that are loaded from now on use `++` and `--`.
class RubyNode
  private_constant :Loader
  Loader.new { |text, path| Live::Outline.lower(text, path) }.install
end
