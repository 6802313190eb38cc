#pragma once

#include <cstdint>
#include <string>

// The files that the loader has seen before Ruby compiles them. Any other has got past its hook.
namespace rubynode::load {

enum class Expected : std::uint8_t { no, plain, lowered };

// Says that this thread is about to compile the right text for the file.
void expect_file(const std::string& path, bool is_lowered);
// Takes that back, now that it has compiled the file.
Expected take_expected_file(const std::string& path);
// Whether any thread has ever been given a lowered text for it.
bool was_lowered(const std::string& path);

}  // namespace rubynode::load
