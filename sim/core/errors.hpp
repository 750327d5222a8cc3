// The two kinds of error. Each message names the cause and, where possible, what to do.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace swsim {

/// A bad command line, config or input file, or output in the way. Exit status 2.
class InputError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit InputError(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// The device, the disk or the memory failed. Exit status 1.
class MachineError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit MachineError(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

}  // namespace swsim
