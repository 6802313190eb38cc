# frozen_string_literal: true

# What the command adds to each Ruby. The gem's files go in here too, because the program may load the gem.
module RubyNodeRun
  # Stands in for the gem's class.
  class RubyNode; end # rubocop:disable Lint/EmptyClass

  # As bytes: Ruby may not have chosen its encodings yet.
  FOLDER = File.dirname(__FILE__).b.freeze

  require_relative "native.so"
  %w[lowering loader].each { |name| load "#{FOLDER}/#{name}.rb", self }
  Lowering = RubyNode.const_get(:Lowering)
  require_relative "script"
  SCRIPT = Script.new

  # The block loads the libraries that the loader needs.
  def self.start
    return if @started

    @started = true
    $LOAD_PATH.reject! { |folder| folder.to_s.b == FOLDER }
    SCRIPT.lower
    yield
    RubyNode::Loader.install(FOLDER) { |iseq| watch_irb(iseq) if iseq.path.end_with?("/irb.rb") }
    refuse_unlowered
    SCRIPT.announce
    join_irb
  end

  def self.refuse_unlowered
    own = $LOADED_FEATURES.select { |path| path.end_with?(".rb") && !path.b.start_with?(FOLDER) }
    reason = "-r loaded it before rubynode's loader"
    RubyNode::Loader.refuse_unlowered(own.select { _1.start_with?("/") }, reason)
  rescue LoadError => e
    abort "rubynode: error: #{e.message}"
  end

  # irb.rb requires its parts before it defines anything.
  def self.watch_irb(iseq)
    TracePoint.new(:end) { |point| point.disable if join_irb }.enable(target: iseq)
  rescue ArgumentError
    nil # another file of that name, which defines no class
  end

  def self.join_irb
    require_relative "irb_session" if defined?(IRB::Irb) && defined?(IRB::WorkSpace)
  end
end

Object.private_constant :RubyNodeRun
