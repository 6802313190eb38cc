#pragma once

#include <string>

#include "dump/formats.hpp"
#include "dump/transform.hpp"

namespace rubynode::internal {

// Runs `transform` with a sink that appends to `text`, and drains that whenever it has grown to a piece. The
// last piece stays in `text`.
template <TransformSink Sink>
void transform_to_text(NODE* root, TransformOptions options, Sink& sink, std::string& text,
                       const Drain& drain) {
  for (Transform steps(root, options, sink); steps.step();) {
    if (text.size() < kPieceSize) continue;
    drain(text);
    text.clear();
  }
}

}  // namespace rubynode::internal
