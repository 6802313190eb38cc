# frozen_string_literal: true

require "rbconfig"
require_relative "spellings"

module Lab
  # The code that a language is tried on: the user's PATHs, or else Ruby's library and awkward spellings.
  class Corpora
    # `arguments` are for `compare`. `named` is whether the user chose the code.
    Corpus = Struct.new(:title, :arguments, :named)

    AWKWARD = File.join(__dir__, "awkward_spellings.txt")
    # These options bring code of their own.
    INPUT = /\A(-e|--files-from)/

    # `command` is the rubynode whose `compare` gets the arguments.
    def initialize(arguments, build, before, command)
      @build = build
      @before = before
      options, @paths = grouped(arguments, command).partition { |words| words.first.match?(/\A-./) }
      @inputs, @settings = options.partition { |words| INPUT.match?(words.first) }.map(&:flatten)
    end

    def to_a
      named = [@paths.flatten, @inputs].reject(&:empty?).map { |words| chosen(words) }
      @paths.empty? ? defaults + named : named
    end

    private

    # Each option with its value. The command's help says which have one.
    def grouped(arguments, command)
      help = arguments.any?(/\A-/) ? Lab.output_of(command, "compare", "--help") : ""
      valued = help.scan(/^  (-\S+) [A-Z]/).flat_map { |(names)| names.split(",") }
      arguments.each_with_object([]) do |word, groups|
        groups.last&.one? && valued.include?(groups.last.first) ? groups.last << word : groups << [word]
      end
    end

    def chosen(arguments) = Corpus.new(arguments.join(" "), arguments + @settings, true)

    def corpus(title, *arguments) = Corpus.new(title, arguments + @settings, false)

    def defaults
      library = RbConfig::CONFIG.fetch("rubylibdir")
      awkward = Lab.read(AWKWARD).split(/^== (.*)\n/).drop(1).each_slice(2).to_h
      [corpus("Ruby's library, #{library}", library), corpus("Awkward spellings", write("awkward", awkward)),
       generated].compact
    end

    def generated
      texts = Lexemes.added(@build.sources, @before.sources).map(&:text).uniq
      files = numbered(Spellings.new(@before).of(texts))
      title = "Generated spellings: #{texts.join("  ")}  beside other tokens, with local #{Spellings::LOCAL}"
      corpus(title, write("generated", files), "--locals", Spellings::LOCAL) if files.any?
    end

    def numbered(programs) = programs.each.with_index(1).to_h { |text, at| [format("%05d", at), text] }

    def write(name, programs)
      folder = File.join(@build.folder, name)
      FileUtils.rm_rf(folder)
      FileUtils.mkdir_p(folder)
      programs.each { |file, program| File.binwrite(File.join(folder, "#{file}.rb"), program) }
      Lab.shown(folder)
    end
  end
end
