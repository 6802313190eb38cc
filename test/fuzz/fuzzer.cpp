// libFuzzer's entry point. The build names one function of properties.hpp as PROPERTY.

#include <cstddef>
#include <cstdint>

#include "fuzz/properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  rubynode::fuzz::PROPERTY({reinterpret_cast<const char*>(data), size});
  return 0;
}
