# frozen_string_literal: true

require "ruby/load_path"
require "support/command"
require "support/manual"

# Runs the `console` blocks of each page in order, in a folder of its own.
class ConsoleTest < Minitest::Test
  include Command
  include Manual

  Manual.pages.select { |page| page.steps.any? }.each do |page|
    define_method("test_#{page.path}") do
      in_folder(page.files) do
        FileUtils.mkdir_p(%w[script build])
        %w[script/run build/rubynode].each { |name| File.symlink(PATH, name) }
        page.steps.each { |step| assert_shown step.output, shell(step.command), "$ #{step.command}" }
      end
    end
  end

  def test_the_commands_page_lists_every_command
    listed = File.read("#{ROOT}/docs/command.md", encoding: Encoding::UTF_8).scan(/^\| \[`(\w+)`\]/).flatten
    assert_equal command_names.sort, listed.sort
  end

  def shell(command)
    folders = [File.dirname(PATH), RbConfig::CONFIG["bindir"], ENV.fetch("PATH")]
    environment = { "PATH" => folders.join(":"), "RUBYLIB" => BuiltGem::LOAD_PATH.join(":"),
                    "LC_ALL" => "C.UTF-8" }
    Open3.capture2e(environment, "bash", "-c", command).first
  end
end
