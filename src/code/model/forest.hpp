#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <unordered_set>
#include <vector>

#include "code/model/origin.hpp"

// Who owns code objects. An object never leaves the pool that it was made in, and pools whose objects hold
// each other share a forest, which lives as long as there is a handle on any of them.
namespace rubynode::internal::code {

class Forest;
class ScopeCursor;
class Snapshot;
struct Object;

// What the handles on the objects of one pool hold. It follows the pool from forest to forest.
struct Lease {
  std::shared_ptr<Forest> forest;
};

struct Pool {
  const Origin* keep(const Origin& origin) { return origins.insert(origin.shared_from_this()).first->get(); }
  std::shared_ptr<Lease> lease();

  Arena arena;
  Forest* forest = nullptr;
  std::weak_ptr<Lease> current_lease;
  std::unordered_set<std::shared_ptr<const Origin>> origins;
  // Its objects that have been given to a holder from another pool, and may still be there.
  std::unordered_set<Object*> guests;
};

// The objects that stand for ours in a program that embeds the library, which must live and die with their
// forest.
struct Hosts {
  // One of them, or 0.
  std::uintptr_t any = 0;
  std::size_t count = 0;
  // Ties the lives of two groups together.
  void (*join)(std::uintptr_t, std::uintptr_t) = nullptr;
  // Hands each of a group to the forest that its object now has.
  void (*regroup)(std::uintptr_t) = nullptr;
};

// Whoever holds a forest itself, and not a lease, keeps every object that it has.
class Forest : public std::enable_shared_from_this<Forest> {
 public:
  static std::shared_ptr<Forest> make();
  static void merge(Forest& one, Forest& other);

  // For the objects of a new forest.
  [[nodiscard]] Pool& pool() const { return *pools_.front(); }

  // Now and then, gives the pools that nothing links any more forests of their own. So code that has been
  // replaced is freed with its last handle.
  void split_if_due();

  Hosts hosts;
  // The one that was last asked for, until the next edit.
  std::shared_ptr<const Snapshot> snapshot;
  // Null until a snapshot of one statement is asked for.
  std::shared_ptr<ScopeCursor> cursor;

  // False where only a rewrite edits, which never puts an object inside itself: the test walks to the root.
  bool tests_for_cycles = true;

 private:
  void take(std::unique_ptr<Pool> pool);
  [[nodiscard]] std::vector<std::size_t> linked_groups() const;

  std::vector<std::unique_ptr<Pool>> pools_;
  std::size_t size_after_split_ = 0;
  // The forest that has taken all of this one's pools.
  std::shared_ptr<Forest> merged_into_;
};

}  // namespace rubynode::internal::code
