#pragma once

#include "sim/solver/batch.hpp"
#include "sim/solver/observe/streamfunction.hpp"

namespace swsim {

/// The streamfunctions of a batch's members. Those with one bed share its equations.
class Streamfunctions {
 public:
  explicit Streamfunctions(const Batch& batch) : batch_(batch) {}

  /// From the fields that `total_transports` names.
  Field of(std::size_t slot, const Field& eastward, const Field& northward) const {
    if (!batch_.slab.team.leads()) {
      return {};
    }
    if (SharedBed bed = batch_.members[slot].inputs->bed(); !last_ || last_->bed() != bed) {
      last_.emplace(batch_.grid, batch_.settings().boundaries, std::move(bed));
    }
    return last_->of(eastward, northward);
  }

 private:
  const Batch& batch_;
  mutable std::optional<Streamfunction> last_;
};

}  // namespace swsim
