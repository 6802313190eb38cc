# frozen_string_literal: true

class RubyNode
  # Lowers the application's own files as Ruby loads them. `rubynode run` carries this file too, so it uses
  # nothing else of the gem.
  class Loader
    ISeq = RubyVM::InstructionSequence
    LIBRARIES = %w[rubylibdir rubyarchdir sitedir sitearchdir vendordir vendorarchdir].freeze

    # The block takes a file's text and path, and gives plain Ruby or raises SyntaxError.
    def initialize(&lowering)
      @lowering = lowering
      @prefixes = {}
      @lowered_paths = []
      @libraries = defined?(RbConfig) ? RbConfig::CONFIG.values_at(*LIBRARIES).compact : []
    end

    # Ruby asks `load_iseq`, if there is one, before it compiles a file.
    def install
      loader = self
      hook(ISeq, :load_iseq) { |path| loader.load(path) || (super(path) if defined?(super)) }
      return unless defined?(ErrorHighlight)

      # Ruby would find the place to underline by parsing the file as it was written, and miss.
      hook(ErrorHighlight, :spot) do |error, **options|
        super(error, **options) unless loader.in_lowered_file?(error, options[:backtrace_location])
      end
    end

    # Nil for a file that Ruby can load as it is.
    def load(path)
      return if installed?(File.expand_path(path)) || !File.file?(path)

      text = File.binread(path).force_encoding(Encoding::UTF_8)
      lowered = lower(text, path)
      compile(lowered, path, File.realpath(path)) if lowered != text
    end

    def compile(lowered, path, real_path)
      @lowered_paths |= [path]
      ISeq.compile(lowered, path, real_path)
    end

    def in_lowered_file?(error, location)
      error.is_a?(Exception) && @lowered_paths.include?((location || error.backtrace_locations&.first)&.path)
    end

    private

    def hook(owner, name, &)
      methods = Module.new
      methods.define_method(name, &)
      owner.singleton_class.prepend(methods)
    end

    # An older Ruby accepts a few things that 4.0 refuses.
    def lower(text, path)
      @lowering.call(text, path).force_encoding(Encoding::UTF_8)
    rescue SyntaxError
      compiles?(text, path) ? text : raise
    end

    def compiles?(text, path)
      ISeq.compile(text, path)
    rescue SyntaxError
      false
    end

    # Bundler changes Gem.path as it starts.
    def installed?(path) = inside?(path, @libraries) || (defined?(Gem) ? inside?(path, Gem.path) : false)

    def inside?(path, folders) = folders.any? { |folder| path.start_with?(*prefixes(folder)) }

    def prefixes(folder)
      @prefixes[folder] ||= File.directory?(folder) ? ["#{folder}/", "#{File.realpath(folder)}/"] : []
    end
  end
end
