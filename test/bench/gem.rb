# frozen_string_literal: true

# Compares the gem with Prism's Ruby API on the same files, by default Ruby's own library. Run it with a Ruby
# that has Prism, after script/test has built the gem for it: ruby test/bench/gem.rb [FILE_OR_FOLDER...]

require_relative "../ruby/load_path"
require "rubynode"
require "find"
require "prism"

ROUNDS = Integer(ENV.fetch("ROUNDS", "7"))
CONTENDERS = {
  "Prism.parse" => ->(text) { Prism.parse(text) },
  "parse_to_nodes" => ->(text) { text.parse_to_nodes(strict: true) },
  "parse_to_nodes.transform" => ->(text) { text.parse_to_nodes(strict: true)&.transform }
}.freeze

def read_sources(paths)
  files = Find.find(*paths).select { |file| file.end_with?(".rb") && File.file?(file) }
  files.map { |file| File.read(file, encoding: "UTF-8") }.select { |text| Prism.parse_success?(text) }
end

# Includes collecting the garbage that the work leaves.
def cpu_seconds
  GC.start
  start = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
  yield
  GC.start
  Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) - start
end

sources = read_sources(ARGV.empty? ? [RbConfig::CONFIG["rubylibdir"]] : ARGV)
rounds = Array.new(ROUNDS) { CONTENDERS.values.map { |work| cpu_seconds { sources.each(&work) } } }
best = rounds.transpose.map(&:min)

puts "Ruby #{RUBY_VERSION}, Prism #{Prism::VERSION}: #{sources.size} files, " \
     "#{(sources.sum(&:bytesize) / 1e6).round(1)} MB; CPU time, best of #{ROUNDS} rounds"
CONTENDERS.keys.zip(best) do |name, seconds|
  puts format("%<name>-26s %<ms>7.1f ms %<ratio>6.2f times as fast", name:, ms: seconds * 1000,
                                                                     ratio: best[0] / seconds)
end
