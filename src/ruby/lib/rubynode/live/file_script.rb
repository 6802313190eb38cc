# frozen_string_literal: true

class RubyNode
  module Live
    # A file that Ruby has loaded. It is read again for each question, to see that it is still the same.
    class FileScript
      WATCHING_SINCE = Time.now

      # Unless a hook may have given Ruby something else, Ruby has compiled the file as it is now.
      def self.just_loaded(top)
        real_path = top.absolute_path
        text = read(real_path)
        new(top.path, real_path, checksum: text&.hash, plain: text && !ISeq.respond_to?(:load_iseq))
      end

      # Nil for what cannot be read twice, such as a pipe.
      def self.read(path)
        File.binread(path).force_encoding(Encoding::UTF_8) if path && File.file?(path)
      rescue SystemCallError
        nil
      end

      # Of the files that were loaded before the gem, as they are now.
      FIRST_CHECKSUMS = [$PROGRAM_NAME, *$LOADED_FEATURES.select { |path| path.end_with?(".rb") }]
                        .to_h { |path| [path, read(path)&.hash] }.freeze

      def self.loaded_earlier(path, real_path) = new(path, real_path, checksum: FIRST_CHECKSUMS[path])

      # Unless the file is known to be `plain`, it is compiled again to find out how it was loaded.
      def initialize(path, real_path, checksum: nil, plain: false)
        @path = path
        @real_path = real_path
        @checksum = checksum
        @plain = plain
      end

      def node_for(iseq, _block)
        text = current_text || Live.refuse(iseq, "is gone: the file cannot be read")
        reading = readings_of(text).find { |one| @plain || one.compiles_to?(iseq, fingerprint) }
        (reading || Live.refuse(iseq, "has changed since it was loaded")).outline.node_for(iseq)
      rescue SyntaxError => e
        Live.refuse(iseq, "cannot be parsed: #{e.message}")
      end

      private

      def current_text = FileScript.read(@real_path)

      def fingerprint = Fingerprint.new(with_flow: !defined?(::Coverage))

      # Some edits leave the bytecode as it was, so without a checksum any write counts as a change.
      def edited?(text)
        return text.hash != @checksum if @checksum

        @real_path && File.mtime(@real_path).between?(WATCHING_SINCE, Time.now)
      end

      # The plain one first.
      def readings_of(text)
        return [] if edited?(text)

        known = @readings
        return known if known&.first&.text == text

        @readings = [false, true].map { |lowered| Reading.new(text, @path, @real_path, lowered:) }
      end
    end
  end
end
