// The commands of the swsim program. Each has its options here, their spelling in command_line.cpp, and its
// work in a file of its own.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/analysis/assimilate/assimilation.hpp"
#include "sim/analysis/compare/comparison.hpp"
#include "sim/analysis/eof/eof_file.hpp"
#include "sim/maps/map_export.hpp"
#include "sim/plot/plot.hpp"
#include "sim/plot/products.hpp"

namespace swsim {

enum class ExitStatus { finished = 0, machine_failed = 1, bad_input = 2, unstable = 3, stopped = 75 };

using Command = std::function<ExitStatus()>;

/// The command that the arguments ask for. Throws InputError.
Command parse_command_line(int argc, const char* const* argv);

struct RunOptions {
  std::string config;
  std::string output;
  std::vector<std::string> overrides;
  std::string device;
  std::optional<std::string> members;
  std::optional<std::string> shard;
  int batch = 0;
  bool alone = false;
  bool overwrite = false;
  bool resume = false;
  std::string branch;
  bool dry_run = false;
  bool quiet = false;
  bool json = false;
};
ExitStatus run_command(const RunOptions& options);

struct StatsOptions {
  std::string folder;
  std::string output;
  std::vector<std::string> overrides;
  bool quiet = false;
};
ExitStatus stats_command(const StatsOptions& options);

struct CompareOptions {
  ComparisonRequest request;
  std::filesystem::path figure;
  bool json = false;
};
ExitStatus compare_command(const CompareOptions& options);

ExitStatus eof_command(const EofRequest& request);
ExitStatus assimilate_command(const AssimilationRequest& request);

ExitStatus devices_command();

struct ExampleOptions {
  std::string name;
  std::string folder;
};
ExitStatus example_command(const ExampleOptions& options);

ExitStatus plot_command(const plot::Request& request);
ExitStatus export_command(const ExportRequest& request);
ExitStatus products_command(const plot::ProductsRequest& options);

struct BenchOptions {
  int size = 0;  ///< 0: one that suits the device
  int members = 1;
  std::string kernel = "both";
  std::string scheme = "both";
  std::string precision = "float32";
  std::string device = "auto";
  std::vector<std::string> overrides;
  std::vector<std::string> tunings;
  bool json = false;
};
ExitStatus bench_command(const BenchOptions& options);

}  // namespace swsim
