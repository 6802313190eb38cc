# frozen_string_literal: true

require "json"

# Runs the methods that Programs makes, and has what they call.
class Stage
  RUNS = 12

  attr_reader :seen
  attr_accessor :slot

  # Each site that was read with the `inspect` of what it saw. In a process of its own, because Ruby's
  # compiler fails on a few of the programs; those give nil.
  def self.observations(program, seed)
    answer = IO.popen("-") do |child|
      next child.read if child

      out = $stdout.dup
      [$stdout, $stderr].each { _1.reopen(File::NULL) }
      Process.setrlimit(:CORE, 0)
      stage = Class.new(self) { class_eval(program.text) }.new(seed)
      RUNS.times { stage.perform }
      out.syswrite(JSON.generate(stage.seen.uniq.map { |site, value| [site, value.inspect[0, 40]] }))
    ensure
      exit! unless child
    end
    JSON.parse(answer) unless answer.empty?
  end

  def initialize(seed)
    @random = Random.new(seed)
    @seen = []
  end

  def perform
    @fuel = 60
    @kept = []
    catch(:leap) { run(*[0, 0].first(@random.rand(1..2))) }
  rescue StandardError
    3.times { shield { catch(:leap) { poke } } }
  end

  def flip = (@fuel -= 1).positive? && @random.rand(2).zero?
  def see(site, value) = value.tap { @seen << [site, value] }
  def rarely(flips) = flips.times.all? { flip }
  def boom = rarely(2) && raise([IOError, KeyError].sample(random: @random))
  def leap = rarely(3) && throw(:leap)
  def take(*) = flip
  def twice = 2.times { yield 0 if flip }
  def keep(&block) = @kept << block
  def poke = flip && @kept.sample(random: @random)&.call(0)
  def reach(scope) = keep { scope.local_variable_set(:a, -1) }

  def fragile=(_value)
    boom
  end

  def shield
    yield 0
  rescue StandardError
    nil
  end
end
