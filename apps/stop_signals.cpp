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
  std::atomic<bool> run_must_exit_itself = false;
  std::function<void()> before_exit;

  void await(const sigset_t& signals) {
    using namespace std::chrono_literals;
    int number = 0;
    sigwait(&signals, &number);
    signalled = true;
    do {
      std::this_thread::sleep_for(1s);
    } while (run_must_exit_itself);
    if (before_exit) {
      before_exit();
    } else {
      print_message("", "Stopped by a signal, with no new work to save. --resume carries on.");
    }
    std::_Exit(static_cast<int>(ExitStatus::stopped));
  }
};

StopSignals::StopSignals(std::function<void()> before_exit) : watch_(std::make_shared<Watch>()) {
  watch_->before_exit = std::move(before_exit);
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGTERM, SIGINT, SIGUSR1, SIGUSR2}) {
    sigaddset(&signals, number);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([watch = watch_, signals] { watch->await(signals); }).detach();
}

StopSignals::~StopSignals() { watch_->run_must_exit_itself = true; }

bool StopSignals::requested() { return watch_->signalled; }

void StopSignals::set_work_at_stake(bool at_stake) { watch_->run_must_exit_itself = at_stake; }

}  // namespace swsim
