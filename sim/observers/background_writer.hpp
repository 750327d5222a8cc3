#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace swsim {

/// Runs jobs in order on a thread of its own, so that the device steps on while files are written.
///
/// Once a job has thrown, no later one runs, and every call throws its exception: a checkpoint must never
/// follow a lost record.
class BackgroundWriter {
 public:
  BackgroundWriter();
  /// Finishes the jobs that it has.
  ~BackgroundWriter();

  /// Waits only if several jobs are waiting already. Call wait() before one that holds much memory.
  void submit(std::function<void()> job);
  /// Until all jobs are done.
  void wait();
  void throw_if_failed();

 private:
  void wait_for_fewer_than(std::size_t jobs);
  void work();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> jobs_;  ///< the front one is running
  std::exception_ptr failure_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace swsim
