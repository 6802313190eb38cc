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

  def test_a_second_run_has_nothing_to_note
    with_cache do |entry|
      table = File.join(File.dirname(entry), "known")
      File.utime(0, 0, table)
      assert_equal ["1\n", 0], [cached_run, File.mtime(table).to_i]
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

  def test_a_damaged_list_of_known_files_does_no_harm
    with_cache do |entry|
      table = File.join(File.dirname(entry), "known")
      ["", "short", Random.new(1).bytes(256 << 10)].each do |damaged|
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

  def test_the_list_of_known_files_may_shrink_while_the_program_runs
    with_cache do |entry|
      table = File.join(File.dirname(entry), "known")
      File.write("main.rb", "load 'plain.rb'; File.truncate(#{table.dump}, 0); #{FILES["main.rb"]}")
      assert_equal "1\n", cached_run
    end
  end

  def test_a_limit_on_the_size_of_files_is_kept
    with_cache do
      File.write("main.rb", "Process.setrlimit(:FSIZE, 0); #{FILES["main.rb"]}")
      %w[counter.rb plain.rb].each { File.write(_1, "# new\n", mode: "a") }
      assert_equal "1\n", cached_run
    end
  end

  def test_an_entry_of_another_user_is_not_run
    skip "only root can give a file away" unless Process.euid.zero?
    with_cache do |entry|
      File.chown(1234, nil, entry)
      assert_equal ["1\n", 0], [cached_run, File.stat(entry).uid]
    end
  end

  def test_root_makes_nothing_in_the_home_of_another_user
    skip "only root can write there" unless Process.euid.zero?
    in_folder(FILES) do |folder|
      Dir.mkdir("home")
      File.chown(1234, nil, "home")
      assert_equal "1\n", cached_run("XDG_CACHE_HOME" => nil, "HOME" => "#{folder}/home", "TMPDIR" => folder)
      assert_empty Dir.children("home")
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

  def cached_run(places = { "XDG_CACHE_HOME" => Dir.pwd })
    words = start("main.rb")
    environment = words.first.is_a?(Hash) ? words.shift : {}
    succeed(*words, **environment, **places)
  end
end
