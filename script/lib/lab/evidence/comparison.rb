# frozen_string_literal: true

require "shellwords"
require_relative "suspects"

module Lab
  # One run of `rubynode compare`. The last commit's command asks the two languages, and outlives their
  # crashes.
  class Comparison
    MOST_PIECES = 5
    MOST_ERRORS = 5
    MOST_LOWERINGS = 3
    # What `--lowered` says: a place, and lines below it.
    LOWERING = /^((.+):(\d+): error: (?:lowered, |lower ).*\n(?: .*\n)*)/

    attr_reader :text

    def initialize(build, before, last, arguments)
      @suspects = Suspects.new(build)
      @arguments = arguments
      @start = [last.binary, "compare", *(before.binary unless before.folder == last.folder), build.binary]
      # An earlier commit's command may not know how to answer.
      lowered = build.baseline.folder == last.folder ? ["--lowered"] : []
      *streams, @status = Open3.capture3(*@start, *limit, *lowered, *arguments, binmode: true)
      @text, @errors = streams.map { |bytes| Lab.text(bytes) }
    end

    def complete? = [0, 1].include?(@status.exitstatus)

    def remarks = [*@errors.gsub(LOWERING, "").lines.first(MOST_ERRORS), lowering, how_to_see_all].join

    # The programs that do not lower to plain Ruby, each with the rules that may be the cause.
    def lowering
      @lowering ||= begin
        faults = @errors.scan(LOWERING)
        more = faults.size - MOST_LOWERINGS
        shown = faults.first(MOST_LOWERINGS).map { |text, path, line| text + @suspects.at(path, line.to_i) }
        [*shown, ("... and #{more} more that do not lower.\n" if more.positive?)].join
      end
    end

    private

    def limit = @arguments.any?(/\A--limit/) ? [] : %W[--limit #{MOST_PIECES}]

    def how_to_see_all
      return unless @text.match?(/^  \.\.\. and \d+ more$/)

      command = [*@start, *@arguments].map { |word| Lab.shown(word) }.shelljoin
      "To see them all: #{command.gsub("\\+", "+").sub(/ --format (text|markdown)\z/, "")}\n"
    end
  end
end
