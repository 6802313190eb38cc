// The trees of the syntax that Ruby 1.8 lacked, and the readings that depend on context.

#include <gtest/gtest.h>

#include "parse/parsing.hpp"
#include "tree/compare.hpp"

namespace rubynode::internal {
namespace {

void expect_readings(std::initializer_list<Example> examples) {
  for (const auto& [source, expected] : examples) EXPECT_EQ(reading(source), expected) << source;
}

TEST(Trees, ALocalTakesNoArguments) {
  expect_readings({
      {"a -1", "(fcall a [-1])"},
      {"a = 0; a -1", "{(lasgn a 0 2) (call (lvar a 2) - [1])}"},
      {"a /2/i", "(fcall a [/2/])"},
      {"a = 0; a /2", "{(lasgn a 0 2) (call (lvar a 2) / [2])}"},
      {"a [1]", "(fcall a [[1]])"},
      {"a = 0; a [1]", "{(lasgn a 0 2) (call (lvar a 2) [] [1])}"},
      {"a ?b", "(fcall a [(str \"b\")])"},
      {"a = 0; a ?b : c", "{(lasgn a 0 2) (if (lvar a 2) b c)}"},
      {"a ? b : c", "(if a b c)"},
      {"a %(b)", "(fcall a [(str \"b\")])"},
      {"a = 0; a %(b)", "{(lasgn a 0 2) (call (lvar a 2) % [b])}"},
      {"a <<B\nB", "(fcall a [(str \"\")])"},
      {"a = 0; a <<B\nB", "{(lasgn a 0 2) (call (lvar a 2) << [(const B)]) (const B)}"},
      {"a = 0; a (1), 2", "{(lasgn a 0 2) (fcall a [1 2])}"},
      {"f { |a| a -1 }; a -1", "{(iter (dasgn_curr a) (call (dvar a) - [1]) (fcall f)) (fcall a [-1])}"},
      {"a = 0; def f; a -1; end", "{(lasgn a 0 2) (defn 2 f (scope _ _ {(args _ -1 0) (fcall a [-1])}))}"},
      {"/(?<a>.)/ =~ s; a -1", "{(match_asgn /(?<a>.)/ s [(lasgn a _ 2)]) (call (lvar a 2) - [1])}"},
      {"s =~ /(?<a>.)/; a -1", "{(match3 /(?<a>.)/ s) (fcall a [-1])}"},
      {"/(?<a>.) # (?<b>.)\n [(?<c>)] \\(?<d> (?'e'.)(?<=f)(?<G>.)(?<if>.)/x =~ s",
       "(match_asgn /(?<a>.) # (?<b>.)\n [(?<c>)] \\(?<d> (?'e'.)(?<=f)(?<G>.)(?<if>.)/ s [(lasgn a _ 2) "
       "(lasgn e _ 3)])"},
      {"s in {a:}; a -1", "{(match_predicate s (hshptn _ [:a (lasgn a _ 2)])) (call (lvar a 2) - [1])}"},
  });
}

TEST(Trees, GivenLocalsComeFirst) {
  EXPECT_EQ(reading("z -1", {.locals = {"x", "y", "x", "z"}}), "(call (lvar z 4) - [1])");
}

TEST(Trees, DoBindsToTheOutermostCommand) {
  expect_readings({
      {"a b c do end", "(iter _ _ (fcall a [(fcall b [c])]))"},
      {"a b(c do end)", "(fcall a [(fcall b [(iter _ _ (fcall c))])])"},
      {"a b { c do end }", "(fcall a [(iter _ (iter _ _ (fcall c)) (fcall b))])"},
      {"a (1) {}", "(iter _ _ (fcall a [1]))"},
      {"a -> do b do end end do end", "(iter _ _ (fcall a [(lambda _ (iter _ _ (fcall b)))]))"},
      {"a 1, if b then c.d do end end", "(fcall a [1 (if b (iter _ _ (call c d)))])"},
      {"a begin b.c do end end", "(fcall a [(begin (iter _ _ (call b c)))])"},
      {"while a b do c do end end", "(while (fcall a [b]) (iter _ _ (fcall c)) 1)"},
      {"while (a do end) do end", "(while (iter _ _ (fcall a)) _ 1)"},
      {"for x in a b do end", "(for (lasgn x _ 2) _ (fcall a [b]))"},
      {"x = a b do end.c", "(lasgn x (call (iter _ _ (fcall a [b])) c) 2)"},
      {"return a b do end.c", "(return (call (iter _ _ (fcall a [b])) c))"},
      {"a b do end::C", "(colon2 (iter _ _ (fcall a [b])) C)"},
      {"a(b c do end)", "(fcall a [(iter _ _ (fcall b [c]))])"},
      {"A::B {}", "(iter _ _ (call (const A) B))"},
      {"private def a = b do end", "(iter _ _ (fcall private [(defn 2 a (scope _ _ {(args _ -1 0) b}))]))"},
      {"def a = b c do end", "(defn 2 a (scope _ _ {(args _ -1 0) (iter _ _ (fcall b [c]))}))"},
  });
}

TEST(Trees, Calls) {
  expect_readings({
      {"a&.b(1)", "(qcall a b [1])"},
      {"a&.b = 1", "(qattrasgn a b= [1])"},
      {"a&.b ||= 1", "(qop_asgn2 a 1 (op_asgn2 b 0 b=))"},
      {"a.()", "(call a call)"},
      {"a::(1)", "(call a call [1])"},
      {"f(*a, 1, 2, *b)", "(fcall f (argscat (argspush (argspush (splat a) 1) 2) b))"},
      {"f(1, a: 2, \"b c\": 3, \"#{d}\": 4, **e, &g)",
       "(block_pass g (fcall f [1 (kwargs [:a 2 :b c 3 (dsym \"\" [(evstr d)]) 4 _ e])]))"},
      {"x = 1; f(x:, y:, Z:)", "{(lasgn x 1 2) (fcall f [(kwargs [:x (lvar x 2) :y y :Z (const Z)])])}"},
      {"f(a:\n 1)", "(fcall f [(kwargs [:a 1])])"},
      {"def f(*, **, &) = g(*, **, &)",
       "(defn 2 f (scope _ _ {(params [(rest_arg 0) (kw_rest_arg 0) (block_arg 0 0)]) (block_pass _ (fcall g "
       "(argspush (splat) (kwargs [_ _]))))}))"},
      {"def f(a, ...) = g(a, ...)",
       "(defn 2 f (scope <a> _ {(params [(lasgn a _ 2) (forward_args)]) (fcall g [(lvar a 2) "
       "(forward_args)])}))"},
      {"def f ...\n g(...) end",
       "(defn 2 f (scope _ _ {(params [(forward_args)]) (fcall g [(forward_args)])}))"},
      {"f not a", "(fcall f [(not a)])"},
      {"not()", "(not (nil))"},
      {"A::B ||= 1", "(op_cdecl (colon2 (const A) B) 1 0)"},
      {"::A += 1", "(op_cdecl (colon3 A) 1 +)"},
  });
}

TEST(Trees, Parameters) {
  expect_readings({
      {"def f(a, b = 1, *c, &d) end",
       "(defn 2 f (scope <a,b,c,d> _ {(args {(lasgn b 1 3)} 4 1) (block_arg d 5) (nil)}))"},
      {"def f(*) end", "(defn 2 f (scope _ _ {(args _ -2 0) (nil)}))"},
      {"def f(_, _, *_, &_) end", "(defn 2 f (scope <_,_,_,_> _ {(args _ 4 2) (block_arg _ 5) (nil)}))"},
      {"def f(a, (b, *c), d = 1, *e, g, h:, i: 2, **j, &k) end",
       "(defn 2 f (scope <a,b,c,d,e,g,h,i,j,k> _ {(params [(lasgn a _ 2) (masgn [(lasgn b _ 3)] _ (lasgn c _ "
       "4)) (lasgn d 1 5) (rest_arg e) (lasgn g _ 7) (kw_arg h) (kw_arg i 2) (kw_rest_arg j) (block_arg k "
       "11)]) (nil)}))"},
      {"def f(**nil) end", "(defn 2 f (scope _ _ {(params [(no_kw_arg)]) (nil)}))"},
      {"def f a:\n a end", "(defn 2 f (scope <a> _ {(params [(kw_arg a)]) (lvar a 2)}))"},
      {"f { |a, &b| }", "(iter (params [(dasgn_curr a) (block_arg b 0)]) _ (fcall f))"},
      {"f { |a = 1, b: 2| }", "(iter (params [(dasgn_curr a 1) (kw_arg b 2)]) _ (fcall f))"},
      {"f { |a; b| }", "(iter (params [(dasgn_curr a)] [(dasgn_curr b)]) _ (fcall f))"},
      {"f { |a,; b| }", "(iter (params [(dasgn_curr a) (excess_comma)] [(dasgn_curr b)]) _ (fcall f))"},
      {"f { |(a, b)| }", "(iter (params [(masgn [(dasgn_curr a) (dasgn_curr b)])]) _ (fcall f))"},
      {"f { |(a, b),| }", "(iter (masgn [(masgn [(dasgn_curr a) (dasgn_curr b)])]) _ (fcall f))"},
      {"f { |a, (*b, c)| }",
       "(iter (params [(dasgn_curr a) (masgn _ _ (postarg (dasgn_curr b) [(dasgn_curr c)]))]) _ (fcall f))"},
      {"a = 1; f { |a| a }", "{(lasgn a 1 2) (iter (dasgn_curr a) (dvar a) (fcall f))}"},
      {"-> {}", "(lambda)"},
      {"->() {}", "(lambda 0)"},
      {"-> a, b do end", "(lambda (masgn [(dasgn_curr a) (dasgn_curr b)]))"},
      {"->(a = -> {}; b) {}", "(lambda (params [(dasgn_curr a (lambda))] [(dasgn_curr b)]))"},
      {"f { _2 }", "(iter (numparams 2) (dvar _2) (fcall f))"},
      {"f { it }", "(iter (itparam) (dvar it) (fcall f))"},
      {"f { it(); g { it } }", "(iter _ {(fcall it) (iter (itparam) (dvar it) (fcall g))} (fcall f))"},
      {"it = 1; f { it }", "{(lasgn it 1 2) (iter _ (lvar it 2) (fcall f))}"},
      {"-> { _1 -1 }", "(lambda (numparams 1) (call (dvar _1) - [1]))"},
  });
}

TEST(Trees, Assignments) {
  expect_readings({
      {"*a = b", "(masgn _ (to_ary b) (lasgn a _ 2))"},
      {"a, *b, c = d", "(masgn [(lasgn a _ 2)] (to_ary d) (postarg (lasgn b _ 3) [(lasgn c _ 4)]))"},
      {"*, a = b", "(masgn _ (to_ary b) (postarg -1 [(lasgn a _ 2)]))"},
      {"((a, b)) = c", "(masgn [(masgn [(lasgn a _ 2) (lasgn b _ 3)])] (to_ary c))"},
      {"a, b = 1, 2 rescue c", "(masgn [(lasgn a _ 2) (lasgn b _ 3)] (to_ary (rescue [1 2] (resbody _ c))))"},
      {"a, b = c d rescue e",
       "(masgn [(lasgn a _ 2) (lasgn b _ 3)] (to_ary (rescue (fcall c [d]) (resbody _ e))))"},
      {"a += b rescue c", "(lasgn a (call (lvar a 2) + [(rescue b (resbody _ c))]) 2)"},
      {"a = b c rescue d", "(lasgn a (rescue (fcall b [c]) (resbody _ d)) 2)"},
      {"a = b c or d", "(or (lasgn a (fcall b [c]) 2) d)"},
      {"a = not b", "(lasgn a (not b) 2)"},
      {"def f = a rescue b", "(defn 2 f (scope _ _ {(args _ -1 0) (rescue a (resbody _ b))}))"},
  });
}

TEST(Trees, Patterns) {
  expect_readings({
      {"a => x", "(match_required a (lasgn x _ 2))"},
      {"a in 1 | -2.5.. | ..:b | nil | /c/",
       "(match_predicate a (altptn (altptn (altptn (altptn 1 (dot2 -2.5)) (dot2 _ :b)) (nil)) /c/))"},
      {"a in [x, *, Integer => y]",
       "(match_predicate a (aryptn _ [(lasgn x _ 2) (splat) (asptn (const Integer) (lasgn y _ 3))]))"},
      {"a in x,;", "(match_predicate a (aryptn _ [(lasgn x _ 2) (splat)]))"},
      {"a in *x", "(match_predicate a (aryptn _ [(splat (lasgn x _ 2))]))"},
      {"a in [*, 1, *x]", "(match_predicate a (fndptn _ [(splat) 1 (splat (lasgn x _ 2))]))"},
      {"a in A::B(1)", "(match_predicate a (aryptn (colon2 (const A) B) [1]))"},
      {"a in A[]", "(match_predicate a (aryptn (const A)))"},
      {"a in {k: 1, \"l\":, **x}", "(match_predicate a (hshptn _ [:k 1 :l (lasgn l _ 2) _ (lasgn x _ 3)]))"},
      {"a in k:, **nil", "(match_predicate a (hshptn _ [:k (lasgn k _ 2) _ (nil)]))"},
      {"a in {}", "(match_predicate a (hshptn))"},
      {"x = 1; a in [^x, ^@y, ^(1 + 2), (3)]",
       "{(lasgn x 1 2) (match_predicate a (aryptn _ [(pin (lvar x 2)) (pin (ivar @y)) (pin (call 1 + [2])) "
       "3]))}"},
      {"case a\nin k:\n 1\nin x unless x then 2\nelse\nend",
       "(case3 a (in (hshptn _ [:k (lasgn k _ 2)]) 1 (in (guard (lvar x 3) (lasgn x _ 3) 0) 2 (nil))))"},
      {"case a in 1; when true then end", "(case (match_predicate a 1) (when [(true)]))"},
  });
}

TEST(Trees, Conditions) {
  expect_readings({
      {"1 if a..b; x = 1", "{(if (flip2 a b 2) 1) (lasgn x 1 3)}"},
      {"def f; 1 if (a...b) || !(c..d); end",
       "(defn 2 f (scope <_,_> _ {(args _ -1 0) (if (or (flip3 a b 3) (not (flip2 c d 2))) 1)}))"},
      {"1 if a && /b/", "(if (and a (match /b/)) 1)"},
      {"x = a..b", "(lasgn x (dot2 a b) 2)"},
      {"a && b and c && d && e", "(and a (and b (and c (and d e))))"},
      {"a || b && c || d", "(or a (or (and b c) d))"},
      {"(..1)", "(dot2 _ 1)"},
      {"[1.., 2]", "[(dot2 1) 2]"},
  });
}

TEST(Trees, LinesThatContinue) {
  expect_readings({
      {"a\n  .b\n  # note\n  &.c", "(qcall (call a b) c)"},
      {"a\n  && b\n  || c", "(or (and a b) c)"},
      {"a\n  and b\n  or c", "(or (and a b) c)"},
      {"a\norder", "{a order}"},
      {"a\n..b", "{a (dot2 _ b)}"},
      {"a \\\n -1", "(fcall a [-1])"},
      {"a\n\n.b", "3:1 unexpected_token"},
      {"a(<<B)\ntext\nB\n  .c", "(call (fcall a [(str \"text\n\")]) c)"},
      {"a\n=begin\nb\n=end c\nd", "{a d}"},
      {"a =begin\nb\nend", "(lasgn a (begin b) 2)"},
      {"a\n__END__\n)", "a"},
      {"a\n __END__", "{a __END__}"},
  });
}

TEST(Trees, BeginBlocksShareTheLocalsOfTheProgram) {
  EXPECT_EQ(reading("BEGIN { a = 1 }; a; BEGIN { b }"),
            "(prelude {(scope <a> _ (lasgn a 1 2)) (scope <a> _ b)} (lvar a 2))");
  EXPECT_EQ(reading("BEGIN { a }; b", {.prelude = false}), "b");
}

TEST(Trees, KeywordsForThePlaceInTheSource) {
  EXPECT_EQ(reading("# coding: sjis\n[__FILE__, __LINE__, __ENCODING__]", {.file = "a.rb", .line = 10}),
            R"([(str "a.rb") 11 (encoding "Windows-31J")])");
}

bool mean_the_same(const char* left, const char* right) {
  const auto ours = parse_document(left, {});
  const auto theirs = parse_document(right, {});
  EXPECT_EQ(errors_of(*ours) + errors_of(*theirs), "") << left << " or " << right;
  return alike(ours->root, theirs->root, Likeness::meaning);
}

TEST(Trees, DifferentMeaningsHaveDifferentTrees) {
  for (const auto& [left, right] : std::initializer_list<Example>{
           {"a.b", "a&.b"},
           {"a.b = 1", "a&.b = 1"},
           {"a.b += 1", "a&.b += 1"},
           {"f(a: 1)", "f({a: 1})"},
           {"f(*a)", "f([*a])"},
           {"f(*a, 1)", "f(*a, *1)"},
           {"a, b = *c", "a, b = [*c]"},
           {"f { |a| }", "f { |a,| }"},
           {"f { |a, b| }", "f { |(a, b)| }"},
           {"f { |(a, b)| }", "f { |(a, b),| }"},
           {"f { |it| it }", "f { it }"},
           {"-> {}", "lambda {}"},
           {"def f; yield 1, 2; end", "def f; yield [1, 2]; end"},
           {"begin a end while b", "(begin a end) while b"},
           {"begin 1; rescue; end", "begin 1; rescue; else end"},
           {"case a; in 1; end", "case a; in 1; else end"},
           {"case a; in x if b; end", "case a; in x unless b; end"},
           {"case a when 1 then 2 when b then 3 end", "case a when 1 then 2 else case when b then 3 end end"},
           {"case a when *[b] then end", "case a when (case when b then end) then end"},
           {"a in [x]", "a in [x,]"},
           {"a in {}", "a in {**nil}"},
           {"a in x", "a => x"},
           {"/#{a}/e", "/#{a}/s"},
           {"/(?<a>.)/ =~ b", "(/(?<a>.)/) =~ b"},
           {"1", "1.0"},
           {"1r", "1ri"},
           {"0.0", "-0.0"},
       }) {
    EXPECT_FALSE(mean_the_same(left, right)) << left << " and " << right;
  }
}

TEST(Trees, SpellingIsOnlyInTheMarks) {
  for (const auto& [left, right] : std::initializer_list<Example>{
           {"a ? b : c", "unless a then c else b end"},
           {"a && !b", "a and not b"},
           {"f(1) { 2 }", "f 1 do 2 end"},
           {"a + b", "(a).+(b)"},
           {"a.call", "a::()"},
           {"{a: a}", "{a:}"},
           {"{:a => 1}", "{'a': 1}"},
           {"%w[a b]", "[?a, \"b\"]"},
           {"\"a\\n\"", "<<~A\n  a\nA\n"},
           {"255", "0xf_F"},
           {"1.5", "15e-1"},
           {"def f() 1 end", "def f = 1"},
           {"begin a; rescue; e = $!; end", "begin a; rescue => e; end"},
           {"a in [x, *]", "a in x,;"},
           {"a in {x: x}", "a in x:"},
       }) {
    EXPECT_TRUE(mean_the_same(left, right)) << left << " and " << right;
  }
}

}  // namespace
}  // namespace rubynode::internal
