// A GRIB file is a heap of separate fields. A variable is those of one name and level, in the order of time.
#include <fmt/format.h>
#include <fnmatch.h>

#include <cmath>
#include <fstream>
#include <map>

#include "sim/core/typed_text.hpp"
#include "sim/io/input/advice.hpp"
#include "sim/io/input/formats.hpp"
#include "sim/io/input/gdal_access.hpp"
#include "sim/io/input/grib_headers.hpp"

namespace swsim {
namespace {

struct GribRecord {
  GribField field;
  int band = 0;  ///< in the whole file
  double valid_s = 0;
  double issued_s = 0;
};

/// By name, level and kind, as "UGRD:10-HTGL" or "UFLX:0-SFC:mean".
using GribCatalogue = std::map<std::string, std::vector<GribRecord>>;

GribCatalogue grib_catalogue(const Raster& whole, const std::vector<GribField>& fields) {
  GribCatalogue catalogue;
  for (int band = 0; band < std::ssize(fields); ++band) {
    const auto seconds = [&](const char* key) {
      const std::string text = whole.band_metadata(band, key);
      std::string_view digits = trimmed(text);
      return take_number(digits).value_or(0);
    };
    const bool is_sum = holds_any(whole.band_metadata(band, "GRIB_UNIT"), {" s]", "*s]", ")s]"});
    const std::string name = fmt::format("{}:{}{}", whole.band_metadata(band, "GRIB_ELEMENT"),
                                         whole.band_metadata(band, "GRIB_SHORT_NAME"),
                                         fields[band].period_s > 0 && !is_sum ? ":mean" : "");
    catalogue[name].push_back({fields[band], band, seconds("GRIB_VALID_TIME"), seconds("GRIB_REF_TIME")});
  }
  return catalogue;
}

/// `wanted` may stop at any colon. The names of ECMWF's tools serve for the usual fields.
GribCatalogue::const_iterator choose_grib_variable(const GribCatalogue& catalogue,
                                                   const std::string& wanted) {
  static const std::multimap<std::string, std::string> aliases{
      {"u10", "10u"},        {"u10", "ugrd:10-htgl"}, {"10u", "ugrd:10-htgl"}, {"msl", "prmsl"},
      {"prmsl", "msl"},      {"v10", "10v"},          {"v10", "vgrd:10-htgl"}, {"10v", "vgrd:10-htgl"},
      {"msl", "pres:*-msl"}, {"msl", "mslma"}};
  std::vector<std::string> spellings{lower_case(wanted)};
  for (auto [alias, end] = aliases.equal_range(spellings.front()); alias != end; ++alias) {
    spellings.push_back(alias->second);
  }
  std::vector<std::string> all;
  std::vector<std::string> matches;
  for (const auto& entry : catalogue) {
    const std::string name = lower_case(entry.first) + ':';
    if (name == spellings.front() + ':') {
      return catalogue.find(entry.first);
    }
    all.push_back(entry.first);
    if (wanted.empty() || std::ranges::any_of(spellings, [&](auto& start) {
          return fnmatch((start + ":*").c_str(), name.c_str(), 0) == 0;
        })) {
      matches.push_back(entry.first);
    }
  }
  if (matches.size() != 1) {
    throw InputError("{}. Set `variable:` to one of: {}",
                     matches.empty() ? "it has no variable " + excerpt(wanted) : "it holds several fields",
                     fmt::join(matches.empty() ? all : matches, ", "));
  }
  return catalogue.find(matches.front());
}

/// One member's records by time. Of a field that stands twice, as in files that were joined, the later is
/// kept.
std::vector<GribRecord> member_records(const GribCatalogue::value_type& variable, const FileField& spec,
                                       GriddedInfo& info) {
  std::map<int, std::map<std::tuple<double, double, double>, GribRecord>> members;
  for (const GribRecord& record : variable.second) {
    members[record.field.member][{record.valid_s, record.issued_s, record.field.period_s}] = record;
  }
  info.members = members.size();
  std::vector<GribRecord> records;
  const auto member = static_cast<std::ptrdiff_t>(chosen_member(spec, members.size(), variable.first));
  for (const auto& entry : std::next(members.begin(), member)->second) {
    records.push_back(entry.second);
    if (entry.second.field.grid != records.front().field.grid) {
      throw InputError("the records of {} lie on several grids. Give each grid a file of its own",
                       variable.first);
    }
  }
  return records;
}

class GribVariable : public GriddedVariable {
 public:
  GribVariable(const std::filesystem::path& path, const FileField& spec) {
    std::ifstream file(path, std::ios::binary);
    const auto fields = read_grib_headers(file);
    if (fields.empty()) {
      throw InputError("it holds no GRIB field");
    }
    if (std::ranges::any_of(fields, &GribField::reduced_grid)) {
      throw InputError(
          "its grid is reduced, with fewer points in the rows near the poles. Make it regular: {}",
          mending_command("cdo setgridtype,regular", path));
    }
    info_.path = path;
    const auto whole = open({.ccsds = fields.at(0).ccsds});
    if (whole->layout().bands != std::ssize(fields)) {
      throw InputError("GDAL cannot read all of its {} GRIB fields", fields.size());
    }
    const GribCatalogue catalogue = grib_catalogue(*whole, fields);
    const auto variable = choose_grib_variable(catalogue, spec.variable);
    records_ = member_records(*variable, spec, info_);
    const GribRecord& first = records_.front();
    info_.is_netcdf = false;
    info_.name = variable->first;
    info_.description = lower_case(info_.name + ' ' + whole->band_metadata(first.band, "GRIB_COMMENT"));
    info_.units = whole->band_metadata(first.band, "GRIB_UNIT");
    std::erase_if(info_.units, [](char c) { return c == '[' || c == ']' || c == '(' || c == ')'; });
    info_.geometry = raster_geometry(message_of(0).layout(), spec.crs);
    if (const auto& rows_deg =
            first.field.gaussian_rows_deg) {  // they are even to a hundredth of their spacing
      const auto [south, north] = std::ranges::minmax(*rows_deg);
      auto& latitudes = info_.geometry.y.values;
      for (std::size_t row = 0; row < latitudes.size(); ++row) {
        latitudes[row] = std::lerp(north, south, row / std::max(latitudes.size() - 1.0, 1.0));
      }
    }
    // Some centres set the flag on a grid of longitudes and latitudes, where it makes no difference.
    info_.components =
        first.field.along_grid && !info_.geometry.crs.empty() ? Components::grid : Components::earth;
    info_.records = records_.size();
    info_.dated = true;
  }

  std::vector<RecordTime> record_times() const override {
    std::vector<RecordTime> times;
    for (const GribRecord& record : records_) {
      const double period_s = record.field.period_s;
      times.push_back(
          {times.size(), naming_file(info_.path, [&] { return RecordDate::from_epoch(record.valid_s); }),
           period_s > 0 ? std::optional(Period{record.valid_s - period_s, record.valid_s, period_s})
                        : std::nullopt,
           period_s > 0, record.issued_s});
    }
    return times;
  }

  std::vector<double> read(std::size_t record, IndexRange x, IndexRange y) const override {
    const GribField& field = records_[record].field;
    auto values =
        reading_raster(info_.path, [&] { return read_window(message_of(record), field.place, x, y); });
    for (double& value : values) {
      value = std::isnan(value) ? value : field.constant.value_or(value);
    }
    return values;
  }

 private:
  /// The message of a field, or the whole file if the field has no length.
  std::unique_ptr<Raster> open(const GribField& field) const {
    try {
      auto raster = open_raster(info_.path, field.offset, field.bytes);
      return raster ? std::move(raster) : throw std::runtime_error("no GRIB field was found");
    } catch (const InputError&) {
      throw;
    } catch (const std::runtime_error&) {
      if (field.ccsds) {
        throw InputError("this version of GDAL cannot unpack CCSDS. Repack the file: {}",
                         mending_command("cdo -f grb2 copy", info_.path));
      }
      throw;
    }
  }

  /// Each message is opened by itself, so that it keeps its own grid and only one is held decoded.
  const Raster& message_of(std::size_t record) const {
    if (!message_ || open_record_ != record) {
      message_.reset();
      message_ = open(records_[record].field);
      open_record_ = record;
    }
    return *message_;
  }

  std::vector<GribRecord> records_;
  mutable std::unique_ptr<Raster> message_;
  mutable std::size_t open_record_ = 0;
};

}  // namespace

std::unique_ptr<GriddedVariable> open_grib_variable(const std::filesystem::path& path,
                                                    const FileField& spec) {
  return reading_raster(path, [&] { return std::make_unique<GribVariable>(path, spec); });
}

}  // namespace swsim
