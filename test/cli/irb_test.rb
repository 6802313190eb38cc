# frozen_string_literal: true

require "io/console"
require "io/wait"
require "pty"
require "timeout"
require "support/command"

class IrbTest < Minitest::Test
  include Command

  IRB = ["irb", "--ruby", RbConfig.ruby, "-f", "--simple-prompt", "--nocolorize", "--noautocomplete",
         "--echo-on-assignment", "--inspect", "inspect"].freeze

  # The lines to type, and the answer.
  DIALOGUE = {
    ["i = 40"] => "40",
    ["i++"] => "41",
    ["_ + i"] => "82",
    ["def up(n)", "n++", "n", "end"] => ":up",
    ["up(i)"] => "42",
    ["[i++,", "i--]"] => "[42, 41]",
    ["i /1; i++ # /"] => "42",
    ["eval \"i++\\n1\""] => "43",
    ["eval RubyNode.lower(\"i++\\ni * 2\")"] => "86",
    ["require './counter'; $n"] => "2"
  }.freeze

  def in_project(&) = in_folder({ "counter.rb" => "$n = 1\n$n++\n$n" }, &)

  def test_a_dialogue_on_a_terminal
    in_project do |folder|
      PTY.spawn({ "TERM" => "xterm", "HOME" => folder }, PATH, *IRB) do |screen, keyboard, process|
        screen.winsize = [50, 120]
        wait_for(">> ", screen, keyboard)
        DIALOGUE.each do |lines, answer|
          lines.each do |line|
            keyboard.write(line)
            wait_for(line, screen, keyboard)
            keyboard.write("\r")
          end
          wait_for(/=> #{Regexp.escape(answer)}\r?\n.*>> /m, screen, keyboard)
        end
        keyboard.write("exit\r")
        assert_predicate Timeout.timeout(30) { Process.wait2(process).last }, :success?
      end
    end
  end

  def test_the_same_through_a_pipe
    in_project do
      shown = output_of(*IRB, input: "#{DIALOGUE.keys.join("\n")}\n")
      assert_equal DIALOGUE.values, shown.scan(/^=> (.*)/).flatten
    end
  end

  def test_a_mistake_is_reported_and_the_session_goes_on
    shown = output_of(*IRB, input: "self++\n1 + 1\n")
    assert_match(/\(irb\):1:1: error: Can't change the value of self.*^=> 2$/m, shown)
  end

  private

  # Reline asks where the cursor is, as it would a real terminal.
  def wait_for(pattern, screen, keyboard)
    shown = +""
    until shown.gsub(/\e\[[\d;?]*[a-zA-Z]/, "")[pattern]
      assert screen.wait_readable(30), "no #{pattern.inspect} in #{shown.inspect}"
      piece = screen.readpartial(4096)
      piece.scan("\e[6n") { keyboard.write("\e[1;1R") }
      shown << piece
    end
  end
end
