# frozen_string_literal: true

# Installs the command and the library in each way that users do. script/test-install runs this file.

require "etc"
require_relative "../support/checkout"

class PackageTest < Minitest::Test
  include Checkout

  BUILD = File.dirname(PATH)
  CONSUMER = "#{__dir__}/consumer".freeze
  FILES = { "count.rb" => "i++ while i < 3\n" }.freeze
  CONSUMER_OUTPUT = "#{VERSION} while i += 1 while i < 3\n".freeze
  # What only the command and the tests need.
  UNWANTED = %w[CLI11 GTest rapidcheck].map { |name| "-DCMAKE_DISABLE_FIND_PACKAGE_#{name}=ON" }.freeze

  # Yields a prefix that is no longer where it was installed.
  def installed
    in_folder(FILES) do
      succeed("cmake", "--install", BUILD, "--prefix", "#{Dir.pwd}/first")
      File.rename("first", "moved")
      yield "#{Dir.pwd}/moved"
    end
  end

  def assert_consumer_works(compiler, *options)
    succeed("cmake", "-S", CONSUMER, "-B", "build", "-GNinja", "-DCMAKE_CXX_COMPILER=#{compiler}",
            "-DCMAKE_CXX_FLAGS=-Werror", *options)
    succeed("cmake", "--build", "build", "--parallel", Etc.nprocessors.to_s)
    assert_equal CONSUMER_OUTPUT, succeed("build/consumer", "count.rb")
  end

  def assert_command_works(prefix)
    File.write("main.rb", "$i = 0; $i++; require_relative 'more'")
    File.write("more.rb", "p $i++")
    assert_equal "2\n", succeed("#{prefix}/bin/rubynode", "run", "main.rb")
    assert_equal "rubynode #{VERSION}\n", succeed("#{prefix}/bin/rubynode", "--version")
  end

  # From `--help`: each command's name, and its options.
  def options_by_command
    command_names.to_h { |name| [name, output_of(name, "--help").scan(/^  (-\S+)/).join(",").split(",")] }
  end

  %w[g++ clang++].each do |compiler|
    define_method("test_find_package_with_#{compiler}") do
      installed { |prefix| assert_consumer_works(compiler, "-DCMAKE_PREFIX_PATH=#{prefix}") }
    end

    define_method("test_fetch_content_with_#{compiler}") do
      in_folder(FILES) do
        assert_consumer_works(compiler, "-DRUBYNODE_URL=#{make_repository}", *UNWANTED)
        refute_match(/gmp|rapidjson/i, File.read("build/CMakeCache.txt") + File.read("build/build.ninja"))
      end
    end
  end

  def test_pkg_config
    installed do |prefix|
      search = { "PKG_CONFIG_PATH" => Dir["#{prefix}/**/pkgconfig"].first }
      flags = succeed("pkg-config", "--cflags", "--libs", "rubynode = #{VERSION}", **search).split
      succeed("g++", "-std=c++20", "#{CONSUMER}/main.cpp", *flags)
      assert_equal CONSUMER_OUTPUT, succeed("./a.out", "count.rb")
    end
  end

  def test_the_packages
    in_folder do
      succeed("cpack", "--config", "#{BUILD}/CPackConfig.cmake", "-B", Dir.pwd)
      succeed("tar", "-xf", *Dir["rubynode-#{VERSION}-*.tar.gz"])
      assert_command_works(Dir["rubynode-#{VERSION}-*/"].first)
      succeed("dpkg-deb", "--extract", *Dir["rubynode_#{VERSION}_*.deb"], "root")
      assert_command_works("root/usr")
      %w[man/man1/rubynode.1.gz zsh/vendor-completions/_rubynode].each do |path|
        assert_path_exists "root/usr/share/#{path}"
      end
      notices = File.binread("root/usr/share/doc/rubynode/NOTICES")
      assert_empty %w[CLI11 RapidJSON dtl] - notices.scan(/^=+ (\w+)\n\n./).flatten
      assert_includes notices, "Redistributions in binary form must reproduce"
    end
  end

  def test_the_man_page_has_every_command_and_option
    installed do |prefix|
      page = succeed("man", "--warnings", "-M", "#{prefix}/share/man", "rubynode", "LC_ALL" => "C")
      refute_match(/warning:/, page)
      sections = page.split(/^   (?=\w)/).to_h { |section| [section[/\w+/], section.scan(/--?[\w-]+/)] }
      options_by_command.each { |name, options| assert_empty options - sections.fetch(name), name }
    end
  end

  { "bash" => "bash-completion/completions/rubynode", "zsh" => "zsh/site-functions/_rubynode",
    "fish" => "fish/vendor_completions.d/rubynode.fish" }.each do |shell, path|
    define_method("test_completion_in_#{shell}") do
      installed do |prefix|
        offers = lambda do |line|
          succeed(shell, "#{__dir__}/complete.#{shell}", "#{prefix}/share/#{path}", line).split
        end
        commands = options_by_command
        assert_empty commands.keys - offers.call("rubynode ")
        commands.each { |name, options| assert_empty options - offers.call("rubynode #{name} -"), name }
        assert_equal %w[json], offers.call("rubynode parse --format j")
        assert_equal %w[count.rb], offers.call("rubynode check --strict cou")
      end
    end
  end
end
