# frozen_string_literal: true

require "etc"
require "minitest/autorun"
require "open3"
require_relative "../../src/ruby/generators"

# Compiles parts of the project in a scratch folder, each once.
module Builds
  ROOT = File.expand_path("../..", __dir__)
  SCRATCH = Dir.mktmpdir
  Minitest.after_run { FileUtils.rm_rf(SCRATCH) }

  module_function

  def back_ends = @back_ends ||= RubyNodeGenerators.build_back_ends(ROOT, SCRATCH)

  # What the command prints on both streams.
  def succeed(*command, **options)
    output, status = Open3.capture2e(*command, **options)
    raise "#{command.join(" ")} failed:\n#{output}" unless status.success?

    output
  end

  def in_parallel(items, &)
    queue = Queue.new(items.each_with_index.to_a).close
    results = []
    Array.new(Etc.nprocessors) do
      Thread.new { queue.pop&.then { |item, index| results[index] = yield item } until queue.empty? }
    end.each(&:join)
    results
  end

  # A copy of the sources, with some experiments applied and the parser generated.
  class Tree
    FLAGS = %w[-std=c++20 -w -Isrc -Iinclude -Idefs -Igenerated -I. -xc++ -c -].freeze

    attr_reader :folder

    def initialize(name, experiments = [])
      @folder = FileUtils.mkdir_p("#{SCRATCH}/#{name}").first
      FileUtils.cp_r(%w[parse.y lexer.l defs include src test].map { "#{ROOT}/#{_1}" }, @folder)
      experiments.each do |experiment|
        Builds.succeed("git", "apply", "-C1", "#{ROOT}/experiments/#{experiment}.patch", chdir: @folder)
      end
      RubyNodeGenerators.run(@folder, back_ends: Builds.back_ends)
      @objects = {}
    end

    def units = @units ||= RubyNodeGenerators.units(@folder)

    # The same units with the code of Bison and Flex in them.
    def stock(unit) = units.fetch(unit).map { _1.sub("generated/direct_", "generated/") }

    # Each part is a list of sources and its flags. Gives their objects.
    def compile(compiler, parts)
      fresh = parts.map { [compiler, *_1] }.reject { @objects.key?(_1) }
      fresh.each { @objects[_1] = "#{@folder}/unit_#{@objects.size}.o" }
      Builds.in_parallel(fresh) { compile_unit(@objects[_1], *_1) }
      parts.map { @objects.fetch([compiler, *_1]) }
    end

    private

    def compile_unit(object, compiler, sources, *flags)
      Builds.succeed(*compiler, *flags, *FLAGS, "-o", object,
                     stdin_data: sources.map { %(#include "#{_1}"\n) }.join, chdir: @folder)
    end
  end
end
