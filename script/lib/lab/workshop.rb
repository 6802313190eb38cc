# frozen_string_literal: true

require "rbconfig"
require_relative "main_build"
require_relative "sources"

module Lab
  # The one CMake build that all experiments take turns in, so that each compiles only what sets it apart.
  class Workshop
    SOURCE = File.join(FOLDER, ".workshop")
    BUILD = File.join(SOURCE, "build")
    NINJA_CHATTER = %r{\A(\[\d+/\d+\] |ninja: |FAILED: |-- |: && |cd )| -MF }
    MOST_LINES = 30

    # Runs the block while no other script builds.
    def self.open
      FileUtils.mkdir_p(BUILD)
      File.open(File.join(ROOT, "build/.lock"), "w") do |lock|
        lock.flock(File::LOCK_EX)
        yield new
      end
    end

    def initialize
      MainBuild.new(ROOT, SOURCE).write_index
    end

    # Puts the command that the sources give at `binary`, and gives the compiler's warnings.
    def build(sources, binary)
      sources.copy_to(SOURCE)
      configure unless File.exist?(File.join(BUILD, "build.ninja"))
      output, built = Lab.attempt("ninja", "-k", "0", "rubynode_command", chdir: BUILD)
      raise Fault, "It does not compile.\n\n#{Lab.indented(tidy(output))}" unless built

      FileUtils.cp(File.join(BUILD, "rubynode"), "#{binary}.new", preserve: true)
      File.rename("#{binary}.new", binary)
      tidy(output)
    end

    private

    def configure
      launcher = [RbConfig.ruby, "--disable-gems", "-EUTF-8", File.join(__dir__, "compile.rb"), ROOT, SOURCE]
      Lab.output_of("cmake", "-S", SOURCE, "-B", BUILD, "-G", "Ninja", "-DRUBYNODE_TESTS=OFF",
                    "-DCMAKE_CXX_COMPILER_LAUNCHER=#{launcher.join(";")}")
    end

    # The tools' messages, with files named as in the checkout.
    def tidy(output)
      lines = output.lines.grep_v(NINJA_CHATTER).uniq.map do |line|
        line.gsub("#{SOURCE}/", "").gsub(%r{(?<!\S)\.\./}, "").gsub("rubynode::internal::", "")
      end
      lines.first(MOST_LINES).join + (lines.size > MOST_LINES ? "...\n" : "")
    end
  end
end
