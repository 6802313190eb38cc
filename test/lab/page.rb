# frozen_string_literal: true

require "selenium-webdriver"
require "support/command"

# The page of `rubynode explore`, in headless Chromium. script/test-lab runs this.
class PageTest < Minitest::Test
  include Command

  FLAGS = %w[--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
             --disable-component-update --disable-sync --window-size=1400,900].freeze

  def self.browser
    @browser ||= begin
      args = FLAGS + (Process.euid.zero? ? ["--no-sandbox"] : [])
      Selenium::WebDriver.for(:chrome, options: Selenium::WebDriver::Chrome::Options.new(args:))
    end
  end

  def self.run(...)
    super
  ensure
    @browser&.quit
  end

  def browser = self.class.browser

  def visit(source, name: "a.rb")
    in_folder(name => source) do
      rubynode("explore", name, "-o", "page.html")
      browser.get("file://#{Dir.pwd}/page.html")
    end
  end

  def teardown = assert_empty(browser.logs.get(:browser).map(&:message))

  def texts(css)
    browser.execute_script(
      "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", css
    )
  end

  def element(css, text) = browser.find_elements(css:).fetch(texts(css).index(text))

  # What has the class in the source, in the tree and among the tokens.
  def marked(name = "selected")
    [texts("#source .#{name}").join, texts("#tree .#{name} .type"), texts("#tokens .#{name} .text")]
  end

  def press(*keys) = browser.action.send_keys(*keys).perform

  def shown_nodes = browser.find_elements(css: ".node .type").select(&:displayed?).map(&:text)

  def test_a_click_in_any_pane_highlights_the_others
    visit "p a + 1 if b\n"
    element("#source span", "if").click
    assert_equal ["if", %w[if], %w[if]], marked
    assert_match(/if is a modifier: the state after 1 is EXPR_END, not EXPR_BEG/, texts("#status").first)
    element(".node .type", "call").click
    assert_equal ["a + 1", %w[call], %w[a + 1]], marked
    element(".token .text", "1").click
    assert_equal ["1", %w[lit], %w[1]], marked
  end

  def test_pointing_highlights_without_selecting
    visit "p a + 1\n"
    browser.action.move_to(element(".node .type", "call")).perform
    assert_equal [["a + 1", %w[call], %w[a + 1]], ["", [], []]], [marked("pointed"), marked]
    browser.action.move_to(browser.find_element(css: "h1")).perform
    assert_equal ["", [], []], marked("pointed")
  end

  def test_a_folded_node_opens_for_a_token_inside_it
    visit "a + 1\n"
    browser.find_element(css: ".fold").click
    assert_equal %w[call], shown_nodes
    element("#source span", "1").click
    assert_equal %w[call vcall array lit], shown_nodes
  end

  def test_the_keyboard_works_in_every_pane
    visit "a + 1\nb\n"
    [
      [%i[tab right right], ["+", %w[call], %w[+]]], [%i[down], ["b", %w[vcall], %w[b]]],
      [%i[up], ["a", %w[vcall], %w[a]]], [%i[tab left], ["a + 1", %w[call], %w[a + 1]]],
      [%i[left down], ["b", %w[vcall], %w[b]]], [%i[up right right], ["a", %w[vcall], %w[a]]],
      [%i[tab down down], ["1", %w[lit], %w[1]]], [%i[home], ["a", %w[vcall], %w[a]]]
    ].each do |keys, expected|
      press(*keys)
      assert_equal expected, marked, keys.inspect
    end
  end

  def test_a_heredoc_has_its_body_and_a_step_has_its_operator
    visit "p <<A, i++\ntext\nA\n"
    element(".node .type", "str").click
    assert_equal "<<Atext\nA\n", marked.first
    element("#source span", "++").click
    assert_equal ["++", %w[call], %w[++]], marked
  end

  def test_source_text_stays_text
    source = "# </script><img src=x>\np '<b>é😀</b>&amp;', :'<i>'\n<u>\n"
    visit source, name: "<b>.rb"
    assert_equal [[source], ["<b>.rb"], []], [texts("#source"), texts("h1"), texts("img, b, i, u")]
    assert_includes texts(".node .values"), ' lit: "<b>é😀</b>&amp;"'
  end

  def test_an_error_leads_to_its_place
    visit "a\nb + )\n"
    browser.find_element(css: "#errors button").click
    assert_equal [")", %w[error], [")"]], marked
  end

  def test_an_empty_program_and_a_deep_one
    visit ""
    press(:tab, :right, :up, :tab, :down, :left, :enter, :tab, :end)
    assert_equal ["", [], []], marked
    visit "a#{" + 1" * 2000}"
    press(:tab, :right)
    assert_equal ["a", %w[vcall], %w[a]], marked
  end

  def test_the_end_of_a_long_program_is_drawn_when_it_comes_into_view
    visit "#{"a\n" * 1000}last"
    refute_includes texts(".token .text"), "last"
    browser.execute_script("for (const pane of document.querySelectorAll('.pane')) pane.scrollTop = 1e6")
    Selenium::WebDriver::Wait.new.until { texts("#source span").include?("last") }
    element("#source span", "last").click
    assert_equal ["last", %w[vcall], %w[last]], marked
  end
end
