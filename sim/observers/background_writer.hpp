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

  /// `bytes` is the memory that the job holds. Waits only while earlier jobs are many, or hold much.
  void submit(std::function<void()> job, std::size_t bytes = 0);
  /// Until all jobs are done.
  void wait();
  void throw_if_failed();

 private:
  struct Job {
    std::function<void()> run;
    std::size_t bytes;
  };

  void wait_until(const std::function<bool()>& holds);
  void work();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> jobs_;  ///< the front one is running
  std::size_t held_bytes_ = 0;
  std::exception_ptr failure_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace swsim
