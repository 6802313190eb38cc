# frozen_string_literal: true

require "fileutils"
require "minitest/autorun"
require "open3"
require "tmpdir"

# Runs the rubynode command that $RUBYNODE names.
module Command
  PATH = File.expand_path(ENV.fetch("RUBYNODE") { File.expand_path("../../build/rubynode", __dir__) })

  Result = Struct.new(:out, :err, :status)

  MOST_FAILURE_LINES = 10
  LONGEST_FAILURE_LINE = 300

  # A change to the grammar can fail hundreds of files for one reason, which the first few show.
  def assert(...)
    super
  rescue Minitest::Assertion => e
    raise if ENV["WHOLE_FAILURES"]

    lines = e.message.scrub.lines(chomp: true).map { _1[0, LONGEST_FAILURE_LINE] }
    more = "... and #{lines.size - MOST_FAILURE_LINES} more lines; set WHOLE_FAILURES=1 to see them"
    raise e, [*lines.first(MOST_FAILURE_LINES), *(more if lines.size > MOST_FAILURE_LINES)].join("\n")
  end

  # The two streams, as UTF-8 whatever the locale, and the exit status.
  def rubynode(*arguments, input: "", **options)
    program = [PATH, "rubynode"] # a lone string would be split at its spaces
    out, err, status = Open3.capture3(program, *arguments, stdin_data: input, binmode: true, **options)
    Result.new(out.force_encoding(Encoding::UTF_8), err.force_encoding(Encoding::UTF_8), status.exitstatus)
  end

  # The standard output of a run that must succeed without a word on standard error.
  def output_of(*arguments, **options)
    result = rubynode(*arguments, **options)
    assert_equal ["", 0], [result.err, result.status], "rubynode #{arguments.join(" ")}"
    result.out
  end

  def command_names = output_of("--help")[/^Commands:\n(.*?)\n\n/m, 1].scan(/^  (\w+)/).flatten

  # All that another program prints; it must succeed.
  def succeed(*command, **environment)
    output, status = Open3.capture2e(environment, *command)
    assert status.success?, "#{command.join(" ")}\n#{output}"
    output
  end

  # Runs the block in a new folder that holds these files, given as path => text.
  def in_folder(files = {}, &)
    Dir.mktmpdir do |folder|
      files.each do |path, text|
        FileUtils.mkdir_p(File.dirname(File.join(folder, path)))
        File.binwrite(File.join(folder, path), text)
      end
      Dir.chdir(folder, &)
    end
  end
end
