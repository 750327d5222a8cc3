// The only user of CLI11, which is slow to compile.
#include <CLI/CLI.hpp>

#include <memory>

#include "apps/commands.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/version.hpp"

namespace swsim {
namespace {

constexpr const char* help_footer = R"(Examples:
  swsim basin.yaml                            write basin.nc and basin.diag.nc
  swsim basin.yaml --dry-run                  check the config and its inputs
  swsim basin.yaml -o thick.nc --set physics.viscosity=500
  swsim basin.yaml --resume --set time.duration=60days

Exit status: 0 finished, 1 the machine failed, 2 bad input, 3 unstable, 75 stopped by a signal.)";

/// Makes `work` the chosen command when `app` is named, and returns the options for `app` to fill.
template <typename Options>
Options& bind_command(CLI::App& app, Command& chosen, ExitStatus (*work)(const Options&)) {
  const auto options = std::make_shared<Options>();
  app.callback([&chosen, options, work] {
    if (!chosen) {  // the top level is called back too, after its subcommand
      chosen = [options, work] { return work(*options); };
    }
  });
  return *options;
}

void declare_run(CLI::App& app, Command& chosen) {
  auto& options = bind_command(app, chosen, run_command);
  app.add_option("config", options.config, "The run to make")->type_name("CONFIG.yaml");
  app.add_option("-o,--output", options.output, "The snapshot file; the others are named after it")
      ->type_name("FILE");
  app.add_option("--set", options.overrides, "Give a dotted config key a YAML value; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  app.add_option("--device", options.device, "Part of a name, an index, cpu or gpu")->type_name("DEVICE");
  auto* const overwrite = app.add_flag("--overwrite", options.overwrite, "Replace existing output");
  app.add_flag("--resume", options.resume, "Carry on from the checkpoint, or start if there is none")
      ->excludes(overwrite);
  app.add_flag("--dry-run", options.dry_run, "Check everything and print the resolved config; write nothing");
  app.add_flag("-q,--quiet", options.quiet, "Print only warnings and errors");
}

void declare_devices(CLI::App& app, Command& chosen) {
  app.add_subcommand("devices", "List the OpenCL devices, and which one a run would take")
      ->callback([&chosen] { chosen = devices_command; });
}

}  // namespace

Command parse_command_line(int argc, const char* const* argv) {
  CLI::App app("swsim simulates a two-layer shallow-water ocean.", "swsim");
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", fmt::format("swsim {}", version()));

  Command chosen;
  declare_run(app, chosen);
  declare_devices(app, chosen);
  app.footer(help_footer);  // last, or the subcommands would inherit it

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);  // prints the help or the version
    return [] { return ExitStatus::finished; };
  } catch (const CLI::ParseError& error) {
    throw InputError("{}\nSee `swsim --help`.", error.what());
  }
  if (app.get_subcommands().empty() && app.count("config") == 0) {
    throw InputError("name a config to run, or a command\n\n{}", app.help());
  }
  return chosen;
}

}  // namespace swsim
