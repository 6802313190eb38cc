# frozen_string_literal: true

# Installs the gem in the two ways that users do. Each compiles the whole library, so ctest leaves this file
# out and script/test-install runs it.

require "etc"
require_relative "../support/checkout"

class InstallingTest < Minitest::Test
  include Checkout

  GEM = [RbConfig.ruby, "-rrubygems/gem_runner", "-e", "Gem::GemRunner.new.run(ARGV)", "--"].freeze
  BUNDLE = [RbConfig.ruby, "-e", 'load Gem.bin_path("bundler", "bundle")', "--"].freeze
  APPLICATION = {
    "main.rb" => <<~RUBY,
      require "rubynode/increment"
      require "./counter"
      puts step(1), method(:step).body_node.to_ruby, "1 + 2".parse_to_nodes.transform.first
      puts $LOADED_FEATURES.grep(/rubynode/).all? { |path| path.start_with?(Dir.pwd) }
    RUBY
    "counter.rb" => "def step(i) = i++"
  }.freeze
  OUTPUT = "2\ni += 1\ncall\ntrue\n"

  def gem_home = File.expand_path("gem home")

  def settings
    { "GEM_HOME" => gem_home, "MAKEFLAGS" => "-j#{Etc.nprocessors}",
      "RUBYOPT" => "-r#{__dir__}/system_compiler.rb" }
  end

  def succeed(*command, **environment) = super(*command, **settings, **environment)

  # A PATH on which the three generators fail.
  def path_without_generators
    FileUtils.mkdir_p("broken")
    %w[bison flex gperf].each { |tool| File.write("broken/#{tool}", "#!/bin/sh\nexit 127\n", perm: 0o755) }
    { "PATH" => [File.expand_path("broken"), ENV.fetch("PATH")].join(File::PATH_SEPARATOR) }
  end

  def test_the_built_file_needs_no_generators
    in_folder(APPLICATION) do
      file = succeed("#{ROOT}/script/gem").lines.last.chomp
      options = ["--local", "--no-document", "--install-dir", gem_home]
      succeed(*GEM, "install", *options, file, **path_without_generators)
      assert_equal OUTPUT, succeed(RbConfig.ruby, "main.rb")
      rbs = [RbConfig.ruby, "-e", 'load Gem.bin_path("rbs", "rbs")', "--", "-r", "rubynode"]
      assert_includes succeed(*rbs, "methods", "String"), "parse_to_nodes"
    end
  end

  def test_a_git_url_in_a_gemfile
    in_folder(APPLICATION) do
      File.write("Gemfile", "gem 'rubynode', git: #{make_repository.dump}\n")
      output, status = Open3.capture2e(settings.merge(path_without_generators), *BUNDLE, "install")
      refute status.success?
      assert_includes output.split.join(" "), "Not found: bison, flex, gperf."

      succeed(*BUNDLE, "install", "CONFIGURE_ARGS" => "--with-cxxflags=-O0") # in a third of the time
      assert_equal OUTPUT, succeed(RbConfig.ruby, "-rbundler/setup", "main.rb")
    end
  end
end
