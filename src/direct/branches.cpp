#include "direct/branches.hpp"

#include <algorithm>

namespace rubynode::direct {
namespace {

// Up to this many values are compared one by one.
constexpr std::size_t kFewValues = 3;
// Beyond this many statements a switch jumps through a table, and so needs no classes of values.
constexpr std::size_t kFewStatements = 6;

struct Group {
  std::string statement;
  std::vector<int> values;
};

// The largest comes first.
std::vector<Group> groups_of(const Cases& cases) {
  std::map<std::string, std::vector<int>> values;
  for (const auto& [value, statement] : cases) values[statement].push_back(value);
  std::vector<Group> groups;
  for (const auto& [statement, its_values] : values) groups.push_back({statement, its_values});
  std::stable_sort(groups.begin(), groups.end(),
                   [](const Group& a, const Group& b) { return a.values.size() > b.values.size(); });
  return groups;
}

}  // namespace

std::string Branches::choose(const std::string& subject, int limit, Cases cases,
                             const std::string& otherwise) {
  std::erase_if(cases, [&](const auto& entry) { return entry.second == otherwise; });
  if (cases.size() <= kFewValues) {
    std::string code;
    for (const auto& [value, statement] : cases)
      code += expand("if ({} == {}) {}\n  ", subject, value, statement);
    return code + otherwise;
  }

  const std::vector<Group> groups = groups_of(cases);
  std::vector<int> classes(limit);
  Cases by_class;
  for (const Group& group : groups) {
    const int number = static_cast<int>(by_class.size()) + 1;
    for (const int value : group.values) classes.at(value) = number;
    by_class[number] = group.statement;
  }
  const std::string its_class = expand("{}[{}]", table(classes), subject);
  const std::string guard = expand("if ({} == 0) {}\n  ", its_class, otherwise);
  if (groups.size() == 1) return guard + groups.front().statement;
  if (groups.size() <= kFewStatements) return guard + jump(its_class, by_class, "__builtin_unreachable();");
  return guard + share(jump(subject, cases, "__builtin_unreachable();"));
}

std::string Branches::choose(const std::string& subject, int limit, const Cases& cases) {
  const std::vector<Group> groups = groups_of(cases);
  if (groups.size() <= kFewValues) return choose(subject, limit, cases, groups.front().statement);

  // A table of classes is smaller than one of addresses for all the values.
  std::vector<int> classes(limit);
  Cases by_class;
  for (const Group& group : groups) {
    const int number = static_cast<int>(by_class.size());
    for (const int value : group.values) classes.at(value) = number;
    by_class[number] = group.statement;
  }
  return share(jump(expand("{}[{}]", table(classes), subject), by_class, "__builtin_unreachable();"));
}

std::string Branches::jump(const std::string& subject, const Cases& cases, const std::string& otherwise) {
  std::string code = expand("switch ({}) {\n", subject);
  for (const Group& group : groups_of(cases)) {
    code += "   ";
    for (const int value : group.values) code += expand(" case {}:", value);
    code += ' ' + group.statement + '\n';
  }
  return code + expand("    default: {}\n  }", otherwise);
}

std::string Branches::table(const std::vector<int>& values) {
  const auto [entry, is_new] = table_names_.emplace(values, expand("yytable_{}", table_names_.size()));
  if (is_new) {
    const bool fits_bytes = *std::max_element(values.begin(), values.end()) <= 0xFF;
    tables_ += expand("static const unsigned {} {}[] = {", fits_bytes ? "char" : "int", entry->second);
    for (const int value : values) tables_ += std::to_string(value) + ',';
    tables_ += "};\n";
  }
  return entry->second;
}

std::string Branches::share(const std::string& code) {
  const auto [entry, is_new] = labels_.emplace(code, expand("yyshared_{}", labels_.size()));
  if (is_new) shared_code_ += expand("{}:\n  {}\n", entry->second, code);
  return expand("goto {};", entry->second);
}

}  // namespace rubynode::direct
