#pragma once

namespace rubynode {

/// What `transform` shows beyond its default. The options combine freely.
struct TransformOptions {
  /// Show an `array` as linked cells, not as a list of its items.
  bool keep_array_nodes = false;
  /// The same for a `block`.
  bool keep_block_nodes = false;
  /// Show the `newline` around each statement.
  bool keep_newline_nodes = false;
  /// Add the node itself to each hash, under the key `node`.
  bool include_node = false;
};

}  // namespace rubynode
