#include "sim/maps/cell_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/analysis/run_settings.hpp"
#include "sim/model/flooding.hpp"

namespace swsim {

MappedRun::MappedRun(const std::filesystem::path& path)
    : file(path),
      settings(settings_if_readable(file)),
      depth_m(read_fixed_map(file, "depth")),
      ground_m(read_bed_elevation(file)) {}

bool take_chosen_level(MapSubject& subject, bool has_levels, const MapChoice& choice) {
  std::pair option{"threshold", choice.threshold};
  if (subject.meaning.statistic == Statistic::quantile) {
    option = {"quantile", choice.quantile};
  } else if (subject.meaning.statistic == Statistic::eof) {
    option = {"mode", choice.mode};
  }
  const bool is_given = has_levels && option.second;
  if ((choice.threshold ? 1 : 0) + (choice.quantile ? 1 : 0) + (choice.mode ? 1 : 0) > (is_given ? 1 : 0)) {
    throw InputError(
        "--threshold is for V_exceedance, --quantile for V_quantile and --mode for V_eof, not for {}",
        subject.name);
  }
  subject.level_name = has_levels ? option.first : "";
  subject.level = option.second.value_or(subject.level);
  return is_given;
}

CellMap::CellMap(const MappedRun& run, const std::string& name, const MapChoice& choice)
    : run_(run),
      map_(run.file, name),
      subject_{name, map_.variable().long_name, map_.variable().units, meaning_of(run.file, name)} {
  if (!map_.time_dimension().empty()) {
    subject_.times.emplace(run.file, map_.time_dimension());
  }
  if (!map_.level_dimension().empty()) {
    levels_ = run.file.read(map_.level_dimension());
    subject_.level = levels_.at(0);
  }
  if (take_chosen_level(subject_, !levels_.empty(), choice)) {
    level_ =
        std::ranges::find_if(levels_, [&](double level) { return is_same_level(level, subject_.level); }) -
        levels_.begin();
    if (level_ == levels_.size()) {
      throw InputError("{} in {} has no {} {:g}; it has: {:g}", name, run.file.path().string(),
                       subject_.level_name, subject_.level, fmt::join(levels_, " "));
    }
  }
}

MapField CellMap::read(std::size_t record, std::size_t level) const {
  MapField field = map_.read(record, level);
  const ValueTraits traits = subject_.meaning.traits();
  if (!run_.settings || !has_rain(*run_.settings) || !run_.depth_m || !run_.ground_m ||
      !subject_.is_value() || !(traits.surface_height || traits.water_depth) ||
      run_.depth_m->values.size() != field.values.size()) {
    return field;
  }
  const double film_m = least_flood_m(*run_.settings);
  for (std::size_t cell = 0; cell < field.values.size(); ++cell) {
    double& value_m = field.values[cell];
    if (run_.depth_m->values[cell] == 0 &&
        value_m - (traits.surface_height ? run_.ground_m->values[cell] : 0) <= film_m) {
      value_m = traits.surface_height ? NAN : 0;
    }
  }
  return field;
}

bool has_same_cells(const CellAxis& one, const CellAxis& other, bool is_longitude) {
  const auto meet = [&](double edge, double other_edge) {
    return std::abs(is_longitude ? std::remainder(edge - other_edge, 360) : edge - other_edge) <
           0.02 * one.spacing;
  };
  return one.count == other.count && meet(one.first_edge, other.first_edge) &&
         meet(one.last_edge(), other.last_edge());
}

}  // namespace swsim
