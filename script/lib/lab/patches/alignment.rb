# frozen_string_literal: true

require_relative "../base"

module Lab
  # Which items of one list, lines or words, are which items of another.
  module Alignment
    # The items of the old list at `range` give way to `items`.
    Change = Struct.new(:range, :items) do
      # Whether this one makes the other too. An addition may add more.
      def cover?(other)
        self == other || (range == other.range && range.none? && items.each_cons(other.items.size).include?(other.items))
      end
    end

    LEAST_LIKENESS = 0.5
    # Past this many pairs of lines, a stretch counts as written anew.
    MOST_PAIRS = 10_000

    def self.changes(old, new) = differences(old, new).map { |from, to| Change.new(from, new[to] || []) }

    # For each old line, the index of the new one, or nil. It may have another comment, or a few other words.
    def self.similar(old, new)
      old_keys, new_keys = [old, new].map { |lines| lines.map { |line| key(line) } }
      places(old_keys, new_keys) { |from, to| likeliest(old_keys, new_keys, from, to) }
    end

    def self.code(line) = line.sub(%r{(\A|\s)(// .*|/\* .*\*/\s*\z)}, "").split.join(" ")

    def self.key(line) = code(line).empty? ? line.strip : code(line)

    # The share of words that two lines have in common. Lines of few words, such as `;`, say little.
    def self.likeness(one, other)
      ours, theirs = [one, other].map { |line| line.scan(/\w+|"[^"]*"|\S/) }
      (ours & theirs).size.fdiv((ours | theirs).size + 1)
    end

    def self.places(old, new)
      gaps = differences(old, new)
      kept = [old.each_index.to_a - gaps.flat_map { |from, _| from.to_a },
              new.each_index.to_a - gaps.flat_map { |_, to| to.to_a }].transpose.to_h
      kept.merge(*gaps.map { |from, to| yield from, to }).values_at(*old.each_index)
    end

    # Pairs the two lines that are most alike, and then those before them and those after them.
    def self.likeliest(old, new, from, to)
      return {} if from.size * to.size > MOST_PAIRS

      left, right = from.to_a.product(to.to_a).max_by { |one, other| likeness(old[one], new[other]) }
      return {} unless left && right && likeness(old[left], new[right]) >= LEAST_LIKENESS

      { left => right }.merge(likeliest(old, new, from.begin...left, to.begin...right),
                              likeliest(old, new, (left + 1)...from.end, (right + 1)...to.end))
    end

    # The ranges in which the lists differ, from Git.
    def self.differences(old, new)
      Lab.scratch do |folder|
        { "old" => old, "new" => new }.each do |name, items|
          File.write(File.join(folder, name), items.map { |item| "#{item.dump}\n" }.join)
        end
        hunks, = Lab.attempt(*%w[git diff --no-index --no-color --no-ext-diff --no-textconv --text --patience
                                 --unified=0 --inter-hunk-context=0 old new],
                             env: Lab.outside_git(folder), chdir: folder)
        hunks.scan(/^@@ -(\S+) \+(\S+) @@/).map { |from, to| [range(from), range(to)] }
      end
    end

    def self.range(header)
      start, count = "#{header},1".split(",").map(&:to_i)
      count.zero? ? (start...start) : ((start - 1)...(start - 1 + count))
    end
    private_class_method :places, :likeliest, :differences, :range
  end
end
