# frozen_string_literal: true

# What the command adds to each Ruby. The gem's files go in here too, because the program may load the gem.
module RubyNodeRun
  # Stands in for the gem's class.
  class RubyNode; end # rubocop:disable Lint/EmptyClass

  FOLDER = File.dirname(__FILE__).freeze

  require_relative "native.so"
  %w[lowering loader].each { |name| load "#{FOLDER}/#{name}.rb", self }
  Lowering = RubyNode.const_get(:Lowering)
  require_relative "script"

  # The block loads the libraries that the loader needs.
  def self.start
    return if @started

    @started = true
    $LOAD_PATH.delete(FOLDER)
    script = Script.new
    script.lower
    yield
    loader = RubyNode::Loader.install(cache: "#{FOLDER}/lowered".freeze)
    refuse_unlowered(loader)
    script.announce_to(loader)
  end

  def self.refuse_unlowered(loader)
    own = $LOADED_FEATURES.select { |path| path.end_with?(".rb") && !path.start_with?(FOLDER) }
    early = own.find { |path| path.start_with?("/") && loader.needs_lowering?(path) } or return

    abort "rubynode: error: #{early} needs lowering, but -r loaded it before rubynode's loader"
  end
end

Object.private_constant :RubyNodeRun
