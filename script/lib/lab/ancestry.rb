# frozen_string_literal: true

require_relative "history"

module Lab
  # The commits that a patch fits as it is written.
  class Ancestry
    # The release whose `script/lab save` recorded no base.
    UNRECORDED = "445cefa"

    def initialize(patch)
      @patch = patch
      @fits = {}
    end

    # The commit that it was made from: as recorded, or by the blobs that it names, or by its line numbers.
    def origin
      @origin ||= recorded || by_blobs || versions.keys.find { |commit| fit(commit) == :exact } || newest
    end

    def newest = versions.keys.find { |commit| fit(commit) }

    private

    def versions = @versions ||= History.versions(@patch.files)

    def recorded = @patch.recorded_base&.then { |name| History.commit(name) }

    def by_blobs
      matching = versions.select { |_, files| made_from?(files.values.compact) }.keys
      (matching.partition { |commit| commit.start_with?(UNRECORDED) }.flatten).find { |commit| fit(commit) }
    end

    def made_from?(blobs) = blobs.any? && blobs.all? { |blob| blob.start_with?(*@patch.blobs) }

    def fit(commit)
      files = versions.fetch(commit)
      @fits.fetch(files) do
        @fits[files] = Lab.scratch do |folder|
          Sources.new(folder).update(files.compact.transform_values { |blob| History.blob(blob) })
          @patch.fit(folder)
        end
      end
    end
  end
end
