# frozen_string_literal: true

require "support/rewriting"

# What `rewrite` skips, what it says then, and the harmless neighbours that it must still replace.
class GuaranteeTest < Minitest::Test
  include Rewriting

  def test_a_read_stays_after_its_assignment
    check "if $C then $A end", "$A if $C",
          made: { "x = 0; if x = f then p x end" => "x = 0; p x if x = f" },
          skipped: { "if x = f then p x end" => "`x` on line 1 would become a method call",
                     "if /(?<y>.)/ =~ s\n  p y\nend" => "`y` on line 2",
                     "if s in {k:} then p(k:) end" => "`k`",
                     "if x = f then g { x = 1 } end" => "`x`" }
  end

  def test_an_assignment_goes_only_if_the_pattern_names_it_or_nothing_reads_it
    check "debug(*$A)", "", made: { "debug(x = 1); p 2" => "p 2" },
                            skipped: { "debug(x = 1); p x" => "`x`",
                                       "x = 0; debug(x = 1); p x" => "no longer be set",
                                       "debug(x = 1); erb binding" => "no longer be set" }
    check "$X = nil", "",
          made: { "x = 1; x = nil; p x" => "x = 1; p x" }, skipped: { "x = nil; p x" => "`x`" }
  end

  def test_constants_and_class_variables_keep_their_class
    check "f($A)", "class X; $A; end",
          made: { "f(K)" => "class X; K; end", "f(::K = 1)" => "class X; ::K = 1; end" },
          skipped: { "f(K = 1)" => "`K` on line 1 would belong to another class", "f(@@v)" => "`@@v`",
                     "f(module M; end)" => "`M`", "f((A, b = 1))" => "`A`" }
    check "class $C; $A; end", "$A",
          made: { "class B; p ::K; end" => "p ::K" },
          skipped: { "class B; def x = K; end" => "`K` on line 1 would be looked up in another class" }
    check "module $M; class $C; $A; end; end", "class $M::$C; $A; end",
          made: { "module M; class C; K = 1; end; end" => "class M::C; K = 1; end" },
          skipped: { "module M; class C; p K; end; end" => "`K`" }
  end

  def test_a_replacement_may_put_a_class_around_what_it_defines
    check "$A = $B", "module M; $A = $B; end", made: { "K = L" => "module M; K = L; end" }
    check "class $C; $A; end", "module M; class $C; $A; end; end",
          made: { "class C; K = L; end" => "module M; class C; K = L; end; end" }
    check "hide($A)", "class << self; $A; end",
          made: { "class C; hide(def f = K[@@v]); end" => "class C; class << self; def f = K[@@v]; end; end" }
  end

  def test_a_run_does_not_name_its_only_statement
    check "class $C < $S; *$B; end", "$C = Class.new($S) { *$B }",
          skipped: ["K = 1", "K", "(K = 1)", "f; K = 1"].to_h { ["class A < B; #{_1}; end", "`K`"] }
    check "if debug; *$B; end", "", skipped: { "x = 0; if debug; x = 1; end; p x" => "no longer be set" }
  end

  def test_end_is_a_block
    check "f($A)", "END { $A }", skipped: { "g { f((next if a)) }" => "`next`" }
    check "at_exit { $A }", "END { $A }", made: { "at_exit { next if a }" => "END { next if a }" }
  end

  def test_a_method_without_a_match_counts_only_by_its_receiver
    method = "def self.f(x)\n  p <<~A, x # note\n    a\n  A\nend\n"
    check "$X = 1", "", made: { "x = 1\n#{method}" => method, "x = 1; def f = x" => "def f = x" },
                        skipped: { "x = 1; def x.f; end" => "`x` on line 1 would become a method call" }
  end

  def test_redo_repeats_the_same_code
    check "while $C do $B end", "loop { break unless $C; $B }",
          made: { "while a do f { redo } end" => "loop { break unless a; f { redo } }" },
          skipped: { "while a do redo if b end" => "`redo` would repeat" }
    check "loop { break unless $C; $B }", "while $C do $B end",
          skipped: { "loop { break unless a; redo }" => "`redo` would repeat" }
    check "loop { $B }", "while true do $B end", made: { "loop { redo }" => "while true do redo end" }
  end

  def test_a_local_keeps_its_first_value
    check "$A.each { |x| $B }", "$A.each { |y| $B }",
          made: { "a.each { |x| x = 1; p x }" => "a.each { |y| x = 1; p x }" },
          skipped: { "a.each { |x| x = x.to_s }" => "first value" }
    check "$X = 1", "",
          made: { "x = 1; x = 2; g { x }" => "x = 2; g { x }" }, skipped: { "x = 1; x += 2" => "first value" }
  end

  def test_bare_super_and_eval_read_locals
    check "debug(*$A)", "", made: { "def f(x); debug(y = 1); super; end" => "def f(x); super; end" },
                            skipped: { "def f(x); debug(x = 1); super; end" => "no longer be set" }
    check "f { $B }", "define_method(:a) { $B }",
          made: { "def g = f { super() }" => "def g = define_method(:a) { super() }" },
          skipped: { "def g = f { super }" => "`super`" }
    check "f($A)", "(t = $A; g(t))", skipped: { "f(1); eval(s)" => "new local" }
  end

  def test_a_modifier_gets_one_statement
    check "if $C then $A end", "$A if $C",
          made: { "if c then a; b end" => "(a; b) if c", "if c then end" => "() if c",
                  "if c\n  # 1\n  a\n\n  b\nend\n" => "(\n  # 1\n  a\n\n  b\n) if c\n" }
    check "while $C do $B end", "$B while $C",
          made: { "while c do begin; a; end end" => "(begin; a; end) while c" }
  end

  def test_a_local_changes_its_scope_only_if_nothing_can_tell
    check "while true do $B end", "loop do $B end",
          made: { "while true do x = f; break if x end" => "loop do x = f; break if x end" },
          skipped: { "while true do x = f end; p x" => "`x`",
                     "while true do x = 1 if a; p x end" => "into or out",
                     "while true do x ||= f end" => "into or out",
                     "while true do x = f; g { x } end" => "into or out",
                     "while true do x = f end; x = 1" => "`x`", "while true do x = f end; binding" => "`x`" }
    check "once { $B }", "begin; $B; end",
          made: { "once { y = 1; p y }; y" => "begin; y = 1; p y; end; y()" },
          skipped: { "once { y = 1 }; y = 2" => "one variable",
                     "once { y = 1 }; f { y = 2 }" => "one variable" }
  end

  def test_the_locals_of_a_replacement_are_its_own
    check "f($A)", "(t = $A; g(t))",
          made: { "f(1); f(2)" => "(t = 1; g(t)); (t = 2; g(t))", "f(t)" => "(t = t(); g(t))",
                  "f(1); p({t:})" => "(t = 1; g(t)); p({t: t()})", "f(1); t -1" => "(t = 1; g(t)); t(-1)" },
          skipped: { "t = 0; f(1); p t" => "one variable", "f(1); g { t = 2 }" => "one variable" }
    check "$A.each { |x| $B }", "for x in $A do $B end",
          made: { "a.each { |x| p x }" => "for x in a do p x end" },
          skipped: { "x = 1; a.each { |x| p x }" => "`x`", "a.each { |x| g { x } }" => "`x`" }
  end

  def test_an_assignment_that_the_pattern_names_stays_in_reach
    check "for x in $A do $B end", "$A.each { |x| $B }",
          skipped: { "x = 0; for x in a do b end; x" => "into or out" }
  end

  def test_captures_and_pattern_bindings_neither_come_nor_go
    check "$A =~ $B", "$A.match?($B)", made: { "/(?<y>.)/ =~ s" => "/(?<y>.)/.match?(s)" },
                                       skipped: { "y = 1; /(?<y>.)/ =~ s; y" => "no longer be set" }
    check "$A.match($B)", "$A =~ $B", skipped: { "y = 1; /(?<y>.)/.match(s); y" => "one variable" }
    check "$A.one?", "$A in [y]",
          made: { "a.one?" => "a in [y]" }, skipped: { "y = 1; a.one?; y" => "one variable" }
  end

  def test_implicit_parameters_stay_with_their_block
    check "f($A)", "f { $A }", made: { "f(it)" => "f { it() }" },
                               skipped: { "g { f(it) }" => "`it`", "g { f(_1) }" => "`_1`" }
    check "$A.map { $B }.flatten(1)", "$A.flat_map { $B }",
          made: { "a.map { it }.flatten(1)" => "a.flat_map { it }" }
    check "debug(*$A)", "", skipped: { "g { debug(_2); _1 }" => "`_1`" }
  end

  def test_a_bare_name_is_a_call
    check "total", "sum", made: { "def f(total) = total + 1; total" => "def f(total) = total + 1; sum",
                                  "sum = 1; total" => "sum = 1; sum()" }
    check "self.title", "title", made: { "def f(title) = self.title" => "def f(title) = title()" }
    check "x = $A", "y = $A", made: { "x = 1" => "y = 1" }, skipped: { "x = 1; x" => "`x`" }
  end

  def test_a_literal_neither_becomes_a_condition_nor_stops_being_one
    check "$A.itself", "$A", made: { "p(/x/.itself)" => "p(/x/)" },
                             skipped: { "a if /x/.itself" => "`$_`", "!(b && (1..2).itself)" => "flip-flop" }
    check "if $C then $A end", "$C && $A", skipped: { "if /\#{x}/ then a end" => "no longer be a condition" }
  end

  def test_a_jump_reaches_what_it_reached
    check "$A.each { $B }", "$A.each { log { $B } }",
          made: { "def f = a.each { g { next }; return yield }" =>
                    "def f = a.each { log { g { next }; return yield } }" },
          skipped: %w[break next redo].to_h { ["a.each { #{_1} }", "`#{_1}`"] }
    check "lambda { $B }", "-> { $B }", made: { "lambda { return }" => "-> { return }" }
    check "lambda(*$A)", "proc(*$A)",
          skipped: { "lambda { return }" => "`return`", "lambda { break }" => "`break`" }
    check "f($A)", "def g = $A", skipped: { "def h = f(yield)" => "`yield`", "def h = f(super)" => "`super`" }
    check "f", "break", made: { "loop { f }" => "loop { break }" }, skipped: { "f" => "not inside a loop" }
  end

  def test_a_magic_comment_neither_wakes_nor_dies
    check "srand", "", skipped: { "srand\n# frozen_string_literal: true\na" => "magic comment",
                                  "srand\n# coding: ascii\n" => "magic comment" }
    check "a", "b\na",
          made: { "# frozen_string_literal: true\na\n" => "# frozen_string_literal: true\nb\na\n" }
  end

  def test_constants_stay_as_shareable_as_they_were
    code = "module M\n  # shareable_constant_value: literal\n  A = []\nend\n"
    check "module M; $A = $B; end", "$A = $B",
          made: { code => "# shareable_constant_value: literal\nA = []\n" },
          skipped: { "#{code}B = []\n" => "would hold for `B`" }
  end

  def test_plain_ruby_stays_plain
    check "neg($A)", "-$A", made: { "neg(-x)" => "- -x" }
    check "$A += 1", "$A++", made: { "j--; i += 1" => "j--; i++" }, skipped: { "i += 1" => "--increment" }
    assert_equal ["i++", ""], rewrite(["$A += 1", "$A++"], "i += 1", "--increment")
    check "p($A)", "q($A, 0)", made: { "a = 1\na--\nb\np(1)" => "a = 1\na--\nb\nq(1, 0)" },
                               skipped: { "a = 1\np a--\n  b" => "--strict" }
    assert_equal ["a = 1\nq a--\n  b, 0", ""], rewrite(["p($A)", "q($A, 0)"], "a = 1\np a--\n  b", "--strict")
  end

  def test_a_block_follows_the_closing_run
    check "new(*$A)", "new(*$A).freeze",
          made: { "new(2) { 1 }" => "new(2) { 1 }.freeze", "new(&b)" => "new(&b).freeze" }
    check "new($A)", "new($A).freeze", skipped: { "new(2) { 1 }" => "*$REST" }
    check "$A.count", "$A.size", made: { "a.count" => "a.size" }, skipped: { "a.count(&:b)" => "has a block" }
    check "f(*$A)", "g(*$A) + h(*$A)", skipped: { "f { }" => "has a block" }
  end

  def test_comments_stay_with_their_code_in_order_and_once_each
    check "old(*$B)", "[*$B]",
          made: { "x = old(\n  a, # 1\n  # 2\n  b  # 3\n) # 4\n" =>
                    "x = [\n  a, # 1\n  # 2\n  b  # 3\n] # 4\n" }
    check "if $C then $A end", "$A if $C",
          made: { "x\nif c # 1\n  # 2\n  a # 3\n  # 4\nend\n" => "x\n# 1\n# 2\na if c # 3\n# 4\n",
                  "if a\n  b\nelsif c # 1\n  d # 2\nend\n" => "if a\n  b\nelse\n  # 1\n  d if c # 2\nend\n" }
    check "twice($A)", "[$A, $A]", made: { "twice(f(1, # c\n  2))\n" => "[f(1, # c\n  2), f(1,\n    2)]\n" }
    check "a", "", made: { "# Header\na # 1\nb\n" => "# Header\n# 1\nb\n" }
  end

  def test_comments_follow_links_operands_and_bodies
    check "$A.select(&$F).first", "$A.find(&$F)",
          made: { "a\n  # 1\n  .select(&:x) # 2\n  # 3\n  .first\n" => "a\n  # 1\n  .find(&:x) # 2\n  # 3\n" }
    check "$A && $B", "$B && $A", made: { "a && # 1\n  b\n" => "b &&\n  a # 1\n" }
    check "wrap { $B }", "$B", made: { "wrap do\n  a # 1\n\n  b # 2\nend # 3\n" => "a # 1\n\nb # 2\n# 3\n" }
    region = "  # rubocop:disable A\n  a\n  # rubocop:enable A\n"
    check "if $C then $A else $B end", "if !$C then $B else $A end",
          made: { "if c\n#{region}else\n  b\nend\n" => "if !c\n  b\nelse\n#{region}end\n" }
  end

  def test_the_comments_of_a_replacement_are_written
    check "f($A)", "g($A) # TODO", made: { "f(1)\n" => "g(1) # TODO\n" }
    check "f($A)", "# why\ng($A)", made: { "a\nf(1)\n" => "a\n# why\ng(1)\n" }
  end

  def test_a_directive_covers_all_of_its_code
    check "f($A)", "log\ng($A)", made: { "f(a) # :nodoc:\n" => "log\ng(a) # :nodoc:\n" }
    check "$A if $C", "if $C\n  $A\nend", skipped: { "a if c # rubocop:disable A\n" => "directive on line 1" }
  end

  def test_a_directive_covers_no_other_code
    check "if $C then $A end", "$A if $C",
          made: { "if c then a end # rubocop:disable A\n" => "a if c # rubocop:disable A\n" },
          skipped: { "if c # rubocop:disable A\n  a\nend" => "directive on line 1",
                     "if c\n  a # steep:ignore\nend" => "directive on line 2" }
    check "a", "",
          skipped: { "a # rubocop:disable A\nb" => "directive",
                     "b\n# rubynode:disable x\na\nc" => "directive" }
  end

  def test_a_command_far_down_a_chain_keeps_its_block
    chain = "a 1 do end#{".b" * 40}"
    text, report = rewrite(["$A.f", "g($A, 2)"], "#{chain}.f")
    assert_equal ["", output_of("unparse", "-e", "g((#{chain}), 2)").delete("() ")],
                 [report, output_of("unparse", "-e", text).delete("() ")]
  end

  def test_only_the_harmful_ones_of_many_are_skipped
    lines = Array.new(60) { |n| n % 7 == 3 ? "if v#{n} = f then v#{n} end" : "if a then b#{n} end" }
    text, report = rewrite(["if $C then $A end", "$A if $C"], "if z then (\n#{lines.join("\n")}\n) end")
    assert_equal(3.step(59, 7).map { "a.rb:#{_1 + 2}:1" }, report.scan(/^a\.rb:\d+:\d+/))
    assert_equal ["52 replacements, 9 skipped\n", 51], [report.lines.last, text.scan("if a").size]
    assert text.end_with?(") if z")
  end

  def test_every_skip_is_reported
    check "debugger", "", skipped: { "a if debugger" => "removes only a statement" }
    check "@a", "a", skipped: { "@a = 1" => "only a Variable or a Constant" }
    assert_match(/\Aa.rb:1:1: skipped: it overlaps/, rewrite(["$A.b.b", "$A.c"], "a.b.b.b").last)
  end
end
