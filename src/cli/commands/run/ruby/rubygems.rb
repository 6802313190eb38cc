# frozen_string_literal: true

# RUBYLIB makes Ruby take this file for RubyGems, which it loads before those of any `-r`.
require_relative "parts"

RubyNodeRun.start { require "rubygems" }
