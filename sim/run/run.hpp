// A whole run, from settings to files.
#pragma once

#include <string>

#include "sim/parallel/communicator.hpp"
#include "sim/run/request.hpp"

namespace swsim {

/// How a run went. In an ensemble, each figure is the largest of any member.
struct RunSummary {
  Outcome outcome = Outcome::finished;
  bool leads = false;  ///< otherwise another rank has the summary
  std::vector<std::string> chosen{};
  std::map<std::string, double> figures{};  ///< by a name that ends in its unit
  std::vector<std::filesystem::path> files{};
  std::map<Outcome, MemberNumbers> members{};
  bool has_statistics = false;  ///< of all its members that finished
};

/// Throws InputError before it writes anything, and MachineError at any time. --resume can follow either.
/// Runs as one rank of `communicator`, which it finalizes. Only a leading rank reports the outcome or an
/// error.
RunSummary run_simulation(RunRequest request, const RunServices& services, Communicator& communicator);

/// Makes all the checks of a run and writes nothing. Returns the resolved config, with the summary as
/// comments.
std::string dry_run(RunRequest request, Reporter& reporter);

}  // namespace swsim
