# frozen_string_literal: true

require_relative "history"

module Lab
  # The commits that a patch fits as it is written.
  class Ancestry
    # The first release. Its `script/lab save` recorded no base.
    UNRECORDED = "445cefa"

    def initialize(patch)
      @patch = patch
      @fits = {}
    end

    # The commit that it was made from: as recorded, or by the blobs that it names, or by its line numbers.
    def origin
      @origin ||= recorded || by_blobs || fitting.find { fit(_1) == :exact } || release || fitting.first
    end

    # Where it can be built as it is. One that fits the last commit exactly is taken to be made from that.
    def homes
      return [] if origin == versions.keys.first

      [fitting.first, origin, (release unless recorded)].compact.uniq
    end

    private

    def versions = @versions ||= History.versions(@patch.files, History.commit("#{UNRECORDED}^"))

    def fitting = versions.keys.lazy.select { |commit| fit(commit) }

    def recorded = @patch.recorded_base&.then { |name| History.commit(name) }

    def release = versions.keys.find { |commit| commit.start_with?(UNRECORDED) && fit(commit) }

    def by_blobs = [release, *versions.keys].compact.find { |commit| made_from?(commit) && fit(commit) }

    def made_from?(commit)
      blobs = versions.fetch(commit).values.compact
      blobs.any? && blobs.all? { |blob| blob.start_with?(*@patch.blobs) }
    end

    def fit(commit)
      files = versions.fetch(commit)
      @fits.fetch(files) do
        @fits[files] = Lab.scratch do |folder|
          Sources.new(folder).replace(files.compact.transform_values { |blob| History.blob(blob) })
          @patch.fit(folder)
        end
      end
    end
  end
end
