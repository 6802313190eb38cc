# frozen_string_literal: true

# Loading 1,000 files under `run` and with the gem, against plain Ruby on their lowered copy.

require_relative "../ruby/load_path"
require_relative "../support/benchmark"

class LoadingBenchmark < CpuBenchmark
  FILES = 1000
  RUN = [COMMAND, "run", "--ruby", RbConfig.ruby].freeze
  GEM = [RbConfig.ruby, "-I", BuiltGem::LOAD_PATH.join(":"), "-rrubynode/increment"].freeze
  # It sends a file the way that an experiment's own syntax does.
  NEEDS_WRITER = "def last = p@a++ * 2\n"

  def run
    stepping = library.map { _1.gsub(/ \+= 1$/, "++") }
    report("#{library.size} files of Ruby's library", folder_of(stepping), folder_of(library))
    [[10, " += 1"], [10, "++"], [1, " += 1"], [1, "++"]].each do |methods, step|
      what = "#{FILES} files of #{(methods * 5) + 2} lines, with `#{step.strip}` in each method"
      report(what, project(methods, step), project(methods, " += 1"))
    end
    report("52 lines, through the writer", project(10, "++", NEEDS_WRITER), project(10, " += 1"))
  end

  private

  def report(what, ours, plain)
    first, again, gem_first, gem, ruby = compare(ours, plain)
    row("`run`: #{what}", again, ruby, "at most 1.3")
    row("The same, the first time", first, ruby, "at most 1.3")
    row("The same, with the gem", gem, ruby, "at most 1.3")
    row("The same, with the gem, the first time", gem_first, ruby, "at most 1.3")
  end

  def project(methods, step, last = "")
    body = Array.new(methods) { |index| <<~RUBY }.join
      def count#{index}(items, total = 0)
        items.each { |item| total#{step} if item.ready? }
        "\#{total} of \#{items.size}"
      end

    RUBY
    folder_of(Array.new(FILES) { |index| "class Part#{index}\n#{body}#{last}end\n" })
  end

  # Ruby compiles them whole but runs none, which is the least that loading can cost it.
  def library
    @library ||= begin
      paths = Dir["#{RbConfig::CONFIG["rubylibprefix"]}/**/*.rb"].select { File.file?(_1) }
      texts = paths.map { "return unless ARGV.any?\n#{File.read(_1, encoding: "UTF-8")}" }
      texts.select { valid?(_1) }.sample(FILES, random: Random.new(1))
    end
  end

  def valid?(text)
    text.valid_encoding? && RubyVM::InstructionSequence.compile(text)
  rescue SyntaxError
    false
  end

  # Gives the path of a program that loads them all.
  def folder_of(texts)
    folder = File.basename(Dir.mktmpdir(nil, @scratch))
    texts.each_with_index { |text, index| write("#{folder}/#{index}.rb", text) }
    write("#{folder}/main.rb", "#{texts.size}.times { |index| require_relative index.to_s }")
  end

  def compare(ours, plain)
    rounds = Array.new(ROUNDS) do
      cache = { "XDG_CACHE_HOME" => Dir.mktmpdir(nil, @scratch) }
      system(cache, *RUN, "-e", "", exception: true)
      [RUN, RUN, GEM, GEM].map { time_of([cache, *_1, ours]) } << time_of([RbConfig.ruby, plain])
    end
    rounds.transpose.map(&:min)
  end

  def time_of(command)
    before = children_time
    system(*command, exception: true)
    children_time - before
  end
end

LoadingBenchmark.run
