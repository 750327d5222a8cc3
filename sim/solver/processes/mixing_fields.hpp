// The numbers and FIELDs of the mixing step, on the device.
#pragma once

#include "sim/solver/forcing/sources.hpp"

namespace swsim {

class MixingFields {
 public:
  explicit MixingFields(const Batch& batch);

  /// Sends those that have changed since the last call. Throws InputError if one cannot be read.
  void move_to(double time_s);
  /// The MIXING_PARAMETERS after the basin's.
  Arguments arguments() const { return {coefficients_, planes_.buffer, planes_.count}; }

 private:
  /// A field that has a plane.
  struct Given {
    std::string key;
    int plane;
    std::vector<SharedField> sent;  ///< by slot
  };

  records::Coefficient coefficient_of(const std::string& key, const OptionalField& spec);
  std::vector<records::Coefficient> coefficients_of(const Settings& settings);
  void send_fields(double time_s);
  void send_rivers(double time_s) const;

  const Batch& batch_;
  std::optional<RiverCells> rivers_;
  std::vector<Given> given_;
  int river_planes_ = 0;  ///< two for each tracer, before the others
  Buffer coefficients_;
  Planes planes_;
  std::optional<double> time_s_;
};

/// The most planes that a member needs for them.
int mixing_field_planes(const Settings& settings);

}  // namespace swsim
