#include <atomic>
#include <limits>
#include <mutex>
#include <utility>

#include "cli/command.hpp"
#include "cli/commands/compare/process.hpp"
#include "cli/commands/compare/report.hpp"
#include "cli/io/job.hpp"
#include "cli/io/streams.hpp"

namespace rubynode::cli {
namespace {

// Processes of the other binary, one for each thread that needs one.
class OtherReaders {
 public:
  // Starts the first at once, to refuse a wrong binary before any work.
  explicit OtherReaders(std::string binary) : binary_(std::move(binary)) { give_back(take()); }

  Change find(std::string source, const Contender& before) {
    const std::string subject = before.options.file + ": " + binary_ + ' ';
    // An endless loop would most likely be met in file after file.
    if (silent_) throw Failure(subject + "was not asked, since it hangs");
    std::unique_ptr<OtherReader> reader = take();
    try {
      Change change = find_change(std::move(source), before, {*reader, before.options});
      give_back(std::move(reader));
      return change;
    } catch (const Silence& silence) {
      silent_ = true;
      throw Failure(subject + silence.what());
    } catch (const Failure& failure) {
      throw Failure(subject + failure.what());
    }
  }

 private:
  std::unique_ptr<OtherReader> take() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) {
      auto reader = std::make_unique<OtherReader>(binary_);
      reader->start();
      return reader;
    }
    std::unique_ptr<OtherReader> reader = std::move(idle_.back());
    idle_.pop_back();
    return reader;
  }

  void give_back(std::unique_ptr<OtherReader> reader) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(reader));
  }

  std::string binary_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<OtherReader>> idle_;
  std::atomic<bool> silent_ = false;
};

class Compare final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.describe(
        "Show which programs another rubynode, named as the first PATH, reads differently (status 1 if any)",
        {"rubynode compare build/lab/pipeline/rubynode lib", "rubynode compare --strict lib test",
         "rubynode compare --format json build/lab/pipeline/rubynode -e 'a |> b'"});
    inputs_.declare(arguments);
    arguments.choice({"--format", "FORMAT", "text (the default) or json"}, {"text", "json"}, format_);
    arguments.number({"--limit", "N", "As text, show only N pieces for each kind of change"}, 0, kNoLimit,
                     limit_);
    arguments.flag("--serve", "Answer the compare command of another rubynode, which starts this", serve_);
  }

  Status run() override {
    if (serve_) {
      serve_other_binary();
      return Status::success;
    }
    take_other_binary();
    const Tally tally = run_jobs(inputs_, [this](Job& job) {
      Change change = change_in(job);
      const std::lock_guard lock(mutex_);
      comparison_.add(job.number(), std::move(change));
    });
    comparison_.set_failed(tally.failed);
    if (format_ == "json") {
      comparison_.write_json(print);
    } else {
      print(comparison_.text(limit_));
    }
    if (tally.failed > 0) return Status::failure;
    return comparison_.differs() ? Status::syntax_error : Status::success;
  }

 private:
  static constexpr unsigned kNoLimit = std::numeric_limits<unsigned>::max();

  void take_other_binary() {
    std::vector<std::string>& paths = inputs_.paths;
    if (!paths.empty() && is_binary(paths.front())) {
      others_.emplace(paths.front());
      paths.erase(paths.begin());
    } else if (!inputs_.strict) {
      throw Failure(
          (paths.empty() ? "there is nothing to compare with" : paths.front() + " is not a binary") +
          ": name another rubynode first, or give --strict to compare with plain Ruby");
    }
  }

  Change change_in(Job& job) {
    OwnReader own;
    const Contender before = {own, {.file = job.name(), .locals = inputs_.locals, .strict = inputs_.strict}};
    if (others_) return others_->find(job.read(), before);
    OwnReader extended;
    return find_change(job.read(), before, {extended, {.file = job.name(), .locals = inputs_.locals}});
  }

  Inputs inputs_;
  std::string format_ = "text";
  unsigned limit_ = kNoLimit;
  bool serve_ = false;

  std::optional<OtherReaders> others_;
  std::mutex mutex_;
  Comparison comparison_;
};

}  // namespace

std::unique_ptr<Command> make_compare_command() { return std::make_unique<Compare>(); }

}  // namespace rubynode::cli
