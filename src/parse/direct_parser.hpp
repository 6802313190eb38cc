#pragma once

// What the direct-coded `yyparse` needs, in the manner of Bison's own names. Only that generated code
// includes this, after Bison's declarations.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>

#pragma GCC diagnostic ignored "-Wunused-label"

namespace {

struct YYEntry {
  YYSTYPE value;
  YYLTYPE location;
  std::uint32_t state;
};

// It has room for YYMAXDEPTH entries from the start, so it never moves. Pages that are not touched cost
// nothing, and a thread keeps the memory for its next parse.
class YYStack {
 public:
  YYStack() : memory_(std::move(spare())) {
    if (!memory_) memory_.reset(new std::byte[sizeof(YYEntry) * YYMAXDEPTH]);
    new (bottom()) YYEntry();
#if YYLTYPE_IS_TRIVIAL
    bottom()->location = {1, 1, 1, 1};
#endif
  }
  ~YYStack() { spare() = std::move(memory_); }

  [[nodiscard]] YYEntry* bottom() const { return reinterpret_cast<YYEntry*>(memory_.get()); }
  [[nodiscard]] YYEntry* limit() const { return bottom() + YYMAXDEPTH - 1; }

 private:
  static std::unique_ptr<std::byte[]>& spare() {
    thread_local std::unique_ptr<std::byte[]> memory;
    return memory;
  }

  std::unique_ptr<std::byte[]> memory_;
};

// Bison's `yyerrstatus`: how many tokens must be shifted before errors are reported again. Counting the
// tokens that are read instead leaves a shift with nothing to do, since all but the lookahead have been
// shifted.
class YYErrorStatus {
 public:
  void count_token() { --unread_; }
  [[nodiscard]] int get(std::ptrdiff_t lookahead) const {
    return static_cast<int>(std::max<std::int64_t>(unread_ + (lookahead == YYEMPTY ? 0 : 1), 0));
  }
  void set(int status, std::ptrdiff_t lookahead) { unread_ = status - (lookahead == YYEMPTY ? 0 : 1); }

 private:
  std::int64_t unread_ = 0;
};

// Tables are indexed by the token. As in Bison, a negative one is the end of the input.
inline int yy_valid_token(int token) {
  if (static_cast<unsigned>(token) <= YYMAXUTOK) [[likely]] {
    return token;
  }
  return token < 0 ? 0 : int{YYUNDEF};
}

inline int yy_valid_lookahead(int token) { return token == YYEMPTY ? token : yy_valid_token(token); }

}  // namespace

#undef YYRHSLOC
#define YYRHSLOC(entries, index) ((entries)[index].location)

#define YY_PUSH() \
  if (__builtin_expect(++yytop == yylimit, 0)) goto yyexhaustedlab

// Around an action that may use `yychar`, `yyerrok`, `YYERROR` and their kin.
#define YY_BEGIN_STEERING(length)      \
  yychar = static_cast<int>(yytoken);  \
  yyerrstatus = yystatus.get(yytoken); \
  yylen = (length);                    \
  yyerror_range[1].location = yyloc
#define YY_END_STEERING()               \
  yytoken = yy_valid_lookahead(yychar); \
  yystatus.set(yyerrstatus, yytoken)
