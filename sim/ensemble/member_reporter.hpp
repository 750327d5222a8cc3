#pragma once

#include <fmt/core.h>

#include <set>

#include "sim/core/reporter.hpp"

namespace swsim {

/// For checks that are made on every member. It passes on the first few different messages of each kind, with
/// the member's number, so that a large ensemble does not flood the terminal.
class MemberReporter : public Reporter {
 public:
  explicit MemberReporter(Reporter& reporter) : reporter_(reporter) {}

  Reporter& about(int member) {
    member_ = member;
    return *this;
  }

  void note(const std::string& message) override { pass(&Reporter::note, notes_, message); }
  void warn(const std::string& message) override { pass(&Reporter::warn, warnings_, message); }

 private:
  void pass(void (Reporter::*tell)(const std::string&), std::set<std::string>& told,
            const std::string& message) {
    constexpr std::size_t most_told = 5;
    if (told.size() <= most_told && told.insert(message).second) {
      (reporter_.*
       tell)(told.size() <= most_told
                 ? fmt::format("member {}: {}", member_, message)
                 : fmt::format("member {} and later ones have more such messages, which are not shown",
                               member_));
    }
  }

  Reporter& reporter_;
  int member_ = 0;
  std::set<std::string> notes_;
  std::set<std::string> warnings_;
};

}  // namespace swsim
