#include "sim/parallel/communicator.hpp"

#include <algorithm>

#include "sim/core/errors.hpp"
#include "sim/core/modules.hpp"
#include "sim/parallel/error_text.hpp"

namespace swsim {
namespace {

/// Throws MachineError with the reason.
std::unique_ptr<MpiLink> load_mpi_link() {
  void* entry = nullptr;
  try {
    entry = module_function("mpi", "swsim_open_mpi_link");
  } catch (const MachineError& error) {
    throw MachineError("the MPI library that swsim was built with cannot be loaded ({})", error.what());
  }
  if (entry == nullptr) {
    throw MachineError("this swsim was built or installed without MPI");
  }
  std::unique_ptr<MpiLink> link(reinterpret_cast<decltype(&swsim_open_mpi_link)>(entry)());
  if (!link || link->ranks() == 1) {
    throw MachineError(
        "the launcher does not serve swsim's MPI library (use that library's mpirun, or srun --mpi=pmix)");
  }
  return link;
}

}  // namespace

Communicator::Communicator(std::optional<RankPlace> place) : place_(place.value_or(RankPlace{})) {
  if (!place) {
    return;
  }
  try {
    link_ = load_mpi_link();
    place_ = {link_->rank(), link_->ranks(), link_->node()};
  } catch (const MachineError& error) {
    why_unlinked_ = error.what();
  }
}

void Communicator::together(const std::function<void()>& work, const std::function<void()>& meanwhile) {
  if (!link_) {
    work();
    return;
  }
  const auto own = error_text_from(work);
  if (!own.empty()) {
    link_->request_stop();
  }
  const auto errors = link_->gather(own, meanwhile);
  const auto first = std::ranges::find_if_not(errors, &std::string::empty);
  if (first == errors.end()) {
    return;
  }
  if (!leads()) {
    throw LeaderReports();
  }
  if (first->front() == bad_input_mark) {
    throw InputError("{}", first->substr(1));
  }
  throw MachineError("rank {}: {}", first - errors.begin(), first->substr(1));
}

std::vector<std::string> Communicator::gather(const std::string& own) {
  return link_ ? link_->gather(own, [] {}) : std::vector{own};
}

void Communicator::request_stop() {
  if (link_) {
    link_->request_stop();
  }
}

bool Communicator::stop_requested() { return link_ && link_->stop_requested(); }

}  // namespace swsim
