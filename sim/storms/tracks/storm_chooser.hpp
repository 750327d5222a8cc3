#pragma once

#include <exception>
#include <functional>

#include "sim/storms/tracks/track_file.hpp"

namespace swsim::tracks {

struct StormLabel {
  std::string id;
  std::vector<std::string> names;  ///< and other ids; the last is the one to show
  Date first;
  Date last;
};

/// Picks the requested storm from those in a file. Names are used again every few years, so among storms
/// of one name it takes the one that blows during the run.
class StormChooser {
 public:
  StormChooser(std::string file_name, const TrackRequest& request)
      : file_name_(std::move(file_name)), request_(request) {}

  /// `read_rows` is called only for a storm that may be chosen, and before this returns.
  void offer(const StormLabel& storm, const std::function<std::vector<TrackRow>()>& read_rows);

  /// Throws InputError, listing the candidates, unless just one storm fits. Empty if none was offered.
  std::vector<TrackRow> chosen_rows() const;

 private:
  bool is_named(const StormLabel& storm) const;
  bool meets_run(const StormLabel& storm) const;
  std::string listed(std::vector<StormLabel> storms) const;

  std::string file_name_;
  const TrackRequest& request_;
  std::vector<StormLabel> offered_;
  std::vector<TrackRow> rows_;
  std::exception_ptr fault_;  ///< of the storm that would be chosen so far
};

}  // namespace swsim::tracks
