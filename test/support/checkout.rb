# frozen_string_literal: true

require_relative "command"

# The project's own sources, as others get them.
module Checkout
  include Command

  ROOT = File.expand_path("../..", __dir__)
  VERSION = Gem::Specification.load("#{ROOT}/rubynode.gemspec").version.to_s

  # Makes a repository of the working tree's files in the current folder, and gives its URL.
  def make_repository
    listing = succeed("git", "-C", ROOT, *%w[ls-files -z --cached --others --exclude-standard])
    listing.split("\0").each do |path|
      next unless File.file?("#{ROOT}/#{path}")

      FileUtils.mkdir_p(File.dirname("repository/#{path}"))
      FileUtils.cp("#{ROOT}/#{path}", "repository/#{path}")
    end
    git = %w[git -C repository -c user.name=test -c user.email=test@localhost]
    [%w[init -q -b main], %w[add .], %w[commit -qm Sources]].each { |words| succeed(*git, *words) }
    "file://#{Dir.pwd}/repository"
  end
end
