// The library does not tell where data or attributes lie in a file, so this walks a classic file's header.
#include "sim/io/netcdf_length.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <map>
#include <vector>

#include "sim/core/errors.hpp"

namespace swsim {
namespace {

/// Sizes are doubles: exact for any real file, and a damaged header cannot overflow them.
double padded_to_four(double bytes) { return 4 * std::ceil(bytes / 4); }

struct StoredVariable {
  double begin = 0;
  double bytes = 1;  ///< of one record, if it has records
  bool has_records = false;
};

class ClassicHeader {
 public:
  explicit ClassicHeader(const std::filesystem::path& path)
      : path_(path), stream_(path, std::ios::binary), file_bytes_(file_size(path)) {}

  /// Whether the file starts as a classic one.
  bool read_magic() {
    std::array<char, 4> magic{};
    stream_.read(magic.data(), magic.size());
    count_bytes_ = magic[3] == 5 ? 8 : 4;
    offset_bytes_ = magic[3] == 1 ? 4 : 8;
    return std::string_view(magic.data(), 3) == "CDF" && (magic[3] == 1 || magic[3] == 2 || magic[3] == 5);
  }

  double read_record_count() {
    const std::uint64_t records = count();
    const bool streamed = records == UINT64_MAX >> (64 - 8 * count_bytes_);
    return streamed ? 0 : static_cast<double>(records);
  }

  /// Reads the dimensions and the global attributes. Returns where each attribute's value starts.
  std::map<std::string, std::size_t> read_globals() {
    for (auto left = list_length(); left > 0; --left) {
      read_name();
      dimensions_.push_back(count());
    }
    return read_attributes();
  }

  std::vector<StoredVariable> read_variables() {
    std::vector<StoredVariable> variables;
    for (auto left = list_length(); left > 0; --left) {
      variables.push_back(read_variable());
    }
    return variables;
  }

 private:
  void require(bool sound) const {
    if (!sound) {
      throw InputError("{} is truncated or damaged within its header. Fetch or write it again",
                       path_.string());
    }
  }

  std::uint64_t big_endian(int bytes) {
    std::uint64_t value = 0;
    for (int byte = 0; byte < bytes; ++byte) {
      value = value << 8U | static_cast<std::uint8_t>(stream_.get());
    }
    require(stream_.good());
    return value;
  }

  std::uint64_t count() { return big_endian(count_bytes_); }

  std::uint64_t list_length() {
    big_endian(4);  // the tag
    return count();
  }

  double type_bytes() {
    constexpr std::array bytes{0, 1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    const std::uint64_t type = big_endian(4);
    require(type > 0 && type < bytes.size());
    return bytes.at(type);
  }

  std::string read_name() {
    constexpr std::uint64_t longest = 256;  // the library would copy a longer name past the end of a buffer
    const std::uint64_t letters = count();
    require(letters <= longest);
    std::string name(static_cast<std::size_t>(padded_to_four(letters)), '\0');
    stream_.read(name.data(), std::ssize(name));
    return name.substr(0, letters);
  }

  void skip_bytes(double unpadded) {
    const double bytes = padded_to_four(unpadded);
    require(bytes <= file_bytes_);
    stream_.ignore(static_cast<std::streamsize>(bytes));
  }

  std::map<std::string, std::size_t> read_attributes() {
    std::map<std::string, std::size_t> offsets;
    for (auto left = list_length(); left > 0; --left) {
      const std::string name = read_name();
      const double bytes_each = type_bytes();
      const double bytes = bytes_each * count();
      offsets[name] = stream_.tellg();
      skip_bytes(bytes);
    }
    return offsets;
  }

  StoredVariable read_variable() {
    StoredVariable variable;
    read_name();
    for (auto left = count(); left > 0; --left) {
      const std::uint64_t dimension = count();
      require(dimension < dimensions_.size());
      variable.has_records = variable.has_records || dimensions_[dimension] == 0;
      variable.bytes *= std::max<double>(dimensions_[dimension], 1);
    }
    read_attributes();
    variable.bytes *= type_bytes();
    count();  // the stored size, which saturates at 4 GiB
    variable.begin = big_endian(offset_bytes_);
    return variable;
  }

  std::filesystem::path path_;
  std::ifstream stream_;
  double file_bytes_;
  int count_bytes_ = 4;
  int offset_bytes_ = 4;
  std::vector<std::uint64_t> dimensions_;
};

/// Of a file that is known to be classic.
ClassicHeader past_record_count(const std::filesystem::path& path) {
  ClassicHeader header(path);
  header.read_magic();
  header.read_record_count();
  return header;
}

double bytes_of_record(const std::vector<StoredVariable>& variables) {
  const bool padded = std::ranges::count(variables, true, &StoredVariable::has_records) > 1;
  double record_bytes = 0;
  for (const auto& variable : variables) {
    if (variable.has_records) {
      record_bytes += padded ? padded_to_four(variable.bytes) : variable.bytes;
    }
  }
  return record_bytes;
}

double implied_length(const std::vector<StoredVariable>& variables, double records) {
  const double record_bytes = bytes_of_record(variables);
  double length = 0;
  for (const auto& variable : variables) {
    const double copies = variable.has_records ? records : 1;
    if (copies > 0) {
      length = std::max(length, variable.begin + (copies - 1) * record_bytes + variable.bytes);
    }
  }
  return length;
}

}  // namespace

void require_whole_classic_file(const std::filesystem::path& path, std::optional<std::size_t> records) {
  ClassicHeader header(path);
  if (!header.read_magic()) {
    return;
  }
  const double counted = header.read_record_count();
  header.read_globals();
  const double needed = implied_length(header.read_variables(), records ? *records : counted);
  if (const auto found = file_size(path); static_cast<double>(found) < needed) {
    throw InputError(
        "{} is truncated: it has {} bytes, and its header implies {:.0f}. Fetch or write it again",
        path.string(), found, needed);
  }
}

std::size_t classic_attribute_offset(const std::filesystem::path& path, const std::string& name) {
  return past_record_count(path).read_globals().at(name);
}

ClassicPlaces classic_places(const std::filesystem::path& path) {
  ClassicHeader header = past_record_count(path);
  header.read_globals();
  const auto variables = header.read_variables();
  ClassicPlaces places{{}, static_cast<std::size_t>(bytes_of_record(variables))};
  for (const StoredVariable& variable : variables) {
    places.begins.push_back(static_cast<std::size_t>(variable.begin));
  }
  return places;
}

}  // namespace swsim
