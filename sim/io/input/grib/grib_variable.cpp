#include <cmath>
#include <map>

#include "sim/core/typed_text.hpp"
#include "sim/io/input/formats.hpp"
#include "sim/io/input/grib/grib_catalogue.hpp"
#include "sim/io/input/grib/grib_grid.hpp"

namespace swsim {
namespace {

class GribVariable : public GriddedVariable {
 public:
  GribVariable(const std::filesystem::path& path, const FileField& spec) {
    info_.path = path;
    const GribSeries series = find_grib_series(path, spec.variable);
    info_.name = series.identity.name();
    const auto fields = fields_of_member(series, spec);
    visit_grib_fields(path, fields.front().place, [&](GribPlace, const GribKeys& keys) {
      grid_.emplace(keys, path, spec.crs);
      describe(series.identity, keys, spec);
      return false;
    });
    put_in_time_order(fields);
    info_.records = records_.size();
  }

  std::vector<RecordTime> record_times() const override {
    std::vector<RecordTime> times;
    for (const GribField& record : records_) {
      if (!record.time_fault.empty()) {
        throw InputError("{}: {} cannot be dated: {}", info_.path.string(), info_.name, record.time_fault);
      }
      times.push_back(record.time);
      times.back().index = times.size() - 1;
    }
    return times;
  }

  std::vector<double> read(std::size_t record, IndexRange x, IndexRange y) const override {
    if (decoded_record_ != record) {
      decoded_record_.reset();
      decoded_ = naming_file(info_.path, [&] { return values_of(records_[record]); });
      decoded_record_ = record;
    }
    std::vector<double> block;
    block.reserve(x.count * y.count);
    for (std::size_t row = y.start; row < y.start + y.count; ++row) {
      for (std::size_t column = x.start; column < x.start + x.count; ++column) {
        block.push_back(decoded_[grid_.value().index(column, row)]);
      }
    }
    return block;
  }

 private:
  std::vector<GribField> fields_of_member(const GribSeries& series, const FileField& spec) {
    std::map<std::pair<int, int>, std::vector<GribField>> members;
    for (const GribField& field : series.fields) {
      members[field.member].push_back(field);
    }
    info_.members = members.size();
    const auto member = static_cast<std::ptrdiff_t>(chosen_member(spec, members.size(), info_.name));
    return std::next(members.begin(), member)->second;
  }

  void describe(const GribIdentity& identity, const GribKeys& keys, const FileField& spec) {
    info_.is_netcdf = false;
    info_.dated = true;
    info_.geometry = grid_.value().geometry();
    info_.description = lower_case(info_.name + ' ' + keys.text("name"));
    info_.units = is_one_of(keys.text("units"), {"unknown", "~"}) ? "" : keys.text("units");
    const auto is_among = [&](std::initializer_list<std::string_view> names) {
      return std::ranges::any_of(identity.aliases,
                                 [&](const auto& alias) { return is_one_of(alias, names); });
    };
    const bool has_summed_units = info_.units.ends_with(" s") || holds_any(info_.units, {" s "});
    if (identity.over_time == "sum" && !has_summed_units && holds_any(info_.units, {"N m", "Pa"})) {
      info_.units += " s";
    }
    if (identity.over_time == "mean" && has_summed_units && !spec.accumulation_s && spec.units.empty()) {
      throw InputError(
          "{} is a mean of sums, and does not say how long each took. Give that, as with `accumulation: 1 "
          "day`",
          info_.name);
    }
    if (is_among({"uflx", "vflx"})) {  // the WMO does not say which way a momentum flux is positive
      info_.flux = keys.number("centre") == 7 ? FluxSign::upward : FluxSign::unknown;
    }
    if (!is_one_of(identity.level, {"0-SFC", "0-MSL", "0-HTGL", "10-HTGL", "10-GPML"})) {
      info_.level_aloft = identity.level;
    }
    // Some centres set the flag on a grid of longitudes and latitudes, where it makes no difference.
    info_.components = keys.number("uvRelativeToGrid") == 1 && !info_.geometry.crs.empty()
                           ? Components::grid
                           : Components::earth;
  }

  /// A field may stand twice, as in files that were joined, but two that differ must not become one.
  void put_in_time_order(const std::vector<GribField>& fields) {
    std::map<std::tuple<double, std::optional<double>, double>, GribField> by_time;
    for (const GribField& field : fields) {
      if (field.grid != fields.front().grid) {
        throw InputError("the records of {} lie on several grids. Give each grid a file of its own",
                         info_.name);
      }
      const RecordTime& time = field.time;
      const double order_s =
          field.time_fault.empty() ? time.date.epoch_s() : static_cast<double>(by_time.size());
      const auto [kept, is_new] =
          by_time.try_emplace({order_s, time.issued_s, time.bounds.value_or(Period{}).length_s}, field);
      const auto is_same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
      if (!is_new && !std::ranges::equal(values_of(kept->second), values_of(field), is_same)) {
        throw InputError(
            "it has two different fields of {} for one time and member, at bytes {} and {}. Keep one; "
            "grib_ls "
            "shows how they differ, and grib_copy parts them",
            info_.name, kept->second.place.offset, field.place.offset);
      }
    }
    for (const auto& entry : by_time) {
      records_.push_back(entry.second);
    }
  }

  std::vector<double> values_of(const GribField& field) const {
    const std::size_t points = info_.geometry.x.size * info_.geometry.y.size;
    std::vector<double> values;
    visit_grib_fields(info_.path, field.place, [&](GribPlace, const GribKeys& keys) {
      if (keys.number("numberOfValues").value_or(0) <= static_cast<double>(points)) {
        values = keys.numbers("values");
      }
      return false;
    });
    if (values.size() != points) {
      throw InputError("it is damaged: the field at byte {} does not fill its grid. Fetch it again",
                       field.place.offset);
    }
    return values;
  }

  std::optional<GribGrid> grid_;
  std::vector<GribField> records_;
  mutable std::vector<double> decoded_;
  mutable std::optional<std::size_t> decoded_record_;
};

}  // namespace

std::unique_ptr<GriddedVariable> open_grib_variable(const std::filesystem::path& path,
                                                    const FileField& spec) {
  return naming_file(path, [&] { return std::make_unique<GribVariable>(path, spec); });
}

}  // namespace swsim
