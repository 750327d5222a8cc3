#pragma once

#include <future>
#include <vector>

#include "sim/solver/batch.hpp"

namespace swsim {

/// The planes in which a member keeps the fields that its frames are made from.
int given_weather_planes(const Terms& terms);

/// Turns a batch's weather fields and cyclones into frames of stress and pressure.
class WeatherMaker {
 public:
  explicit WeatherMaker(const Batch& batch);

  bool varies() const;
  void make(double time_s, const Planes& frame);
  /// Frees the given fields, once the last frame has been made.
  void finish() {
    given_ = {};
    sent_.clear();
  }

 private:
  void send_given_fields(double time_s);
  void send_storms(double time_s);

  const Batch& batch_;
  int lanes_;
  Kernel kernel_;
  Planes given_;
  std::vector<std::vector<SharedField>> sent_;  ///< by plane, then by slot
  Buffer mixtures_;
  Buffer storms_;
  Buffer max_drags_;
  double next_time_s_ = 0;
  std::future<std::vector<std::byte>> next_storms_;
};

}  // namespace swsim
