# frozen_string_literal: true

require "digest"
require "fileutils"

module Lab
  # The standard library's headers take half the time of compiling the parser, unless compiled beforehand.
  module StandardHeaders
    TEXT = %w[algorithm array memory mutex optional span string string_view utility vector]
           .map { |name| "#include <#{name}>\n" }.join.freeze

    # The path of a header that has been compiled with the same settings as the command has.
    def self.precompiled_for(command)
      compiler = [command.first, *command.grep(/\A-(std=|[DOfgm]|pthread)/)]
      header = "headers/#{Digest::MD5.hexdigest(compiler.join(" "))}.hpp"
      FileUtils.mkdir_p(File.dirname(header))
      File.open("#{header}.lock", "w") do |lock|
        lock.flock(File::LOCK_EX)
        precompile(compiler, header) unless File.exist?("#{header}.gch")
      end
      header
    end

    def self.precompile(compiler, header)
      File.write(header, TEXT)
      system(*compiler, "-x", "c++-header", header, "-o", "#{header}.new", exception: true)
      File.rename("#{header}.new", "#{header}.gch")
    end
  end
end
