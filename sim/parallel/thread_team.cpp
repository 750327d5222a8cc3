#include "sim/parallel/thread_team.hpp"

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

#include "sim/parallel/error_text.hpp"

namespace swsim {

struct Mailboxes {
  std::mutex turn;  ///< held by the one slab that runs
  std::condition_variable_any news;
  std::map<std::pair<int, int>, std::deque<Bytes>> messages;  ///< by sender and receiver
  std::string error;
};

class ThreadPost : public Post {
 public:
  ThreadPost(Mailboxes& boxes, int index) : boxes_(boxes), index_(index) {}

  void send(int to, Bytes message) override {
    boxes_.messages[{index_, to}].push_back(std::move(message));
    boxes_.news.notify_all();
  }

  void trade(const std::vector<Parcel>& sent, const std::vector<Parcel>& received) override {
    for (const auto& [to, first, run_bytes, runs, stride] : sent) {
      Bytes message;
      for (std::size_t run = 0; run < runs; ++run) {
        message.insert(message.end(), first + run * stride, first + run * stride + run_bytes);
      }
      send(to, std::move(message));
    }
    for (const auto& [from, first, run_bytes, runs, stride] : received) {
      const Bytes message = receive(from);
      for (std::size_t run = 0; run < runs; ++run) {
        std::copy_n(&message[run * run_bytes], run_bytes, first + run * stride);
      }
    }
  }

  Bytes receive(int from) override {
    auto& waiting = boxes_.messages[{from, index_}];
    boxes_.news.wait(boxes_.turn, [&] { return !waiting.empty() || !boxes_.error.empty(); });
    if (!boxes_.error.empty()) {
      throw MachineError("{}", boxes_.error);
    }
    Bytes message = std::move(waiting.front());
    waiting.pop_front();
    return message;
  }

  void stand_by(const std::function<void()>& wait) override {
    boxes_.turn.unlock();
    const std::string error = error_text_from(wait);
    boxes_.turn.lock();
    if (!error.empty()) {
      throw MachineError("{}", error.substr(1));
    }
  }

  void abandon(const std::string& error) override {
    boxes_.error = boxes_.error.empty() ? fmt::format("slab {}: {}", index_, error) : boxes_.error;
    boxes_.news.notify_all();
  }

 private:
  Mailboxes& boxes_;
  int index_;
};

struct ThreadTeam::State {
  Mailboxes boxes;
  ThreadPost post{boxes, 0};
  Team lead;
  std::vector<std::jthread> threads;
  std::unique_lock<std::mutex> turn{boxes.turn};  // last, so that it is given up before they are joined
};

ThreadTeam::ThreadTeam(int count, const std::function<void(const Team&)>& follow)
    : state_(std::make_unique<State>()) {
  state_->lead = {&state_->post, 0, count};
  for (int index = 1; index < count; ++index) {
    state_->threads.emplace_back([&boxes = state_->boxes, follow, index, count] {
      const std::scoped_lock turn(boxes.turn);
      ThreadPost post(boxes, index);
      if (const std::string error = error_text_from([&] { follow({&post, index, count}); }); !error.empty()) {
        post.abandon(error.substr(1));
      }
    });
  }
}

ThreadTeam::~ThreadTeam() = default;

const Team& ThreadTeam::lead() const { return state_->lead; }

}  // namespace swsim
