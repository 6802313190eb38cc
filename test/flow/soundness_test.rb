# frozen_string_literal: true

require "json"
require "flow/programs"
require "flow/stage"
require "support/command"

# Runs random methods on this Ruby, and holds what each read saw against what `flow` says of it.
class SoundnessTest < Minitest::Test
  include Command

  SEED = Integer(ENV.fetch("FLOW_SEED", 1))
  COUNT = Integer(ENV.fetch("FLOW_PROGRAMS", 300))

  # What the JSON of one program says.
  class Claims
    def initialize(graphs)
      @graphs = graphs.drop(1)
      @named = {}
      @read_at = {}
      @graphs.each do |graph|
        graph["definitions"].each do |definition|
          @named[definition["name"]] = definition.merge!("graph" => graph["id"])
          definition["uses"].reject { _1["implied"] }.each do |use|
            @read_at[use.values_at("line", "column")] = [definition, graph["blocks"][use["block"]]]
          end
        end
      end
    end

    def read_at(position) = @read_at[position]

    # Every definition that the value may have come through.
    def reaching(definition)
      found = {}.compare_by_identity
      pending = [definition]
      while (one = pending.pop)
        next if found.key?(one)

        found[one] = true
        pending.concat(one["operands"].map { @named.fetch(_1["name"]) }, assigned_elsewhere(one))
      end
      found.keys
    end

    def assigned_elsewhere(one)
      return [] unless one["kind"] == "shared"

      @named.each_value.select do |other|
        other.values_at("variable", "owner") == one.values_at("variable", "owner") &&
          %w[initial parameter assignment].include?(other["kind"]) &&
          (one["open"] || [one, other].any? { _1["graph"] != _1["owner"] })
      end
    end
  end

  def explains?(definition, value, program)
    case value
    when "nil" then definition["kind"] == "initial"
    when "0" then definition["kind"] == "parameter"
    when "-1" then definition["open"]
    else definition["kind"] == "assignment" && definition.values_at("line",
                                                                    "column") == program.origin(value)
    end
  end

  def fault(claims, dead, program, site, value)
    definition, block = claims.read_at(program.sites.fetch(site))
    return "is called unreachable" unless block&.fetch("reachable")
    return "is called #{definition["constant"]}" if definition.fetch("constant", value) != value
    return if program.copies
    return "comes from an assignment that is called dead" if dead.include?(program.origin(value))

    "is not said to reach it" if claims.reaching(definition).none? { explains?(_1, value, program) }
  end

  def test_each_read_sees_an_assignment_that_is_said_to_reach_it
    generator = Programs.new(SEED)
    programs = Array.new(COUNT) { |index| [format("%05d.rb", index), generator.next_program] }.to_h
    lines, report = in_folder(programs.transform_values(&:text)) do
      [output_of("flow", "--format", "json", "--fold", "--trust-raise", ".").lines,
       output_of("flow", "--report", "--verify", ".")]
    end
    dead = report.scan(/(\d+\.rb):(\d+):(\d+): .* never read/).group_by(&:shift)

    checked = programs.zip(lines).each_with_index.filter_map do |((name, program), line), index|
      claims = Claims.new(JSON.parse(line)["graphs"])
      dead_here = dead.fetch(name, []).map { _1.map(&:to_i) }
      Stage.observations(program, index)&.each do |site, value|
        problem = fault(claims, dead_here, program, site, value)
        assert_nil problem, -> { "Read #{site} saw #{value}, which #{problem}:\n#{program.text}" }
      end
    end
    assert_operator checked.size, :>, 0.8 * COUNT
    assert_operator checked.sum(&:size), :>, 5 * COUNT
    assert_operator dead.size, :>, COUNT / 4
  end
end
