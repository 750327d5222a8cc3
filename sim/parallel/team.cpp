#include "sim/parallel/team.hpp"

#include "sim/parallel/error_text.hpp"

namespace swsim {
namespace {

template <typename Error>
struct Shared : Error, SharedError {
  explicit Shared(const Error& error) : Error(error) {}
};

}  // namespace

Bytes Team::broadcast(Bytes message) const {
  if (!leads()) {
    return post->receive(0);
  }
  for (int other = 1; other < count; ++other) {
    post->send(other, message);
  }
  if (post != nullptr) {
    post->flush();
  }
  return message;
}

std::vector<Bytes> Team::gather(Bytes own) const {
  std::vector<Bytes> parts;
  if (!leads()) {
    post->send(0, std::move(own));
    post->flush();
    return parts;
  }
  parts.push_back(std::move(own));
  for (int other = 1; other < count; ++other) {
    parts.push_back(post->receive(other));
  }
  return parts;
}

// The parts go out again as one message, after their sizes.
std::vector<Bytes> Team::share(Bytes own) const {
  std::vector<std::size_t> sizes;
  Bytes joined;
  for (const Bytes& part : gather(std::move(own))) {
    sizes.push_back(part.size());
    joined.insert(joined.end(), part.begin(), part.end());
  }
  sizes = values_from<std::size_t>(broadcast(bytes_from(sizes)));
  joined = broadcast(std::move(joined));
  std::vector<Bytes> parts;
  for (const std::byte* next = joined.data(); const std::size_t size : sizes) {
    parts.emplace_back(next, next + size);
    next += size;
  }
  return parts;
}

void Team::together(const std::function<void()>& work) const {
  if (count == 1) {
    work();
    return;
  }
  const std::string own = error_text_from(work);
  for (int slab = 0; const Bytes& part : share(bytes_from(std::vector(own.begin(), own.end())))) {
    if (const auto text = values_from<char>(part); !text.empty()) {
      const std::string_view message(text.begin() + 1, text.end());
      if (text.front() == bad_input_mark) {
        throw Shared(InputError("{}", message));
      }
      throw Shared(MachineError("slab {}: {}", slab, message));
    }
    ++slab;
  }
}

}  // namespace swsim
