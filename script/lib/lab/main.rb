# frozen_string_literal: true

require_relative "trial"

module Lab
  # The command line of script/lab.
  module Main
    USAGE = <<~TEXT
      Usage: script/lab try [PATCH] [PATH...]
             script/lab save NAME

      try    Builds the last commit with PATCH, or with your uncommitted edits, in a private copy. Reports the
             grammar's conflicts, what changes for the Ruby in the PATHs (default: Ruby's library and some awkward
             spellings), and whether the experiment's example runs.
      save   Writes your uncommitted edits to experiments/NAME.patch.

      Exit status: 0 if the experiment works, 1 if it does not, 2 for usage and I/O errors.
      docs/tutorial.md is the place to start.
    TEXT

    def self.run(arguments)
      dispatch(arguments)
      0
    rescue Fault => e
      puts e.message
      1
    rescue Failure, SystemCallError => e
      warn "script/lab: error: #{e.message}" unless e.is_a?(Errno::EPIPE)
      2
    end

    def self.dispatch(arguments)
      return puts(USAGE) if arguments.intersect?(%w[-h --help])

      case arguments
      in ["try", /\.(patch|diff)\z/ => patch, *paths] then Trial.new(Experiment.new(Patch.read(patch)), paths).run
      in ["try", *paths] then Trial.new(Edits.new, paths).run
      in ["save", name] then puts Edits.new.save(name)
      else raise Failure, "give `try` or `save NAME`\n\n#{USAGE}"
      end
    end
  end
end

$stdout.sync = true
Signal.trap("INT") { exit 130 }
exit Lab::Main.run(ARGV)
