// The host's side of the sections, whose faces' fluxes the steps add up.
#pragma once

#include "sim/model/series.hpp"
#include "sim/solver/device_state.hpp"

namespace swsim {

/// Where the sums of the sections' faces lie in a list.
struct SectionFaces {
  SectionFaces(const Settings& settings, const Grid& grid);
  int count() const { return spans.back().first; }

  std::vector<records::SummedSpan> spans;     ///< by row; the one beyond the grid holds the count
  std::vector<int> starts{0};                 ///< of each section's crossings, and of none after the last
  std::vector<std::array<int, 4>> crossings;  ///< each a place in the list, a direction and a sign
};

/// Running sums on those faces, by direction and then for each of `lists`.
StateGroup section_state(const std::string& group, const std::vector<std::string>& lists,
                         const Settings& settings);
StateGroup crossed_state(const Terms& terms, const Settings& settings);

/// Turns such sums into mean fluxes.
class SectionWatch {
 public:
  /// `name` is that of its array in a checkpoint.
  SectionWatch(const Batch& batch, std::size_t lists, std::string name);

  const Buffer& spans() const { return spans_; }
  /// By slot, then by list, then by section: the mean since the last call, or 0 at the first.
  std::vector<std::vector<Field>> close_interval(const Buffer& sums, double time_s);
  /// Each slab sums the faces in its own rows. This gives all of them the others' sums too.
  void join(const Buffer& sums) const;
  /// As the member's step is halved.
  void halve(std::size_t slot, const Buffer& sums) const;

  void save(std::size_t slot, SavedState& saved) const;
  void restore(std::size_t slot, const SavedState& saved);

 private:
  const Batch& batch_;
  std::size_t lists_;
  std::string name_;
  std::size_t sections_ = lists_ > 0 ? batch_.settings().output.sections.size() : 0;
  int faces_ = 0;
  std::array<int, 2> own_faces_{};  ///< the first, and the one after the last
  Buffer spans_;
  Buffer starts_;
  Buffer crossings_;
  Buffer totals_;
  std::vector<Field> last_;  ///< by slot: the totals at the last call, and then its time
};

}  // namespace swsim
