#include "sim/ensemble/random.hpp"

#include <Random123/philox.h>

#include <Random123/boxmuller.hpp>
#include <Random123/uniform.hpp>

namespace swsim {

RandomStream::RandomStream(std::uint64_t seed, std::string_view purpose, int member)
    : seed_(seed), member_(member) {
  for (const unsigned char letter : purpose) {  // std::hash may differ from one library to the next
    purpose_ = r123::Philox2x64()({{purpose_, letter}}, {{0}})[0];
  }
}

std::array<std::uint64_t, 4> RandomStream::block(std::uint64_t index) const {
  const auto bits = r123::Philox4x64()({{index, member_, 0, 0}}, {{seed_, purpose_}});
  return {bits[0], bits[1], bits[2], bits[3]};
}

double RandomStream::uniform() const { return r123::u01<double>(block(0)[0]); }

std::vector<double> RandomStream::normals(std::size_t count) const {
  std::vector<double> values;
  values.reserve(count + 3);
  for (std::uint64_t index = 0; values.size() < count; ++index) {
    const auto bits = block(index);
    const auto first = r123::boxmuller(bits[0], bits[1]);
    const auto second = r123::boxmuller(bits[2], bits[3]);
    values.insert(values.end(), {first.x, first.y, second.x, second.y});
  }
  values.resize(count);
  return values;
}

}  // namespace swsim
