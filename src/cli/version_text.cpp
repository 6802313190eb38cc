#include "cli/version_text.hpp"

#include "rubynode/version.hpp"

namespace rubynode::cli {

std::string version_text() {
  std::string names;
#define EXPERIMENT(name) names.append(names.empty() ? " with " : ", ").append(name);
#include "cli/experiments.def"
#undef EXPERIMENT
  return "rubynode " + std::string(version()).append(names);
}

}  // namespace rubynode::cli
