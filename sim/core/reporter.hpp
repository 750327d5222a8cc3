#pragma once

#include <string>

namespace swsim {

/// Where the library sends what a user should read. It never prints by itself.
class Reporter {
 public:
  virtual ~Reporter() = default;
  virtual void note(const std::string& message) = 0;
  /// The run goes on, but its result may mislead.
  virtual void warn(const std::string& message) = 0;
};

}  // namespace swsim
