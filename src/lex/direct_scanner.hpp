#pragma once

// Flex's interface for actions, as the direct-coded scanner has it. Only that generated code includes this.

#include <cstddef>
#include <stdexcept>
#include <utility>

#include "base/byte_search.hpp"

#pragma GCC diagnostic ignored "-Wunused-label"
#pragma GCC diagnostic ignored "-Wunused-parameter"

// Where the scanner is between two matches. An action may move it.
#define YY_PLACE (cursor.direct_place().next)
#define YY_CONDITION (cursor.direct_place().start_condition)

#define BEGIN YY_CONDITION = yy_condition =
#define YY_START static_cast<int>(yy_condition)
#define YYSTATE YY_START
#define YY_NULL 0
#define yytext (const_cast<char*>(reinterpret_cast<const char*>(yy_bp)))
#define yyleng static_cast<int>(yy_cp - yy_bp)
#define yyless(length) (YY_PLACE = yy_cp = yy_bp + (length))
#define yyterminate() return YY_NULL
#define YY_FATAL_ERROR(message) throw std::logic_error(message)

#ifndef YY_USER_ACTION
#define YY_USER_ACTION
#endif
#define YY_BEGIN_ACTION() \
  YY_PLACE = yy_cp;       \
  YY_USER_ACTION

using YYRange = rubynode::internal::ByteRange;

// Ends `yytext` with a NUL, for as long as an action runs that reads it.
class YYTerminator {
 public:
  explicit YYTerminator(const unsigned char* end)
      : end_(const_cast<unsigned char*>(end)), hidden_(std::exchange(*end_, 0)) {}
  ~YYTerminator() { *end_ = hidden_; }

 private:
  unsigned char* end_;
  unsigned char hidden_;
};
