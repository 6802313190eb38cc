#pragma once

#include <map>
#include <string>
#include <vector>

namespace rubynode::direct {

// For some values of a small number, the statement to run. Each statement ends in a jump.
using Cases = std::map<int, std::string>;

// Writes the code that chooses among cases. Equal tables, and equal long switches, are written once.
class Branches {
 public:
  // `subject` is less than `limit`. Values without a case run `otherwise`.
  std::string choose(const std::string& subject, int limit, Cases cases, const std::string& otherwise);
  // The same where `subject` always has a case.
  std::string choose(const std::string& subject, int limit, const Cases& cases);
  // A plain switch, which takes one jump.
  static std::string jump(const std::string& subject, const Cases& cases, const std::string& otherwise);

  // The name of an array with these values.
  std::string table(const std::vector<int>& values);

  // Declarations that go before the function, and labelled code that goes inside it.
  [[nodiscard]] const std::string& tables() const { return tables_; }
  [[nodiscard]] const std::string& shared_code() const { return shared_code_; }

 private:
  std::string share(const std::string& code);

  std::map<std::vector<int>, std::string> table_names_;
  std::map<std::string, std::string> labels_;
  std::string tables_;
  std::string shared_code_;
};

// `pattern` with each `{}` replaced by the next part. Generated code has no empty braces.
template <typename... Parts>
std::string expand(std::string pattern, const Parts&... parts) {
  std::size_t place = 0;
  const auto put = [&]<typename Part>(const Part& part) {
    std::string text;
    if constexpr (std::is_integral_v<Part>) {
      text = std::to_string(part);
    } else {
      text = part;
    }
    place = pattern.find("{}", place);
    pattern.replace(place, 2, text);
    place += text.size();
  };
  (put(parts), ...);
  return pattern;
}

}  // namespace rubynode::direct
