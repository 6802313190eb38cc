#pragma once

#include <string_view>

// Standard output and standard error, unbuffered.
namespace rubynode::cli {

// 0, or the errno of the write that failed.
int write_all(int descriptor, std::string_view text) noexcept;

// False if the reader has closed the pipe. Throws Failure if the write fails otherwise.
bool print(std::string_view text);
void print_error(std::string_view text) noexcept;

// Keeps a file that is opened later from getting the number of a closed stream, and with it our messages.
void reserve_closed_streams();

bool output_is_terminal();
bool errors_are_terminal();

}  // namespace rubynode::cli
