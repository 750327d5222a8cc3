#pragma once

#include <algorithm>
#include <mutex>
#include <string>
#include <vector>

namespace swsim {

/// Where the library sends what a user should read. It never prints by itself.
class Reporter {
 public:
  virtual ~Reporter() = default;
  virtual void note(const std::string& message) = 0;
  /// The run goes on, but its result may mislead.
  virtual void warn(const std::string& message) = 0;
};

struct Unheard : Reporter {
  void note(const std::string& /*message*/) override {}
  void warn(const std::string& /*message*/) override {}
};

/// Passes everything on, and remembers each different warning. Safe to share between threads.
class WarningLog : public Reporter {
 public:
  explicit WarningLog(Reporter& user) : user_(user) {}

  void note(const std::string& message) override { user_.note(message); }
  void warn(const std::string& message) override {
    user_.warn(message);
    const std::scoped_lock lock(mutex_);
    if (std::ranges::count(warnings_, message) == 0) {
      warnings_.push_back(message);
    }
  }
  std::vector<std::string> warnings() const {
    const std::scoped_lock lock(mutex_);
    return warnings_;
  }

 private:
  Reporter& user_;
  mutable std::mutex mutex_;
  std::vector<std::string> warnings_;
};

}  // namespace swsim
