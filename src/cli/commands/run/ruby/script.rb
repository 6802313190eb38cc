# frozen_string_literal: true

module RubyNodeRun
  # Ruby's main program, which no hook reaches. Ruby gets the lowered text as it opens the file. If it has
  # opened it already, it starts again with the extension preloaded, as `rubynode run` starts it at once.
  class Script
    # "DESCRIPTOR,BYTES,NAME" of the lowered text, as native/preload.cpp reads it. With no text, the
    # first two are empty.
    HANDOVER = "RUBYNODE_SCRIPT"
    EXTENSION = "#{FOLDER}/native.so".freeze
    START = "-r#{FOLDER}/start.rb".freeze
    OPENED_PIPE = "may need lowering, but it is a pipe that Ruby opened before rubynode's loader came. " \
                  "Add to RUBYLIB instead of replacing it, or give the program on standard input as `-`."

    # Before Ruby has opened it.
    def lower_unopened
      return if ENV.key?(HANDOVER) || !command_line

      command_line.restart({}, first: [START]) unless command_line.surely_obeys?(START)
      lower_program { |text| Lowering.redirect(@name, text) }
    end

    # Before Ruby runs it.
    def lower
      if (handover = ENV.delete(HANDOVER))
        take_over(handover)
      elsif !@done && command_line
        lower_program(opened: true) { |text| restart_with(text) }
      end
      @name &&= @name.dup.force_encoding("locale")
      fail_with("rubynode: error: this Ruby did not take the lowered text of #{@name}") if was_ignored?
    end

    def announce
      return unless @name

      Lowering.expect(@name, !@given_size.nil?)
      return unless @given_size

      TracePoint.new(:script_compiled) do |point|
        next unless point.instruction_sequence.label == "<main>" && point.instruction_sequence.path == @name

        point.disable
        move_data
      end.enable
    end

    private

    def command_line
      require_relative "command_line"
      @command_line ||= CommandLine.read
    end

    # Early on, Ruby would ignore `abort`.
    def fail_with(message)
      $stderr.write(message.chomp, "\n")
      exit!(1)
    end

    def was_ignored? = @given_size && Lowering.withdraw(@name)

    def take_over(handover)
      descriptor, size, @name = handover.b.split(",", 3)
      return if descriptor.empty?

      @given_size = Integer(size)
      others = ENV.fetch("LD_PRELOAD", "").b.split(/[: ]/) - [EXTENSION]
      ENV["LD_PRELOAD"] = (others.join(":") if others.any?)
    end

    # The block makes Ruby read a text in place of the file.
    def lower_program(opened: false, &block)
      case @name = command_line.script
      when "-e" then lower_code
      when "-" then RubyNode::Loader::StandardInput.replace { |text| lowered(text) || text }
      else lower_file(opened, &block)
      end
      @done = true
    end

    # Nil if Ruby may read it as it is.
    def lowered(text)
      verdict, result = Lowering.of_script(text, @name, command_line.embedded?)
      fail_with(result) if verdict == :invalid
      result if verdict == :lowered
    end

    def lower_code
      text = lowered("#{command_line.code.join("\n")}\n") or return

      command_line.restart({ HANDOVER => ",,-e" }, code: [text.delete_suffix("\n")])
    end

    def pipe? = File.pipe?(@name) || (File.chardev?(@name) && !File.identical?(@name, File::NULL))
    def can_read? = File.readable?(@name) && (File.file?(@name) || pipe?)

    # Ruby cannot read a pipe again, so it gets the text from here, changed or not.
    def lower_file(opened)
      return unless can_read?

      fail_with("rubynode: error: #{@name} #{OPENED_PIPE}") if opened && pipe?
      source = File.binread(@name)
      text = lowered(source) || (source if pipe?) or return
      @given_size = text.bytesize
      yield text
    end

    def restart_with(text)
      file = IO.for_fd(Lowering.descriptor_of(text))
      environment = { HANDOVER => "#{file.fileno},#{text.bytesize},#{@name}",
                      "LD_PRELOAD" => [EXTENSION, *ENV.fetch("LD_PRELOAD", nil)&.b].join(":") }
      command_line.restart(environment, file => file)
    end

    # Ruby has placed DATA by the lowered text. Programs also rewind and lock it, so it must be the real file.
    def move_data
      return unless Object.const_defined?(:DATA, false) && File.file?(@name)

      rest = @given_size - DATA.pos
      DATA.reopen(@name).seek(-rest, IO::SEEK_END)
    end
  end
end
