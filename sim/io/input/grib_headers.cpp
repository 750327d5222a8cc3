// Octets are numbered from 1 within each section, as in the WMO's Manual on Codes (FM 92).
#include "sim/io/input/grib_headers.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>

#include "sim/core/errors.hpp"

namespace swsim {
namespace {

constexpr unsigned along_grid_flag = 0x08;  ///< among the "resolution and component flags"

/// The start of a section. Octets beyond it read as 0.
struct GribOctets {
  std::uint64_t number(std::size_t first, std::size_t count = 1) const {
    std::uint64_t value = 0;
    for (std::size_t n = first - 1; n < first - 1 + count; ++n) {
      value = value << 8U | (n < bytes.size() ? static_cast<unsigned char>(bytes[n]) : 0U);
    }
    return value;
  }

  /// GRIB keeps the sign in the first bit, and the size in the rest.
  double signed_number(std::size_t first, std::size_t count) const {
    const std::uint64_t sign_bit = std::uint64_t{1} << (8 * count - 1);
    const std::uint64_t bits = number(first, count);
    return static_cast<double>(bits & ~sign_bit) * ((bits & sign_bit) != 0 ? -1 : 1);
  }

  std::string bytes;
};

/// Code table 4 of edition 1 and 4.4 of edition 2 agree, but for the code of a second.
double grib_time_unit_s(std::uint64_t code, int edition) {
  static const std::map<std::uint64_t, double> units_s{
      {0, 60}, {1, 3600}, {2, 86400}, {10, 10800}, {11, 21600}, {12, 43200}, {13, 900}, {14, 1800}, {254, 1}};
  const auto found = units_s.find(edition == 2 && code == 13 ? 254 : code);
  return found == units_s.end() ? 0 : found->second;
}

class GribScanner {
 public:
  explicit GribScanner(std::istream& file) : file_(file), file_bytes_(file.seekg(0, std::ios::end).tellg()) {}

  std::vector<GribField> scan() {
    while (find_message()) {
      const GribOctets indicator = octets(start_, 16);
      const bool first_edition = indicator.number(8) == 1;
      const std::uint64_t bytes = first_edition ? indicator.number(5, 3) : indicator.number(9, 8);
      require(bytes >= 20 && bytes <= file_bytes_ - start_ && octets(start_ + bytes - 4, 4).bytes == "7777");
      const GribField field{start_, bytes};
      first_edition ? read_edition_1(field) : read_edition_2(field);
      start_ += bytes;
    }
    return fields_;
  }

 private:
  GribOctets octets(std::size_t offset, std::size_t count) {
    std::string bytes(count, '\0');
    file_.clear();
    file_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
    bytes.resize(file_.gcount());
    return {bytes};
  }

  void require(bool sound) const {
    if (!sound) {
      throw InputError("it is truncated or damaged in the GRIB message at byte {}. Fetch it again", start_);
    }
  }

  /// Skips the padding and the headings that may lie between messages.
  bool find_message() {
    constexpr std::size_t stretch = 4096;
    while (start_ < file_bytes_) {
      const std::string bytes = octets(start_, stretch + 8).bytes;
      const std::size_t at = bytes.find("GRIB");
      if (at >= stretch) {
        start_ += stretch;
      } else if (at + 7 >= bytes.size() || bytes[at + 7] == 1 || bytes[at + 7] == 2) {
        start_ += at;
        return true;
      } else {
        start_ += at + 1;
      }
    }
    return false;
  }

  /// Moves `offset` past a section that starts with its length, and gives its first octets.
  GribOctets section(std::size_t& offset, std::size_t length_octets, const GribField& field) {
    const std::uint64_t length = octets(offset, length_octets).number(1, length_octets);
    require(length > length_octets && offset + length <= field.offset + field.bytes - 4);
    offset += length;
    return octets(offset - length, std::min<std::uint64_t>(length, 128));
  }

  void read_edition_1(GribField field) {
    std::size_t offset = field.offset + 8;
    const GribOctets product = section(offset, 3, field);
    if (const auto range = product.number(21); range == 3 || range == 4) {  // a mean or a sum, from P1 to P2
      field.period_s = std::max(0.0, static_cast<double>(product.number(20)) - product.number(19)) *
                       grib_time_unit_s(product.number(18), 1);
    }
    // Each centre numbers its members in its own extension of the section.
    constexpr int ecmwf = 98;
    constexpr int ncep = 7;
    if (const auto centre = product.number(5); product.number(41) == 1 && centre == ncep) {
      field.member = static_cast<int>(product.number(42, 2));
    } else if (centre == ecmwf &&
               (product.number(41) == 1 || product.number(41) == 30 || product.number(41) == 36)) {
      field.member = static_cast<int>(product.number(50));
    }
    if ((product.number(8) & 0x80U) != 0) {  // a grid section follows
      const GribOctets grid = section(offset, 3, field);
      field.grid =
          std::hash<std::string>{}(grid.bytes.substr(std::min<std::size_t>(5, grid.bytes.size()), 27));
      field.reduced_grid = grid.number(7, 2) == 0xffff;
      field.along_grid = (grid.number(17) & along_grid_flag) != 0;
      if (grid.number(6) == 4) {
        field.gaussian_rows_deg = {grid.signed_number(11, 3) / 1e3, grid.signed_number(18, 3) / 1e3};
      }
    }
    if ((product.number(8) & 0x40U) != 0) {  // a bitmap follows
      section(offset, 3, field);
    }
    if (const GribOctets data = octets(offset, 11); data.number(11) == 0 && (data.number(4) & 0xc0U) == 0) {
      // With no bits a value, all equal the reference value, which is in IBM's hexadecimal floating point.
      const int exponent = static_cast<int>(data.number(7) & 0x7fU) - 64;
      field.constant = std::ldexp(data.number(8, 3), 4 * exponent - 24) * (data.number(7) > 0x7f ? -1 : 1) /
                       std::pow(10, product.signed_number(27, 2));
    }
    fields_.push_back(field);
  }

  static void read_grid_2(const GribOctets& grid, GribField& field) {
    // Templates under 10 and from 40 are of longitudes and latitudes, and the rest of map projections.
    const auto kind = grid.number(13, 2);
    field.grid = std::hash<std::string>{}(grid.bytes);
    field.reduced_grid = grid.number(11) != 0;
    field.along_grid = (grid.number(kind < 10 || kind >= 40 ? 55 : 47) & along_grid_flag) != 0;
    field.gaussian_rows_deg.reset();
    if (kind == 40) {
      field.gaussian_rows_deg = {grid.signed_number(47, 4) / 1e6, grid.signed_number(56, 4) / 1e6};
    }
  }

  static void read_product_2(const GribOctets& product, GribField& field) {
    // For each template of a mean or a sum, the octet of the unit that its period is given in.
    static const std::map<std::uint64_t, std::size_t> period_octets{{8, 49}, {11, 52}, {12, 51}};
    const auto kind = product.number(8, 2);
    field.member = kind == 1 || kind == 11 ? static_cast<int>(product.number(36)) : 0;
    const auto at = period_octets.find(kind);
    field.period_s = at == period_octets.end() ? 0
                                               : product.number(at->second + 1, 4) *
                                                     grib_time_unit_s(product.number(at->second), 2);
  }

  /// A message may hold several fields, each of which repeats only the sections that differ.
  void read_edition_2(GribField field) {
    for (std::size_t offset = field.offset + 16; offset < field.offset + field.bytes - 4;) {
      const GribOctets part = section(offset, 4, field);
      if (part.number(5) == 3) {
        read_grid_2(part, field);
      } else if (part.number(5) == 4) {
        read_product_2(part, field);
      } else if (part.number(5) == 5) {
        field.ccsds = part.number(10, 2) == 42;
      } else if (part.number(5) == 7) {  // the values
        fields_.push_back(field);
        ++field.place;
      }
    }
  }

  std::istream& file_;
  std::size_t file_bytes_;
  std::size_t start_ = 0;  ///< of the message in hand
  std::vector<GribField> fields_;
};

}  // namespace

std::vector<GribField> read_grib_headers(std::istream& file) { return GribScanner(file).scan(); }

}  // namespace swsim
