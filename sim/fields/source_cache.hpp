#pragma once

#include <map>

#include "sim/fields/derived/bathymetry.hpp"
#include "sim/fields/formula_source.hpp"
#include "sim/fields/input_library.hpp"
#include "sim/fields/records/file_source.hpp"
#include "sim/fields/shared_cache.hpp"
#include "sim/io/input/file_stamp.hpp"

namespace swsim {

/// Makes the source of each FIELD, or finds the one that an earlier member made from the same ingredients.
class SourceCache {
 public:
  SourceCache(Grid grid, FieldSmoother smoother, Reporter& reporter);

  std::shared_ptr<const Ground> ground(const Settings& settings);
  SharedBed bed(const Settings& settings);
  /// Above still water and unsmoothed, on a grid that is a part of the run's.
  Field heights_of_part_m(const Settings& settings);

  /// Smoothed, and with a pressure made a departure from the reference. `bed` tells where formulas must
  /// hold.
  SharedSource field(const FieldSpec& spec, const FieldRequest& request, const Settings& settings,
                     const SharedBed& bed);

 private:
  /// All that a source's values depend on. Parts that it ignores stay empty, so that more members share it.
  struct Recipe {
    FieldSpec spec;
    FieldRequest request;
    Parameters parameters;
    SharedBed bed;
    double reference_pressure_pa = 0;
    std::optional<FileField> other_component{};  ///< of the same vector, if both come from files
    bool operator==(const Recipe&) const = default;
  };

  Recipe recipe_for(const FieldSpec& spec, const FieldRequest& request, const Settings& settings,
                    const SharedBed& bed) const;
  std::vector<Recipe> relief_recipes(const Settings& settings, bool is_part) const;
  std::shared_ptr<const SurveyedRelief> survey(const std::shared_ptr<const Ground>& ground,
                                               const Settings& settings);
  std::vector<Relief> reliefs(const std::vector<Recipe>& recipes);
  /// Neither smoothed nor turned.
  SharedSource raw_source(const Recipe& recipe);
  std::shared_ptr<const FileSource> read_files(const FileField& file, const FieldRequest& request);
  SharedSource towards_east_or_north(const Recipe& recipe, const SharedSource& source);
  SharedSource finished_source(const Recipe& recipe);
  SharedSource pressure_departure(const SharedSource& pressure, const Recipe& recipe);

  Grid grid_;
  FieldSmoother smoother_;
  Reporter& reporter_;
  std::map<std::filesystem::path, FileStamp> stamps_;  ///< so that all members read the same files
  std::map<std::string, SharedCache<std::pair<FileField, FieldRequest>, FileSource>>
      files_;  ///< by key, as is `finished_`
  std::map<std::string, SharedCache<Recipe, FieldSource>> finished_;
  SharedCache<std::pair<std::vector<Recipe>, double>, Ground>
      grounds_;  ///< by their reliefs and the sea level
  SharedCache<std::pair<std::shared_ptr<const Ground>, SurveyRequest>, SurveyedRelief> surveys_;
  SharedCache<std::tuple<std::shared_ptr<const Ground>, const SurveyedRelief*, BathymetrySettings, double>,
              Bed>
      beds_;
};

}  // namespace swsim
