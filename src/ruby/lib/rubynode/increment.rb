# frozen_string_literal: true

require "rbconfig"
require_relative "../rubynode"
require_relative "loader"

# Lets the application's files that are loaded from now on use `++` and `--`.
class RubyNode
  private_constant :Loader
  # Under the command, its loader is at work already, and its language counts.
  Loader.install unless Object.const_defined?(:RubyNodeRun)
end
