#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <numeric>
#include <thread>

#include "sim/parallel/mpi/link.hpp"

namespace swsim {
namespace {

bool all_done(std::vector<MPI_Request>& requests) {
  int done = 0;
  MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE);
  return done != 0;
}

/// MPI's own waits spin, which would take cores from the ranks that still step.
void sleep_until_done(std::vector<MPI_Request>& requests, const std::function<void()>& meanwhile) {
  while (!all_done(requests)) {
    meanwhile();
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

class RankPost : public Post {
 public:
  explicit RankPost(int first_rank) : first_rank_(first_rank) {}

  // MPI counts in ints, so a message goes in pieces. The last is shorter than the longest.
  void send(int to, Bytes message) override {
    const Bytes& kept = sent_.emplace_back(std::move(message));
    for (std::size_t done = 0; done <= kept.size(); done += longest_piece) {
      MPI_Isend(kept.data() + done, static_cast<int>(std::min(kept.size() - done, longest_piece)), MPI_BYTE,
                first_rank_ + to, tag, MPI_COMM_WORLD, &sending_.emplace_back());
    }
  }

  Bytes receive(int from) override {
    Bytes message;
    for (int size = longest_piece; size == longest_piece;) {
      MPI_Status status;
      poll([&] {
        int has_come = 0;
        MPI_Iprobe(first_rank_ + from, tag, MPI_COMM_WORLD, &has_come, &status);
        return has_come != 0;
      });
      MPI_Get_count(&status, MPI_BYTE, &size);
      message.resize(message.size() + size);
      std::vector<MPI_Request> request(1);
      MPI_Irecv(message.data() + message.size() - size, size, MPI_BYTE, first_rank_ + from, tag,
                MPI_COMM_WORLD, request.data());
      poll([&] { return all_done(request); });
    }
    return message;
  }

  void trade(const std::vector<Parcel>& sent, const std::vector<Parcel>& received) override {
    const auto begin = [this](const Parcel& parcel, const auto& transfer) {
      MPI_Datatype runs = MPI_DATATYPE_NULL;
      MPI_Type_create_hvector(static_cast<int>(parcel.runs), static_cast<int>(parcel.run_bytes),
                              static_cast<MPI_Aint>(parcel.stride), MPI_BYTE, &runs);
      MPI_Type_commit(&runs);
      transfer(parcel.first, 1, runs, first_rank_ + parcel.other, tag, MPI_COMM_WORLD,
               &sending_.emplace_back());
      MPI_Type_free(&runs);
    };
    std::ranges::for_each(received, [&](const Parcel& parcel) { begin(parcel, MPI_Irecv); });
    std::ranges::for_each(sent, [&](const Parcel& parcel) { begin(parcel, MPI_Isend); });
    // No kernel needs the core meanwhile, and a long message moves only while both of its ends poll.
    poll([this] { return all_done(sending_); }, std::chrono::milliseconds(500));
    flush();
  }

  void flush() override {
    poll([this] { return all_done(sending_); });
    sending_.clear();
    sent_.clear();
  }

  void abandon(const std::string& error) override {
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    std::cerr << "error: rank " + std::to_string(rank) + ": " + error + '\n';
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  }

 private:
  static constexpr int tag = 1;
  static constexpr std::size_t longest_piece = Parcel::too_many_bytes;

  /// A short wait must end at once, and a long one must leave the core to the kernels.
  static void poll(const std::function<bool()>& is_over,
                   std::chrono::milliseconds wakeful = std::chrono::milliseconds(2)) {
    using namespace std::chrono_literals;
    const auto began = std::chrono::steady_clock::now();
    while (!is_over()) {
      if (const auto waited = std::chrono::steady_clock::now() - began; waited > wakeful) {
        std::this_thread::sleep_for(std::min<std::chrono::nanoseconds>(waited / 32, 2ms));
      } else {
        std::this_thread::yield();
      }
    }
  }

  int first_rank_;
  std::deque<Bytes> sent_;
  std::vector<MPI_Request> sending_;
};

/// A stop request spreads along the edges of a hypercube, so it needs few messages and few hops. Each rank
/// sends exactly one message to each neighbour, at the end if not sooner, because MPI must not end with a
/// receive still open.
class WorldLink : public MpiLink {
 public:
  WorldLink() {
    // MPI's survey of the hardware would start the OpenCL drivers before swsim has set their cores and cache.
    setenv("HWLOC_COMPONENTS", "-opencl", 0);
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);

    MPI_Comm node = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &node_.rank);
    MPI_Comm_size(node, &node_.ranks);
    MPI_Comm_free(&node);

    for (int bit = 1; bit < ranks_; bit *= 2) {
      if (const int neighbour = rank_ ^ bit; neighbour < ranks_) {
        neighbours_.push_back(neighbour);
        MPI_Irecv(nullptr, 0, MPI_BYTE, neighbour, 0, MPI_COMM_WORLD, &incoming_.emplace_back());
      }
    }
  }

  ~WorldLink() override {
    WorldLink::request_stop();
    sleep_until_done(outgoing_, [] {});
    sleep_until_done(incoming_, [] {});
    MPI_Finalize();
  }

  int rank() const override { return rank_; }
  int ranks() const override { return ranks_; }
  NodeShare node() const override { return node_; }

  std::vector<std::string> gather(const std::string& own, const std::function<void()>& meanwhile) override {
    const auto size = static_cast<int>(own.size());
    std::vector<int> sizes(ranks_);
    std::vector<MPI_Request> size_exchange(1);
    MPI_Iallgather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, MPI_COMM_WORLD, size_exchange.data());
    sleep_until_done(size_exchange, meanwhile);

    std::vector<int> starts(ranks_);
    std::exclusive_scan(sizes.begin(), sizes.end(), starts.begin(), 0);
    std::string joined(starts.back() + sizes.back(), '\0');
    MPI_Allgatherv(own.data(), size, MPI_BYTE, joined.data(), sizes.data(), starts.data(), MPI_BYTE,
                   MPI_COMM_WORLD);
    std::vector<std::string> parts(ranks_);
    for (int rank = 0; rank < ranks_; ++rank) {
      parts[rank] = joined.substr(starts[rank], sizes[rank]);
    }
    return parts;
  }

  std::unique_ptr<Post> open_post(int first_rank) override { return std::make_unique<RankPost>(first_rank); }

  void request_stop() override {
    if (!stop_sent_) {
      for (const int neighbour : neighbours_) {
        MPI_Isend(nullptr, 0, MPI_BYTE, neighbour, 0, MPI_COMM_WORLD, &outgoing_.emplace_back());
      }
    }
    stop_sent_ = true;
  }

  bool stop_requested() override {
    int sender = MPI_UNDEFINED;
    int heard = 0;
    MPI_Testany(static_cast<int>(incoming_.size()), incoming_.data(), &sender, &heard, MPI_STATUS_IGNORE);
    if (sender != MPI_UNDEFINED) {
      request_stop();
    }
    return stop_sent_;
  }

 private:
  int rank_ = 0;
  int ranks_ = 1;
  NodeShare node_;
  std::vector<int> neighbours_;
  std::vector<MPI_Request> incoming_;
  std::vector<MPI_Request> outgoing_;
  bool stop_sent_ = false;
};

/// Starting MPI under a launcher that it cannot talk to ends the process, so check the environment first.
bool launcher_speaks_our_protocol() {
#ifdef OPEN_MPI
  const char* const native = "OMPI_COMM_WORLD_SIZE";
#else
  const char* const native = "PMI_RANK";
#endif
  return std::getenv(native) != nullptr || std::getenv("PMIX_RANK") != nullptr;
}

}  // namespace
}  // namespace swsim

swsim::MpiLink* swsim_open_mpi_link() {
  return swsim::launcher_speaks_our_protocol() ? new swsim::WorldLink : nullptr;
}
