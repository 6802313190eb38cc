# frozen_string_literal: true

require "digest"
require "set"
require_relative "base"

module Lab
  # A folder with all that the command is built from.
  class Sources
    PARTS = %w[CMakeLists.txt parse.y lexer.l defs include src].freeze

    def self.versioned? = File.exist?(File.join(ROOT, ".git"))

    # Fills the folder with a commit or, outside Git, with the files as they are.
    def self.of_commit(commit, folder)
      FileUtils.rm_rf(folder)
      return new(folder).replace(new(ROOT).files) unless commit

      FileUtils.mkdir_p(folder)
      parts = Lab.output_of("git", "ls-tree", "--name-only", commit, *PARTS, chdir: ROOT).split
      archive = Lab.output_of("git", "archive", commit, *parts, chdir: ROOT)
      Lab.output_of("tar", "-xf", "-", stdin_data: archive, chdir: folder)
      new(folder, commit)
    end

    # Of two results of `files`: the names that differ, each with its new bytes, or nil if it is gone.
    def self.changes(old, new)
      old.transform_values { nil }.merge(new).reject { |name, bytes| old[name] == bytes }
    end

    attr_reader :folder, :commit

    def initialize(folder, commit = nil)
      @folder = folder
      @commit = commit
    end

    def path(name) = File.join(folder, name)

    def text(name) = Lab.read(path(name))

    # Number => text.
    def numbered_lines(name) = text(name).lines.each.with_index(1).to_h { |line, number| [number, line] }

    def added_lines(name, baseline)
      old = baseline.text(name).lines.to_set
      numbered_lines(name).reject { |_, line| old.include?(line) }
    end

    # Name => bytes.
    def files
      names = Dir.glob(PARTS.flat_map { |part| [part, "#{part}/**/*"] }, base: folder)
      names.select { |name| File.file?(path(name)) }.to_h { |name| [name, File.binread(path(name))] }
    end

    def digest = Digest::SHA256.hexdigest(files.flatten.join("\0".b))

    # Writes only the files that differ, so that a build there redoes no more than it must.
    def replace(wanted)
      Sources.changes(files, wanted).each do |name, bytes|
        FileUtils.mkdir_p(File.dirname(path(name)))
        bytes ? File.binwrite(path(name), bytes) : File.delete(path(name))
      end
      self
    end
  end
end
