#include "sim/analysis/statistics/part_store.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>

#include "sim/analysis/statistics/cell_values.hpp"
#include "sim/analysis/statistics/member_series.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/durable_files.hpp"
#include "sim/io/output/map_window.hpp"
#include "sim/observers/shared_variables.hpp"

namespace swsim {
namespace {

void append_widened(const RealArray& values, Field& all) {
  std::visit([&](const auto& array) { all.insert(all.end(), array.begin(), array.end()); }, values);
}

}  // namespace

PartStore::PartStore(const Settings& settings, OutputBatch members, const Grid& grid,
                     const Timetable& timetable, EnsemblePart& part)
    : settings_(settings),
      members_(members),
      grid_(grid),
      timetable_(timetable),
      part_(part),
      path_(part.path.empty() ? part_file(output_stem(settings.output.file), members.front()->member.number)
                              : part.path),
      batch_path_(batch_file(path_.parent_path(), members.front()->member.number)),
      station_peaks_m_(members.size() * settings.output.stations.size(), fill_value) {
  for (const std::string& suffix : map_suffixes(settings)) {
    map_files_[suffix] = {member_map_layout(settings, suffix)};
  }
}

void PartStore::open() {
  create_directories(absolute(path_).parent_path());
  if (!part_.finished.empty()) {
    earlier_.emplace(path_);
  }
  samples_.emplace(path_);
  open_batch_file();

  std::map<SharedBed, Record> beds;
  std::vector<const Record*> by_slot;
  for (const auto* const output : members_) {
    const auto [bed, is_new] = beds.try_emplace(output->member.inputs->bed());
    if (is_new) {
      bed->second = bed_maps(output->member, grid_);
    }
    by_slot.push_back(&bed->second);
  }
  for (const auto& file : map_files_) {
    add_maps(file.first, by_slot);
  }
}

void PartStore::open_batch_file() {
  MemberInventory batch;
  batch.settings = settings_;
  for (const auto* const output : members_) {
    batch.used.push_back(output->member.number);
    batch.varied.push_back(member_attributes(settings_.ensemble.value(), output->member.number));
  }
  const auto& stream =
      *std::ranges::find(timetable_.streams, std::string_view(series_suffix), &OutputStream::suffix);
  Field times_s{timetable_.time_s(part_.first_step)};
  for (Step step = part_.first_step; step < timetable_.end;) {
    step = stream.schedule.next_after(step);
    times_s.push_back(timetable_.time_s(step));
  }
  FileLayout layout{provenance(settings_.title, part_.config, part_.device, part_.step_s)};
  const std::string varied = add_member_axis(batch, nullptr, layout);
  add_missing(layout, series_by_member(stream.layout(*members_.front(), grid_), varied, times_s));
  add_crs(layout, grid_);
  OutputWriter& file = series_.emplace(batch_path_, layout);
  stream.write_constants(*members_.front(), grid_, file);
  write_member_labels(batch, file);
}

bool PartStore::takes(const OutputStream& stream) const {
  return map_files_.contains(stream.suffix) || stream.suffix == std::string_view(series_suffix);
}

void PartStore::write(const OutputStream& stream, const std::vector<Record>& by_slot) {
  const auto differs = [bytes = bytes_in(by_slot.front())](const Record& records) {
    return bytes_in(records) != bytes;
  };
  if (std::ranges::any_of(by_slot, differs)) {  // a member has failed, so the batch will not be committed
    return;
  }
  if (!map_files_.contains(stream.suffix)) {
    add_series(by_slot);
    return;
  }
  std::vector<const Record*> records(by_slot.size());
  std::ranges::transform(by_slot, records.begin(), [](const Record& record) { return &record; });
  add_maps(stream.suffix, records);
  if (std::string_view(stream.suffix).empty() && by_slot.front().contains("eta1_max")) {
    note_station_peaks(by_slot);
  }
}

void PartStore::add_series(const std::vector<Record>& by_slot) {
  const std::size_t count = size_of(span_of(by_slot.front().at(record_dimension)));
  Field values;
  for (const auto& variable : by_slot.front()) {
    if (variable.first != record_dimension) {
      values.clear();
      std::ranges::for_each(by_slot,
                            [&](const Record& own) { append_widened(own.at(variable.first), values); });
      series_.value().write_block(variable.first, {{0, by_slot.size()}, {series_records_, count}},
                                  std::span<const double>(values));
    }
  }
  series_records_ += count;
}

void PartStore::add_maps(const std::string& suffix, const std::vector<const Record*>& by_slot) {
  MapFile& file = map_files_.at(suffix);
  const std::size_t first_record = file.shared_values[record_dimension].size();
  for (const FileVariable& variable : file.layout.variables) {
    const auto found = by_slot.front()->find(variable.name);
    if (found == by_slot.front()->end()) {
      continue;
    }
    if (!is_member_map(variable)) {
      append_widened(found->second, file.shared_values[variable.name]);
      continue;
    }
    const auto statistics = statistics_of(file.layout, variable, settings_);
    const auto shape = file.layout.shape_of(variable);
    const std::size_t cells = file.layout.value_count(variable);
    for (std::size_t n = 0; !statistics.empty() && n < size_of(span_of(found->second)) / cells; ++n) {
      std::vector<ValueSpan> maps;
      maps.reserve(by_slot.size());
      for (const Record* const own : by_slot) {
        std::visit([&](auto all) { maps.emplace_back(all.subspan(n * cells, cells)); },
                   span_of(own->at(variable.name)));
      }
      add_map(suffix,
              {{variable.name, first_record + n}, {0, shape.end()[-2]}, shape.end()[-2], shape.back()},
              sample_kind(variable, statistics), maps);
    }
  }
}

void PartStore::add_map(const std::string& suffix, const Band& whole, const SampleKind& kind,
                        const std::vector<ValueSpan>& maps) {
  tbb::enumerable_thread_specific<CellSample> samples(kind);
  tbb::parallel_for_each(pieces_of_map(whole.rows, whole.width), [&](RecordRange rows) {
    const std::string name = samples_block(suffix, whole.map, rows.first);
    const std::string earlier = earlier_ ? earlier_->read(name) : "";
    std::string_view rest = earlier;
    std::string bytes;
    CellSample& sample = samples.local();
    for_each_cell(maps, {rows.first * whole.width, rows.count * whole.width},
                  [&](std::span<const double> values) {
                    sample.clear();
                    sample.add_saved(rest);
                    sample.add(values);
                    sample.save(bytes);
                  });
    samples_.value().write(name, bytes);
  });
}

void PartStore::note_station_peaks(const std::vector<Record>& by_slot) {
  const Grid window = output_grid(settings_, grid_);
  auto peak_m = station_peaks_m_.begin();
  for (std::size_t slot = 0; slot < by_slot.size(); ++slot) {
    for (const StationPlace& place : members_[slot]->station_places) {
      if (const auto cell =
              cell_in_window({grid_.x_centre(place.cell.i), grid_.y_centre(place.cell.j)}, window)) {
        std::visit([&](auto maps) { *peak_m = maps.last(window.cell_count())[window.index(*cell)]; },
                   span_of(by_slot[slot].at("eta1_max")));
      }
      ++peak_m;
    }
  }
}

void PartStore::commit() {
  EnsemblePart grown = part_;
  grown.path = path_;
  grown.batches.push_back(members_.front()->member.number);
  for (const auto* const output : members_) {
    grown.finished.push_back(output->member.number);
  }
  if (!station_peaks_m_.empty()) {
    series_.value().write(station_peaks_name, std::span<const double>(station_peaks_m_));
  }
  series_.value().close();
  for (const auto& [suffix, file] : map_files_) {
    for (const auto& [name, values] : file.shared_values) {
      write_shared_values(samples_.value(), suffix, name, values);
    }
  }
  grown.write_to(samples_.value());
  samples_.value().close();
  commit_files({batch_path_, path_});  // in this order, since a batch counts only once its part names it
  part_ = grown;
}

void write_part_without_samples(const EnsemblePart& part) {
  BlockWriter file(part.path);
  part.write_to(file);
  file.close();
  commit_files({part.path});
}

}  // namespace swsim
