// What a run tells its user, in words.
#pragma once

#include <string>
#include <vector>

#include "sim/run/plan.hpp"
#include "sim/run/run_report.hpp"

namespace swsim {

/// Why the launch may not do what its user expects, if so.
std::optional<std::string> doubt_about_launch(const RunRequest& request, const WorkShare& share,
                                              const Communicator& communicator);

/// What the run understood, a line a topic.
std::vector<std::string> opening_lines(const RunPlan& plan, const DeviceInfo& device);

/// How the run went, and the files that it wrote.
std::vector<std::string> closing_lines(const RunPlan& plan, const RunReport& report, double wall_s);

/// The time and the place. Of many failures only the first gets the likely cure, and the later ones get
/// nothing.
std::optional<std::string> describe_failure(const Member& member, const Failure& failure, const Grid& grid,
                                            const Timetable& timetable, int earlier_failures);

}  // namespace swsim
