#include "sim/fields/records/record_reader.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "sim/core/typed_text.hpp"
#include "sim/fields/records/file_units.hpp"
#include "sim/fields/records/right_quantity.hpp"
#include "sim/fields/regrid/gaps.hpp"

namespace swsim {
namespace {

/// Each point's mean is over the records in which it is valid.
std::vector<double> mean_of_records(IndexRange records,
                                    const std::function<std::vector<double>(std::size_t)>& read) {
  auto sums = read(records.start);
  if (records.count == 1) {
    return sums;
  }
  std::vector<double> counts(sums.size());
  auto values = std::exchange(sums, counts);
  for (std::size_t record = 0; record < records.count; ++record) {
    values = record == 0 ? values : read(records.start + record);
    for (std::size_t n = 0; n < values.size(); ++n) {
      sums[n] += std::isnan(values[n]) ? 0 : values[n];
      counts[n] += std::isnan(values[n]) ? 0 : 1;
    }
  }
  std::ranges::transform(sums, counts, sums.begin(),
                         [](double sum, double count) { return count > 0 ? sum / count : NAN; });
  return sums;
}

/// 1 for each point in a square of four zeros, and 0 for other valid points. A lone 0 is a true height.
std::vector<double> flat_zeros(const std::vector<double>& block, std::size_t columns) {
  std::vector<double> flat(block.size());
  std::ranges::transform(block, flat.begin(), [](double value) { return std::isnan(value) ? value : 0; });
  for (std::size_t n = 0; n + columns + 1 < block.size(); ++n) {
    const std::array square{n, n + 1, n + columns, n + columns + 1};
    if (block[n] == 0 && (n + 1) % columns != 0 &&
        std::ranges::all_of(square, [&](auto k) { return block[k] == 0; })) {
      std::ranges::for_each(square, [&](auto k) { flat[k] = 1; });
    }
  }
  return flat;
}

std::string files_named(const FileSet& files) {
  return files.path(0).string() + (files.size() > 1 ? fmt::format(" and {} more", files.size() - 1) : "");
}

}  // namespace

RecordReader::RecordReader(const FileField& spec, const FieldRequest& request, const Grid& grid,
                           Reporter& reporter)
    : spec_(spec),
      request_(request),
      grid_(grid),
      reporter_(reporter),
      files_(with_context(request.key, [&] { return FileSet(spec, request, grid); })),
      info_(files_.open(0).info()),
      subject_(request.key + ": " + files_named(files_)),
      screen_(request),
      is_accumulated_(with_context(request.key, [&] { return unit_factor(info_).accumulated; })),
      axis_angle_rad_(with_context(request.key, [&] { return files_.regridder(0).axis_angle(); })),
      reached_(grid.cell_count(), files_.cover() == Cover::whole) {}

RecordReader::UnitFactor RecordReader::unit_factor(const GriddedInfo& info) const {
  const std::string& units = spec_.units.empty() ? info.units : spec_.units;
  const double scale = spec_.scale.value_or(1);
  const bool is_stress = request_.unit == FieldUnit::stress;
  // A negative `scale` or `units` has already turned an upward flux round.
  const auto downward = [&](double factor) {
    return is_stress && is_upward_flux(info, spec_) ? -std::abs(factor) : factor;
  };
  if (const auto factor = accumulated_factor(units, request_.unit); factor && !units.empty()) {
    return {downward(*factor * scale), true};
  }
  const auto factor = units.empty() ? 1 : factor_to_si(units, request_.unit);
  if (!factor) {
    throw InputError(
        "{}: the units {} of {} cannot be turned into {}. Check `variable:`, or state them with `units:`",
        info.path.string(), excerpt(units), info.name, si_unit_name(request_.unit));
  }
  // `units: N/m2` does not make a sum a stress, but a factor in `units` or `scale` may be meant to.
  const bool still_summed =
      is_stress && accumulated_factor(info.units, request_.unit) && std::abs(*factor * scale) == 1;
  return {downward(*factor * scale), still_summed || spec_.accumulation_s.has_value()};
}

std::vector<FileRecords> RecordReader::list_records() {
  return with_context(request_.key, [&] {
    std::vector<FileRecords> listed;
    for (std::size_t file = 0; file < files_.size(); ++file) {
      files_.regridder(file);
      const GriddedVariable& variable = files_.open(file);
      const GriddedInfo& info = variable.info();
      if (info.name != info_.name) {
        warn(fmt::format("the series joins {} with {}. Check the wildcard, or set `variable:`", info_.name,
                         info.name));
      }
      listed.push_back({info.path, info.record_dimension, unit_factor(info).accumulated, info.ends_at_date,
                        info.sums_each_hour, variable.record_times()});
    }
    return listed;
  });
}

std::string RecordReader::record_name(const RecordTerm& term) {
  if (term.stamp_s) {
    return fmt::format("record {} ({})", term.records.start + 1, epoch_text(*term.stamp_s));
  }
  return fmt::format("record {}", term.records.start + 1);
}

BlockReader RecordReader::block_reader(const RecordTerm& term) {
  const GriddedVariable& variable = files_.open(term.file);
  const double to_si = term.summed_s > 0 ? unit_factor(variable.info()).to_si / term.summed_s : 0;
  return [this, &variable, term, to_si](IndexRange x, IndexRange y) {
    return mean_of_records(term.records, [&](std::size_t record) {
      auto block = variable.read(record, x, y);
      for (const Suspect& suspect : screen_.screen(block, to_si)) {
        if (suspects_reported_.insert(suspect.kind).second) {
          const auto place = variable.positions({x.start + suspect.index % x.count, 1},
                                                {y.start + suspect.index / x.count, 1});
          const FileGeometry& geometry = variable.info().geometry;
          report(suspect, {term.file, {record, 1}, 1, 1, term.stamp_s}, place.front(),
                 grid_.spherical && geometry.crs.empty() && !geometry.tilt);
        }
      }
      return block;
    });
  };
}

void RecordReader::report(const Suspect& suspect, const RecordTerm& term, Position place, bool in_degrees) {
  const GriddedInfo& info = files_.open(term.file).info();
  constexpr std::array verdicts{
      "That is taken to mark a missing value, here and wherever it stands, though the file does not say so",
      "That may mark a missing value, but it is used as it stands. If it is such a mark, declare it in the "
      "file",
      "No such value occurs in nature, but it is used as it stands. Check `variable:`, `units:` and the "
      "file"};
  reporter_.warn(fmt::format("{}: {}: {} is {:g} at {}{}. {}", request_.key, info.path.string(), info.name,
                             suspect.value,
                             in_degrees ? Grid::describe(place, true)
                                        : fmt::format("{} = {:.8g}, {} = {:.8g}", info.geometry.x.name,
                                                      place.x, info.geometry.y.name, place.y),
                             info.records > 1 || term.stamp_s ? " in " + record_name(term) : "",
                             verdicts.at(static_cast<std::size_t>(suspect.kind))));
}

Regridded RecordReader::regrid(const RecordTerm& term) {
  const Regridder& regridder = files_.regridder(term.file);
  Regridded regridded;
  try {
    const BlockReader read = block_reader(term);
    bool has_flat_zero = false;
    regridded = regridder.apply([&](IndexRange x, IndexRange y) {
      auto block = read(x, y);
      has_flat_zero =
          has_flat_zero || (request_.is_patch && std::ranges::count(flat_zeros(block, x.count), 1) > 0);
      return block;
    });
    if (has_flat_zero) {
      regridded.zero_share =
          regridder.apply([&](IndexRange x, IndexRange y) { return flat_zeros(read(x, y), x.count); }).values;
      std::ranges::transform(regridded.zero_share, regridded.valid_share, regridded.zero_share.begin(),
                             [](double of_valid, double valid) { return valid > 0 ? of_valid * valid : 0; });
    }
  } catch (const InputError&) {
    files_.require_unchanged(term.file);  // which says better what is wrong
    throw;
  }
  points_read_ += regridded.points_read;
  const double factor =
      unit_factor(files_.open(term.file).info()).to_si * term.weight;  // open() checks it again
  for (std::size_t cell = 0; cell < regridded.values.size(); ++cell) {
    regridded.values[cell] *= factor;
    reached_[cell] = reached_[cell] || regridder.reaches(grid_.cell_at(cell));
  }
  return regridded;
}

// A gap is filled from the nearest value, which may lie in any row.
Field RecordReader::read_rows(const std::vector<RecordTerm>& terms, RowSpan rows) {
  Field sum;
  for (const RecordTerm& term : spec_.fill ? std::vector<RecordTerm>{} : terms) {
    Field values = files_.regridder(term.file).apply_to_rows(block_reader(term), rows);
    if (values.empty() || std::ranges::any_of(values, [](double value) { return std::isnan(value); })) {
      return {};
    }
    const double factor = unit_factor(files_.open(term.file).info()).to_si * term.weight;
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
      values[cell] = sum.empty() ? values[cell] * factor : sum[cell] + values[cell] * factor;
    }
    sum = std::move(values);
  }
  return sum;
}

Field RecordReader::read(const std::vector<RecordTerm>& terms) {
  return with_context(request_.key, [&] {
    if (Field part = request_.rows ? read_rows(terms, *request_.rows) : Field{}; !part.empty()) {
      return part;
    }
    Regridded sum = regrid(terms.front());
    for (std::size_t n = 1; n < terms.size(); ++n) {
      // ECMWF leaves the start of a running total empty, where it means 0.
      const bool is_start = terms[n].summed_s == 0;
      std::ranges::transform(sum.values, regrid(terms[n]).values, sum.values.begin(),
                             [&](double total, double earlier) {
                               return is_start && std::isnan(earlier) ? total : total + earlier;
                             });
    }
    Field values = without_gaps(std::move(sum), terms.front());
    warn_if_blank(values, terms.front());
    require_one_kind_of_pressure(values, terms.front());
    return request_.rows ? grid_.rows_of(values, *request_.rows) : std::move(values);
  });
}

Field RecordReader::read_tiles() {
  return with_context(request_.key, [&] {
    Regridded mosaic{Field(grid_.cell_count()), Field(grid_.cell_count())};
    for (std::size_t file = 0; file < files_.size(); ++file) {
      const Regridded tile = regrid({file, {0, 1}});
      if (file > 0 && files_.grid_changes() == 0) {
        throw InputError("{} and {} lie in the same place, and have no dates to put them in order",
                         files_.path(0).string(), files_.path(file).string());
      }
      for (std::size_t cell = 0; cell < tile.values.size(); ++cell) {
        mosaic.values[cell] += tile.valid_share[cell] > 0 ? tile.valid_share[cell] * tile.values[cell] : 0;
        mosaic.valid_share[cell] += tile.valid_share[cell];
      }
      mosaic.zero_share.resize(std::max(mosaic.zero_share.size(), tile.zero_share.size()));
      std::ranges::transform(tile.zero_share, mosaic.zero_share, mosaic.zero_share.begin(), std::plus{});
      mosaic.points_read += tile.points_read;
      mosaic.points_missing += tile.points_missing;
    }
    std::ranges::transform(mosaic.values, mosaic.valid_share, mosaic.values.begin(), std::divides{});
    if (!spec_.fill && !request_.is_patch) {
      with_context(files_named(files_), [&] {
        require_reach([&](CellIndex cell) { return reached_[grid_.index(cell.i, cell.j)]; }, request_, grid_);
      });
    }
    Field values = without_gaps(std::move(mosaic), {0, {0, 1}});
    return request_.rows ? grid_.rows_of(values, *request_.rows) : std::move(values);
  });
}

Field RecordReader::without_gaps(Regridded regridded, const RecordTerm& term) {
  if (request_.is_patch) {
    patch_ = regridded;
  }
  Field& values = regridded.values;
  std::string cure = "the gaps are filled from the nearest valid values";
  if (spec_.fill || request_.use == FieldUse::bathymetry) {
    std::ranges::transform(values, regridded.valid_share, values.begin(), [&](double value, double share) {
      return share > 0.5 - 1e-9 && !std::isnan(value) ? value : spec_.fill.value_or(NAN);
    });
    cure = "they count as land";
  } else if (!fill_from_nearest(values, grid_)) {
    // A parent run has no lower layer on a shelf, and that is no fault.
    std::ranges::fill(values, request_.layer == 1 ? 0 : nearest_beyond_region(term));
  }
  // A model of the sea has gaps on land, of which one note is enough.
  const bool is_of_sea = request_.use == FieldUse::initial || request_.use == FieldUse::outside ||
                         request_.key.starts_with("tracers.");
  if (regridded.points_missing > 0 && (!is_of_sea || request_.key == input::initial.eta1) && !spec_.fill &&
      !request_.is_patch && !std::exchange(gaps_reported_, true)) {
    note(fmt::format("{} of the {} values in the region are missing{}; {}", regridded.points_missing,
                     regridded.points_read,
                     !info_.sea_mask.empty() ? " or masked by " + info_.sea_mask
                     : is_of_sea             ? ", as is usual on land"
                                             : "",
                     cure));
  }
  return std::move(values);
}

double RecordReader::nearest_beyond_region(const RecordTerm& term) {
  for (const int margin : {1, 2, 3, 4, 6, 8}) {
    if (const double value = files_.regridder(term.file).mean_around(block_reader(term), margin);
        !std::isnan(value)) {
      return value * unit_factor(files_.open(term.file).info()).to_si / term.summed_s;
    }
  }
  throw InputError(
      "{}: {} of {} has no valid value in or near the region, and may never have been written. Use a file "
      "that covers it, or give `fill:`",
      files_.path(term.file).string(), record_name(term), info_.name);
}

/// The first record decides whether the run takes the values as absolute or as anomalies.
void RecordReader::require_one_kind_of_pressure(const Field& values, const RecordTerm& term) {
  if (request_.unit != FieldUnit::pressure) {
    return;
  }
  const double mean_pa = std::accumulate(values.begin(), values.end(), 0.0) / values.size();
  if (std::abs(mean_pa - first_mean_.value_or(mean_pa)) > 50'000) {
    throw InputError(
        "{}: {} of {} averages {:.0f} Pa, but the run began with {:.0f} Pa. One of the two was never "
        "written, or has other units",
        files_.path(term.file).string(), record_name(term), info_.name, mean_pa,
        first_mean_.value_or(mean_pa));
  }
  first_mean_ = first_mean_.value_or(mean_pa);
}

/// A record that was never written reads as zeros if the file was made without fill values.
void RecordReader::warn_if_blank(const Field& values, const RecordTerm& term) {
  const auto [low, high] = std::ranges::minmax(values);
  if (std::exchange(has_varied_, low != high) && low == 0 && high == 0 && grid_.spherical &&
      request_.use == FieldUse::forcing && request_.unit != FieldUnit::water_flux && !spec_.fill) {
    reporter_.warn(fmt::format(
        "{}: {}: {} of {} is 0 all over the region, unlike the one before. Check that it was written",
        request_.key, files_.path(term.file).string(), record_name(term), info_.name));
  }
}

}  // namespace swsim
