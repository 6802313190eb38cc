# frozen_string_literal: true

class RubyNode
  # Lowers the application's own files as Ruby loads them. The command carries this file too, so it uses
  # nothing of the gem but Lowering. Programs stub File and close streams, so it uses neither.
  # Each call that it makes for every file shows in the time of loading, so most of that work is in Lowering.
  module Loader
    ISeq = RubyVM::InstructionSequence
    HOOK_LOST = "something has taken away rubynode's hook, #{ISeq}.load_iseq".freeze
    TOO_LATE = "rubynode/increment lowers only the files that are loaded after it; use `rubynode run`"

    # Ruby asks `load_iseq` before it compiles a file.
    module Hook
      def load_iseq(path) = Loader.load(path) { super if defined?(super) }
    end

    # `compile_file` asks no hook.
    module Compiling
      def compile_file(file, *options, **keywords)
        path = String.try_convert(file.respond_to?(:to_path) ? file.to_path : file)
        verdict, text = Lowering.of_file(path) if path && !Installed.holds?(path)
        raise SyntaxError, text.force_encoding(Encoding::UTF_8) if verdict == :invalid

        verdict == :lowered ? Loader.compile(path, text, *options, **keywords) : super
      end
    end

    # Bootsnap prepends a `load_iseq` that never calls `super`.
    module StayFirst
      def prepend(*) = super.tap { Loader.put_hook_first }
    end

    # Ruby would find the place to underline by parsing the file as it was written, and miss.
    module NoUnderline
      def spot(error, **options)
        first = error.backtrace_locations&.first if error.is_a?(Exception)
        super unless Loader.in_lowered_file?(options[:backtrace_location] || first)
      end
    end

    # Ruby 3.1 parses the file before it calls `spot`.
    module NoTree
      def of(code, **)
        raise ArgumentError, "cannot get the AST of a lowered file" if Loader.in_lowered_file?(code)

        super
      end
    end

    # The folders of Ruby's libraries and of gems. Their list is a frozen String, which any Ractor can read.
    module Installed
      LIBRARIES = %w[rubylibdir rubyarchdir sitedir sitearchdir vendordir vendorarchdir].freeze
      # The rest of a folder in `Gem.path` may be the application, as with `GEM_HOME=$PWD`.
      GEM_FOLDERS = %w[gems extensions bundler/gems].freeze

      @folders = [].freeze
      @list = ""
      @gem_path = nil

      def self.add(folders)
        @folders |= with_real_paths(folders).map(&:b)
        @list = @folders.map { |folder| folder + "/\0".b }.join.freeze
      end

      def self.holds?(path)
        Lowering.below?(path, @list) || (follow_gem_path && Lowering.below?(path, @list))
      end

      # Bundler changes it as it starts.
      def self.follow_gem_path
        return false unless Loader.main_ractor? && defined?(Gem.path)

        gem_path = Gem.path
        return false if gem_path.equal?(@gem_path) && gem_path.size == @gem_path_size

        add(with_real_paths(gem_path).product(GEM_FOLDERS).map { |parts| parts.join("/") })
        @gem_path_size = gem_path.size
        @gem_path = gem_path
      end

      def self.with_real_paths(paths) = paths.flat_map { [_1, Lowering.real_path(_1)] }.reject(&:empty?)
    end

    # A main program that Ruby has yet to read from there.
    module StandardInput
      # Ruby then reads what the block gives for its text.
      def self.replace
        text = yield read
        begin
          $stdin.ungetbyte(text)
        rescue IOError # it does not fit the buffer
          $stdin.reopen(IO.for_fd(Lowering.descriptor_of(text + $stdin.read.b), "r"))
        end
      end

      # What follows `__END__` is the program's to read, and may not have been sent yet.
      def self.read
        text = "".b
        $stdin.each_line("\n") { |line| break if (text << line.b) && line.b.match?(/\A__END__\r?\n/n) }
        $stdin.lineno = $. = 0
        text
      end
    end

    class << self
      # The cache is in `folder`, if any. The block gets each plain file that the main Ractor has compiled.
      def install(folder, &on_plain)
        Lowering.use_cache_in(folder) if folder
        @main_ractor = Ractor.main
        Installed.add(RbConfig::CONFIG.values_at(*Installed::LIBRARIES).compact)
        Compiling.send(:prepend_features, ISeq.singleton_class)
        put_hook_first
        ISeq.singleton_class.extend(StayFirst)
        watch(on_plain)
      end

      def main_ractor? = Ractor.current == @main_ractor

      # A module cannot move among the ancestors, so a copy takes over.
      def put_hook_first
        former = @hook
        @hook = Hook.clone
        @hook.send(:prepend_features, ISeq.singleton_class)
        former.remove_method(:load_iseq) if former&.method_defined?(:load_iseq)
      end

      # For a text that cannot reach Ruby through `open`.
      def compile(path, text, ...)
        real_path = Lowering.real_path(path).force_encoding(path.encoding)
        ISeq.compile(text.force_encoding(Encoding::UTF_8), path, real_path.empty? ? path : real_path, 1, ...)
      end

      # Gives what `load_iseq` gives. The block is the other hooks, for a file that needs no lowering.
      def load(path)
        # Ractors share no TracePoints.
        Ractor.current[:rubynode_watch] ||= watch(nil) unless main_ractor?
        return yield.tap { Lowering.expect(path, false) } if Installed.holds?(path)

        prepared = Lowering.prepare_file(path)
        return yield if prepared == :plain
        return if prepared == :redirected

        compile_here(path, *(prepared == :stream ? read_stream(path) : prepared))
      end

      # For files that Ruby compiled before the loader came.
      def refuse_unlowered(paths, reason)
        path = paths.find { |one| needs_lowering?(one) }
        refuse(path, reason) if path
      end

      def in_lowered_file?(place)
        place.is_a?(Thread::Backtrace::Location) && Lowering.lowered?(place.path.to_s)
      end

      private

      def watch(on_plain)
        TracePoint.trace(:script_compiled) do |event|
          next if event.eval_script

          iseq = event.instruction_sequence
          case (verdict = Lowering.confirm(iseq.path))
          when :plain then on_plain&.call(iseq)
          when :redirected then hide_underlines
          else check(iseq, verdict)
          end
        end
      end

      # Ruby cannot read a pipe again, so it gets the text from here, changed or not.
      def read_stream(path)
        source = File.binread(path).force_encoding(Encoding::UTF_8)
        verdict, text = Lowering.of_code(source, [], path)
        %i[lowered invalid].include?(verdict) ? [verdict, text] : [:lowered, source]
      end

      def compile_here(path, verdict, text, *)
        raise SyntaxError, text.force_encoding(Encoding::UTF_8) if verdict == :invalid

        compile(path, text).tap { Lowering.expect(path, true) }
      end

      # Ruby is about to run a text that the loader did not choose.
      def check(iseq, verdict)
        refuse(iseq.path, "this Ruby did not take the lowered text") if verdict == :unlowered
        refuse_unlowered([iseq.path], iseq.label == "<main>" ? TOO_LATE : HOOK_LOST)
      end

      def needs_lowering?(path)
        !Installed.holds?(path) && %i[lowered invalid].include?(Lowering.of_file(path).first)
      end

      def hide_underlines
        return if !defined?(ErrorHighlight) || ErrorHighlight.is_a?(NoUnderline)

        ErrorHighlight.singleton_class.prepend(NoUnderline)
        RubyVM::AbstractSyntaxTree.singleton_class.prepend(NoTree) if RUBY_VERSION < "3.2"
      end

      def refuse(path, reason) = raise(LoadError, "#{path} needs lowering, but #{reason}")
    end
  end
end
