# frozen_string_literal: true

require "digest"
require_relative "base"

module Lab
  # A folder with all that the command is built from.
  class Sources
    PARTS = %w[CMakeLists.txt parse.y lexer.l defs include src].freeze

    def self.versioned? = File.exist?(File.join(ROOT, ".git"))

    # Fills the folder with the last commit or, outside Git, the files as they are.
    def self.baseline(folder)
      FileUtils.rm_rf(folder)
      return new(ROOT).copy_to(folder) unless versioned?

      FileUtils.mkdir_p(folder)
      archive = Lab.output_of("git", "archive", "HEAD", *PARTS, chdir: ROOT)
      Lab.output_of("tar", "-xf", "-", stdin_data: archive, chdir: folder)
      new(folder)
    end

    attr_reader :folder

    def initialize(folder)
      @folder = folder
    end

    def path(name) = File.join(folder, name)

    def text(name) = Lab.read(path(name))

    # Name => bytes.
    def files
      names = Dir.glob(PARTS.flat_map { |part| [part, "#{part}/**/*"] }, base: folder)
      names.select { |name| File.file?(path(name)) }.to_h { |name| [name, File.binread(path(name))] }
    end

    def digest = Digest::SHA256.hexdigest(files.flatten.join("\0".b))

    # Writes only the files that differ, so that a build there redoes no more than it must.
    def copy_to(other_folder)
      copy = Sources.new(other_folder)
      present = copy.files
      wanted = files
      (present.keys - wanted.keys).each { |name| File.delete(copy.path(name)) }
      wanted.each { |name, bytes| copy.write(name, bytes) unless present[name] == bytes }
      copy
    end

    protected

    def write(name, bytes)
      FileUtils.mkdir_p(File.dirname(path(name)))
      File.binwrite(path(name), bytes)
    end
  end
end
