# frozen_string_literal: true

require_relative "build"
require_relative "conflicts/conflict_report"

module Lab
  # Says why a step of a build fails. Of several experiments, it finds the fewest that fail in that step.
  class Diagnosis
    # Each of the experiments works without the others.
    class Clash < Fault; end

    # Takes the step, which is the block, and gives its result. `needed` is an experiment that it cannot do without.
    def self.step(build, needed = nil, &step)
      step.call(build)
    rescue Fault => e
      raise new(build, [*needed], step).of(e)
    end

    def initialize(build, needed, step)
      @build = build
      @needed = needed
      @step = step
    end

    def of(fault)
      return explained(fault, @build) if @build.language.experiments.one?

      part = build_of(culprits(@needed, @build.language.experiments - @needed))
      message = explained(fault_in(part) || fault, part).message
      part.language.experiments.one? ? Fault.new(alone(part) + message) : Clash.new(together(part) + message)
    end

    private

    # The shortest run of `others` that fails beside `found` ends in a culprit.
    def culprits(found, others)
      return found if others.empty? || (found.any? && fails?(found))

      last = (0...(others.size - 1)).bsearch { |index| fails?(found + others[..index]) } || -1
      culprits([others[last], *found], others[...last])
    end

    def fails?(experiments) = !fault_in(build_of(experiments)).nil?

    def build_of(experiments) = @build.with(@build.language.experiments & experiments)

    def fault_in(build)
      @step.call(build)
      nil
    rescue Fault => e
      e
    end

    def alone(part) = "#{part.language.title} fails by itself too. #{lines(part)}"

    def together(part) = "There is a conflict between #{part.language.title}. #{lines(part)}"

    def lines(part) = "Line numbers are now those of #{Lab.shown(File.join(part.folder, "source"))}.\n\n"

    def explained(fault, build)
      return fault unless fault.is_a?(GrammarCheck::Conflicts)

      vocabulary = Vocabulary.new(build.sources, build.baseline.sources)
      lexer = build.lexer
      warn "It does not compile, so the examples of conflicts are not checked against its lexer." unless lexer
      Fault.new(ConflictReport.new(GrammarCheck.new(build.sources).automaton, vocabulary,
                                   Speller.new(vocabulary, lexer)).to_s)
    end
  end
end
