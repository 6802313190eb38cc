# frozen_string_literal: true

# RUBYOPT names this file, for a Ruby that has no RubyGems or has lost RUBYLIB.
require_relative "parts"

RubyNodeRun.start { require "rbconfig" }
