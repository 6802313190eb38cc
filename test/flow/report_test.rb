# frozen_string_literal: true

require "support/command"

class ReportTest < Minitest::Test
  include Command

  # ¹ marks a variable that is never read, ² a value that is never read, and ³ code that is never reached.
  MESSAGES = { "¹" => "is assigned but never read", "²" => "the value assigned to",
               "³" => "this code is never reached" }.freeze

  FOUND = <<~'RUBY'.lines
    def f; ¹x = 1; end
    def f; ²x = 1; x = 2; x; end
    def f(c); ²x = 0; if c then x = 1 else x = 2 end; x; end
    def f(x); ²x += 1; end
    def f; a, ¹b, *¹c = g; a; end
    def f; g; rescue => ¹e; end
    def f; for ¹i in 1..3 do g end; end
    def f(s); ¹/(?<x>.)/ =~ s; end
    def f(v); case v; in { ¹name: } then 1; in [*¹rest] then 2; end; end
    def f; ¹x = 0; each { ¹x = 1 }; end
    def f; x = 0; p x; each { ²x = 1 }; end
    def f; ²x = 1; x = 2; each { p x }; end
    def f; ¹x = 1; each { |x| p x }; end
    def f; ¹x = 1; each { |a; x| p x }; end
    def f; each { ²y = 1; y = 2; p y }; end
    def f(a); ¹a = 1; super(); end
    def f(&b); ²b = nil; p 1; b = g; super; b; end
    def f; ¹x = 1; instance_eval { g }; class_eval(&g); end
    def f; ¹x = 1; end; def g = binding
    ¹é = 1; class A; ¹y = 2; end
    def f; return if g; ensure; ¹x = h; end
    def f; return; ³g; h; end
    def f(c); if c then return 1 else return 2 end; ³g; end
    def f; raise "no"; ³g; end
    def f; Kernel.raise "no"; ³g; end
    def f; ::Kernel.exit 1; ³g; end; def h; Kernel::abort; ³g; end
    def exit = 1; def f; exit; g; Kernel.exit; ³g; end
    attr_reader :exit; def f; exit; exit!; ³g; end
    attr_writer :raise; alias old raise; alias_method :older, :raise; def f; raise; ³g; end
    def f(c); log(:exit, "exit", exit: :exit) if c == :exit; exit; ³g; end
    catch(:abort) { throw :abort; ³g }; puts "abort"; abort; ³g
    class A < Thread; def f; abort; ³g; end; end
    def f; while true do g end; ³h; end
    def f; while g do break; ³h end; each { next; ³h }; end
    def f; ³g if false; true or ³h; end
    def f; debug = false; ³g if debug; h; end
    def f; x = 1; x ||= ³g; x; end
    def f; on = false; each { ³g if on }; end
    def f; begin; return; ensure; g; end; ³h; end
    def f; begin; g; ensure; return; end; ³h; end
    def f; x = 1; return; ³p x; end
    def f(v); case v; in x then x; ³in 1 then 2; end; end
  RUBY

  CLEAN = <<~'RUBY'.lines
    def f(a, b = 1, *c, d: 2, **e, &g); _x = 1; y = y = 2; each { |z| }; end
    def f; x = 1; x = 2 if g; x; end
    def f; x = 1; g&.h(x = 2); x; end
    def f; x = 1; g[0] ||= (x = 2); x; end
    def f; x = 1; defined?(x = 2); x; end
    def f; x = 1; defined?(x); end
    def f; x = 1; /#{x = 2}/o; x; end
    def f; x = 1; { x: }; end
    def f(v); x = 1; v in ^x; end
    def f(v); x = 0; v in [1, x]; x; end
    def f; x = nil; p x if (x = g); end
    def f; i = 0; i += 1 while g(i); end
    def f; last = nil; while g do h if last; last = 1 end; end
    def f; again = true; begin; g; rescue; (again = false; retry) if again; end; end
    def f; step = 1; g; step = 2; h; step = 3; ensure; p step; end
    def f; step = 1; step = 2; rescue; p step; end
    def f; x = 1; each { x = 2 }; x; end
    def f; x = 1; show = -> { x }; x = 2; show.call; x = 3; show; end
    def f; first = true; each { g unless first; first = false }; end
    def f; done = false; Thread.new { done = true }; 1 until done; g; end
    def f; x = nil; while g do h(-> { x }) if i; x = 1 end; end
    def f; each { x = 1 if g; redo if h(x); }; end
    def f; each { |x| x = 1; each { |a = x, x| a } }; end
    def f; x = 1; END { p x }; x = 2; end
    def f(a, k: 1); a = 1; k = 2; super; end
    def f(a); a = 1; each { super }; end
    def f; x = 1; binding; end
    def f; b = Kernel.binding; x = 1; b; end
    def f; x = 1; each { eval(g) }; end
    def f; x = false; g.instance_eval("x = true"); h if x; end
    def f; x = 1; send(:binding); end
    def f; x = 1; local_variables; end
    def f(&b) = b.binding; def g; x = 1; f {}; end
    alias run eval; def f; x = 1; run(g); end
    x = 1; def f = TOPLEVEL_BINDING
    name = 1; ERB.new("<%= name %>").result
    def raise(*) = nil; def f; raise "no"; g; end
    class A < Thread; def f; raise "no"; g; end; end
    def f; g.raise "no"; A::Kernel.exit; defined?(raise); h; end
    def f(exit); exit; g; end
    def f; catch(:a) { throw :a }; g; begin; exit; rescue SystemExit; h; end; i; end
    def Kernel.exit = 1; Kernel.exit; g
    module Kernel; module_function def abort = 1; end; ::Kernel.abort; g
    def f = Kernel.stub(:exit, 1) { Kernel.exit; g }
    module A; Kernel = B; Kernel.exit; g; end
    class A < Thread; def f; exit; g; end; end
    Class.new(Fiber) { def f; raise; g; end }
    def f; while true do break if g end; loop { h }; i; end
    def f; begin; raise "no"; rescue; end; g; end
    def f; begin; g; end while false; h; end
    def f; x = nil; if !x then g else h end; if 1 > 2 then g end; end
    def f; g if 1..2 or h; end
  RUBY

  def findings(sources)
    files = sources.each_with_index.to_h { |source, index| ["#{index}.rb", source.delete("¹²³")] }
    report = in_folder(files) { output_of("flow", "--report", *files.keys) }.lines
    sources.each_index.map do |index|
      marked = files["#{index}.rb"].dup
      report.grep(/\A#{index}\.rb:1:/).reverse_each do |line|
        marked.insert(line.split(":")[2].to_i - 1, MESSAGES.find { |_, text| line.include?(text) }.first)
      end
      marked
    end
  end

  def test_what_is_found
    assert_equal FOUND.join, findings(FOUND).join
  end

  def test_what_only_looks_unused_or_unreachable
    assert_equal CLEAN.join, findings(CLEAN).join
  end

  NEVER_RETURN = %w[raise fail exit exit! abort throw].freeze

  # Ways in which a file gives NAME another meaning.
  DEFINITIONS = <<~'RUBY'.lines(chomp: true)
    def NAME = 1
    def self.NAME = 1
    attr_reader :a, :NAME
    attr "NAME"
    private attr_accessor(:NAME)
    attr_reader(*%i[a NAME])
    FIELDS = %w[a NAME].freeze; FIELDS.each { |name| define_method(name) { 1 } }
    %i[a NAME].each(&method(:attr_reader))
    def self.a(name) = attr_reader(name); def self.b = a(:NAME)
    def initialize = self.class.send(:attr_reader, :NAME)
    def initialize = define_singleton_method(:NAME) { 1 }
    define_method("NAME") { 1 }
    class_eval "def NAME = 1"
    alias NAME a
    alias_method :NAME, :a
    undef NAME
    undef_method :NAME
    def_delegator :@a, :b, :NAME
    def_delegators :@a, :b, :NAME
    instance_delegate %i[b NAME] => :@a
    delegate NAME: :@a
    delegate :b, :NAME, to: :a
    let(:NAME) { 1 }
    B = Struct.new(:a, :NAME, keyword_init: true)
    B = ::Data.define("NAME")
    B = OpenStruct.new(NAME: 1)
    class B < SimpleDelegator; end
    class B < DelegateClass(C); end
    class B < BasicObject; end
  RUBY

  def test_code_after_a_call_that_never_returns
    sources = NEVER_RETURN.product(["", "Kernel.", "::Kernel."]).map do |name, receiver|
      "def f; #{receiver}#{name} a; ³g; end"
    end
    assert_equal sources, findings(sources)
  end

  def test_a_name_that_the_file_defines_may_return
    sources = NEVER_RETURN.product(DEFINITIONS).map do |name, definition|
      "class A; def f; #{name}; g; Kernel.#{name}; ³h; end; #{definition.gsub("NAME", name)}; end"
    end
    assert_equal sources.join("\n"), findings(sources).join("\n")
  end

  # Past 32 parameters, what a bare `super` reads is tracked in another way.
  def test_many_parameters_change_no_finding
    pieces = ["a = g", "b = g", "p a", "super", "super()", "(super; return) if g", "a = g if g",
              "each { super }", "each { b = g }", "each { a = g; super }",
              "while g do super; b = g end", "begin; a = g; a = g; rescue; super; end"]
    random = Random.new(1)
    bodies = Array.new(400) { [*Array.new(4) { pieces.sample(random:) }, "super if g", "a = g"].join("; ") }
    few, many = ["", Array.new(40) { "v#{_1}, " }.join].map do |more|
      findings(bodies.map { "def f(#{more}a, b = 1); #{_1}; end" }).join("\n").gsub(more, "")
    end
    assert_operator few.count("²"), :>, 100
    assert_equal few, many
  end

  def test_locals_that_a_program_is_given_belong_to_its_caller
    assert_empty output_of("flow", "--report", "--locals", "x", "-e", "p 1 if x; x = 1")
  end

  def test_a_finding_is_the_same_however_the_file_is_saved
    source = "def f\n  é = 1\nend\n"
    latin = "# encoding: iso-8859-1\n#{source}".encode("ISO-8859-1")
    ["\n#{source}", "\uFEFF\n#{source}".gsub("\n", "\r\n"), latin].each do |input|
      assert_equal "-:3:3: warning: `é` is assigned but never read\n",
                   output_of("flow", "--report", "-", input:)
    end
  end

  def test_it_finds_what_ruby_calls_unused
    warned = FOUND.map { |source| [source.delete("¹²³"), unused_in(source.delete("¹²³"))] }
    assert_operator warned.sum { _1.last.size }, :>, 10
    warned.each do |source, names|
      assert_empty names - output_of("flow", "--report", "-e", source).scan(/`(.*)` is assigned/).flatten
    end
  end

  def test_the_ssa_form_of_a_real_library_is_verified
    files = Dir["#{RbConfig::CONFIG["rubylibprefix"]}/**/*.rb"].select { File.file?(_1) }
    result = rubynode("flow", "--report", "--verify", "--files-from", "-", input: files.join("\n"))
    assert_equal ["", 0], [result.err, result.status]
    assert_operator result.out[/^verified: (\d+) graphs/, 1].to_i, :>, 10_000
  end

  def unused_in(source)
    verbose = $VERBOSE
    $VERBOSE = true
    warnings = capture_io { RubyVM::InstructionSequence.compile(source) }.last
    warnings.dup.force_encoding(Encoding::UTF_8).scan(/unused variable - (\S+)/).flatten
  ensure
    $VERBOSE = verbose
  end
end
