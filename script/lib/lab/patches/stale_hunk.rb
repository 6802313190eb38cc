# frozen_string_literal: true

require_relative "alignment"

module Lab
  # A part of a patch that no longer fits its file.
  class StaleHunk
    Line = Struct.new(:text, :number)

    # The hunk for `file` whose header gives that line.
    def self.find(patch, file, line)
      lines = patch.lines(chomp: true).map.with_index(1) { |text, number| Line.new(text, number) }
      of_file = from(lines, %r{\A\+\+\+ (\S+/)?#{Regexp.escape(file)}(\s|\z)})
      header, *rest = from(of_file, /\A@@ -#{line}\b/)
      new(file, line, rest.take_while { |one| one.text.match?(/\A(?!--- )([-+ \\]|\z)/) }) if header
    end

    def self.from(lines, pattern) = lines.drop_while { |one| !pattern.match?(one.text) }

    def initialize(file, line, body)
      @file = file
      @line = line
      @changes = body.select { |one| one.text.start_with?("+", "-") }
      @expected = body.reject { |one| one.text.start_with?("+", "\\") }
                      .map { |one| Line.new(one.text[1..].to_s, one.number) }
    end

    # At the place in the file that is most like the hunk, points to the differing line nearest to a change.
    def explain(text, patch_name)
      lines = text.lines(chomp: true)
      differing = @expected.each.with_index(likeliest_start(lines)).reject { |one, at| lines[at] == one.text }
      wanted, index = differing.min_by { |one, _| distance_to_change(one) }
      return unless wanted

      "#{@file}:#{index + 1} has\n    #{lines[index]}\n" \
        "where #{patch_name}:#{wanted.number} expects\n    #{wanted.text}\n"
    end

    private

    def distance_to_change(line) = @changes.map { |change| (change.number - line.number).abs }.min.to_i

    def likeliest_start(lines)
      lines.each_index.max_by do |start|
        [@expected.each.with_index(start).sum { |one, at| Alignment.likeness(one.text, lines[at].to_s) },
         -(start + 1 - @line).abs]
      end || 0
    end
  end
end
