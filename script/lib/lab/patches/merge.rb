# frozen_string_literal: true

require_relative "alignment"

module Lab
  # Makes the changes from `base` to `theirs` in `ours`. Git's own merge refuses changes that merely touch,
  # and in a grammar most do: here only those to the same words clash.
  class Merge
    # Both sides have changed the lines from `line` on. `versions` has what each makes of them.
    class Clash < StandardError
      attr_reader :line, :versions

      def initialize(line, versions)
        super("both have changed line #{line}")
        @line = line
        @versions = versions
      end
    end

    WORD = /'[^'\n]'|"[^"\n]*"|\w+|\s+|./m

    # Each is a file's bytes, or nil where there is no such file.
    def self.of(base, ours, theirs)
      return theirs if [base, theirs].include?(ours)
      return new(base, ours, theirs).text if base && ours && theirs

      raise Clash.new(1, [ours, theirs].map { |bytes| bytes.to_s.lines.first(3).join })
    end

    def initialize(base, ours, theirs)
      @base, @ours, @theirs = [base, ours, theirs].map(&:lines)
      @places = Alignment.similar(@base, @ours)
      @our_changes = Alignment.changes(@base, @ours)
    end

    def text
      changes = Alignment.changes(@base, @theirs) - @our_changes
      applied(changes.filter_map { |change| moved(change) }, @ours)
    end

    private

    def applied(changes, items)
      changes.reverse.each_with_object(items.dup) { |change, all| all[change.range] = change.items }.join
    end

    def moved(change)
      result = change.range.none? ? addition(change) : replacement(change)
      return result if result || code(@base[change.range] + change.items).empty?

      raise clash(change)
    end

    def clash(change)
      range = change.range
      ours = @our_changes.select { |one| one.range.to_a.intersect?(range.to_a) }
      Clash.new(range.begin + 1, [ours.flat_map(&:items).join, change.items.join])
    end

    def code(lines) = lines.map { |line| Alignment.code(line) }.join(" ").split

    def addition(change)
      at = change.range.begin
      after, before = neighbours(at)
      return beside_ours(change, after...before) if after && before

      place = (before if telling?(at)) || (after if telling?(at - 1))
      Alignment::Change.new(place...place, change.items) if place
    end

    # In ours: the index after the line before that one of the base, and the index of that line itself.
    def neighbours(at) = [at.zero? ? 0 : @places[at - 1]&.succ, at == @base.size ? @ours.size : @places[at]]

    # After what ours adds in the same place, unless that has it already. Where ours ends the construct early
    # with a `;` or a `}` and starts another, the addition stays in the first.
    def beside_ours(change, range)
      added = @ours[range]
      place = range.begin + (added.index(@base[change.range.begin]&.slice(/\A\s*[;}]\s*\z/)) || added.size)
      repeated = Alignment::Change.new(change.range, added).cover?(change) && change.items.any?(/\w/)
      Alignment::Change.new(place...place, repeated ? [] : change.items)
    end

    # Whether that line of the base is enough to place an addition by. The start of the file is.
    def telling?(index) = index.negative? || @base.fetch(index, "").match?(/\w/)

    def replacement(change)
      first, last = @places.values_at(*change.range.minmax)
      return unless first && last

      text = by_words(@base[change.range], @ours[first..last], change.items)
      Alignment::Change.new(first...(last + 1), [text]) if text
    end

    # If ours has only changed a comment or the spacing, theirs wins where they clash.
    def by_words(old, ours, theirs)
      base, *sides = [old, ours, theirs].map { |lines| lines.join.scan(WORD) }
      changes = ordered(*sides.map { |side| Alignment.changes(base, side) })
      return applied(changes, base) if apart?(changes)

      theirs.join if code(old) == code(ours)
    end

    def ordered(ours, theirs)
      all = ours + theirs.reject { |change| ours.any? { |one| one.cover?(change) } }
      all.sort_by.with_index { |change, index| [change.range.begin, change.range.end, index] }
    end

    def apart?(changes) = changes.each_cons(2).all? { |one, other| one.range.end <= other.range.begin }
  end
end
