# frozen_string_literal: true

require_relative "build"

module Lab
  # Says why a step of a build fails. Of several experiments, it finds the fewest that fail in that step.
  class Diagnosis
    # Each of the experiments works without the others.
    class Clash < Fault; end

    # Takes the step, which is the block, and gives its result. `needed` is an experiment that it cannot do
    # without.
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
      all = @build.language.experiments
      return Fault.new(message(fault, @build)) if all.one?

      part = build_of(culprits(@needed, all - @needed))
      accusation(part, message(fault_in(part) || fault, part))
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

    def accusation(part, details)
      lines = "Line numbers are now those of #{Lab.shown(File.join(part.folder, "source"))}.\n\n#{details}"
      title = part.language.title
      return Fault.new("#{title} fails by itself too. #{lines}") if part.language.experiments.one?

      Clash.new("There is a conflict between #{title}. #{lines}")
    end

    def message(fault, build) = fault.is_a?(GrammarCheck::Conflicts) ? build.conflict_report : fault.message
  end
end
