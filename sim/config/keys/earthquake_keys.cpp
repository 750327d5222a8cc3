// The `earthquake` section, with its faults inline or from a table.
#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

#include "sim/config/limits.hpp"
#include "sim/config/schema.hpp"
#include "sim/config/values.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/table.hpp"
#include "sim/io/tables/fault_formats.hpp"
#include "sim/model/grid.hpp"
#include "sim/model/okada.hpp"

namespace swsim::config {
namespace {

/// The first three are those of the point that `position` names.
Keys fault_keys(Fault& fault, bool spherical) {
  const auto coordinate = [spherical](double& target, Hemispheres hemispheres, double limit_deg) {
    Value value = number(target, coordinate_measure(spherical));
    if (spherical) {
      value.read = [&target, hemispheres, limit_deg](const Node& node, const Place&) {
        target = read_degrees(node, hemispheres, {-limit_deg, limit_deg});
      };
    }
    return value;
  };
  constexpr Measure any_angle{Dimension::angle, {-360, 360}};
  constexpr Measure size{Dimension::length, {0, 5e6, true}};
  return {
      {spherical ? "lon" : "x", coordinate(fault.position.x, Hemispheres::east_west, max_longitude_deg),
       "eastward place", required},
      {spherical ? "lat" : "y", coordinate(fault.position.y, Hemispheres::north_south, 90), "northward place",
       required},
      {"depth", number(fault.depth_m, {Dimension::length, {0, 1e6}}), "below the sea bed", required},
      {"strike", number(fault.strike_deg, any_angle),
       "clockwise from north, with the fault dipping to the right", required},
      {"dip", number(fault.dip_deg, {Dimension::angle, {0, 90}}), "below the horizontal", required},
      {"rake", number(fault.rake_deg, any_angle), "90 for a thrust", required},
      {"slip", number(fault.slip_m, {Dimension::length, {-1e4, 1e4}}), "how far the rock moves", required},
      {"length", number(fault.length_m, size), "along the strike", required},
      {"width", number(fault.width_m, size), "down the dip", required},
  };
}

void check_fault_count(std::size_t count) {
  if (count > max_faults) {
    throw InputError("there are over {} faults, which is the limit; merge some", max_faults);
  }
}

/// SIFT gives the place of the lower edge, but the depth of the upper.
void move_to_upper_edge(Fault& fault) {
  const double arc_deg =
      fault.width_m * std::cos(fault.dip_deg * radians_per_degree) / earth_radius_m / radians_per_degree;
  const double north_deg = arc_deg * std::sin(fault.strike_deg * radians_per_degree);
  const double narrowing = std::cos((fault.position.y + north_deg / 2) * radians_per_degree);
  fault.position = {fault.position.x - arc_deg * std::cos(fault.strike_deg * radians_per_degree) / narrowing,
                    fault.position.y + north_deg};
  if (!(std::abs(fault.position.x) <= max_longitude_deg && std::abs(fault.position.y) <= 90)) {
    throw InputError("the fault reaches across a pole");
  }
}

/// A table may say in its headings which point it gives, as `top_centre_lon` and `top_depth` do.
class FaultTable {
 public:
  FaultTable(const std::filesystem::path& file, bool spherical)
      : text_(read_text(file)),
        table_(text_, file, {"strike", "dip", "rake", "slip", "length", "width"}, fault_formats()),
        spherical_(spherical) {
    Fault blank;
    for (const Key& key : fault_keys(blank, spherical)) {
      const auto of_point = columns_.size() < 3 ? find_with_point(key.name) : std::nullopt;
      const Table::Column column =
          of_point ? *of_point : table_.require(key.name == "lon" ? Names{"lon", "long"} : Names{key.name});
      columns_.push_back(is_one_of(key.name, {"lon", "lat", "strike", "dip", "rake"})
                             ? column
                             : table_.with_unit_column(column, false));
    }
    if (const std::string format = table_.format_name(); !format.empty()) {
      point = format == "USGS" ? FaultPoint::centroid : FaultPoint::top_centre;
    }
  }

  std::vector<Fault> read(const Place& place) {
    const auto stated_point = table_.find({"stated_point"});
    std::vector<Fault> faults;
    while (const auto row = table_.next_row()) {
      check_fault_count(faults.size() + 1);
      const Keys keys = fault_keys(faults.emplace_back(), spherical_);
      for (std::size_t n = 0; n < keys.size(); ++n) {
        const std::string text = table_.quantity_text(*row, columns_[n]);
        try {
          keys[n].value.read(word_node(text), place);
        } catch (const InputError& error) {
          throw InputError("{}: {}: {}", table_.origin(*row), keys[n].name, error.what());
        }
        if (dimension_of(text) == Dimension::none) {
          bare_.insert(keys[n].name);
        }
      }
      if (table_.format_name() == "SIFT") {
        move_to_upper_edge(faults.back());
      }
      if (stated_point &&
          lower_case(row->cell(stated_point->index)) == "cent") {  // as in the USGS's own .fsp files
        point = FaultPoint::centroid;
      }
    }
    refuse_doubtful_units(faults);
    return faults;
  }

  bool has_rupture_times() const {
    return std::ranges::any_of(table_.headings(), [](const std::string& heading) {
      return holds_any(heading_name(heading), {"trup", "tris", "rise", "time", "tinit", "onset"});
    });
  }

  std::optional<FaultPoint> point;

 private:
  using Names = std::vector<std::string>;

  std::optional<Table::Column> find_with_point(const std::string& name) {
    const auto centroid = table_.find({"centroid_" + name});
    const auto top = table_.find({"top_centre_" + name, "top_center_" + name, "top_" + name});
    if (centroid || top) {
      const FaultPoint own = centroid ? FaultPoint::centroid : FaultPoint::top_centre;
      if (point.value_or(own) != own) {
        throw InputError("{}: its headings mix the centroid and the top centre; give one point",
                         table_.file_name());
      }
      point = own;
    }
    return centroid ? centroid : top;
  }

  /// A bare number is in metres, but most published tables are in kilometres and centimetres.
  void refuse_doubtful_units(const std::vector<Fault>& faults) const {
    constexpr double deepest_km = 700;
    constexpr double longest_km = 2000;
    constexpr double largest_strain = 5e-4;  // mean slip over the root of the area; ten times Tohoku's
    Fault largest;
    double area_m2 = 0;
    double potency_m3 = 0;
    for (const Fault& fault : faults) {
      for (const auto size : {&Fault::depth_m, &Fault::length_m, &Fault::width_m}) {
        largest.*size = std::max(largest.*size, fault.*size);
      }
      area_m2 += fault.length_m * fault.width_m;
      potency_m3 += fault.length_m * fault.width_m * std::abs(fault.slip_m);
    }
    for (const auto& [name, is_in_doubt] :
         {std::pair{"depth", largest.depth_m > 0 && largest.depth_m < deepest_km},
          {"length", largest.length_m < longest_km},
          {"width", largest.width_m < deepest_km},
          {"slip", potency_m3 > largest_strain * std::pow(area_m2, 1.5)}}) {
      if (is_in_doubt && bare_.contains(name)) {
        throw InputError(
            "{0}: {1} has no unit, and its values are unlikely as metres. Head it `{1} ({2})` or `{1} (m)`",
            table_.file_name(), name, std::string_view(name) == "slip" ? "cm" : "km");
      }
    }
  }

  std::istringstream text_;
  Table table_;
  bool spherical_;
  std::vector<Table::Column> columns_;
  std::set<std::string> bare_;  ///< the keys of which some value has no unit
};

/// `stated` becomes the point that a table's headings name.
Value fault_list(EarthquakeSettings& earthquake, const Settings& settings,
                 const std::shared_ptr<std::optional<FaultPoint>>& stated) {
  const auto read_table = [&earthquake, &settings, stated](const Node&, const Place& place) {
    FaultTable table(earthquake.file, on_sphere(settings));
    earthquake.faults = table.read(place);
    if (earthquake.faults.empty()) {
      throw InputError("{} has no rows; give at least one fault", earthquake.file.string());
    }
    earthquake.had_rupture_times = table.has_rupture_times();
    *stated = table.point;
    earthquake.point = table.point.value_or(earthquake.point);
  };
  const auto read = [&earthquake, &settings, read_table](const Node& node, const Place& place) {
    if (node.find("file") != nullptr) {
      section({{"file", then(input_path(earthquake.file), read_table), "a table of faults", required}})
          .read(node, place);
      return;
    }
    const auto items = node.is_map() ? std::vector{node} : read_items(node);
    check_fault_count(items.size());
    for (const Node& item : items) {
      const Place inner = place.inside(std::to_string(earthquake.faults.size()));
      read_value(section(fault_keys(earthquake.faults.emplace_back(), on_sphere(settings))), item, inner);
    }
  };
  const auto write = [&earthquake, &settings] {
    Node list = list_node({});
    for (Fault& fault : earthquake.faults) {
      list.items.push_back(section(fault_keys(fault, on_sphere(settings))).write());
    }
    return list;
  };
  return {"list of faults, or {file: path}", read, write};
}

void require_buried(const EarthquakeSettings& earthquake) {
  constexpr double rounding = 0.02;  // of a published depth, as a share of the width
  for (std::size_t n = 0; n < earthquake.faults.size(); ++n) {
    const Fault& fault = earthquake.faults[n];
    if (const double top_m = top_depth_m(fault, earthquake.point); top_m < -rounding * fault.width_m) {
      throw InputError(
          "fault {} of {} would stand {} out of the sea bed. Check that its depth has a unit, or say "
          "`position: top_centre` if it is that of the upper edge",
          n + 1, earthquake.faults.size(), format_quantity(-top_m, Dimension::length));
    }
  }
}

}  // namespace

Value earthquake_section(EarthquakeSettings& earthquake, const Settings& settings) {
  const auto stated = std::make_shared<std::optional<FaultPoint>>();
  const Value keys = section({
      {"faults", fault_list(earthquake, settings, stated),
       "each with lon and lat (or x and y), depth, strike, dip, rake, slip, length and width", required},
      {"position", choice(earthquake.point, {"centroid", "top_centre"}),
       "the point of a fault that its place and depth give", "`centroid`, or as a table's headings say"},
      {"slip_factor", number(earthquake.slip_factor, {Dimension::none, {0, 100}}), "scales every slip"},
      {"lift_water", flag(earthquake.lifts_water),
       "false moves the bed alone, for a initial condition that holds the wave already"},
  });
  return then(keys, [&earthquake, stated](const Node&, const Place& place) {
    if (stated->value_or(earthquake.point) != earthquake.point) {
      place.problems.add("earthquake.position", "the table gives the other point; remove this key");
    } else if (place.problems.clear_of({"earthquake"})) {
      require_buried(earthquake);
    }
  });
}

}  // namespace swsim::config
