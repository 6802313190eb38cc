# frozen_string_literal: true

require_relative "history"

module Lab
  # Where the files that a patch names are now.
  class Moves
    INCLUDE = /^([-+ ]?#\s*include ")([^"\n]+)(?=")/

    def self.between(commit, sources) = new(History.renames(commit, sources.commit), sources.files.keys)

    # Without history, a missing file is the one of its name whose folders are spelt most like its own.
    def self.guess(names, present)
      renames = (names - present).filter_map do |name|
        namesakes = present.select { |other| File.basename(other) == File.basename(name) }
        best = namesakes.max_by { |other| likeness(name, other) }
        [name, best] if best
      end
      new(renames.to_h, present)
    end

    def self.likeness(*names) = names.map { |name| name.chars.each_cons(3).to_a }.reduce(:&).size
    private_class_method :likeness

    # `present` has the names of all of today's files.
    def initialize(renames, present)
      @renames = renames
      @present = present
    end

    # A file that Git has not seen move, such as one that the patch adds, goes where its whole folder went.
    def of(name)
      return name if @present.include?(name)

      @renames.fetch(name) do
        folder = folder_of(File.dirname(name))
        folder ? File.join(folder, File.basename(name)) : name
      end
    end

    def with_includes(bytes)
      bytes.gsub(INCLUDE) do
        start, header = Regexp.last_match.captures
        start + of("src/#{Lab.text(header)}").delete_prefix("src/").b
      end
    end

    private

    def folder_of(folder)
      return if @present.any? { |name| name.start_with?("#{folder}/") }

      moved = @renames.select { |old, _| File.dirname(old) == folder }.values.map { |new| File.dirname(new) }
      moved.tally.max_by { |_, count| count }&.first
    end
  end
end
