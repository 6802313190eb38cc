# frozen_string_literal: true

require_relative "comparison"
require_relative "corpora"
require_relative "example"

module Lab
  # The report on a language that has been built: what it does to existing code, and to its examples.
  class Evidence
    # `before` is the baseline to compare with, and `last` that of the last commit.
    def initialize(build, before, last, options)
      @build = build
      @before = before
      @last = last
      @options = options
      @report = Report.new(options.format)
    end

    def print
      @report.heading("Effect on existing code")
      corpora = Corpora.new(@options.rest, @build, @before, @last.binary).to_a
      comparisons = corpora.to_h { |corpus| [corpus, compare(corpus)] }
      @report.heading(@build.language.experiments.one? ? "Example" : "Examples")
      @build.language.experiments.each { |experiment| run_example(experiment) }
      conclude(comparisons)
    end

    private

    def compare(corpus)
      @report.title(corpus.title)
      comparison = Comparison.new(@build, @before, @last, [*corpus.arguments, "--format", @options.format])
      @report.formatted(comparison.text)
      @report.verbatim(comparison.remarks)
      puts
      comparison
    end

    def run_example(experiment)
      path = experiment.example
      unless File.file?(path)
        return @report.sentence("There is none. Write one in #{path}, with its output after an __END__ line.")
      end

      @report.title(path)
      @report.verbatim(Diagnosis.step(@build, experiment) { |build| example(path, build) })
      puts
    end

    def example(path, build)
      build.compile
      lowering = Comparison.new(build, @before, @last, ["--", path]).lowering
      lowering.empty? ? Example.new(path, build.binary).report : raise(Fault, lowering)
    end

    # Code that was not written for the experiment may well have no plain form in it.
    def conclude(comparisons)
      if comparisons.any? { |corpus, comparison| corpus.named && !comparison.lowering.empty? }
        raise Fault, "Some of the compared files do not lower to plain Ruby, as shown above."
      end
      raise Failure, "some files were not compared" unless comparisons.values.all?(&:complete?)
    end
  end
end
