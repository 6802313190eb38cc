# frozen_string_literal: true

require "rbconfig"
require_relative "../rubynode"
require_relative "loader"

# Lets the application's files that are loaded from now on use `++` and `--`.
class RubyNode
  private_constant :Loader
  # Under the command, its loader is at work already, and its language counts.
  unless Object.const_defined?(:RubyNodeRun)
    Loader.install.refuse_unlowered(caller_locations.filter_map(&:absolute_path).uniq, Loader::TOO_LATE)
    code = Live::CommandLine.new.current_text
    if code && Lowering.of_script(code, "-e", false).first == :lowered
      raise LoadError, "-e needs lowering, but #{Loader::TOO_LATE}"
    end
  end
end
