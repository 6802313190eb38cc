# frozen_string_literal: true

module Lab
  # Prints the report as it goes, as plain text or as Markdown.
  class Report
    def initialize(format)
      @markdown = format == "markdown"
    end

    def heading(text) = puts("#{@markdown ? "##" : "=="} #{text}\n\n")

    def title(text) = puts(@markdown ? "### #{escaped(text)}\n\n" : text)

    def sentence(text) = puts("#{@markdown ? escaped(text) : text}\n\n")

    # Text whose lines and spaces matter.
    def verbatim(text)
      return if text.empty?

      fence = "`" * [3, *text.scan(/`+/).map { |run| run.size + 1 }].max
      @markdown ? puts("#{fence}text", text, fence, "") : puts(text)
    end

    # What `compare` has written in the same format.
    def formatted(text) = puts(text)

    private

    def escaped(text) = text.tr("\n", " ").gsub(/[\\`*_\[\]<>|&~$@#]/) { |mark| "\\#{mark}" }
  end
end
