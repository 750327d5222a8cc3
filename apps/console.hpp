// Messages and progress, on standard error.
#pragma once

#include <string_view>

#include "sim/core/reporter.hpp"

namespace swsim {

/// Writes a line to standard error, with any control characters spelt out. A closed pipe or a full log must
/// not end a run, so this cannot fail.
void print_message(std::string_view prefix, std::string_view text) noexcept;

class Console : public Reporter {
 public:
  /// A quiet console shows only warnings.
  explicit Console(bool quiet = false) : quiet_(quiet) {}

  void note(const std::string& message) override;
  void warn(const std::string& message) override;

 private:
  bool quiet_;
};

/// Whether standard error is a terminal that can redraw a line.
bool on_terminal();

/// Shows a line on the terminal until the next one or the next message. An empty one only clears.
void show_status_line(std::string_view text) noexcept;

}  // namespace swsim
