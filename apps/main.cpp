#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "apps/commands.hpp"
#include "apps/console.hpp"
#include "sim/core/errors.hpp"

namespace swsim {
namespace {

/// A file-size limit or a closed pipe should fail one write, not kill the process. Ignoring the signals would
/// not do, since PoCL installs handlers of its own.
void survive_failed_writes() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGXFSZ);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

/// If standard error were closed, an output file would take its descriptor, and messages would land in the
/// data.
void occupy_standard_streams() {
  int descriptor = 0;
  do {
    descriptor = open("/dev/null", O_RDWR);
  } while (descriptor >= 0 && descriptor <= STDERR_FILENO);
  close(descriptor);
}

ExitStatus execute(int argc, const char* const* argv) {
  try {
    return parse_command_line(argc, argv)();
  } catch (const InputError& error) {
    print_message("error: ", error.what());
    return ExitStatus::bad_input;
  } catch (const std::bad_alloc&) {
    print_message("error: ", "out of memory. Use a coarser grid, or give the job more memory.");
  } catch (const std::exception& error) {
    print_message("error: ", error.what());
  }
  return ExitStatus::machine_failed;
}

}  // namespace
}  // namespace swsim

int main(int argc, char** argv) {
  swsim::occupy_standard_streams();
  swsim::survive_failed_writes();
  const auto status = swsim::execute(argc, argv);
  // HDF5's exit handler crashes on a file that failed to close.
  if (status == swsim::ExitStatus::machine_failed) {
    std::fflush(nullptr);
    std::_Exit(static_cast<int>(status));
  }
  return static_cast<int>(status);
}
