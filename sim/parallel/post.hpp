// Messages between the slabs of one grid, whether they are threads or ranks.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace swsim {

using Bytes = std::vector<std::byte>;

/// A message that lies in equally spaced runs of bytes.
struct Parcel {
  static constexpr std::size_t too_many_bytes = 1 << 30;

  int other;  ///< the slab that it goes to, or comes from
  std::byte* first;
  std::size_t run_bytes;
  std::size_t runs;
  std::size_t stride;
};

/// One slab's end. Messages from one slab to another arrive in order.
class Post {
 public:
  virtual ~Post() = default;

  /// Does not wait.
  virtual void send(int to, Bytes message) = 0;
  virtual Bytes receive(int from) = 0;
  /// Sends these and receives those, and waits for both. The other ends may use `receive` and `send`.
  virtual void trade(const std::vector<Parcel>& sent, const std::vector<Parcel>& received) = 0;
  /// Waits until what was sent needs no more help from this end.
  virtual void flush() {}
  /// Runs `wait`, which touches nothing that slabs share.
  virtual void stand_by(const std::function<void()>& wait) { wait(); }
  /// For an error that the others know nothing of, and that would leave them waiting. It ends them all.
  virtual void abandon(const std::string& error) = 0;
};

}  // namespace swsim
