# frozen_string_literal: true

# Installs the gem in the two ways that users do. Each compiles the whole library, so ctest leaves this file
# out and .ci/run runs it.

require "etc"
require_relative "../support/command"

class InstallingTest < Minitest::Test
  include Command

  ROOT = File.expand_path("../..", __dir__)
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

  def settings = { "GEM_HOME" => gem_home, "MAKEFLAGS" => "-j#{Etc.nprocessors}" }

  def succeed(*command, **environment) = super(*command, **settings, **environment)

  # A PATH on which the three generators fail.
  def path_without_generators
    FileUtils.mkdir_p("broken")
    %w[bison flex gperf].each { |tool| File.write("broken/#{tool}", "#!/bin/sh\nexit 127\n", perm: 0o755) }
    { "PATH" => [File.expand_path("broken"), ENV.fetch("PATH")].join(File::PATH_SEPARATOR) }
  end

  # The files of the working tree, as a repository of their own.
  def make_repository
    listing = succeed("git", "-C", ROOT, *%w[ls-files -z --cached --others --exclude-standard])
    listing.split("\0").each do |path|
      next unless File.file?("#{ROOT}/#{path}")

      FileUtils.mkdir_p(File.dirname("repository/#{path}"))
      FileUtils.cp("#{ROOT}/#{path}", "repository/#{path}")
    end
    git = %w[git -C repository -c user.name=test -c user.email=test@localhost]
    [%w[init -q], %w[add .], %w[commit -qm Sources]].each { |words| succeed(*git, *words) }
    File.write("Gemfile", "gem 'rubynode', git: #{"file://#{Dir.pwd}/repository".dump}\n")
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
      make_repository
      output, status = Open3.capture2e(settings.merge(path_without_generators), *BUNDLE, "install")
      refute status.success?
      assert_includes output.split.join(" "), "Not found: bison, flex, gperf."

      succeed(*BUNDLE, "install")
      assert_equal OUTPUT, succeed(RbConfig.ruby, "-rbundler/setup", "main.rb")
    end
  end
end
