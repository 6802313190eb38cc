# frozen_string_literal: true

require_relative "moves"
require_relative "../sources"
require_relative "stale_hunk"

module Lab
  # A patch file, as text. Its example is the Ruby file of the same name.
  class Patch
    # As `git format-patch --base` writes it.
    BASE = /^base-commit: (\h{7,})\n/
    HEADER = /^(?:---|\+\+\+|diff --git) .*/
    FILE_NAME = %r{(?<= [ab]/).+?(?= b/|\t|\z)}

    attr_reader :path

    def self.read(path)
      new(path, File.binread(path).delete_prefix("\uFEFF".b).gsub("\r\n", "\n"))
    rescue SystemCallError => e
      raise Failure, "#{path}: #{e.class.new.message}"
    end

    def initialize(path, bytes)
      @path = path
      @bytes = bytes
    end

    # Of its folder in build/lab, where names with a leading dot are the lab's own.
    def name = File.basename(@path, ".*").sub(/\A\./, "_")

    def example = "#{@path.delete_suffix(File.extname(@path))}.rb"

    def recorded_base = @bytes[BASE, 1]

    # The beginnings of the names of the blobs that it was made from, if Git made it.
    def blobs = @bytes.scan(/^index (\h+)\.\./).flatten.grep_v(/\A0+\z/)

    # Those that it reads or writes.
    def files
      listing, = Lab.scratch { |folder| git_apply(folder, "--numstat", "-z") }
      (listing.scan(/\t[^\t]+\t([^\0]+)\0/) | Lab.text(@bytes).scan(/^(?:rename|copy) from (.+)$/)).flatten
    end

    def headers = Lab.text(@bytes).scan(Moves::INCLUDE).map { |_, header| "src/#{header}" }

    def moved(moves)
      bytes = moves.with_includes(@bytes).gsub(HEADER) do |line|
        line.gsub(FILE_NAME) { |name| moves.of(Lab.text(name)).b }
      end
      Patch.new(@path, bytes)
    end

    # Nil if it does not apply in the folder, :exact if every hunk is at the line that it names, or :loose.
    def fit(folder)
      messages, applies = git_apply(folder, "--check", "--verbose")
      (messages.match?(/^(Hunk|Context)/) ? :loose : :exact) if applies
    end

    def apply_to(sources)
      messages, applied = git_apply(sources.folder)
      raise Fault, "#{@path} does not apply.\n\n#{Lab.indented(explain(messages, sources))}" unless applied

      sources
    end

    private

    # One line of context on each side is enough.
    def git_apply(folder, *options)
      parts = Sources::PARTS.flat_map { |part| ["--include=#{part}", "--include=#{part}/*"] }
      Lab.attempt("git", "apply", "-C1", "--whitespace=nowarn", *options, *parts, "-",
                  env: Lab.outside_git(folder), stdin_data: @bytes, chdir: folder)
    end

    def explain(messages, sources)
      hunks = messages.scan(/^error: patch failed: (.*):(\d+)$/).filter_map do |file, line|
        StaleHunk.find(Lab.text(@bytes), file, line.to_i)&.explain(sources.text(file), @path)
      end
      hunks.empty? ? messages : hunks.join("\n")
    end
  end
end
