#pragma once

#include "sim/core/reporter.hpp"
#include "sim/fields/shared_cache.hpp"
#include "sim/io/tables/discharge_table.hpp"
#include "sim/model/bed.hpp"
#include "sim/model/rivers.hpp"

namespace swsim {

/// Members that name the same table share it.
class Discharges {
 public:
  Discharges(const Grid& grid, Reporter& reporter) : grid_(grid), reporter_(reporter) {}

  /// Of each river. Throws InputError if one cannot serve the whole run, or cannot enter where it is put.
  std::vector<Discharge> of_rivers(const Settings& settings, const Bed& bed);

 private:
  Discharge unscaled(const River& river, const Settings& settings);
  void check_place(const River& river, const Settings& settings, const Bed& bed) const;

  const Grid& grid_;
  Reporter& reporter_;
  std::map<std::string, SharedCache<DischargeTable, Hydrograph>> tables_;  ///< by river
};

}  // namespace swsim
