#include "sim/storms/tracks/storm_chooser.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/core/errors.hpp"
#include "sim/core/typed_text.hpp"

namespace swsim::tracks {

bool StormChooser::is_named(const StormLabel& storm) const {
  const std::string wanted = lower_case(trimmed(request_.storm));
  const auto is_wanted = [&](const std::string& name) { return lower_case(name) == wanted; };
  return wanted.empty() || is_wanted(storm.id) || std::ranges::any_of(storm.names, is_wanted);
}

bool StormChooser::meets_run(const StormLabel& storm) const {
  return storm.first <= request_.run_end && storm.last >= request_.run_start;
}

void StormChooser::offer(const StormLabel& storm, const std::function<std::vector<TrackRow>()>& read_rows) {
  offered_.push_back(storm);
  if (is_named(storm) && ((rows_.empty() && !fault_) || (!request_.storm.empty() && meets_run(storm)))) {
    try {
      fault_ = nullptr;
      rows_ = read_rows();
    } catch (const InputError&) {
      fault_ = std::current_exception();
    }
  }
}

/// Those nearest in time to the run come first.
std::string StormChooser::listed(std::vector<StormLabel> storms) const {
  constexpr std::size_t most_shown = 8;
  std::ranges::sort(storms, {}, [&](const StormLabel& storm) {
    return std::max(storm.first - request_.run_end, request_.run_start - storm.last);
  });
  std::vector<std::string> shown;
  for (std::size_t n = 0; n < std::min(storms.size(), most_shown); ++n) {
    const StormLabel& storm = storms[n];
    shown.push_back(fmt::format("{} ({}{}from {:.10})", storm.id,
                                storm.names.empty() ? "" : storm.names.back(),
                                storm.names.empty() ? "" : ", ", format_date(storm.first)));
  }
  return fmt::format("{}{}", fmt::join(shown, ", "), storms.size() > most_shown ? ", ..." : "");
}

std::vector<TrackRow> StormChooser::chosen_rows() const {
  std::vector<StormLabel> named;
  std::ranges::copy_if(offered_, std::back_inserter(named),
                       [&](const auto& storm) { return is_named(storm); });
  const auto during_run = std::ranges::count_if(named, [&](const auto& storm) { return meets_run(storm); });
  if (offered_.empty() || named.size() == 1 || (!request_.storm.empty() && during_run == 1)) {
    if (fault_) {
      std::rethrow_exception(fault_);
    }
    return rows_;
  }
  if (request_.storm.empty()) {
    throw InputError("{} holds {} storms; give `storm`, a name or an id: {}", file_name_, named.size(),
                     listed(named));
  }
  if (named.empty()) {
    throw InputError("{} has no storm {}; it has {}", file_name_, excerpt(request_.storm), listed(offered_));
  }
  throw InputError(
      "{} has {} storms named {}, and {} of them during the run; check time.start, or give an id as `storm`: "
      "{}",
      file_name_, named.size(), excerpt(request_.storm), during_run, listed(named));
}

}  // namespace swsim::tracks
