#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace swsim {

/// Throws InputError if a classic NetCDF file (CDF-1, 2 or 5) is shorter than its header implies: the library
/// would read the lost part as zeros. Files of any other format pass. With `records`, later ones may be
/// lacking.
void require_whole_classic_file(const std::filesystem::path& path, std::optional<std::size_t> records = {});

/// Where the value of a global attribute starts in a classic file that has it, in bytes.
std::size_t classic_attribute_offset(const std::filesystem::path& path, const std::string& name);

/// Where the data of a whole classic file lie, in bytes.
struct ClassicPlaces {
  std::vector<std::size_t> begins;  ///< of each variable, or of its first record
  std::size_t record_bytes;
};
ClassicPlaces classic_places(const std::filesystem::path& path);

}  // namespace swsim
