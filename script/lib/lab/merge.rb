# frozen_string_literal: true

require_relative "alignment"

module Lab
  # Makes the changes from `base` to `theirs` in `ours`. Git's own merge refuses changes that merely touch, and
  # in a grammar most do: here only those to the same words clash.
  class Merge
    # Both sides have changed the lines from `line` on.
    class Clash < StandardError
      attr_reader :line, :versions

      def initialize(line, versions)
        super("both have changed line #{line}")
        @line = line
        @versions = versions
      end
    end

    WORD = /\w+|\s+|./m

    def initialize(base, ours, theirs)
      @base, @ours, @theirs = [base, ours, theirs].map(&:lines)
    end

    def text
      return @theirs.join if @base == @ours
      return @ours.join if [@base, @ours].include?(@theirs)

      @places = Alignment.similar(@base, @ours)
      changes = Alignment.changes(@base, @theirs) - Alignment.changes(@base, @ours)
      applied(changes.filter_map { |change| moved(change) }, @ours)
    end

    private

    def applied(changes, items)
      changes.reverse.each_with_object(items.dup) { |change, all| all[change.range] = change.items }.join
    end

    def moved(change)
      result = change.range.none? ? addition(change) : replacement(change)
      return result if result || code(@base[change.range] + change.items).empty?

      raise Clash.new(change.range.begin + 1, [@base[change.range].join, change.items.join])
    end

    def code(lines) = lines.map { |line| Alignment.code(line) }.join(" ").split

    # Before the next line if it can, since the line before may have grown into several.
    def addition(change)
      at = change.range.begin
      after = at.zero? ? 0 : @places[at - 1]&.succ
      before = at == @base.size ? @ours.size : @places[at]
      place = after && before ? before : (before if telling?(at)) || (after if at.zero? || telling?(at - 1))
      Alignment::Change.new(place...place, change.items) if place
    end

    def telling?(index) = @base.fetch(index, "").match?(/\w/)

    def replacement(change)
      first, last = @places.values_at(change.range.begin, change.range.end - 1)
      return unless first && last

      old = @base[change.range]
      ours = @ours[first..last]
      text = by_words(old, ours, change.items) || (change.items.join if code(old) == code(ours))
      Alignment::Change.new(first...(last + 1), [text]) if text
    end

    def by_words(*versions)
      base, ours, theirs = versions.map { |lines| lines.join.scan(WORD) }
      changes = Alignment.changes(base, ours) | Alignment.changes(base, theirs)
      sorted = changes.sort_by.with_index { |change, index| [change.range.begin, change.range.end, index] }
      applied(sorted, base) if sorted.each_cons(2).all? { |one, other| one.range.end <= other.range.begin }
    end
  end
end
