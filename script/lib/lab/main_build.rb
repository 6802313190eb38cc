# frozen_string_literal: true

require "json"

module Lab
  # Lends the objects in the checkout's build/ to the workshop, wherever compiling would give the same.
  class MainBuild
    # Both are source folders that have their build in build/.
    def initialize(root, workshop)
      @root = root
      @workshop = workshop
      @index = File.join(workshop, "build/main_build.json")
    end

    # Notes how each object was compiled, and from which of the project's files.
    def write_index
      commands = JSON.parse(ninja("compdb") || "[]").to_h { |entry| entry.values_at("output", "command") }
      objects = ninja("deps").to_s.scan(/^(.*): #deps .*\(VALID\)\n((?: {4}.*\n)*)/).to_h do |object, files|
        [object, { command: commands[object], files: project_files(files.lines.map(&:strip)) }]
      end
      File.write(@index, JSON.generate(objects))
    end

    # Does what the compiler's command would do in the workshop's build folder, if a copy can do it.
    def lend(command)
      object, dependencies = %w[-o -MF].map { |option| command[command.index(option).to_i + 1] }
      files = files_of(object, command) or return false

      IO.copy_stream(File.join(@root, "build", object), object)
      File.write(dependencies, "#{object}: #{files.map { |file| as_ninja_names(file) }.join(" ")}\n")
      true
    end

    private

    def ninja(tool)
      build = File.join(@root, "build")
      return unless File.exist?(File.join(build, "build.ninja"))

      output = IO.popen(["ninja", "-t", tool], chdir: build, err: File::NULL, encoding: Encoding::UTF_8,
                        &:read)
      output unless output.empty?
    end

    # Under any other name, Ninja would not know a generated header as one that it is about to write.
    def as_ninja_names(file) = "../#{file}".delete_prefix("../build/").gsub(" ", "\\ ")

    def project_files(paths)
      paths.map { |path| File.expand_path(path, File.join(@root, "build")) }
           .select { |path| path.start_with?("#{@root}/") }.map { |path| path.delete_prefix("#{@root}/") }
    end

    # Nil unless the main build's object is up to date, and has the same flags and the same text behind it.
    def files_of(object, command)
      theirs, files = JSON.parse(File.read(@index, encoding: Encoding::UTF_8))[object]&.values
      return unless theirs && flags(theirs, @root) == flags(command.join(" "), @workshop)

      made = File.mtime(File.join(@root, "build", object))
      files if files.all? { |file| same?(file, made) }
    rescue Errno::ENOENT
      nil
    end

    # Warnings do not change an object.
    def flags(command, folder) = command.b.gsub(folder.b, "").delete("\"\\\\").split.grep_v(/\A-W/)

    def same?(file, made)
      text(@workshop, file) == text(@root, file) && File.mtime(File.join(@root, file)) <= made
    end

    # Generated files name the folder that they were made in, and so does Bison's include guard.
    def text(folder,
             file)
      File.binread(File.join(folder, file)).gsub("#{folder}/".b, "").gsub(/\bYY_\w+_INCLUDED/,
                                                                          "")
    end
  end
end
