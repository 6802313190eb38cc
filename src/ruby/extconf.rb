# frozen_string_literal: true

# Builds the library and the extension for `gem install`.

require "mkmf"
require_relative "generators"

root = File.expand_path("../..", __dir__)
# Only a built gem has no gemspec. In a repository the grammar may be newer than an earlier parser.
RubyNodeGenerators.run(root) if File.exist?("#{root}/rubynode.gemspec")

# Paths are relative to this folder, so that make never meets the spaces of the gem's own path.
units = RubyNodeGenerators.units(root)
version = File.read("#{root}/CMakeLists.txt")[/project\(rubynode VERSION ([\d.]+)/, 1]

# rubocop:disable Style/GlobalVars -- they are mkmf's interface
$srcs = units.map do |name, paths|
  lines = [%(#define RUBYNODE_VERSION "#{version}"), *paths.map { |path| %(#include "../../#{path}") }]
  "unit_#{name}.cxx".tap { |unit| File.write(unit, lines.join("\n") << "\n") }
end
$INCFLAGS << %w[src include defs generated].map { |folder| " -I$(srcdir)/../../#{folder}" }.join
# Ruby's own flags may ask for no optimisation, and often for debugging information, which slows the build.
$CXXFLAGS = "-O2 #{$CXXFLAGS} -std=c++20 -g0 -DNDEBUG -fvisibility=hidden -fvisibility-inlines-hidden"
# rubocop:enable Style/GlobalVars

create_makefile("rubynode/native")
