# frozen_string_literal: true

require "fileutils"
require "open3"
require "tmpdir"

# The grammar lab behind script/lab.
module Lab
  ROOT = File.expand_path("../../..", __dir__)
  FOLDER = File.join(ROOT, "build/lab")

  # Wrong usage, or something that the lab itself needs is missing: exit status 2.
  class Failure < StandardError; end

  # Something is wrong with the experiment: exit status 1.
  class Fault < StandardError; end

  # Runs a tool in the C locale, whose messages are the same everywhere. Gives them and whether it succeeded.
  def self.attempt(*command, env: {}, **options)
    output, status = Open3.capture2e({ "LC_ALL" => "C", **env }, *command, binmode: true, **options)
    [text(output), status.success?]
  rescue Errno::ENOENT
    raise Failure, "the lab needs #{command.first}, which is not in PATH"
  end

  # The standard output of a tool that must succeed.
  def self.output_of(*command, **options)
    output, errors, status = Open3.capture3(*command, binmode: true, **options)
    status.success? ? output : raise(Failure, "#{command.first} failed:\n#{text(errors)}")
  end

  # Yields an empty folder, which is then removed.
  def self.scratch(&) = Dir.mktmpdir(".scratch", FileUtils.mkdir_p(FOLDER).first, &)

  # Runs the block while no other script holds the folder's lock.
  def self.locked(folder, holder)
    FileUtils.mkdir_p(folder)
    File.open(File.join(folder, ".lock"), "w") do |lock|
      warn "Waiting for #{holder} to end." unless lock.flock(File::LOCK_EX | File::LOCK_NB)
      lock.flock(File::LOCK_EX)
      yield
    end
  end

  # The environment that hides the checkout around a folder from Git.
  def self.outside_git(folder) = { "GIT_CEILING_DIRECTORIES" => File.dirname(folder), "GIT_DIR" => nil }

  def self.text(bytes) = bytes.dup.force_encoding(Encoding::UTF_8).scrub

  def self.read(path) = text(File.binread(path))

  # A path as the user would type it.
  def self.shown(path) = path.delete_prefix("#{Dir.pwd}/")

  def self.indented(text) = text.gsub(/^(?=.)/, "  ")

  def self.counted(count, noun) = "#{count} #{noun}#{"s" unless count == 1}"
end
