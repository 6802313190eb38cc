# frozen_string_literal: true

class RubyNode
  module Live
    # A file that Ruby has compiled. Each question begins with a look at whether it is still the same.
    class FileScript
      # In seconds: a second write within one tick of the file system's clock leaves the times as they were.
      FINE_TICK = 0.05
      COARSE_TICK = 2
      # Taken now, because programs stub File.
      READ = File.method(:binread)
      IS_FILE = File.method(:file?)

      # Ruby has this moment read the file. It is `plain` unless a hook may have given Ruby something else.
      def self.just_read(top, plain:)
        checksum = Native.file_checksum(top.absolute_path)
        new(top.path, top.absolute_path, checksum:, plain: checksum && plain)
      end

      # The file that the bytecode names, of which nothing else is known.
      def self.behind(top) = new(top.path, top.absolute_path)

      def self.loaded_earlier(path, real_path) = new(path, real_path, checksum: FirstChecksums.of(path))

      # Nil for what cannot be read twice, such as a pipe.
      def self.read(path)
        READ.call(path).force_encoding(Encoding::UTF_8) if path && IS_FILE.call(path)
      rescue SystemCallError
        nil
      end

      # Unless the file is known to be `plain`, it is compiled again to find out how it was loaded.
      def initialize(path, real_path, checksum: nil, plain: false)
        @path = path
        @real_path = real_path
        @checksum = checksum
        @plain = plain
      end

      def node_for(iseq, _block)
        readings = current_readings || Live.refuse(iseq, "is gone: the file cannot be read")
        reading = readings.find { |one| @plain || one.compiles_to?(iseq, fingerprint) }
        (reading || Live.refuse(iseq, "has changed since it was loaded")).outline.node_for(iseq)
      rescue SyntaxError => e
        Live.refuse(iseq, "cannot be parsed: #{e.message}")
      end

      private

      def current_text = FileScript.read(@real_path)

      def fingerprint = Fingerprint.new(with_flow: !defined?(::Coverage))

      def current_readings
        stamp = current_stamp
        known_stamp, known = @latest
        return known if stamp && stamp == known_stamp

        text = current_text or return
        readings = known&.first&.text == text ? known : readings_of(text)
        @latest = [stamp, readings]
        readings
      end

      # What any further write will change; nil while that is not certain.
      def current_stamp
        return unless @real_path

        status = File.stat(@real_path)
        age = Process.clock_gettime(Process::CLOCK_REALTIME) - status.ctime.to_f
        tick = status.ctime.nsec.zero? ? COARSE_TICK : FINE_TICK
        [status.ino, status.size, status.mtime, status.ctime] if age.abs > tick
      rescue SystemCallError
        nil
      end

      # The plain one first. Some edits leave the bytecode as it was, so the checksum counts too.
      def readings_of(text)
        return [] if @checksum && Native.checksum(text) != @checksum

        [false, true].map { |lowered| Reading.new(text, @path, @real_path, lowered:) }
      end
    end
  end
end
