#pragma once

#include "sim/fields/input_library.hpp"

namespace swsim {

/// Holds a member's fields only from their first use until release(), so that the host's memory follows the
/// batch and not the ensemble. Asking for the bed holds nothing.
class OnDemandInputs : public OceanInputs {
 public:
  /// `library` must outlive this.
  OnDemandInputs(InputLibrary& library, Settings settings);

  /// Checks every input. Throws InputError.
  OceanInputs& hold();
  /// Until the release, it has nothing but the forcing of these rows.
  void keep_only(RowSpan rows) { held_ = library_.forcing_for(settings_, rows); }
  void release() { held_.reset(); }

  SharedBed bed() override { return held_ ? held_->bed() : library_.bed_for(settings_); }
  SharedSource source(std::string_view key) override { return hold().source(key); }
  SharedTide boundary_tide() override { return hold().boundary_tide(); }
  const std::vector<Discharge>& discharges() override { return hold().discharges(); }

 private:
  InputLibrary& library_;
  Settings settings_;
  std::shared_ptr<OceanInputs> held_;
};

}  // namespace swsim
