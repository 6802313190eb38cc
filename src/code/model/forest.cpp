#include "code/model/forest.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "code/model/object.hpp"

namespace rubynode::internal::code {

std::shared_ptr<Lease> Pool::lease() {
  std::shared_ptr<Lease> held = current_lease.lock();
  if (!held) current_lease = held = std::make_shared<Lease>(Lease{forest->shared_from_this()});
  return held;
}

std::shared_ptr<Forest> Forest::make() {
  auto forest = std::make_shared<Forest>();
  forest->take(std::make_unique<Pool>());
  return forest;
}

void Forest::take(std::unique_ptr<Pool> pool) {
  pool->forest = this;
  if (const std::shared_ptr<Lease> lease = pool->current_lease.lock()) lease->forest = shared_from_this();
  pools_.push_back(std::move(pool));
}

void Forest::merge(Forest& one, Forest& other) {
  if (&one == &other) return;
  if (one.pools_.size() < other.pools_.size()) return merge(other, one);
  // Its leases are about to let go of it.
  const std::shared_ptr<Forest> emptied = other.shared_from_this();
  other.merged_into_ = one.shared_from_this();
  for (std::unique_ptr<Pool>& pool : std::exchange(other.pools_, {})) one.take(std::move(pool));
  if (one.hosts.any != 0 && other.hosts.any != 0) one.hosts.join(one.hosts.any, other.hosts.any);
  const std::size_t hosts = one.hosts.count + other.hosts.count;
  if (one.hosts.any == 0) one.hosts = other.hosts;
  one.hosts.count = hosts;
  other.snapshot = nullptr;
  other.cursor = nullptr;
}

// For each pool, the number of one that it is linked with, which is the same for its whole group.
std::vector<std::size_t> Forest::linked_groups() const {
  std::unordered_map<const Pool*, std::size_t> numbers;
  for (const std::unique_ptr<Pool>& pool : pools_) numbers.emplace(pool.get(), numbers.size());
  std::vector<std::size_t> groups(pools_.size());
  std::iota(groups.begin(), groups.end(), 0);
  const auto group_of = [&groups](std::size_t number) {
    while (groups[number] != number) number = groups[number] = groups[groups[number]];
    return number;
  };
  for (const std::unique_ptr<Pool>& pool : pools_) {
    std::erase_if(pool->guests,
                  [](const Object* guest) { return !guest->parent || guest->parent->pool == guest->pool; });
    for (const Object* const guest : pool->guests) {
      const std::size_t group = group_of(numbers.at(guest->parent->pool));
      groups[group_of(numbers.at(pool.get()))] = group;
    }
  }
  for (std::size_t number = 0; number < groups.size(); ++number) groups[number] = group_of(number);
  return groups;
}

void Forest::split_if_due() {
  // Enough new pools must have come to pay for looking at the old ones, and at their hosts.
  constexpr std::size_t kFewestNew = 64;
  constexpr std::size_t kHostsPerPool = 16;
  if (pools_.size() < 2 * size_after_split_ + kFewestNew + hosts.count / kHostsPerPool) return;
  size_after_split_ = pools_.size();
  const auto is_leased = [](const std::unique_ptr<Pool>& pool) { return !pool->current_lease.expired(); };
  if (weak_from_this().use_count() > std::ranges::count_if(pools_, is_leased)) return;

  const std::shared_ptr<Forest> emptied = shared_from_this();
  const std::vector<std::size_t> groups = linked_groups();
  std::vector<std::shared_ptr<Forest>> forests(groups.size());
  for (std::size_t number = 0; number < groups.size(); ++number) {
    std::shared_ptr<Forest>& forest = forests[groups[number]];
    if (!forest) forest = std::make_shared<Forest>();
    forest->take(std::move(pools_[number]));
    ++forest->size_after_split_;
  }
  if (hosts.any != 0) hosts.regroup(hosts.any);
}

}  // namespace rubynode::internal::code
