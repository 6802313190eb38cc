#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "code/model/object.hpp"

namespace rubynode::internal::code {

// One reason why code has no right text.
struct Obstacle {
  std::string reason;
  // Where it lies, if that is known: in an object, or else in the text of the root's origin.
  const Object* object = nullptr;
  Range range = {0, 0};
  // What would help, if anything but doing it by hand.
  std::string_view advice = {};
};

// Its message is that of the first obstacle. The objects live as long as their tree does.
class Unwritable : public std::invalid_argument {
 public:
  explicit Unwritable(std::vector<Obstacle> obstacles)
      : std::invalid_argument(obstacles.front().reason), obstacles_(std::move(obstacles)) {}

  [[nodiscard]] const std::vector<Obstacle>& obstacles() const { return obstacles_; }

 private:
  std::vector<Obstacle> obstacles_;
};

}  // namespace rubynode::internal::code
