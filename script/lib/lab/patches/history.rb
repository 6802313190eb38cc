# frozen_string_literal: true

require_relative "../sources"

module Lab
  # What Git knows of the sources. It only reads, and outside Git it knows of no commits.
  module History
    # The full name of a commit, or nil if this repository does not have it.
    def self.commit(revision)
      return unless Sources.versioned?

      name, found = Lab.attempt("git", "rev-parse", "--verify", "--quiet", "--end-of-options",
                                "#{revision}^{commit}", chdir: ROOT)
      name[/^\h{40,}$/] if found
    end

    def self.shallow? = Sources.versioned? && git("rev-parse", "--is-shallow-repository").start_with?("true")

    def self.title(commit)
      Lab.text(git("log", "-1", "--no-show-signature", "--format=%h (%s)", commit, "--")).chomp
    end

    # Commit => { file => its blob, or nil }, from the last commit back to the one after `stop`.
    def self.versions(files, stop)
      return {} unless Sources.versioned? && files.any?

      commits = git("rev-list", "--topo-order", "HEAD", *("^#{stop}" if stop), "--").split
      commits.zip(blobs(commits, files).each_slice(files.size).map { |own| files.zip(own).to_h }).to_h
    end

    def self.same_sources?(one, other) = git("diff", "--name-only", one, other, "--", *Sources::PARTS).empty?

    def self.newest_first(commits) = commits.sort_by { |one| -git("rev-list", "--count", one, "--").to_i }

    def self.blob(name) = git("cat-file", "blob", name)

    # Old name => new name. Commit by commit, Git also follows a file that was moved and then rewritten.
    def self.renames(from, to)
      options = ["-z", "--find-renames", "-l0", "--diff-filter=R", "--name-status"]
      steps = git("log", "--reverse", "--topo-order", "--format=", *options, "#{from}..#{to}")
      followed = pairs(steps).each_with_object({}) { |(old, new), names| names[names.key(old) || old] = new }
      pairs(git("diff", *options, from, to)).to_h.merge(followed)
    end

    def self.blobs(commits, files)
      names = commits.product(files).map { |commit, file| "#{commit}:#{file}\n" }.join
      git("cat-file", "--batch-check", stdin_data: names).lines.map { |line| line[/\A\h+(?= blob )/] }
    end

    def self.pairs(listing) = Lab.text(listing).split("\0").each_slice(3).map { |_, old, new| [old, new] }

    def self.git(*arguments, **options) = Lab.output_of("git", *arguments, chdir: ROOT, **options)
    private_class_method :blobs, :pairs, :git
  end
end
