#include "apps/console.hpp"

#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <tuple>

#include "sim/core/typed_text.hpp"

namespace swsim {
namespace {

std::atomic<bool> status_line_shown = false;

iovec piece_of(std::string_view text) { return {const_cast<char*>(text.data()), text.size()}; }

/// In one system call, so that the lines of several threads or ranks do not mix.
void replace_status_line(std::string_view prefix, std::string_view text, bool stays) {
  const bool erase = status_line_shown.exchange(!stays && !text.empty());
  const std::array pieces{piece_of(erase ? "\r\033[K" : ""), piece_of(prefix), piece_of(text),
                          piece_of(stays ? "\n" : "")};
  std::ignore = writev(STDERR_FILENO, pieces.data(), pieces.size());
}

}  // namespace

void print_message(std::string_view prefix, std::string_view text) noexcept {
  try {
    replace_status_line(prefix, printable(text), true);
  } catch (const std::exception&) {
    replace_status_line(prefix, "out of memory", true);
  }
}

void show_status_line(std::string_view text) noexcept { replace_status_line("", text, false); }

bool on_terminal() {
  const char* const kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

void Console::note(const std::string& message) {
  if (!quiet_) {
    print_message("", message);
  }
}

void Console::warn(const std::string& message) { print_message("warning: ", message); }

}  // namespace swsim
