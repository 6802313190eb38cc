# frozen_string_literal: true

class RubyNode
  module Live
    # The files that Ruby loaded before the gem, as they were when the gem came.
    module FirstChecksums
      # A module may have methods of its own with these names.
      LISTS = %i[instance_methods private_instance_methods].map { |name| Module.instance_method(name) }.freeze
      LOOK_UP = Module.instance_method(:instance_method)

      class << self
        def take
          listed = [$PROGRAM_NAME, *$LOADED_FEATURES.select { |path| path.end_with?(".rb") }]
          files = listed.to_h { |path| [path, path] }.merge(files_with_live_code.compact)
          @checksums = files.transform_values { |real_path| Native.file_checksum(real_path) }
        end

        def of(path) = @checksums[path]
        def has?(path) = @checksums.key?(path)

        private

        # Their real paths, by their paths: `load` keeps no list.
        def files_with_live_code
          files = caller_locations.to_h { |frame| [frame.path, frame.absolute_path] }
          each_live_code do |code|
            path, = code.source_location
            files[path] ||= ISeq.of(code)&.absolute_path if path
          end
          files
        end

        def each_live_code(&)
          ObjectSpace.each_object(Proc, &)
          ObjectSpace.each_object(Module) do |owner|
            LISTS.flat_map { |list| list.bind_call(owner, false) }.each do |name|
              yield LOOK_UP.bind_call(owner, name)
            rescue NameError
              next # only the visibility of a method that is gone
            end
          end
        end
      end
    end
  end
end
