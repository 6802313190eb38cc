# frozen_string_literal: true

require_relative "lexemes"

module Lab
  # The experiment's rules that had a part in a line that does not lower to plain Ruby.
  class Suspects
    MOST_RULES = 3
    ACTION_ADVICE = "An action must tell `lower` about the text that it takes: make its node with a " \
                    "template, or mark it with `build.extension`."
    TOKEN_ADVICE = "The token is new, and no action tells `lower` to write it differently."

    def initialize(build)
      @build = build
      @sources = build.sources
      @baseline = build.baseline.sources
    end

    def at(path, line)
      return "" unless File.file?(path)

      rules = reduced(path, line)
      return list(rules, ACTION_ADVICE) if rules.any?

      list(scanned(Lab.read(path).lines.fetch(line - 1, "")), TOKEN_ADVICE)
    end

    private

    def list(rules, advice)
      return "" if rules.empty?

      lines = rules.uniq.first(MOST_RULES).map { |rule| "  #{rule}\n" }
      "That text comes from:\n#{lines.join}#{advice} See docs/rules.md.\n"
    end

    # The new rules that start on the line, or else those that start before it and end on it or later.
    def reduced(path, line)
      steps = reductions(path).select { |_, _, _, place| new_rule?(place) }
      here = steps.select { |start, *| start == line }
      here = steps.select { |start, finish, *| line.between?(start, finish) } if here.empty?
      here.map { |_, _, rule, place| "parse.y:#{place}  #{rule}" }
    end

    # For each: the program's lines where it starts and ends, the rule, and the rule's line.
    def reductions(path)
      trace, = Lab.attempt(@build.binary, "explain", "--trace", "--", path)
      reached = 1
      trace.scan(/^(\d+):\d+ +(?:shift|reduce (.*?) +\(parse\.y:(\d+)\)$)/).filter_map do |start, rule, place|
        reached = [reached, start.to_i].max
        [start.to_i, reached, rule, place.to_i] if rule
      end
    end

    # Its action may be on the lines below it.
    def new_rule?(place)
      @grammar ||= @sources.text("parse.y").lines
      @added ||= @sources.added_lines("parse.y", @baseline)
      length = @grammar.drop(place).take_while { |text| text.match?(/\A {3,}[^\s|]/) }.size
      (place..(place + length)).any? { |number| @added.key?(number) }
    end

    def scanned(text)
      Lexemes.added(@sources, @baseline).select { |lexeme| text.include?(lexeme.text) }
             .map { |lexeme| "#{lexeme.place}  #{lexeme.line.split.join(" ")}" }
    end
  end
end
