#pragma once

#include <sys/types.h>

#include <filesystem>
#include <span>

#include "sim/io/netcdf_length.hpp"

namespace swsim {

/// Reads floats from the records of a classic file. netCDF serves one thread at a time, which is too slow for
/// the maps of a large ensemble. It keeps no file open.
class RecordFetcher {
 public:
  explicit RecordFetcher(std::filesystem::path path);

  /// From the value `first` of a record on. Throws InputError if the file has been cut or replaced.
  void read(int variable_id, std::size_t record, std::size_t first, std::span<double> values) const;

 private:
  std::filesystem::path path_;
  ino_t inode_;
  ClassicPlaces places_;
};

}  // namespace swsim
