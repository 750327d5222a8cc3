#include "sim/observers/background_writer.hpp"

#include <limits>
#include <utility>

namespace swsim {

BackgroundWriter::BackgroundWriter() : thread_([this] { work(); }) {}

BackgroundWriter::~BackgroundWriter() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void BackgroundWriter::submit(std::function<void()> job) {
  constexpr std::size_t longest_queue = 8;
  wait_for_fewer_than(longest_queue);
  const std::lock_guard lock(mutex_);
  if (!failure_) {
    jobs_.push_back(std::move(job));
    changed_.notify_all();
  }
}

void BackgroundWriter::wait() { wait_for_fewer_than(1); }

void BackgroundWriter::throw_if_failed() { wait_for_fewer_than(std::numeric_limits<std::size_t>::max()); }

void BackgroundWriter::wait_for_fewer_than(std::size_t jobs) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return jobs_.size() < jobs; });
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

void BackgroundWriter::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return closing_ || !jobs_.empty(); });
    if (jobs_.empty()) {
      return;
    }
    auto job = std::move(jobs_.front());
    lock.unlock();
    try {
      std::exchange(job, nullptr)();
      lock.lock();
      jobs_.pop_front();
    } catch (...) {
      lock.lock();
      failure_ = std::current_exception();
      jobs_.clear();
    }
    changed_.notify_all();
  }
}

}  // namespace swsim
