#include "project/projects.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>
#include <vector>

namespace rubynode::project {
namespace {

std::string folder_of(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string::npos ? "." : path.substr(0, std::max<std::size_t>(slash, 1));
}

Markers markers_in(const std::string& folder) {
  Markers markers;
  std::error_code unreadable;
  for (std::filesystem::directory_iterator at(folder, unreadable), end; !unreadable && at != end;
       at.increment(unreadable))
    markers.add(at->path().filename().native());
  return markers;
}

}  // namespace

const Project* Projects::Answer::get() const {
  if (fault) std::rethrow_exception(fault);
  return project;
}

const Project* Projects::of_file(const std::string& path) { return of_folder(folder_of(path)); }

const Project* Projects::of_folder(const std::string& path) {
  const std::lock_guard lock(mutex_);
  if (const auto known = answers_.find(path); known != answers_.end()) return known->second.get();
  std::error_code reported_when_read;
  std::string real = std::filesystem::canonical(path, reported_when_read);
  if (real.empty()) return nullptr;
  return answers_.emplace(path, look_up(std::move(real), std::nullopt)).first->second.get();
}

const Project* Projects::of_listed_folder(const std::string& path, const std::string& real, Markers markers) {
  const std::lock_guard lock(mutex_);
  return answers_.emplace(path, look_up(real, markers)).first->second.get();
}

const Project* Projects::around(const Project& project) {
  return project.folder == "/" ? nullptr : of_file(project.folder);
}

Projects::Answer Projects::look_up(std::string real, std::optional<Markers> markers) {
  Answer answer;
  std::vector<std::string> passed;
  for (;; real = folder_of(real), markers.reset()) {
    if (const auto known = answers_.find(real); known != answers_.end()) {
      answer = known->second;
      break;
    }
    passed.push_back(real);
    if (!markers) markers = markers_in(real);
    try {
      if (markers->any) answer.project = &projects_.emplace_back(real, *markers);
    } catch (const SettingsError&) {
      answer.fault = std::current_exception();
    }
    if (markers->any || real == "/") break;
  }
  for (std::string& folder : passed) answers_.emplace(std::move(folder), answer);
  return answer;
}

}  // namespace rubynode::project
