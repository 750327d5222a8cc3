#include "sim/plot/sources/drifter_paths.hpp"

#include "sim/analysis/run_settings.hpp"
#include "sim/ensemble/member_files.hpp"
#include "sim/io/output/output_paths.hpp"
#include "sim/model/grid.hpp"

namespace swsim::plot {
namespace {

constexpr std::size_t most_dots = 5000;
constexpr std::size_t most_paths = 150;

/// Up to `most` indices, evenly spread over `count`.
std::vector<std::size_t> spread_over(std::size_t count, std::size_t most) {
  std::vector<std::size_t> indices(std::min(count, most));
  for (std::size_t n = 0; n < indices.size(); ++n) {
    indices[n] = n * count / indices.size();
  }
  return indices;
}

std::vector<std::filesystem::path> drifter_files_of(const OutputReader& maps) {
  const auto beside = [](const std::filesystem::path& snapshots) {
    return OutputPaths(snapshots).with_suffix(drifters_suffix);
  };
  auto stem = output_stem(maps.path());
  if (stem.extension() == means_suffix || stem.extension() == harmonics_suffix) {
    stem.replace_extension();
  }
  std::vector<std::filesystem::path> files;
  if (maps.has(member_name)) {
    for (const double number : maps.read(member_name)) {
      files.push_back(beside(member_file(stem, static_cast<int>(number))));
    }
  } else {
    files.push_back(beside(stem += ".nc"));
  }
  if (!std::filesystem::exists(files.at(0))) {
    throw InputError("--drifters needs {}, which a run writes if its config has `drifters`",
                     files[0].string());
  }
  return files;
}

void draw_drifter(Canvas& canvas, Point place, Colour colour, double diameter) {
  canvas.dot(place, diameter + 1.2, background_colour);
  canvas.dot(place, diameter, colour);
}

void draw_stranded(Canvas& canvas, Point at) {
  canvas.stroke({{{at.x - 2.5, at.y - 2.5}, {at.x + 2.5, at.y + 2.5}},
                 {{at.x - 2.5, at.y + 2.5}, {at.x + 2.5, at.y - 2.5}}},
                {.width = 1.2});
}

/// Orange comes first, since it stands out on the blues of a map.
Colour release_colour(std::size_t release) { return line_colour(release + 1); }

}  // namespace

bool holds_drifters(const OutputReader& file) { return file.text_attribute("featureType") == "trajectory"; }

DrifterPaths::DrifterPaths(const OutputReader& maps) : DrifterPaths(drifter_files_of(maps)) {
  if (const auto settings = settings_if_readable(maps)) {
    const Grid grid(*settings);
    longest_leg_ = {grid.periodic_x ? grid.nx * grid.spacing.x / 2 : HUGE_VAL,
                    grid.periodic_y ? grid.ny * grid.spacing.y / 2 : HUGE_VAL};
  }
}

DrifterPaths::DrifterPaths(const std::vector<std::filesystem::path>& files)
    : times_(OutputReader(files.front())) {
  for (const auto& file : files) {
    read(OutputReader(file), std::max<std::size_t>(most_dots / files.size(), 1));
  }
}

void DrifterPaths::read(const OutputReader& file, std::size_t most) {
  releases_ = file.read_labels("release_name");
  const std::vector<double> releases = file.read("release");
  total_ += releases.size();
  // Each release has its share, so that a small one is not lost beside a large one.
  std::vector<std::size_t> chosen;
  const std::size_t first = drifters_.size();
  for (std::size_t release = 0; release < releases_.size(); ++release) {
    const auto [begin, end] =
        std::equal_range(releases.begin(), releases.end(), static_cast<double>(release));
    for (const std::size_t index :
         spread_over(end - begin, std::max<std::size_t>(most / releases_.size(), 1))) {
      chosen.push_back(begin - releases.begin() + index);
      drifters_.push_back({release, {}});
    }
  }
  const TimeAxis own_times(file);
  const bool on_sphere = file.has("lon");
  for (const double time_s : times_.seconds()) {
    const auto found = std::ranges::lower_bound(own_times.seconds(), time_s);
    if (found == own_times.seconds().end()) {  // a member that stopped early
      break;
    }
    const std::size_t record = found - own_times.seconds().begin();
    const auto x = file.read(on_sphere ? "lon" : "x", {record});
    const auto y = file.read(on_sphere ? "lat" : "y", {record});
    const auto stranded = file.read("stranded", {record});
    for (std::size_t n = first; const std::size_t index : chosen) {
      drifters_[n++].fixes.push_back(
          {static_cast<float>(x.at(index)), static_cast<float>(y.at(index)), stranded.at(index) == 1});
    }
  }
}

std::array<Interval, 2> DrifterPaths::reach() const {
  std::array<Interval, 2> reach;
  for (const Drifter& drifter : drifters_) {
    for (const Fix& fix : drifter.fixes) {
      reach[0].include(fix.x);
      reach[1].include(fix.y);
    }
  }
  return reach;
}

std::vector<Path> DrifterPaths::path_of(const Drifter& drifter, const Viewport& view,
                                        std::size_t last_record) const {
  std::vector<Path> pieces;
  const Fix* before = nullptr;
  for (const Fix& fix : std::span(drifter.fixes).first(std::min(last_record + 1, drifter.fixes.size()))) {
    if (std::isnan(fix.x)) {
      continue;
    }
    if (before == nullptr || std::abs(fix.x - before->x) > longest_leg_.x ||
        std::abs(fix.y - before->y) > longest_leg_.y) {
      pieces.emplace_back();
    }
    pieces.back().push_back(view.place(fix.x, fix.y));
    before = &fix;
  }
  return pieces;
}

void DrifterPaths::draw(Canvas& canvas, const Viewport& view, Date date) const {
  const auto is_by_then = [&](double time_s) { return times_.date_at(time_s) <= date; };
  const std::size_t records = std::ranges::count_if(times_.seconds(), is_by_then);
  if (records == 0) {
    return;
  }
  const bool crowded = drifters_.size() > most_paths;
  for (std::size_t release = 0; release < releases_.size(); ++release) {
    std::vector<const Drifter*> own;
    for (const Drifter& drifter : drifters_) {
      if (drifter.release == release) {
        own.push_back(&drifter);
      }
    }
    for (const std::size_t index :
         spread_over(own.size(), std::max<std::size_t>(most_paths / releases_.size(), 1))) {
      canvas.stroke(
          path_of(*own[index], view, records - 1),
          {.colour = release_colour(release), .width = crowded ? 0.6 : 1.2, .opacity = crowded ? 0.45 : 0.9});
    }
  }
  for (const Drifter& drifter : drifters_) {
    if (records > drifter.fixes.size() || std::isnan(drifter.fixes[records - 1].x)) {
      continue;
    }
    const Fix& fix = drifter.fixes[records - 1];
    if (fix.stranded) {
      draw_stranded(canvas, view.place(fix.x, fix.y));
    } else if (crowded) {
      canvas.dot(view.place(fix.x, fix.y), 2.2, release_colour(drifter.release));
    } else {
      draw_drifter(canvas, view.place(fix.x, fix.y), release_colour(drifter.release), 6);
    }
  }
}

void DrifterPaths::add_to_key(Canvas& canvas, KeyRow& key) const {
  if (std::ranges::any_of(
          drifters_, [](const Drifter& one) { return std::ranges::any_of(one.fixes, &Fix::stranded); })) {
    draw_stranded(canvas, key.add("Stranded", 8).centre());
  }
  for (std::size_t release = 0; release < releases_.size() && releases_.size() <= line_colour_count;
       ++release) {
    draw_drifter(canvas, key.add(releases_[release], 8).centre(), release_colour(release), 6);
  }
}

std::string DrifterPaths::count_text() const {
  return fmt::format("{}{} drifter{}",
                     drifters_.size() < total_ ? fmt::format("{} of ", drifters_.size()) : "", total_,
                     total_ == 1 ? "" : "s");
}

}  // namespace swsim::plot
