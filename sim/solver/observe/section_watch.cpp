#include "sim/solver/observe/section_watch.hpp"

#include <utility>

#include <fmt/core.h>

#include "sim/model/lines.hpp"
#include "sim/solver/observe/volume_watch.hpp"
#include "sim/solver/slabs/exchange.hpp"

namespace swsim {
namespace {

/// Sums carry on only along the same lines, so the names of their arrays tell those apart.
std::string tag_of_sections(const Settings& settings) {
  std::uint32_t tag = 0;
  for (const auto& crossing : SectionFaces(settings, Grid(settings)).crossings) {
    for (const int part : crossing) {
      tag = 31 * tag + part;
    }
  }
  return fmt::format("_{:08x}", tag);
}

}  // namespace

SectionFaces::SectionFaces(const Settings& settings, const Grid& grid) : spans(grid.ny + 1, {grid.nx, 0, 0}) {
  constexpr int lane = records::WIDEST_LANE;
  std::vector<Crossing> all;
  for (const FluxSection& section : settings.output.sections) {
    std::ranges::copy(crossings_of(section.points, grid), std::back_inserter(all));
    starts.push_back(static_cast<int>(all.size()));
  }
  for (const Crossing& crossing : all) {
    records::SummedSpan& span = spans[crossing.cell.j];
    span.west = std::min(span.west, crossing.cell.i / lane * lane);
    span.east = std::max(span.east, crossing.cell.i / lane * lane + lane);
  }
  for (int j = 0; j < grid.ny; ++j) {
    spans[j + 1].first = spans[j].first + std::max(spans[j].east - spans[j].west, 0);
  }
  for (const Crossing& crossing : all) {
    const records::SummedSpan& span = spans[crossing.cell.j];
    crossings.push_back({span.first + crossing.cell.i - span.west, crossing.direction, crossing.sign});
  }
}

StateGroup section_state(const std::string& group, const std::vector<std::string>& lists,
                         const Settings& settings) {
  StateGroup state{group, {}, true, true};
  if (settings.output.sections.empty()) {
    return state;
  }
  const std::string tag = tag_of_sections(settings);
  for (const char* const direction : {"east", "north"}) {
    for (const std::string& list : lists) {
      for (const char* const part : {"mean", "lead"}) {
        state.arrays.push_back({fmt::format("{}_{}_{}_{}{}", group, list, direction, part, tag),
                                "running sum of what has crossed the faces of the sections", "m3"});
      }
    }
  }
  state.list_lengths.assign(state.arrays.size(), SectionFaces(settings, Grid(settings)).count());
  return state;
}

StateGroup crossed_state(const Terms& terms, const Settings& settings) {
  std::vector<std::string> layers{"upper", "lower"};
  layers.resize(terms.layers);
  return section_state("crossed", layers, settings);
}

SectionWatch::SectionWatch(const Batch& batch, std::size_t lists, std::string name)
    : batch_(batch), lists_(lists), name_(std::move(name)), last_(batch.size()) {
  if (sections_ > 0) {
    const SectionFaces faces(batch.settings(), batch.grid);
    name_ += tag_of_sections(batch.settings());
    faces_ = faces.count();
    const Slab& slab = batch.slab;
    const auto own = std::span(faces.spans).subspan(slab.grid_row(slab.own_south), slab.own_rows() + 1);
    own_faces_ = {own.front().first, own.back().first};
    std::vector<records::SummedSpan> spans(slab.held.count + 1, {0, 0, faces_});
    std::copy(own.begin(), own.end() - 1, spans.begin() + slab.own_south);
    spans_ = batch.queue().upload(spans);
    starts_ = batch.queue().upload(faces.starts);
    crossings_ = batch.queue().upload(faces.crossings);
    totals_ = batch.queue().allocate(batch.size() * lists_ * sections_ * sizeof(double));
  }
}

std::vector<std::vector<Field>> SectionWatch::close_interval(const Buffer& sums, double time_s) {
  if (sections_ == 0) {
    return {};
  }
  std::vector fluxes(batch_.size(), std::vector(lists_, Field(sections_)));
  join(sums);
  batch_.launch(
      batch_.support_kernel("total_sections"), {{sections_, lists_, batch_.size()}, {32, 1, 1}},
      {sums, faces_, static_cast<int>(lists_), starts_, crossings_, static_cast<int>(sections_), totals_});
  const Precision wide = widest_precision(batch_.device.info());
  const std::size_t each = lists_ * sections_;
  const Field totals =
      widened(read_reals(batch_.queue(), totals_, {0, batch_.size() * each * bytes_in(wide)}, wide));
  for (std::size_t slot = 0; slot < batch_.size(); ++slot) {
    Field now(&totals[slot * each], &totals[slot * each] + each);
    now.push_back(time_s);
    const Field before = std::exchange(last_[slot], now);
    for (std::size_t n = 0; n < each && !before.empty() && time_s > before.back(); ++n) {
      fluxes[slot][n / sections_][n % sections_] = (now[n] - before[n]) / (time_s - before.back());
    }
  }
  return fluxes;
}

void SectionWatch::join(const Buffer& sums) const {
  if (const std::size_t size = bytes_in(widest_precision(batch_.device.info())); sections_ > 0) {
    join_lists(batch_, sums,
               {own_faces_[0] * size, (own_faces_[1] - own_faces_[0]) * size, batch_.size() * 4 * lists_,
                faces_ * size});
  }
}

void SectionWatch::halve(std::size_t slot, const Buffer& sums) const {
  halve_running_sums(batch_, slot, sums, slot * 4 * lists_ * faces_, faces_, 2 * lists_);
}

void SectionWatch::save(std::size_t slot, SavedState& saved) const {
  if (!last_[slot].empty()) {
    saved.push_back(
        {{name_, "the sections' totals at the last point of the series, and its time", "1"}, last_[slot]});
  }
}

void SectionWatch::restore(std::size_t slot, const SavedState& saved) {
  if (const auto last = std::ranges::find(saved, name_, &SavedArray::name);
      last != saved.end() && widened(last->values).size() == lists_ * sections_ + 1) {
    last_[slot] = widened(last->values);
  }
}

}  // namespace swsim
