#include "apps/stop_signals.hpp"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "apps/commands.hpp"
#include "apps/console.hpp"

namespace swsim {

struct StopSignals::Watch {
  std::atomic<bool> signalled = false;
  std::atomic<bool> leave_to_the_run = false;

  void await(const sigset_t& signals) {
    using namespace std::chrono_literals;
    int number = 0;
    sigwait(&signals, &number);
    signalled = true;
    do {
      std::this_thread::sleep_for(1s);
    } while (leave_to_the_run);
    print_message("", "Stopped by a signal, with no new work to save. --resume carries on.");
    std::_Exit(static_cast<int>(ExitStatus::stopped));
  }
};

StopSignals::StopSignals() : watch_(std::make_shared<Watch>()) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGTERM, SIGINT, SIGUSR1, SIGUSR2}) {
    sigaddset(&signals, number);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([watch = watch_, signals] { watch->await(signals); }).detach();
}

StopSignals::~StopSignals() { watch_->leave_to_the_run = true; }

bool StopSignals::requested() { return watch_->signalled; }

void StopSignals::set_work_at_stake(bool at_stake) { watch_->leave_to_the_run = at_stake; }

}  // namespace swsim
