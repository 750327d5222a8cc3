// The map that `swsim plot` draws and `swsim export` writes: a variable of a result file, perhaps less that
// of another, on the cells or on the pixels of the relief.
#pragma once

#include <deque>

#include "sim/maps/flood_pixels.hpp"

namespace swsim {

/// One record on the cells.
struct CellRecord {
  MapField values;
  std::vector<bool> is_wet;  ///< of a difference: whether either run has water there
};

class ResultMap {
 public:
  /// Throws InputError.
  ResultMap(const std::filesystem::path& file, const std::string& name, const MapChoice& choice,
            Reporter& reporter);

  const MappedRun& run() const { return terms_.front().run; }
  /// The run whose values are taken away, or null.
  const MappedRun* other_run() const { return terms_.size() > 1 ? &terms_.back().run : nullptr; }
  const MapSubject& subject() const { return terms_.front().subject(); }
  bool on_sphere() const { return on_sphere_; }

  /// Of the cells or the pixels.
  const CellAxis& x() const { return axes_[0]; }
  const CellAxis& y() const { return axes_[1]; }

  /// Null for a map on the cells.
  const FineRelief* relief() const { return terms_.front().relief.get(); }
  /// Why a flood of a run with a sub-grid lies on the cells after all. Empty if it does not.
  const std::string& lost_detail() const { return lost_detail_; }

  CellRecord read_cells(std::size_t record) const;

  /// Gives the pixels of one of the relief's bands.
  using BandReader = std::function<PixelBand(CellBox)>;
  BandReader pixel_bands(std::size_t record) const;

 private:
  /// One run's side of a difference.
  struct Term {
    explicit Term(const std::filesystem::path& file) : run(file) {}
    const MapSubject& subject() const;
    PixelBand arrival_band(std::size_t record, CellBox band) const;
    void find_pixels(const std::string& name, const MapChoice& choice, Reporter& reporter);

    MappedRun run;
    std::optional<CellMap> cells;
    std::optional<FloodVariable> flood;
    std::unique_ptr<FineRelief> relief;
  };

  void try_pixels(const std::string& name, const MapChoice& choice, Reporter& reporter);
  void require_same_grids() const;
  std::size_t other_record(std::size_t record) const;

  std::deque<Term> terms_;  ///< which never move, since their parts refer to each other
  std::array<CellAxis, 2> axes_;
  bool on_sphere_ = false;
  std::string lost_detail_;
};

/// Of the variables of a file that are maps.
std::vector<std::string> map_names(const OutputReader& file);

}  // namespace swsim
