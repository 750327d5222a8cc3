#include "sim/fields/derived/tide_atlas.hpp"

#include <algorithm>

#include "sim/core/errors.hpp"
#include "sim/core/heading.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/core/wildcards.hpp"
#include "sim/io/input/netcdf/contents.hpp"
#include "sim/io/tables/netcdf_rows.hpp"

namespace swsim {
namespace {

/// The names of the variables in one family of atlases.
struct AtlasNames {
  TidalQuantity quantity;
  const char* first;
  const char* second;
  bool polar;
  const char* usual_units;
  const char* axis_suffix = "";  ///< where a file has a pair of axes for each quantity
};

constexpr auto atlas_names = std::to_array<AtlasNames>({
    {tidal_height, "amplitude", "phase", true, "cm"},  // FES, EOT and GOT
    {tidal_u, "ua", "ug", true, "cm/s"},
    {tidal_v, "va", "vg", true, "cm/s"},
    {tidal_height, "ampl", "phas", true, "cm"},  // HAMTIDE
    {tidal_u, "uamp", "upha", true, "cm/s"},
    {tidal_v, "vamp", "vpha", true, "cm/s"},
    {tidal_height, "hre", "him", false, "mm", "_z"},  // TPXO
    {tidal_u, "ure", "uim", false, "cm2/s", "_u"},
    {tidal_v, "vre", "vim", false, "cm2/s", "_v"},
    {tidal_height, "ha", "hp", true, "m", "_z"},                // OTIS
    {tidal_height, "ha", "hg", true, "cm"},                     // FES2012
    {tidal_height, "eta1_amplitude", "eta1_phase", true, "m"},  // swsim's own harmonics
});

/// Whether the constituent is a word of the name, as M2 is of "h_m2_tpxo9.nc", and N2 is not of "2n2.nc".
bool is_named_after(const std::filesystem::path& path, const std::string& constituent) {
  const auto words = words_in(path.filename().string());
  return std::ranges::any_of(words, [wanted = lower_case(constituent)](const std::string& word) {
    return word == wanted || (wanted == "2n2" && word == "2n");  // HAMTIDE's spelling
  });
}

/// The load tide is the sea bed's own motion. Atlases ship it beside the ocean tide, with the same variables.
bool is_load_tide(const std::filesystem::path& path, const std::string& description) {
  const auto says_load = [](const std::string& word) {
    return is_one_of(word, {"load", "loading", "loadtide", "loadtides", "radial"});
  };
  const std::string folder = heading_name(path.parent_path().filename().string());
  const bool by_description =
      holds_any(description, {"load tide", "loading tide", "tide load", "tidal load", "load_tide"}) &&
      !holds_any(description, {"and load", "+ load", "without load"});
  return by_description || std::ranges::any_of(words_in(path.filename().string()), says_load) ||
         (holds_any(folder, {"loadtide"}) && !holds_any(folder, {"download"})) || folder == "load";
}

/// Where a constituent lies in a file that holds it under plain names, with no word for the constituent.
struct AtlasPlace {
  bool found = false;
  std::optional<int> index{};  ///< along the axis of constituents, if there is one
};

/// OTIS lists a file's constituents in the variable `con`. Other atlases name the file after its one.
AtlasPlace place_of(const std::string& constituent, const std::filesystem::path& path,
                    const std::vector<std::string>& listed) {
  if (listed.empty()) {
    return {is_named_after(path, constituent)};
  }
  const auto found = std::ranges::find(listed, lower_case(constituent), lower_case);
  return {found != listed.end(),
          listed.size() > 1 ? std::optional<int>(found - listed.begin()) : std::nullopt};
}

/// The file's own spelling of `wanted`, with `word` as one more word in it: "M2_amplitude" for "amplitude".
/// Empty if there is none.
std::string spelling_of(const std::vector<std::string>& names, const std::string& wanted,
                        const std::string& word = "") {
  const auto found = std::ranges::find_if(names, [&](const std::string& name) {
    const std::string padded = '_' + lower_case(name) + '_';
    const std::string rest = word.empty() ? padded : replace_all(padded, '_' + lower_case(word) + '_', "_");
    return rest == '_' + wanted + '_' && (word.empty() || rest != padded);
  });
  return found == names.end() ? "" : *found;
}

std::optional<HarmonicFiles> constants_in(const std::filesystem::path& path,
                                          const std::vector<std::string>& names, const AtlasNames& family,
                                          const std::string& constituent, AtlasPlace place) {
  const bool alone = spelling_of(names, family.first, constituent).empty() && place.found;
  const auto variable = [&](const char* name) {
    FileField file;
    file.paths = {path};
    file.member = alone ? place.index : std::nullopt;
    file.variable = spelling_of(names, name, alone ? "" : constituent);
    if (*family.axis_suffix != 0) {
      file.x_axis = spelling_of(names, std::string("lon") + family.axis_suffix);
      file.y_axis = spelling_of(names, std::string("lat") + family.axis_suffix);
    }
    return file;
  };
  const HarmonicFiles files{variable(family.first), variable(family.second), family.polar,
                            family.usual_units};
  return files.first.variable.empty() || files.second.variable.empty() ? std::nullopt : std::optional(files);
}

}  // namespace

TideAtlas::TideAtlas(const TideSettings& tides) {
  for (const auto& path : matching_files(tides.atlas)) {
    add_file(path, tides.constituents);
  }
}

void TideAtlas::add_file(const std::filesystem::path& path, const std::vector<std::string>& constituents) {
  const auto [names, description] = netcdf_contents(path);
  if (is_load_tide(path, description)) {
    load_tide_ = path;
    return;
  }
  std::vector<std::string> listed = NetcdfRows(path, "").texts("con", 0);
  std::erase(listed, "");
  for (const std::string& constituent : constituents) {
    for (const AtlasNames& family : atlas_names) {
      const auto files = constants_in(path, names, family, constituent, place_of(constituent, path, listed));
      if (!files) {
        continue;
      }
      const auto& kept =
          found_.try_emplace({constituent, family.quantity}, *files).first->second.first.paths.front();
      if (kept != path) {
        throw InputError("{} is in both {} and {}. Keep one", constituent, kept.string(), path.string());
      }
    }
  }
}

const HarmonicFiles* TideAtlas::find(const std::string& constituent, TidalQuantity quantity) const {
  const auto found = found_.find({constituent, quantity});
  if (found == found_.end() && quantity == tidal_height && !load_tide_.empty()) {
    throw InputError(
        "it has no ocean tide of {}. Files such as {} hold the load tide, which is the sea bed's own motion. "
        "Use "
        "the atlas's ocean tide",
        constituent, load_tide_.string());
  }
  if (found == found_.end() && quantity == tidal_height) {
    throw InputError(
        "it has no heights of {0}. They are looked for as {0}_amplitude and {0}_phase, or in a file with {0} "
        "in its name or in `con` as amplitude and phase, AMPL and PHAS, Ha and Hg, or hRe and hIm. Add the "
        "file, "
        "give tides.boundary.{0}, or leave the constituent out",
        constituent);
  }
  return found == found_.end() ? nullptr : &found->second;
}

}  // namespace swsim
