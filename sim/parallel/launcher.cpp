#include "sim/parallel/launcher.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <fstream>
#include <string_view>

namespace swsim {
namespace {

struct LauncherVariables {
  const char* rank;
  const char* ranks;
  const char* node_rank;
  const char* node_ranks;
};

/// mpirun may itself run inside a Slurm step, so Slurm comes last. SLURM_NTASKS is not used, because Slurm
/// also sets it in a batch script, which is a single process.
constexpr auto launchers = std::to_array<LauncherVariables>({
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK",
     "OMPI_COMM_WORLD_LOCAL_SIZE"},
    {"PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID", "MPI_LOCALNRANKS"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID", "SLURM_STEP_TASKS_PER_NODE"},
});

/// The number that the variable starts with. Slurm's "4(x2),3" gives 4, the tasks on its first nodes.
std::optional<int> environment_count(const char* name) {
  const char* const value = std::getenv(name);
  const std::string_view text = value != nullptr ? value : "";
  int count = 0;
  const bool read = std::from_chars(text.data(), text.data() + text.size(), count).ec == std::errc{};
  return read && count >= 0 ? std::optional(count) : std::nullopt;
}

NodeShare node_share_from_launcher() {
  for (const auto& names : launchers) {
    if (const auto rank = environment_count(names.node_rank)) {
      return {*rank, std::max(*rank + 1, environment_count(names.node_ranks).value_or(1))};
    }
  }
  return {};
}

/// Whether this process was typed into the shell of `salloc` or `srun --pty bash`, whose variables count the
/// tasks of the whole allocation. The tasks of an srun inside that shell inherit SLURM_PTY_PORT, but have no
/// terminal.
bool started_by_slurm_shell() {
  constexpr std::string_view interactive_step = "4294967290";
  const char* const step = std::getenv("SLURM_STEP_ID");
  return (step != nullptr && step == interactive_step) ||
         (std::getenv("SLURM_PTY_PORT") != nullptr && environment_count("SLURM_PROCID") == 0 &&
          environment_count("SLURM_TASK_PID") != getpid() && std::ifstream("/dev/tty").is_open());
}

}  // namespace

std::optional<RankPlace> place_from_launcher() {
  for (const auto& names : launchers) {
    const auto rank = environment_count(names.rank);
    const auto ranks = environment_count(names.ranks);
    if (rank && ranks && *rank < *ranks) {
      const bool alone = *ranks == 1 || (&names == &launchers.back() && started_by_slurm_shell());
      return alone ? std::nullopt : std::optional(RankPlace{*rank, *ranks, node_share_from_launcher()});
    }
  }
  return std::nullopt;
}

}  // namespace swsim
