// Values put straight into a classic file, since netCDF serves only one thread at a time.
#pragma once

#include <cstdint>
#include <filesystem>

#include "sim/io/output/file_layout.hpp"

namespace swsim {

/// As a classic file holds them.
void store_values(StoredType type, ValueSpan values, char* target);

/// Into a file that exists, from a byte `offset` on. Throws MachineError.
void write_values(const std::filesystem::path& file, std::int64_t offset, StoredType type, ValueSpan values);

}  // namespace swsim
