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
    def f; g.raise "no"; fail; exit; defined?(raise); h; end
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
    refute_includes result.err, "rubynode: error"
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
