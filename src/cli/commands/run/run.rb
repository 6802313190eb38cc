# frozen_string_literal: true

# What `rubynode run` gives to `ruby -e`, after the gem's loader.rb. ARGV holds the program's own arguments,
# then its name, the descriptor of its lowered text, its encoding, the size of its data and our own path.
module RubyNodeRun
  # On a thread of its own, so that the program's $? stays.
  def self.lower(command, path)
    output, status = Thread.new do
      [IO.popen([command, "lower", "--", path], "rb", in: File::NULL, err: %i[child out], &:read),
       Process.last_status]
    end.value
    raise SyntaxError, output.force_encoding(Encoding::UTF_8).chomp unless status.success?

    output
  end

  def self.loader(command) = RubyNode::Loader.new { |_, path| lower(command, path) }.tap(&:install)

  # The main program, in the surroundings that `ruby FILE` would give it.
  class Program
    LAUNCH_FRAME = /\A-e:\d+:in [`'](RubyVM::InstructionSequence[#.])?(eval|compile\w*)'/

    def initialize(name, descriptor, encoding, data_size, command)
      @loader = RubyNodeRun.loader(command)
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
      return RubyVM::InstructionSequence.compile_file(@name) if unchanged

      @loader.compile(text, @name, @path || @name)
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
end

RubyNodeRun::Program.new(*ARGV.pop(5)).run
