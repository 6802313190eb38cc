# frozen_string_literal: true

require_relative "sources"

module Lab
  # The one CMake build that all experiments take turns in, so that each compiles only what sets it apart.
  class Workshop
    NINJA_CHATTER = %r{\A(\[\d+/\d+\] |ninja: |FAILED: |-- |: && |cd )| -MF }
    MOST_LINES = 30
    QUICK = ["-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG=", "-DRUBYNODE_STATIC=OFF",
             "-DCMAKE_PROJECT_rubynode_INCLUDE=#{File.join(__dir__, "workshop.cmake")}"].freeze
    OPTIMIZED = ["-DCMAKE_BUILD_TYPE=Release"].freeze
    # Sources are written just before they are compiled, and ccache would not trust them or a precompiled
    # header.
    CCACHE = { "CCACHE_DIR" => File.join(FOLDER, ".ccache"), "CCACHE_MAXSIZE" => "1G", "CCACHE_DEPEND" => "1",
               "CCACHE_INODECACHE" => "1", "CCACHE_TEMPDIR" => File.join(FOLDER, ".ccache/tmp"),
               "CCACHE_SLOPPINESS" => "pch_defines,time_macros,include_file_mtime,include_file_ctime" }.freeze

    attr_reader :name

    def initialize(optimize:)
      @name = optimize ? "optimized" : "quick"
      @settings = optimize ? OPTIMIZED : QUICK
      @source = File.join(FOLDER, ".workshops", @name)
      @build = File.join(@source, "build")
    end

    # Puts the command that the files give at `binary`, and gives the compiler's warnings.
    def build(files, binary)
      Lab.locked(File.join(ROOT, "build"), "another build") do
        Sources.new(@source).replace(files)
        output = compile
        FileUtils.cp(File.join(@build, "rubynode"), "#{binary}.new", preserve: true)
        File.rename("#{binary}.new", binary)
        output
      end
    end

    private

    def compile
      output, built = File.exist?(File.join(@build, "build.ninja")) ? ["", true] : configure
      output, built = Lab.attempt("ninja", "-k", "0", "rubynode_command", env: CCACHE, chdir: @build) if built
      built ? tidy(output) : raise(Fault, "It does not compile.\n\n#{Lab.indented(tidy(output))}")
    end

    def configure
      Lab.attempt("cmake", "-S", @source, "-B", @build, "-G", "Ninja", "-DRUBYNODE_TESTS=OFF",
                  "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache", *@settings, env: CCACHE)
    end

    # The tools' messages, with files named as in the checkout.
    def tidy(output)
      lines = output.lines.grep_v(NINJA_CHATTER).uniq.map do |line|
        line.gsub("#{@source}/", "").gsub(%r{(?<!\S)\.\./}, "").gsub("rubynode::internal::", "")
      end
      lines.first(MOST_LINES).join + (lines.size > MOST_LINES ? "...\n" : "")
    end
  end
end
