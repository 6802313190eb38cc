# frozen_string_literal: true

require_relative "loading"

# What holds for the loader's cache. A test class gives `start(file)`, as for Loading.
module Caching
  include Command

  FILES = { "main.rb" => "load 'counter.rb'; load 'plain.rb'; p up", "counter.rb" => Loading::COUNTER,
            "plain.rb" => "" }.freeze

  def test_the_cache_is_private_and_is_used_again
    with_cache do |entry|
      File.chmod(0o755, File.dirname(entry))
      File.link(entry, "first")
      assert_equal "1\n", cached_run
      assert File.identical?(entry, "first")
      assert_equal([0o700, 0o600], [File.dirname(entry), entry].map { File.stat(_1).mode & 0o777 })
    end
  end

  def test_a_damaged_entry_is_made_again
    with_cache do |entry|
      text = File.read(entry)
      ["", text.chop, "\0" * text.size, text.sub("+=", "-=")].each do |damaged|
        time = File.mtime(entry)
        File.write(entry, damaged)
        File.utime(time, time, entry)
        assert_equal ["1\n", text], [cached_run, File.read(entry)]
      end
    end
  end

  def test_a_damaged_list_of_plain_files_does_no_harm
    with_cache do |entry|
      table = File.join(File.dirname(entry), "plain")
      ["", "short", Random.new(1).bytes(File.size(table))].each do |damaged|
        File.binwrite(table, damaged)
        assert_equal "1\n", cached_run
      end
    end
  end

  def test_a_plain_file_may_come_to_need_lowering
    with_cache do
      File.write("plain.rb", "undef up\n#{Loading::COUNTER.sub("++", "--")}")
      assert_equal "-1\n", cached_run
    end
  end

  def test_the_cache_may_vanish_while_the_program_runs
    with_cache do |entry|
      File.write("main.rb", "system('rm', '-r', #{File.dirname(entry).dump}); #{FILES["main.rb"]}")
      File.write("plain.rb", "# new")
      assert_equal "1\n", cached_run
    end
  end

  private

  # Yields the entry that a first run has made for counter.rb.
  def with_cache
    in_folder(FILES) do
      assert_equal "1\n", cached_run
      entries = Dir["#{Dir.pwd}/rubynode/*/lowered/[0-9]*"]
      assert_equal 1, entries.size
      yield entries.first
    end
  end

  def cached_run
    words = start("main.rb")
    environment = words.first.is_a?(Hash) ? words.shift : {}
    succeed(*words, **environment, "XDG_CACHE_HOME" => Dir.pwd)
  end
end
