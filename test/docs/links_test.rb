# frozen_string_literal: true

require "minitest/autorun"

# Each page of the manual has a title, and its links lead to files and headings that exist.
class LinksTest < Minitest::Test
  ROOT = File.expand_path("../..", __dir__)
  PAGES = Dir.glob("{README.md,{docs,experiments}/**/*.md}", base: ROOT).map { "#{ROOT}/#{_1}" }.freeze
  LINK = %r{\]\(([\w./-]*)(?:#([^)]*))?\)}

  def prose(page) = File.read(page, encoding: "UTF-8").gsub(/^```.*?^```/m, "")

  def anchors(page)
    prose(page).scan(/^#+ (.*)/).map do |(title)|
      title.downcase.delete("^a-z0-9_ -").tr(" ", "-")
    end
  end

  def leads_somewhere?(page, path, anchor)
    target = path.empty? ? page : File.expand_path(path, File.dirname(page))
    File.exist?(target) && (anchor.nil? || anchors(target).include?(anchor))
  end

  def test_each_page_begins_with_its_title
    assert_includes PAGES, "#{ROOT}/docs/architecture.md"
    assert_empty(PAGES.reject { prose(_1).start_with?("# ") })
  end

  def test_links_lead_somewhere
    links = PAGES.flat_map { |page| prose(page).gsub(/`[^`\n]*`/, "").scan(LINK).map { [page, *_1] } }
    refute_empty links
    assert_empty(links.reject { leads_somewhere?(*_1) })
  end
end
