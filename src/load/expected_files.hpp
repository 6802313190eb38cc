#pragma once

#include <cstdint>
#include <string>

// The files that the loader has seen before Ruby compiles them. Any other has got past its hook.
namespace rubynode::load {

enum class Expected : std::uint8_t { no, plain, lowered };

// Says that this thread is about to compile the right text for the file. If Ruby `will_open` it for that, a
// second opening shows that the load has failed, and ends the expectation.
void expect_file(const std::string& path, Expected text, bool will_open);
void note_opening(const char* path);
// Ends the expectation, now that this thread has compiled the file.
Expected take_expected_file(const std::string& path);

// Whether any thread has ever been given a lowered text for it.
bool was_lowered(const std::string& path);

}  // namespace rubynode::load
