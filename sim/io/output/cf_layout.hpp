// The parts that swsim's files share, by the CF-1.8 conventions.
#pragma once

#include <string_view>

#include "sim/io/output/file_layout.hpp"

namespace swsim {

/// Pads a config with spaces: to `present_size` if it fits, or else with some to spare. When a resumed run
/// writes a longer duration, the header then keeps its length and no data have to move.
std::string padded_config(std::string_view config, std::size_t present_size = 0);

/// The global attributes of every file. `config` is the resolved config.
FileAttributes provenance(const std::string& title, std::string_view config, const std::string& device,
                          double step_s);

/// The global attribute that says how far a file's run got.
inline constexpr const char* status_attribute = "swsim_status";
/// All take the same room in a header, so that one replaces another in place.
inline constexpr const char* status_partial = "partial";
inline constexpr const char* status_finished = "finished";
inline constexpr const char* status_unstable = "unstable";

/// The global attribute with the warnings that a run gave, one a line. It is absent if there were none.
inline constexpr const char* warnings_attribute = "warnings";

/// An empty standard name is left out.
FileAttributes described(std::string_view long_name, std::string_view units,
                         std::string_view standard_name = {});

/// The name and description of the horizontal coordinates: lon and lat, or x and y.
std::array<FileVariable, 2> horizontal_coordinates(const Grid& grid);

/// The variable that holds the coordinate reference system. OutputWriter refers each map and station to it.
inline constexpr const char* crs_name = "crs";
/// As WKT; empty for a plane that has none.
std::string crs_of(const Grid& grid);
/// Adds that variable, unless the layout has it or the grid has no place on the Earth.
void add_crs(FileLayout& layout, const Grid& grid);

void add_time_axis(FileLayout& layout, Date start);
/// Of a time that is not the axis, such as that of a release.
FileAttributes time_attributes(std::string_view long_name, Date start);

/// The start and the end of each record's period, in a file of means.
inline constexpr const char* time_bounds_name = "time_bounds";
/// Adds them to a layout whose first variable is the time axis.
void add_time_bounds(FileLayout& layout);

/// Adds a list of names along a new dimension. They are written as `packed_labels`.
void add_labels(FileLayout& layout, const std::string& variable, const std::string& dimension,
                const std::vector<std::string>& labels, FileAttributes attributes);
/// End to end, each padded to the length of the longest.
std::string packed_labels(const std::vector<std::string>& labels);

/// Adds the axes of such points unless the layout has them, and returns their names, y first.
std::vector<std::string> add_grid_axes(FileLayout& layout, const Grid& grid, Staggering staggering);

/// Adds the axes that the variable needs within `output.region`, and returns it for the caller to adjust and
/// add.
FileVariable snapshot_variable_in(FileLayout& layout, const Grid& grid, std::string_view variable,
                                  const Settings& settings);

FileVariable depth_variable(std::vector<std::string> dimensions, StoredType type);

/// `depth` and the variables that the settings ask for, with no global attributes.
FileLayout snapshot_layout(const Settings& settings, const Grid& grid);

}  // namespace swsim
