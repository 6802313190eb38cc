# frozen_string_literal: true

# The loader among real libraries, from Debian's packages. script/test-projects installs them and runs this.

require "json"
require "support/command"

class LibrariesTest < Minitest::Test
  include Command

  COUNTER = "def up\n  i = 0\n  i++\n  i\nend\n"
  BOOTSNAP = <<~RUBY
    gem "msgpack"
    require "bootsnap"
    Bootsnap.setup(cache_dir: ENV.fetch("CACHE", "cache"), compile_cache_yaml: false)
  RUBY
  MEASURED = <<~RUBY.freeze
    if File.basename($0) == "rake"
      srand(1) # for the order of the test files
    else
      #{BOOTSNAP}
      require "simplecov"
      SimpleCov.coverage_dir(ENV.fetch("CACHE"))
      SimpleCov.at_exit do
        lines = SimpleCov.result.files.to_h { |file| [file.project_filename, file.coverage_data["lines"]] }
        File.write("\#{ENV.fetch("CACHE")}/lines.json", JSON.generate(lines))
      end
      SimpleCov.start
    end
  RUBY

  def test_bootsnap_before_or_after_the_loader_with_any_cache
    files = { "boot.rb" => BOOTSNAP, "counter.rb" => COUNTER, "plain.rb" => "", "main.rb" => <<~RUBY }
      Bootsnap.instrumentation = ->(event, path) { puts event if path.end_with?("plain.rb") }
      require_relative "plain"
      require_relative "counter"
      p up
    RUBY
    in_folder(files) do
      before = ["env", "RUBYLIB=", "ruby", "-r./boot", "main.rb"]
      after = ["ruby", "-r./boot", "main.rb"]
      assert_equal "miss\n1\n", output_of("exec", *after)
      # Plain Ruby fills the cache with the wrong reading.
      assert_equal "0\n", succeed(*after)
      [before, after].each { assert_equal "1\n", output_of("exec", *_1) }
      assert_equal "0\n", succeed(*after)
    end
  end

  def test_zeitwerk_loads_and_reloads
    files = { "app/shop.rb" => "class Shop\n  include Counter\nend", "main.rb" => <<~RUBY,
      require "zeitwerk"
      loader = Zeitwerk::Loader.new
      loader.push_dir("app")
      loader.enable_reloading
      loader.setup
      p Shop.new.up
      File.write("app/shop/counter.rb", File.read("app/shop/counter.rb").sub("++", "--"))
      loader.reload
      loader.eager_load
      p Shop.new.up
    RUBY
              "app/shop/counter.rb" => "module Shop::Counter\n#{COUNTER}end" }
    in_folder(files) { assert_equal "1\n-1\n", output_of("run", "main.rb") }
  end

  def test_minitest_passes_its_own_suite_with_steps_and_from_a_plain_copy
    in_folder("measured.rb" => MEASURED) do
      FileUtils.cp_r(File.dirname(Dir["/usr/lib/ruby/gems/*/gems/minitest-*/test"].fetch(0)), "gem")
      before = suite("gem")
      assert_operator write_steps("gem"), :>, 25
      2.times { assert_equal before, suite("gem", PATH, "exec") }
      output_of("lower", "gem", "-o", "plain")
      assert_equal before, suite("plain")
    end
  end

  def test_rss_passes_its_own_suite_after_the_cookbook
    cookbook = File.expand_path("../../docs/cookbook.yml", __dir__)
    in_folder do
      FileUtils.cp_r(File.dirname(Dir["/usr/lib/ruby/gems/*/gems/rss-*/test"].fetch(0)), "gem")
      Dir.chdir("gem") do
        assert_match(/\d findings fixed, no findings left/, output_of("lint", "--rules", cookbook, "--fix"))
        assert_match(/^\d{3} tests, \d+ assertions, 0 failures, 0 errors/,
                     succeed("ruby", "test/run-test.rb"))
      end
    end
  end

  private

  def write_steps(folder)
    Dir["#{folder}/**/*.rb"].sum do |path|
      text = File.binread(path)
      File.binwrite(path, text.gsub(/ +\+= 1\b/, "++"))
      text.scan(/ +\+= 1\b/).size
    end
  end

  # The suite's closing count, and how often each line of the library and the tests ran.
  def suite(folder, *runner)
    cache = File.expand_path("cache")
    FileUtils.rm_f(Dir["#{cache}/{lines.json,.resultset.json}"])
    environment = { "RUBYOPT" => "-r#{File.expand_path("measured")}", "CACHE" => cache, "SEED" => "1" }
    output = Dir.chdir(folder) { succeed(*runner, "rake", "test", **environment) }
    count = output[/^\d{3} runs, \d+ assertions, 0 failures, 0 errors/]
    lines = JSON.parse(File.read("#{cache}/lines.json"))
    assert count && lines.fetch("/lib/minitest/assertions.rb").compact.sum.positive?, output
    [count, lines.to_h { |file, counts| [file, without_waiting(counts, "#{folder}#{file}")] }]
  end

  # How often a thread wakes is chance, on plain Ruby too.
  def without_waiting(counts, path)
    counts.zip(File.binread(path).lines).map { |count, line| count unless line&.include?("wait_while") }
  end
end
