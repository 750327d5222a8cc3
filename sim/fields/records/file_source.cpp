#include "sim/fields/records/file_source.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <map>

#include "sim/core/wildcards.hpp"
#include "sim/fields/derived/depth_sign.hpp"
#include "sim/fields/records/record_reader.hpp"
#include "sim/fields/records/record_times.hpp"
#include "sim/fields/records/right_quantity.hpp"
#include "sim/fields/records/variable_warnings.hpp"
#include "sim/fields/vector_components.hpp"
#include "sim/io/input/raster/gdal_access.hpp"
#include "sim/io/output/checksum.hpp"

namespace swsim {
namespace {

double epoch_seconds(Date date) { return static_cast<double>(date.time_since_epoch().count()); }

/// Finds the time levels on either side of a moment, and holds only those and the one after.
class RecordStream {
 public:
  RecordStream(std::shared_ptr<RecordReader> reader, std::vector<TimeLevel> levels, RecordTimes times,
               std::string key)
      : reader_(std::move(reader)),
        levels_(std::move(levels)),
        times_(std::move(times)),
        key_(std::move(key)) {}

  Blend at(double epoch_s) {
    const RecordBlend blend = times_.at(epoch_s);
    with_context(key_, [&] { reader_->files().require_unchanged(levels_[blend.after].file()); });
    std::erase_if(held_,
                  [&](const auto& held) { return held.first != blend.before && held.first != blend.after; });
    if (blend.weight_after == 0 || blend.weight_after == 1) {
      return {level(blend.weight_after == 0 ? blend.before : blend.after)};
    }
    const bool moves_on = held_.contains(blend.before) && !held_.contains(blend.after);
    Blend between{level(blend.before), level(blend.after), blend.weight_after};
    if (moves_on) {
      read_ahead((blend.after + 1) % levels_.size());
    }
    return between;
  }

  /// Each level is summed as the run reads it, so this seldom has to read one.
  std::uint64_t checksum(std::size_t index) {
    if (!checksums_.contains(index)) {
      level(index);
      held_.erase(index);
    }
    return checksums_.at(index);
  }

 private:
  SharedField level(std::size_t index) {
    if (!held_.contains(index)) {
      auto ahead = std::move(ahead_);
      const bool is_ahead = ahead.valid() && ahead_index_ == index;
      if (ahead.valid()) {
        ahead.wait();  // the reader serves one thread at a time
      }
      held_.emplace(
          index, std::make_shared<const Field>(is_ahead ? ahead.get() : reader_->read(levels_[index].terms)));
      if (!checksums_.contains(index)) {
        Checksum sum;
        sum.add_as_floats(*held_.at(index));
        checksums_[index] = sum.value();
      }
    }
    return held_.at(index);
  }

  /// An error in that record is thrown only if the run comes to need it.
  void read_ahead(std::size_t index) {
    ahead_index_ = index;
    ahead_ = std::async(std::launch::async,
                        [reader = reader_, terms = levels_[index].terms] { return reader->read(terms); });
  }

  std::shared_ptr<RecordReader> reader_;
  std::vector<TimeLevel> levels_;
  RecordTimes times_;
  std::string key_;
  std::map<std::size_t, SharedField> held_;
  std::map<std::size_t, std::uint64_t> checksums_;
  std::size_t ahead_index_ = 0;
  std::future<Field> ahead_;
};

/// The records of one file to average, if the choice needs no dates.
std::optional<IndexRange> undated_records(TimeChoice choice, const GriddedInfo& info) {
  const std::size_t records = info.records;
  if ((records == 1 && !(choice == TimeChoice::date && info.dated)) || choice == TimeChoice::first) {
    return IndexRange{0, 1};
  }
  if (choice == TimeChoice::last) {
    return IndexRange{records - 1, 1};
  }
  return choice == TimeChoice::mean ? std::optional(IndexRange{0, records}) : std::nullopt;
}

Field mean_of_levels(RecordReader& reader, std::span<const TimeLevel> levels) {
  Field mean;
  for (const TimeLevel& level : levels) {
    const Field field = reader.read(level.terms);
    mean.resize(field.size());
    std::ranges::transform(mean, field, mean.begin(),
                           [&](double sum, double value) { return sum + value / levels.size(); });
  }
  return mean;
}

SharedSource dated_source(const std::shared_ptr<RecordReader>& reader, const FileField& file,
                          const FieldRequest& request) {
  if (file.time == TimeChoice::follow && !request.may_vary()) {
    throw InputError("{}: it has {} records. Choose with `time:` first, last, mean or a date",
                     reader->subject(),
                     reader->files().size() > 1 ? "several" : std::to_string(reader->info().records));
  }
  const auto files = reader->list_records();
  auto levels =
      with_context(reader->subject(), [&] { return time_levels(files, file.accumulation_s, *reader); });
  const std::span all(levels);
  if (file.time == TimeChoice::first || file.time == TimeChoice::last) {
    return std::make_shared<FieldSource>(
        mean_of_levels(*reader, file.time == TimeChoice::first ? all.first(1) : all.last(1)));
  }
  if (file.time == TimeChoice::mean || (file.time == TimeChoice::cycle && levels.size() == 1)) {
    return std::make_shared<FieldSource>(mean_of_levels(*reader, all));
  }
  const bool steady = file.time == TimeChoice::date || !request.may_vary();
  const double start_s = epoch_seconds(file.time == TimeChoice::date ? file.date : request.start);
  const double end_s = start_s + (steady ? 0 : request.duration_s);
  // Years 0 and 1 mark a climatology, in which any date can be found.
  const bool yearless =
      file.time == TimeChoice::date && levels.size() > 1 && levels.back().date.date.year <= 1;
  const bool cyclic = file.time == TimeChoice::cycle || yearless;
  RecordTimes times(levels, cyclic);
  with_context(reader->subject(), [&] { times.require_cover(start_s, end_s); });
  if (!cyclic) {
    warn_of_gaps(levels, files, start_s, end_s, *reader);
  }
  const auto records = times.between(start_s, end_s);
  const auto stream =
      std::make_shared<RecordStream>(reader, std::move(levels), std::move(times), request.key);
  FieldOrigin origin{.record_checksum = [stream, records](std::size_t record) {
    return stream->checksum(records.at(record).second);
  }};
  for (const auto& record : records) {
    origin.record_times_s.push_back(record.first - start_s);
  }
  const SharedSource source =
      std::make_shared<FieldSource>([stream, start_s](double time_s) { return stream->at(start_s + time_s); },
                                    std::make_shared<const FieldOrigin>(std::move(origin)));
  const SharedField first = source->at(0);  // a varying field's faults and gaps show before the run, too
  return steady ? std::make_shared<FieldSource>(*first) : source;
}

SharedSource source_of_values(const std::shared_ptr<RecordReader>& reader, const FileField& file,
                              const FieldRequest& request) {
  if (reader->files().are_tiles()) {
    return std::make_shared<FieldSource>(reader->read_tiles());
  }
  const GriddedInfo& info = reader->info();
  const auto records = undated_records(file.time, info);
  const double summed_s = file.accumulation_s.value_or(reader->is_accumulated() ? HUGE_VAL : 1);
  if (!records || reader->files().size() > 1 || std::isinf(summed_s)) {
    return dated_source(reader, file, request);
  }
  return std::make_shared<FieldSource>(reader->read({{0, *records, 1 / summed_s, summed_s}}));
}

/// Null if the vector needs no turning, or if that is not known.
SharedField angle_to_turn(RecordReader& reader, const FileField& file, const FieldRequest& request) {
  const Components components =
      file.components == Components::automatic ? reader.info().components : file.components;
  if (components == Components::earth || !other_component(request.key)) {
    return nullptr;
  }
  const SharedField& angle_rad = reader.axis_angle();
  if (!angle_rad) {
    return nullptr;
  }
  const auto size = [](double angle) { return std::abs(angle); };
  const double largest_deg = size(std::ranges::max(*angle_rad, {}, size)) / radians_per_degree;
  if (components == Components::automatic && largest_deg > 1) {
    reader.warn(
        fmt::format("its axes are turned by up to {:.0f}° from east and north, and {} does not say which it "
                    "follows. It is "
                    "taken to follow east and north. Say `components: earth` or `components: grid`",
                    largest_deg, reader.info().name));
  }
  if (components == Components::automatic || largest_deg < 0.01) {
    return nullptr;
  }
  if (reader.files().grid_changes() > 0) {
    throw InputError("{}: its vectors follow the files' grids, and these differ. Use files on one grid",
                     reader.subject());
  }
  return angle_rad;
}

}  // namespace

std::string map_projection_of(const FileField& relief) {
  try {
    const auto variable = open_gridded(matching_files(relief.paths).front(), relief, {false, true, true});
    const GriddedInfo& info = variable->info();
    const std::string& crs = info.geometry.crs.empty() ? info.stated_crs : info.geometry.crs;
    return crs.empty() || grid_mapping_of(crs).wkt.empty() ? "" : crs;
  } catch (const InputError&) {  // reading the relief tells what is wrong with it, and needs no projection
    return {};
  }
}

FileSource file_source(const FileField& file, const FieldRequest& request, const Grid& grid,
                       Reporter& reporter) {
  const auto reader = std::make_shared<RecordReader>(file, request, grid, reporter);
  // A wrong variable is worth hearing of even if its dates then stop the run.
  with_context(reader->subject(), [&] { require_right_quantity(reader->info(), file, request, *reader); });
  if (const std::size_t count = reader->files().files_without_variable(); count > 0) {
    reader->note(fmt::format("{} of the files lack {}, and are left out", count, file.variable));
  }
  describe_doubts(reader->info(), reader->files().size(), file, request, grid, *reader);
  const SharedSource values = source_of_values(reader, file, request);
  if (request.use == FieldUse::bathymetry && !request.is_part) {
    with_context(reader->subject(),
                 [&] { check_depth_sign(*values->at(0), reader->info(), file, request, *reader); });
  }
  SharedField angle_rad = angle_to_turn(*reader, file, request);
  if (angle_rad && request.rows) {
    angle_rad = std::make_shared<const Field>(grid.rows_of(*angle_rad, *request.rows));
  }
  return {values,
          angle_rad,
          reader->reached(),
          reader->patch(),
          !reader->info().geometry.crs.empty() || !file.crs.empty(),
          static_cast<double>(reader->points_read()) /
              std::max<double>(std::ranges::count(reader->reached(), true), 1)};
}

}  // namespace swsim
