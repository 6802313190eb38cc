# frozen_string_literal: true

# Loading 1,000 files under `run`, against plain Ruby on their lowered copy.

require_relative "../support/benchmark"

class LoadingBenchmark < CpuBenchmark
  FILES = 1000

  def run
    [[10, " += 1"], [10, "++"], [1, "++"]].each do |methods, step|
      what = "#{FILES} files of #{(methods * 5) + 2} lines, with `#{step.strip}` in each method"
      cold, warm, plain = compare(project(methods, step), project(methods, " += 1"))
      row(what, warm, plain, "at most 1.3")
      row("The same, the first time", cold, plain, "at most 1.3") if step == "++"
    end
  end

  private

  def project(methods, step)
    folder = File.basename(Dir.mktmpdir(nil, @scratch))
    body = Array.new(methods) { |index| <<~RUBY }.join
      def count#{index}(items, total = 0)
        items.each { |item| total#{step} if item.ready? }
        "\#{total} of \#{items.size}"
      end

    RUBY
    FILES.times { |index| write("#{folder}/#{index}.rb", "class Part#{index}\n#{body}end\n") }
    write("#{folder}/main.rb", "#{FILES}.times { |index| require_relative index.to_s }")
  end

  # With nothing cached, again, and on plain Ruby.
  def compare(ours, plain)
    run = [COMMAND, "run", "--ruby", RbConfig.ruby]
    Array.new(ROUNDS) do
      cache = { "XDG_CACHE_HOME" => Dir.mktmpdir(nil, @scratch) }
      system(cache, *run, "-e", "", exception: true)
      [[cache, *run, ours], [cache, *run, ours], [RbConfig.ruby, plain]].map { time_of(_1) }
    end.transpose.map(&:min)
  end

  def time_of(command)
    before = children_time
    system(*command, exception: true)
    children_time - before
  end
end

LoadingBenchmark.run
