#pragma once

#include <array>
#include <vector>

#include "sim/solver/batch.hpp"

namespace swsim {

/// Turns a batch's weather fields and cyclones into frames of stress and pressure.
class WeatherMaker {
 public:
  explicit WeatherMaker(const Batch& batch);

  bool varies() const;
  void make(double time_s, const Planes& frame);

 private:
  void send_given_fields(double time_s);
  void send_storms(double time_s);

  const Batch& batch_;
  int lanes_;
  Kernel kernel_;
  Planes given_;
  std::array<std::vector<SharedField>, records::GIVEN_WEATHER_PLANES> sent_;  ///< by plane, then by slot
  Buffer storms_;
};

}  // namespace swsim
