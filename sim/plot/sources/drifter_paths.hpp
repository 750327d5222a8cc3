// The drifters of a run, or of all the members of an ensemble, thinned to as many as a map can show.
#pragma once

#include "sim/io/results/time_axis.hpp"
#include "sim/plot/drawing/axes.hpp"

namespace swsim::plot {

bool holds_drifters(const OutputReader& file);

class DrifterPaths {
 public:
  /// Of the run that wrote these maps. Throws InputError if it has no file of drifters.
  explicit DrifterPaths(const OutputReader& maps);

  const TimeAxis& times() const { return times_; }
  /// West to east, then south to north. They are empty if no drifter has been released.
  std::array<Interval, 2> reach() const;

  /// The paths up to `date`, and the drifters where they are then.
  void draw(Canvas& canvas, const Viewport& view, Date date) const;
  void add_to_key(Canvas& canvas, KeyRow& key) const;
  /// As "1000 drifters", or "5000 of 16000 drifters".
  std::string count_text() const;

 private:
  struct Fix {
    float x;  ///< NaN outside the water
    float y;
    bool stranded;
  };
  struct Drifter {
    std::size_t release;
    std::vector<Fix> fixes;  ///< by record
  };

  explicit DrifterPaths(const std::vector<std::filesystem::path>& files);
  void read(const OutputReader& file, std::size_t most);
  /// In pieces, since a path breaks where it crosses a periodic side.
  std::vector<Path> path_of(const Drifter& drifter, const Viewport& view, std::size_t last_record) const;

  TimeAxis times_;
  std::vector<std::string> releases_;
  std::vector<Drifter> drifters_;
  std::size_t total_ = 0;
  Point longest_leg_{HUGE_VAL, HUGE_VAL};  ///< half of a periodic grid, in its coordinates
};

}  // namespace swsim::plot
