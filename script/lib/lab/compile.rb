# frozen_string_literal: true

# Stands before the compiler in the workshop: compile.rb ROOT WORKSHOP COMPILER ARGUMENT...
# What the main build cannot lend is compiled without optimisation, which takes a fraction of the time.

require_relative "main_build"
require_relative "standard_headers"

root, workshop, *command = ARGV
exit if Lab::MainBuild.new(root, workshop).lend(command)

command << "-O0"
exec(*command, "-include", Lab::StandardHeaders.precompiled_for(command))
