#pragma once

#include <map>
#include <string_view>
#include <vector>

namespace rubynode::direct {

// The automaton that Flex computed, without the end of its buffer: no state has an edge for NUL.
struct Dfa {
  static constexpr int kByteCount = 256;

  struct State {
    // The rule that has matched here, from 1; 0 if none has.
    int rule = 0;
    // By byte.
    std::map<int, int> edges;
  };

  // Reads the output of `flex --tables-file`, for a scanner with `%option fast ecs`.
  explicit Dfa(std::string_view tables_file);

  std::vector<State> states;
  // By start condition.
  std::vector<int> starts;

 private:
  // Flex leaves states apart that behave alike, such as those after a word's first letter and after its
  // others.
  void merge_equal_states();
};

}  // namespace rubynode::direct
