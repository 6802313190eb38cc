# frozen_string_literal: true

require_relative "history"
require_relative "patch"

module Lab
  # The experiment that is in the checkout, uncommitted.
  class Edits
    NAME = /\A\w[\w-]*\z/
    # Whatever the user's settings for `git diff` are.
    DIFF = %w[git diff --no-color --no-ext-diff --no-textconv --unified=3 --src-prefix=a/
              --dst-prefix=b/].freeze

    # Unless edits are `needed`, the last commit itself may be the experiment.
    def initialize(needed: true)
      raise Failure, "#{ROOT} is not a Git checkout, so name a patch" unless Sources.versioned?

      @edited = changed(*Sources::PARTS).any?
      return if @edited || !needed

      raise Failure,
            "there are no uncommitted edits to #{Sources::PARTS.join(", ")}. Make some, or name a patch"
    end

    def name = @edited ? "edits" : "HEAD"

    def title = @edited ? "your uncommitted edits" : "the last commit"

    # The newest uncommitted program in experiments/.
    def example
      programs = changed("experiments/*.rb").map { |file| File.join(ROOT, file) }
      Lab.shown(programs.select { |file| File.file?(file) }.max_by { |file| File.mtime(file) } ||
                File.join(ROOT, "experiments/NAME.rb"))
    end

    def earlier_commits = []

    def changes(baseline) = Sources.changes(baseline.files, Sources.new(ROOT).files)

    def note(_baseline) = nil

    # Gives a message for the user.
    def save(name)
      unless NAME.match?(name)
        raise Failure,
              "a name has only letters, digits, - and _, unlike #{name.inspect}"
      end

      path = File.join(ROOT, "experiments/#{name}.patch")
      earlier = File.exist?(path) ? File.binread(path) : ""
      FileUtils.mkdir_p(File.dirname(path))
      File.binwrite(path, header(earlier) + diff)
      "Wrote #{Lab.shown(path)}. Your edits are still in the checkout.#{keep(name, earlier)}"
    end

    private

    def git(*arguments) = Lab.output_of("git", *arguments, chdir: ROOT)

    def untracked(*paths) = git("ls-files", "-z", "--others", "--exclude-standard", "--", *paths).split("\0")

    def changed(*paths)
      git("diff", "-z", "--name-only", "HEAD", "--",
          *paths).split("\0") + untracked(*paths)
    end

    # The description of the patch that this one replaces, and the base.
    def header(earlier)
      description = earlier[/\A.*?(?=^(diff|---) )/m].to_s.gsub("\r\n", "\n").sub(Patch::BASE, "").strip
      "#{description}\n\nbase-commit: #{History.commit("HEAD")}\n\n".lstrip.b
    end

    def diff
      added = untracked(*Sources::PARTS).map do |file|
        Open3.capture2(*DIFF, "--no-index", "--", File::NULL, file, chdir: ROOT, binmode: true).first
      end
      [Lab.output_of(*DIFF, "HEAD", "--", *Sources::PARTS, chdir: ROOT), *added].join
    end

    def keep(name, earlier)
      return "" if earlier.empty?

      path = File.join(FOLDER, name, "replaced.patch")
      FileUtils.mkdir_p(File.dirname(path))
      File.binwrite(path, earlier)
      " The patch that it replaces is in #{Lab.shown(path)}."
    end
  end
end
