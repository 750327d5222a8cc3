#include "sim/io/input/grib/grib_catalogue.hpp"

#include <fmt/format.h>

#include <mutex>

#include "sim/core/modules.hpp"
#include "sim/core/typed_text.hpp"
#include "sim/io/input/file_stamp.hpp"
#include "sim/io/input/formats.hpp"

namespace swsim {
namespace {

using GribCatalogue = std::map<std::string, GribSeries>;

/// Naming a field takes ecCodes about a millisecond, and each input opens each file of a series several
/// times. So the catalogues are kept.
std::shared_ptr<const GribCatalogue> grib_catalogue(const std::filesystem::path& path) {
  static std::mutex mutex;
  static std::map<std::filesystem::path, std::pair<FileStamp, std::shared_ptr<const GribCatalogue>>> known;
  const std::scoped_lock lock(mutex);
  const FileStamp stamp(path);
  if (const auto found = known.find(path); found != known.end() && found->second.first == stamp) {
    return found->second.second;
  }
  const auto catalogue = std::make_shared<GribCatalogue>();
  visit_grib_fields(path, {}, [&](GribPlace place, const GribKeys& keys) {
    const GribIdentity identity = identify_grib_field(keys);
    catalogue->try_emplace(identity.name(), GribSeries{identity})
        .first->second.fields.push_back(describe_grib_field(place, keys));
    return true;
  });
  known.insert_or_assign(path, std::pair(stamp, catalogue));
  return catalogue;
}

bool answers_to(const GribIdentity& identity, const std::string& wanted) {
  const std::string lower = lower_case(wanted);
  const auto parts = split(lower, ':');
  const auto is_own = [&](std::string_view part) {
    return is_one_of(part, {lower_case(identity.level), identity.over_time, identity.over_members}) ||
           (part == "mean" && identity.over_time == "sum");  // a sum is read as its mean rate
  };
  // A spread or a probability has the parameter's name, but is not that quantity.
  const bool is_quantity = is_one_of(identity.over_members, {"", "ensmean"});
  return (wanted.empty() || std::ranges::count(identity.aliases, parts.front()) > 0) &&
         std::all_of(parts.begin() + 1, parts.end(), is_own) &&
         (is_quantity || std::ranges::count(parts, identity.over_members) > 0);
}

}  // namespace

void visit_grib_fields(const std::filesystem::path& path, GribPlace first,
                       const EccodesLink::Visitor& visit) {
  static const EccodesLink* const link = reinterpret_cast<decltype(&swsim_eccodes_link)>(
      required_module_function("eccodes", "ecCodes", "GRIB files"))();
  try {
    link->visit_fields(path, first, visit);
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw InputError("it is truncated or damaged ({}). Fetch it again", error.what());
  }
}

GribSeries find_grib_series(const std::filesystem::path& path, const std::string& wanted) {
  const auto catalogue = grib_catalogue(path);
  if (catalogue->empty()) {
    throw InputError("it holds no GRIB field");
  }
  std::vector<std::string> all;
  std::vector<std::string> matches;
  for (const auto& [name, series] : *catalogue) {
    all.push_back(name);
    // The plain field comes before its own means and extremes, and stands for the name that they share.
    const bool is_shadowed = !wanted.empty() && !matches.empty() && name.starts_with(matches.back() + ':');
    if (answers_to(series.identity, wanted) && !is_shadowed) {
      matches.push_back(name);
    }
  }
  if (matches.empty() && !wanted.empty()) {
    throw AbsentVariable("it has no variable {}. Set `variable:` to one of: {}", excerpt(wanted),
                         fmt::join(all, ", "));
  }
  if (matches.size() != 1) {
    throw InputError("it holds {}. Set `variable:` to one of: {}",
                     matches.empty() ? "only statistics of the uncertainty" : "several fields",
                     fmt::join(matches.empty() ? all : matches, ", "));
  }
  return catalogue->at(matches.front());
}

}  // namespace swsim
