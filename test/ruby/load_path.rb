# frozen_string_literal: true

require "rbconfig"

# The gem as CMake builds it for this Ruby, beside the command that $RUBYNODE names.
module BuiltGem
  ROOT = File.expand_path("../..", __dir__)
  BUILD = File.dirname(File.expand_path(ENV.fetch("RUBYNODE", "#{ROOT}/build/rubynode")))
  LOAD_PATH = ["#{ROOT}/src/ruby/lib", "#{BUILD}/ruby/#{RbConfig::CONFIG["ruby_version"]}"].freeze
  $LOAD_PATH.unshift(*LOAD_PATH)
end
