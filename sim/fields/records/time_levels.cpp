#include "sim/fields/records/time_levels.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/core/errors.hpp"
#include "sim/core/quantity.hpp"
#include "sim/fields/records/record_periods.hpp"
#include "sim/io/input/advice.hpp"

namespace swsim {
namespace {

using LevelsByTime = std::map<double, TimeLevel>;

/// A command that keeps the last record of each date. Empty if it would be too long to paste.
std::string command_to_drop_repeats(const FileRecords& file) {
  std::map<double, std::size_t> last_of_date;
  for (const RecordTime& time : file.times) {
    last_of_date[time.date.epoch_s()] = time.index;
  }
  std::vector<std::pair<std::size_t, std::size_t>> runs;
  for (const RecordTime& time : file.times) {
    if (last_of_date[time.date.epoch_s()] != time.index) {
      continue;
    }
    if (runs.empty() || runs.back().second + 1 != time.index) {
      runs.emplace_back(time.index, time.index);
    }
    runs.back().second = time.index;
  }
  std::string tool = "ncks";
  for (const auto& [first, last] : runs) {
    tool += fmt::format(" -d {},{},{}", shell_word(file.record_dimension), first, last);
  }
  return runs.size() > 20 || file.record_dimension.empty() ? "" : ": " + mending_command(tool, file.path);
}

/// The levels of each forecast in each file, in the order in which they start.
std::vector<LevelsByTime> stretches_of(std::vector<TimeLevel> levels, const std::vector<FileRecords>& files) {
  std::map<std::pair<std::size_t, std::optional<double>>, LevelsByTime> grouped;
  for (TimeLevel& level : levels) {
    const std::size_t file = level.file();
    const double time_s = level.date.epoch_s();
    const double stamp_s = level.terms.front().stamp_s.value_or(time_s);
    if (LevelsByTime& stretch = grouped[{file, level.issued_s}];
        !stretch.emplace(time_s, std::move(level)).second) {
      throw InputError("two records are dated {}{}. Drop one{}", epoch_text(stamp_s),
                       files.size() > 1 ? " in " + files[file].path.string() : "",
                       command_to_drop_repeats(files[file]));
    }
  }
  std::vector<LevelsByTime> stretches;
  stretches.reserve(grouped.size());
  for (auto& entry : grouped) {
    stretches.push_back(std::move(entry.second));
  }
  std::ranges::stable_sort(stretches, {}, [](const LevelsByTime& stretch) {
    const auto& [time_s, level] = *stretch.begin();
    return std::pair(level.issued_s.value_or(time_s), time_s);
  });
  return stretches;
}

/// Several files for the same dates are more likely the members of an ensemble than a series.
void refuse_twin_files(const std::vector<FileRecords>& files) {
  std::map<std::tuple<double, double, std::optional<double>>, std::filesystem::path> spans;
  for (const FileRecords& file : files) {
    const double first_s = file.times.front().date.epoch_s();
    const double last_s = file.times.back().date.epoch_s();
    if (const auto [twin, is_new] =
            spans.try_emplace({first_s, last_s, file.times.front().issued_s}, file.path);
        !is_new) {
      throw InputError(
          "{} and {} overlap wholly: both run from {} to {}. Leave one out or, if they are members of an "
          "ensemble, "
          "list them under ensemble.vary",
          twin->second.string(), file.path.string(), epoch_text(first_s), epoch_text(last_s));
    }
  }
}

}  // namespace

std::string epoch_text(double epoch_s) {
  return format_date(Date{std::chrono::seconds{std::llround(epoch_s)}});
}

std::vector<TimeLevel> time_levels(const std::vector<FileRecords>& files,
                                   std::optional<double> accumulation_s, Reporter& reporter) {
  refuse_twin_files(files);
  LevelsByTime joined;
  std::vector<std::string> overlaps;
  for (LevelsByTime& stretch : stretches_of(levels_of_records(files, accumulation_s, reporter), files)) {
    const auto from = joined.lower_bound(stretch.begin()->first);
    const auto to = joined.upper_bound(stretch.rbegin()->first);
    const std::size_t later = stretch.begin()->second.file();
    if (from != to && from->second.file() == later) {
      reporter.note("where its forecasts overlap, the latest is used");
    } else if (from != to) {
      overlaps.push_back(fmt::format("{} and {} overlap from {} to {}",
                                     files[from->second.file()].path.string(), files[later].path.string(),
                                     epoch_text(from->first), epoch_text(std::prev(to)->first)));
    }
    joined.erase(from, to);
    joined.merge(stretch);
  }
  if (!overlaps.empty()) {
    reporter.warn(
        fmt::format("{}{}. The file that starts later is used there", overlaps.front(),
                    overlaps.size() > 1 ? fmt::format(" (the first of {} overlaps)", overlaps.size()) : ""));
  }
  if (joined.empty()) {
    throw InputError("it holds only the start of a running total, which tells no rate");
  }
  std::vector<TimeLevel> levels;
  levels.reserve(joined.size());
  for (auto& entry : joined) {
    levels.push_back(std::move(entry.second));
  }
  return levels;
}

void warn_of_gaps(const std::vector<TimeLevel>& levels, const std::vector<FileRecords>& files, double from_s,
                  double to_s, Reporter& reporter) {
  std::vector<double> steps_s;
  for (std::size_t n = 1; n < levels.size(); ++n) {
    steps_s.push_back(levels[n].date.epoch_s() - levels[n - 1].date.epoch_s());
  }
  auto sorted_s = steps_s;
  std::ranges::sort(sorted_s);
  std::vector<std::string> gaps;
  for (std::size_t n = 0; n < steps_s.size(); ++n) {
    const double usual_s = sorted_s[(sorted_s.size() - 1) / 2];
    const TimeLevel& before = levels[n];
    const TimeLevel& after = levels[n + 1];
    const bool same_file = before.file() == after.file();
    // Forecasts thin out as they go, so a step is a gap only if it is longer than those beside it, too.
    const double beside_s =
        std::max({usual_s, n > 0 ? steps_s[n - 1] : 0, n + 1 < steps_s.size() ? steps_s[n + 1] : 0});
    const bool is_gap =
        steps_s[n] > 3 * usual_s || (steps_s[n] > 1.6 * beside_s && (!same_file || n + 1 < steps_s.size()));
    if (is_gap && after.date.epoch_s() > from_s && before.date.epoch_s() < to_s) {
      const auto place = [&](const TimeLevel& level) {
        return epoch_text(level.date.epoch_s()) +
               (files.size() > 1 ? " in " + files[level.file()].path.string() : "");
      };
      gaps.push_back(fmt::format("its records come every {}, but there is none between {} and {}",
                                 format_quantity(usual_s, Dimension::time), place(before), place(after)));
    }
  }
  if (!gaps.empty()) {
    reporter.warn(fmt::format("{}. The run takes a straight line across that gap{}", gaps.front(),
                              gaps.size() > 1 ? fmt::format(", and across {} more", gaps.size() - 1) : ""));
  }
}

}  // namespace swsim
