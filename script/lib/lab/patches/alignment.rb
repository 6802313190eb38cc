# frozen_string_literal: true

require_relative "../base"

module Lab
  # Which items of one list, lines or words, are which items of another.
  module Alignment
    # The items of the old list at `range` give way to `items`.
    Change = Struct.new(:range, :items) do
      # Whether this one makes the other too. An addition may add more.
      def cover?(other)
        return false unless range == other.range

        range.any? ? items == other.items : items.each_cons(other.items.size).include?(other.items)
      end
    end

    LEAST_LIKENESS = 0.5
    # Past this many pairs of lines, a stretch counts as written anew.
    MOST_PAIRS = 10_000

    def self.changes(old, new) = differences(old, new).map { |from, to| Change.new(from, new[to] || []) }

    # For each old line, the index of the new one, or nil. It may have another comment, or a few other words.
    def self.similar(old, new)
      keys = [old, new].map { |lines| lines.map { |line| key(line) } }
      gaps = differences(*keys)
      unchanged(old, new, gaps).merge(*gaps.map { |gap| likeliest(*keys, *gap) }).values_at(*old.each_index)
    end

    def self.code(line) = line.sub(%r{(\A|\s)(// .*|/\* .*\*/\s*\z)}, "").split.join(" ")

    def self.key(line) = code(line).empty? ? line.strip : code(line)

    # The share of words that two lines have in common. Lines of few words, such as `;`, say little.
    def self.likeness(one, other)
      ours, theirs = [one, other].map { |line| line.scan(/\w+|"[^"]*"|\S/) }
      (ours & theirs).size.fdiv((ours | theirs).size + 1)
    end

    def self.unchanged(old, new, gaps)
      (old.each_index.to_a - gaps.flat_map { |from, _| from.to_a })
        .zip(new.each_index.to_a - gaps.flat_map { |_, to| to.to_a }).to_h
    end

    # Pairs the two lines that are most alike, and then those before them and those after them.
    def self.likeliest(old, new, from, to)
      left, right = best_pair(old, new, from.to_a, to.to_a)
      return {} unless left && right

      { left => right }.merge(likeliest(old, new, from.begin...left, to.begin...right),
                              likeliest(old, new, (left + 1)...from.end, (right + 1)...to.end))
    end

    def self.best_pair(old, new, from, to)
      return if from.size * to.size > MOST_PAIRS

      scores = from.product(to).to_h { |pair| [pair, likeness(old[pair.first], new[pair.last])] }
      pair, score = scores.max_by(&:last)
      pair if score.to_f >= LEAST_LIKENESS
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
    private_class_method :unchanged, :likeliest, :best_pair, :differences, :range
  end
end
