#pragma once

namespace swsim {

/// One T for each variable that describes a flow, in metres and metres a second.
template <typename T>
struct Flow {
  T eta1{}, eta2{}, u1{}, v1{}, u2{}, v2{};
  bool operator==(const Flow&) const = default;
};

}  // namespace swsim
