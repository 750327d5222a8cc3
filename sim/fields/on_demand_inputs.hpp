#pragma once

#include "sim/fields/input_library.hpp"

namespace swsim {

/// Holds a member's fields only from their first use until release(), so that the host's memory follows the
/// batch and not the ensemble. Asking for the depth holds nothing.
class OnDemandInputs : public OceanInputs {
 public:
  /// `library` must outlive this.
  OnDemandInputs(InputLibrary& library, Settings settings);

  /// Checks every input. Throws InputError.
  OceanInputs& hold() const;
  void release() { held_.reset(); }

  SharedField depth() override;
  std::size_t deepened_cells() const override { return hold().deepened_cells(); }
  Flow<SharedField> initial() override { return hold().initial(); }
  Weather<SharedField> weather(double time_s) override { return hold().weather(time_s); }
  Weather<Blend> weather_blends(double time_s) override { return hold().weather_blends(time_s); }
  bool weather_varies() const override { return hold().weather_varies(); }
  Flow<SharedField> outside(double time_s) override { return hold().outside(time_s); }
  bool outside_varies() const override { return hold().outside_varies(); }

 private:
  InputLibrary& library_;
  Settings settings_;
  mutable std::shared_ptr<OceanInputs> held_;
};

}  // namespace swsim
