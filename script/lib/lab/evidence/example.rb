# frozen_string_literal: true

require "rbconfig"
require_relative "../base"

module Lab
  # A program in an experiment's language. What it must print follows its `__END__` line.
  class Example
    SECONDS = 20
    TIMED_OUT = 124

    def initialize(path, binary)
      @path = path
      @binary = binary
      @program, @expected = plain(File.binread(path)).split(/^__END__(?:\n|\z)/, 2)
    end

    # Runs it with `run`, and again as `lower` prints it on plain Ruby.
    def report
      lowered = capture(@binary, "lower", "--", @path)
      printed = check("rubynode run", capture(@binary, "run", "--ruby", RbConfig.ruby, "--", @path))
      check("the lowered program", capture(RbConfig.ruby, "-", stdin_data: lowered))
      [*lowerings(plain(lowered)), "It prints:\n", Lab.indented(printed), verdict].join
    end

    private

    def plain(bytes) = Lab.text(bytes).delete_prefix("\uFEFF").gsub("\r\n", "\n")

    def capture(*command, stdin_data: "")
      output, errors, status = Open3.capture3("timeout", SECONDS.to_s, *command, stdin_data:, binmode: true)
      return output if status.success?
      raise Fault, "#{@path} did not end within #{SECONDS} seconds." if status.exitstatus == TIMED_OUT

      raise Fault, "#{@path} fails:\n\n#{Lab.indented(Lab.text(errors.empty? ? status.to_s : errors))}"
    end

    def check(runner, output)
      printed = plain(output)
      return printed if @expected.nil? || printed.rstrip == @expected.rstrip

      raise Fault, "#{@path} should print:\n#{Lab.indented(@expected.rstrip)}\n" \
                   "but #{runner} prints:\n#{Lab.indented(printed.rstrip)}"
    end

    def lowerings(lowered)
      changed = @program.to_s.lines.zip(lowered.lines).chunk { |written, plain| written != plain || nil }
      changed.flat_map do |_, pairs|
        pairs.transpose.zip(["written  ", "lowered  "]).map do |lines, label|
          label + lines.join(" " * label.size).sub(/\n?\z/, "\n")
        end
      end
    end

    def verdict
      return "\nThat was not checked: put the expected output after an __END__ line.\n" unless @expected

      "That is the expected output, from `run` and from `lower` on plain Ruby.\n"
    end
  end
end
