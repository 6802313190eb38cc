# frozen_string_literal: true

# What `rubynode run` gives to `ruby -e`. Before the program's own arguments, ARGV holds the path of the
# command, the program's name, the descriptor of its lowered text, its encoding, and the size of its data.
module RubyNodeRun
  ISeq = RubyVM::InstructionSequence

  # Lowers the application's own files as Ruby loads them.
  class Loader
    LIBRARIES = %w[rubylibdir rubyarchdir sitedir sitearchdir vendordir vendorarchdir].freeze

    def initialize(command)
      @command = command
      @prefixes = {}
      @libraries = defined?(RbConfig) ? RbConfig::CONFIG.values_at(*LIBRARIES).compact : []
    end

    def install
      loader = self
      hook = Module.new
      hook.define_method(:load_iseq) { |path| loader.compile(path) || (super(path) if defined?(super)) }
      ISeq.singleton_class.prepend(hook)
    end

    # Nil for a file that Ruby can load as it is.
    def compile(path)
      return if installed?(File.expand_path(path))

      text = lower(path)
      return if text == File.binread(path)

      ISeq.compile(text.force_encoding(Encoding::UTF_8), path, File.realpath(path))
    end

    private

    # Bundler changes Gem.path as it starts.
    def installed?(path) = inside?(path, @libraries) || (defined?(Gem) ? inside?(path, Gem.path) : false)

    def inside?(path, folders) = folders.any? { |folder| path.start_with?(*prefixes(folder)) }

    def prefixes(folder)
      @prefixes[folder] ||= File.directory?(folder) ? ["#{folder}/", "#{File.realpath(folder)}/"] : []
    end

    # On a thread of its own, so that the program's $? stays.
    def lower(path)
      command = [@command, "lower", "--", path]
      output, status = Thread.new do
        [IO.popen(command, "rb", in: File::NULL, err: %i[child out], &:read), Process.last_status]
      end.value
      raise SyntaxError, output.force_encoding(Encoding::UTF_8).chomp unless status.success?

      output
    end
  end

  # The main program, in the surroundings that `ruby FILE` would give it.
  class Program
    LAUNCH_FRAME = /\A-e:\d+:in [`'](RubyVM::InstructionSequence[#.])?(eval|compile\w*)'/

    def initialize(name, descriptor, encoding, data_size)
      @name = name
      @path = File.realpath(name) if !%w[- -e].include?(name) && File.file?(name)
      @lowered = File.for_fd(Integer(descriptor), "r")
      @encoding = encoding
      @data_size = data_size
    end

    def run
      $PROGRAM_NAME = @name
      text = @lowered.tap(&:rewind).read(@lowered.size).force_encoding(Encoding::UTF_8)
      @data_size.empty? ? @lowered.close : define_data
      iseq = compile(text)
      share_binding(iseq)
      iseq.eval
    ensure
      tidy($!) # rubocop:disable Style/SpecialGlobalVars -- the program has not asked for English
    end

    private

    # Ruby underlines the place of an error only in code that it has read from the file itself.
    def compile(text)
      unchanged = @path && File.binread(@path) == text.b
      unchanged ? ISeq.compile_file(@name) : ISeq.compile(text, @name, @path || @name)
    end

    def define_data
      @lowered.close_on_exec = true
      @lowered.close if @path
      data = @path ? File.new(@name) : @lowered
      data.seek(-Integer(@data_size), IO::SEEK_END)
      Object.const_set(:DATA, data.set_encoding(@encoding))
    end

    # ERB and others look for the program's top-level variables in TOPLEVEL_BINDING.
    def share_binding(iseq)
      return if iseq.trace_points.none? { |_, event| event == :line }

      trace = TracePoint.new(:line) do |point|
        top = point.binding
        trace.disable
        Object.send(:remove_const, :TOPLEVEL_BINDING)
        Object.const_set(:TOPLEVEL_BINDING, top)
      end
      trace.enable(target: iseq)
    end

    # Takes this file's frames out of the error that ends the program, and out of its causes.
    def tidy(error)
      while error && !error.frozen?
        frames = error.backtrace_locations && error.backtrace
        error.set_backtrace(own_frames(frames)) if frames
        error = error.cause
      end
    end

    def own_frames(frames)
      launched = frames.rindex { |frame| frame.match?(LAUNCH_FRAME) }
      frames.take(launched || frames.size).map do |frame|
        frame.sub(/<compiled>(?='\z)/, frame.b.start_with?("#{@name}:".b) ? "<main>" : "<top (required)>")
      end
    end
  end

  Loader.new(ARGV.shift).install
end

RubyNodeRun::Program.new(*ARGV.shift(4)).run
