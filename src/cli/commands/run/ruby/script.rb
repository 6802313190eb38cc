# frozen_string_literal: true

module RubyNodeRun
  # Ruby's main program, which no hook reaches. If it needs lowering, Ruby starts again with the extension
  # preloaded, and gets the lowered text as it opens the file. `rubynode run` starts Ruby that way at once.
  class Script
    # "DESCRIPTOR,BYTES,NAME" of the lowered text, as native/preload.cpp reads it. With no text, the
    # first two are empty.
    HANDOVER = "RUBYNODE_SCRIPT"
    EXTENSION = "#{FOLDER}/native.so".freeze

    def lower
      handover = ENV.delete(HANDOVER)
      return take_over(handover) if handover

      require_relative "command_line"
      @command_line = CommandLine.read or return
      case @name = as_path(@command_line.script)
      when "-e" then lower_code
      when "-" then lower_input
      else lower_file
      end
    end

    def announce_to(loader)
      return unless @name

      loader.expect(@name, lowered: !@lowered_size.nil?)
      return unless @lowered_size

      TracePoint.new(:script_compiled) do |point|
        next unless point.instruction_sequence.label == "<main>" && point.instruction_sequence.path == @name

        point.disable
        move_data
      end.enable
    end

    private

    def as_path(bytes) = bytes.dup.force_encoding("locale")

    def take_over(handover)
      descriptor, size, name = handover.b.split(",", 3)
      @name = as_path(name)
      return if descriptor.empty?

      @lowered_size = Integer(size)
      others = ENV.fetch("LD_PRELOAD", "").split(/[: ]/) - [EXTENSION]
      ENV["LD_PRELOAD"] = (others.join(":") if others.any?)
      return unless Lowering.withdraw(@name)

      abort "rubynode: error: #{@name} needs lowering, but this Ruby ignores LD_PRELOAD"
    end

    # Nil if Ruby may read it as it is.
    def lowered(text, embedded: false)
      verdict, result = Lowering.of_script(text, @name, embedded)
      abort result if verdict == :invalid
      result if verdict == :lowered
    end

    def lower_code
      text = lowered("#{@command_line.code.join("\n")}\n") or return

      @command_line.restart({ HANDOVER => ",,-e" }, code: [text.delete_suffix("\n")])
    end

    def lower_file
      return unless File.file?(@name) && File.readable?(@name)

      text = lowered(File.binread(@name), embedded: @command_line.embedded?) or return
      file = IO.for_fd(Lowering.descriptor_of(text))
      environment = { HANDOVER => "#{file.fileno},#{text.bytesize},#{@name}",
                      "LD_PRELOAD" => [EXTENSION, *ENV.fetch("LD_PRELOAD", nil)].join(":") }
      @command_line.restart(environment, file => file)
    end

    # What follows `__END__` is the program's to read, and may not have been sent yet.
    def read_input
      text = "".b
      $stdin.each_line("\n") { |line| break if (text << line.b) && line.b.match?(/\A__END__\r?\n/n) }
      $stdin.lineno = $. = 0
      text
    end

    def lower_input
      text = read_input
      text = lowered(text, embedded: @command_line.embedded?) || text
      $stdin.ungetbyte(text)
    rescue IOError # it does not fit the buffer
      $stdin.reopen(IO.for_fd(Lowering.descriptor_of(text + $stdin.read.b), "r"))
    end

    # Ruby has placed DATA by the lowered text. Programs also rewind and lock it, so it must be the real file.
    def move_data
      return unless Object.const_defined?(:DATA, false) && File.file?(@name)

      rest = @lowered_size - DATA.pos
      DATA.reopen(@name).seek(-rest, IO::SEEK_END)
    end
  end
end
