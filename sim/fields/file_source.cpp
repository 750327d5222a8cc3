#include "sim/fields/file_source.hpp"

#include <algorithm>
#include <future>
#include <map>

#include "sim/fields/depth_sign.hpp"
#include "sim/fields/record_reader.hpp"
#include "sim/fields/record_times.hpp"
#include "sim/fields/variable_warnings.hpp"

namespace swsim {
namespace {

double epoch_seconds(Date date) { return static_cast<double>(date.time_since_epoch().count()); }

/// Finds the dated records on either side of a moment, and holds only those and the one after.
class RecordStream {
 public:
  RecordStream(std::shared_ptr<RecordReader> reader, RecordTimes timeline)
      : reader_(std::move(reader)), timeline_(std::move(timeline)) {}

  Blend at(double epoch_s) {
    const RecordBlend blend = timeline_.at(epoch_s);
    std::erase_if(held_,
                  [&](const auto& held) { return held.first != blend.before && held.first != blend.after; });
    if (blend.weight_after == 0 || blend.weight_after == 1) {
      return {record(blend.weight_after == 0 ? blend.before : blend.after)};
    }
    const bool moves_on = held_.contains(blend.before) && !held_.contains(blend.after);
    Blend between{record(blend.before), record(blend.after), blend.weight_after};
    if (moves_on) {
      read_ahead((blend.after + 1) % reader_->variable().info().records);
    }
    return between;
  }

 private:
  SharedField record(std::size_t index) {
    if (!held_.contains(index)) {
      auto ahead = std::move(ahead_);
      const bool is_ahead = ahead.valid() && ahead_index_ == index;
      if (ahead.valid()) {
        ahead.wait();  // the reader serves one thread at a time
      }
      held_.emplace(index, std::make_shared<const Field>(is_ahead ? ahead.get() : reader_->read({index, 1})));
    }
    return held_.at(index);
  }

  /// A fault in that record shows only if the run comes to need it.
  void read_ahead(std::size_t index) {
    ahead_index_ = index;
    ahead_ = std::async(std::launch::async, [reader = reader_, index] { return reader->read({index, 1}); });
  }

  std::shared_ptr<RecordReader> reader_;
  RecordTimes timeline_;
  std::map<std::size_t, SharedField> held_;
  std::size_t ahead_index_ = 0;
  std::future<Field> ahead_;
};

/// The records to average, if the choice needs no dates.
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

SharedSource dated_source(const std::shared_ptr<RecordReader>& reader, const FileField& file,
                          const FieldRequest& request) {
  if (file.time == TimeChoice::follow && !request.may_vary()) {
    throw InputError("{}: it has {} records. Choose with `time:` first, last, mean or a date",
                     reader->subject(), reader->variable().info().records);
  }
  const bool steady = file.time == TimeChoice::date || !request.may_vary();
  const double start_s = epoch_seconds(file.time == TimeChoice::date ? file.date : request.start);
  const auto dates = with_context(request.key, [&] { return reader->variable().record_dates(); });
  const auto stream = with_context(reader->subject(), [&] {
    // Years 0 and 1 mark a climatology, in which any date can be found.
    const bool yearless = file.time == TimeChoice::date && dates.size() > 1 && dates.back().date.year <= 1;
    RecordTimes timeline(dates, file.time == TimeChoice::cycle || yearless);
    const double end_s = start_s + (steady ? 0 : request.duration_s);
    timeline.require_cover(start_s, end_s);
    reader->warn(timeline.check_spacing(start_s, end_s));
    return std::make_shared<RecordStream>(reader, std::move(timeline));
  });
  const SharedSource source = std::make_shared<FieldSource>(
      [stream, start_s](double time_s) { return stream->at(start_s + time_s); });
  const SharedField first = source->at(0);  // a varying field's faults and gaps show before the run, too
  return steady ? std::make_shared<FieldSource>(*first) : source;
}

}  // namespace

SharedSource file_source(const FileField& file, const FieldRequest& request, const Grid& grid,
                         Reporter& reporter) {
  const auto reader = std::make_shared<RecordReader>(file, request, grid, reporter);
  const GriddedInfo& info = reader->variable().info();
  const auto records = undated_records(file.time, info);
  SharedSource source =
      records ? std::make_shared<FieldSource>(reader->read(*records)) : dated_source(reader, file, request);
  if (request.use == FieldUse::bathymetry) {
    reader->warn(with_context(
        reader->subject(), [&] { return check_depth_sign(*source->at(0), request.key == depth_key, info); }));
  }
  for (const std::string& warning : variable_warnings(info, file, request)) {
    reader->warn(warning);
  }
  return source;
}

}  // namespace swsim
