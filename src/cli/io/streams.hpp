#pragma once

#include <string_view>

// Standard output and standard error, unbuffered.
namespace rubynode::cli {

// False if the reader has closed the pipe. Throws Failure if the write fails otherwise.
bool print(std::string_view text);
void print_error(std::string_view text) noexcept;

bool output_is_terminal();
bool errors_are_terminal();

}  // namespace rubynode::cli
