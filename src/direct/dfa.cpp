#include "direct/dfa.hpp"

#include <algorithm>
#include <cstdint>

#include "direct/text.hpp"

namespace rubynode::direct {
namespace {

// From "Tables File Format" in Flex's manual.
constexpr std::uint32_t kMagic = 0xF13C57B1;
enum TableId : std::uint16_t { byte_classes = 0x05, start_states = 0x0A, transitions = 0x0B };
constexpr std::uint32_t kWidthFlags = 0x07;
constexpr std::uint32_t kPairsFlag = 0x10;
constexpr std::size_t kAlignment = 8;

using Table = std::vector<int>;

class TablesFile {
 public:
  explicit TablesFile(std::string_view bytes) : bytes_(bytes) {
    if (take(4) != kMagic) throw Unsupported("Flex's tables have an unknown format");
    for (offset_ = take(4); offset_ < bytes_.size(); offset_ += -offset_ % kAlignment) read_table();
  }

  const Table& operator[](TableId id) const {
    if (!tables_.contains(id)) throw Unsupported("the lexer lacks `%option fast ecs`");
    return tables_.at(id);
  }

 private:
  std::uint32_t take(std::size_t width) {
    std::uint32_t number = 0;
    for (; width > 0; --width) number = number << 8U | static_cast<unsigned char>(bytes_.at(offset_++));
    return number;
  }

  int take_signed(std::size_t width) {
    const std::uint32_t sign = 1U << (8 * width - 1);
    return static_cast<int>((take(width) ^ sign) - sign);
  }

  void read_table() {
    Table& table = tables_[take(2)];
    const std::uint32_t flags = take(2);
    const std::size_t rows = std::max(take(4), std::uint32_t{1});
    table.resize(rows * take(4) * ((flags & kPairsFlag) != 0 ? 2 : 1));
    for (int& number : table) number = take_signed(flags & kWidthFlags);
  }

  std::string_view bytes_;
  std::size_t offset_ = 0;
  std::map<std::uint32_t, Table> tables_;
};

}  // namespace

// Flex's state is a place in a table of pairs. The pair before it has the rule. The pair at the distance of a
// byte's class repeats that class if there is an edge, and has the distance to the next state.
Dfa::Dfa(std::string_view tables_file) {
  const TablesFile file(tables_file);
  const Table& pairs = file[transitions];
  const Table& classes = file[byte_classes];
  if (classes.size() != kByteCount) throw Unsupported("the lexer lacks `%option 8bit`");
  const auto first_of = [&](std::size_t place) { return pairs.at(2 * place); };
  const auto second_of = [&](std::size_t place) { return pairs.at(2 * place + 1); };

  std::vector<int> places;
  std::map<int, int> numbers;
  const auto number_of = [&](int place) {
    const auto [entry, is_new] = numbers.emplace(place, static_cast<int>(places.size()));
    if (is_new) places.push_back(place);
    return entry->second;
  };
  // After an unused entry, each start condition has two: for anywhere, and for the start of a line.
  const Table& start_places = file[start_states];
  for (std::size_t index = 1; index < start_places.size(); index += 2)
    starts.push_back(number_of(start_places[index]));

  while (states.size() < places.size()) {
    const int place = places[states.size()];
    State& state = states.emplace_back();
    state.rule = second_of(place - 1);
    for (int byte = 1; byte < kByteCount; ++byte) {
      const int edge = place + classes[byte];
      if (first_of(edge) == classes[byte]) state.edges[byte] = number_of(place + second_of(edge));
    }
  }
  merge_equal_states();
}

// States are split into groups by their rules, and then by the groups that their edges lead to, until no
// group splits. Start states stay alone, as only they are entered with no byte read.
void Dfa::merge_equal_states() {
  std::vector<int> groups(states.size());
  for (const int start : starts) groups[start] = start + 1;
  std::map<std::vector<int>, int> numbers;
  for (std::size_t count = 0;; count = numbers.size()) {
    numbers.clear();
    std::vector<int> finer;
    for (const State& state : states) {
      std::vector<int> traits = {groups[finer.size()], state.rule};
      for (const auto& [byte, target] : state.edges) traits.push_back(groups[target] * kByteCount + byte);
      finer.push_back(numbers.emplace(traits, static_cast<int>(numbers.size())).first->second);
    }
    groups = finer;
    if (numbers.size() == count) break;
  }

  std::vector<State> merged(numbers.size());
  for (std::size_t number = 0; number < states.size(); ++number) {
    for (auto& [byte, target] : states[number].edges) target = groups[target];
    merged[groups[number]] = states[number];
  }
  states = merged;
  for (int& start : starts) start = groups[start];
}

}  // namespace rubynode::direct
