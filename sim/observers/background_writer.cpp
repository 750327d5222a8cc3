#include "sim/observers/background_writer.hpp"

#include <utility>

namespace swsim {

BackgroundWriter::BackgroundWriter() : thread_([this] { work(); }) {}

BackgroundWriter::~BackgroundWriter() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void BackgroundWriter::submit(std::function<void()> job, std::size_t bytes) {
  constexpr std::size_t longest_queue = 8;
  constexpr std::size_t most_held_bytes = 640 << 20;
  wait_until([&] {
    return jobs_.empty() || (jobs_.size() < longest_queue && held_bytes_ + bytes <= most_held_bytes);
  });
  const std::scoped_lock lock(mutex_);
  if (!failure_) {
    jobs_.push_back({std::move(job), bytes});
    held_bytes_ += bytes;
    changed_.notify_all();
  }
}

void BackgroundWriter::wait() {
  wait_until([this] { return jobs_.empty(); });
}

void BackgroundWriter::throw_if_failed() {
  wait_until([] { return true; });
}

void BackgroundWriter::wait_until(const std::function<bool()>& holds) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, holds);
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
    auto job = std::move(jobs_.front().run);
    lock.unlock();
    try {
      std::exchange(job, nullptr)();
      lock.lock();
      held_bytes_ -= jobs_.front().bytes;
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
