// The reader of each format of gridded file, and what they share.
#pragma once

#include "sim/core/errors.hpp"
#include "sim/io/input/gridded_variable.hpp"

namespace swsim {

std::unique_ptr<GriddedVariable> open_netcdf_variable(const std::filesystem::path& path,
                                                      const FileField& spec, GriddedUse use);
std::unique_ptr<GriddedVariable> open_grib_variable(const std::filesystem::path& path, const FileField& spec);
std::unique_ptr<GriddedVariable> open_raster_variable(const std::filesystem::path& path,
                                                      const FileField& spec, GriddedUse use);
/// Null if the file is in another format.
std::unique_ptr<GriddedVariable> open_geoclaw_topography(const std::filesystem::path& path,
                                                         const FileField& spec);

/// Runs `action`, and puts the file's name before the message of any InputError.
template <typename Action>
auto naming_file(const std::filesystem::path& path, Action action) {
  try {
    return action();
  } catch (const AbsentVariable& error) {
    throw AbsentVariable("{}: {}", path.string(), error.what());
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
}

/// The index that `member:` gives along an ensemble axis with this many members.
inline std::size_t chosen_member(const FileField& spec, std::size_t members, const std::string& variable) {
  if (spec.member ? static_cast<std::size_t>(*spec.member) >= members : members > 1) {
    throw members > 1
        ? InputError(
              "{} has {} ensemble members. Choose one with `member:`, from 0 to {}, or vary that key in an "
              "ensemble",
              variable, members, members - 1)
        : InputError("{} has no ensemble of members to choose from. Remove `member:`", variable);
  }
  return spec.member.value_or(0);
}

}  // namespace swsim
