# frozen_string_literal: true

require_relative "sources"
require_relative "stale_hunk"

module Lab
  # An experiment in a patch file. Its example is the Ruby file of the same name.
  class Patch
    def initialize(path)
      @path = path
      @bytes = File.binread(path).delete_prefix("\uFEFF".b).gsub("\r\n", "\n")
    rescue SystemCallError => e
      raise Failure, "#{path}: #{e.class.new.message}"
    end

    # Of its folder in build/lab, where names with a leading dot are the lab's own.
    def name = File.basename(@path, ".*").sub(/\A\./, "_")

    def title = @path

    def example = "#{@path.delete_suffix(File.extname(@path))}.rb"

    def make(baseline, folder)
      sources = baseline.copy_to(folder)
      messages, applied = apply_in(folder)
      raise Fault, "#{@path} does not apply.\n\n#{Lab.indented(explain(messages, sources))}" unless applied
      raise Fault, "#{@path} changes none of #{Sources::PARTS.join(", ")}." if sources.files == baseline.files

      sources
    end

    private

    # One line of context on each side is enough. The ceiling hides the checkout around the folder from Git.
    def apply_in(folder)
      parts = Sources::PARTS.flat_map { |part| ["--include=#{part}", "--include=#{part}/*"] }
      Lab.attempt("git", "apply", "-C1", "--whitespace=nowarn", *parts, "-",
                  env: { "GIT_CEILING_DIRECTORIES" => File.dirname(folder), "GIT_DIR" => nil },
                  stdin_data: @bytes, chdir: folder)
    end

    def explain(messages, sources)
      hunks = messages.scan(/^error: patch failed: (.*):(\d+)$/).filter_map do |file, line|
        StaleHunk.find(Lab.text(@bytes), file, line.to_i)&.explain(sources.text(file), @path)
      end
      hunks.empty? ? messages : hunks.join("\n")
    end
  end
end
