// The spelling of all options. Only this file includes CLI11, which is slow to compile.
#include <CLI/CLI.hpp>

#include <memory>

#include "apps/commands.hpp"
#include "apps/embedded/embedded.hpp"
#include "sim/core/errors.hpp"
#include "sim/core/version.hpp"

namespace swsim {
namespace {

constexpr const char* help_footer = R"(Examples:
  swsim example hurricane_ike                 copy out a shipped case, with its data
  swsim basin.yaml                            write basin.nc and basin.diag.nc
  swsim basin.yaml --dry-run                  check the config and its inputs
  swsim basin.yaml -o thick.nc --set physics.viscosity=500
  swsim basin.yaml --resume --set time.duration=60days
  swsim plot basin.nc --var eta2 -o basin.gif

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
  app.add_option("--branch", options.branch,
                 "Start from the checkpoint of another run, or from an earlier forecast's past")
      ->type_name("FROM.nc");
  app.add_flag("--dry-run", options.dry_run, "Check everything and print the resolved config; write nothing");
  app.add_flag("-q,--quiet", options.quiet, "Print only warnings and errors");
  app.add_flag("--json", options.json,
               "Print the closing summary and the warnings as JSON on standard output");
  app.add_option("--members", options.members, "Run only these members of an ensemble, such as 0-7,12")
      ->type_name("LIST");
  app.add_option("--shard", options.shard, "Run the members whose number leaves I when divided by N")
      ->type_name("I/N");
  app.add_option("--batch", options.batch, "Step at most this many members at a time")
      ->option_text("N")
      ->check(CLI::Range(1, 65535));
  app.add_flag("--alone", options.alone, "Under mpirun or srun, do not share the run with other ranks");
}

void declare_stats(CLI::App& parent, Command& chosen) {
  auto& app = *parent.add_subcommand("stats", "Write statistics over an ensemble's member files");
  auto& options = bind_command(app, chosen, stats_command);
  app.add_option("folder", options.folder, "Where the members are")->type_name("FOLDER")->required();
  app.add_option("-o,--output", options.output, "By default FOLDER.nc")->type_name("FILE");
  app.add_option("--set", options.overrides,
                 "Change ensemble.thresholds, ensemble.quantiles, title or output.format")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  app.add_flag("-q,--quiet", options.quiet, "Print only warnings and errors");
}

void declare_observations(CLI::App& app, ObservationOptions& options) {
  app.add_option("observed", options.file, "A table or a CF time-series file")
      ->type_name("OBSERVED")
      ->required();
  app.add_option("--var", options.variable, "The column or variable of the levels")->type_name("NAME");
  app.add_option("--minus", options.subtracted, "One to take from them, such as a predicted tide")
      ->type_name("NAME");
  app.add_option(
         "--column", options.columns,
         "The heading or number of the column for time, level, station, flag and so on; may be repeated")
      ->type_name("ROLE=NAME")
      ->allow_extra_args(false);
  app.add_option("--zone", options.zone, "Of times whose file does not tell: UTC-6, CDT or America/Chicago")
      ->type_name("ZONE");
  app.add_option("--units", options.units, "Of levels whose file does not tell, such as ft")
      ->type_name("UNIT");
  app.add_option("--where", options.where, "Use only such rows of a table; may be repeated")
      ->type_name("HEADING=TEXT")
      ->allow_extra_args(false);
  app.add_option("--stations", options.names, "Only these gauges")
      ->option_text("A[,B...]")
      ->allow_extra_args(false);
  app.add_option("--offset", options.offset, "The height of still water above the observations' datum")
      ->type_name("LENGTH");
  app.add_option("--from", options.from, "Use no earlier reading: a date, or a span such as 24h")
      ->type_name("T");
  app.add_option("--until", options.until, "Use no later reading")->type_name("T");
}

void declare_compare(CLI::App& parent, Command& chosen) {
  auto& app = *parent.add_subcommand("compare",
                                     "Score a run or an ensemble against gauges, peaks or tidal constants");
  auto& options = bind_command(app, chosen, compare_command);
  app.add_option("run", options.request.run, "A run's NAME.nc, or an ensemble's statistics")
      ->type_name("RUN")
      ->required();
  declare_observations(app, options.request.observed);
  app.add_option("--within", options.request.reach,
                 "How far from a dry gauge to look for water; by default two cells")
      ->type_name("LENGTH");
  app.add_flag("--json", options.json, "Print one JSON object instead of a table");
  app.add_option("-o,--output", options.figure, "Also draw a figure: .png, .pdf or .svg")
      ->type_name("FIGURE");
}

void declare_eof(CLI::App& parent, Command& chosen) {
  auto& app = *parent.add_subcommand(
      "eof", "Find the leading patterns among an ensemble's members, or over a run's times");
  auto& request = bind_command(app, chosen, eof_command);
  app.add_option("input", request.input, "An ensemble's folder, or a run's NAME.nc")
      ->type_name("FOLDER")
      ->required();
  app.add_option("-o,--output", request.output, "Where the EOFs go")->type_name("FILE.nc")->required();
  app.add_option("--var", request.variable, "The map, such as eta1_max")->type_name("V")->required();
  app.add_option("--modes", request.modes, "How many; by default 5")
      ->option_text("N")
      ->check(CLI::Range(1, 1000));
  app.add_option("--time", request.time,
                 "Of an ensemble: first, last (the default), a date, or a span such as 78h")
      ->type_name("T");
  app.add_option("--from", request.from, "Of a run: use no earlier record")->type_name("T");
  app.add_option("--until", request.until, "Of a run: use no later record")->type_name("T");
  app.add_option("--device", request.device, "Part of a name, an index, cpu or gpu")->type_name("DEVICE");
}

void declare_assimilate(CLI::App& parent, Command& chosen) {
  auto& app = *parent.add_subcommand("assimilate", "Update an ensemble's statistics by gauge readings");
  auto& request = bind_command(app, chosen, assimilate_command);
  app.add_option("folder", request.ensemble, "Where the members are")->type_name("FOLDER")->required();
  declare_observations(app, request.observed);
  app.add_option("-o,--output", request.output, "Where the updated statistics go")
      ->type_name("FILE.nc")
      ->required();
  app.add_option("--error", request.error, "The standard deviation of a reading's error")
      ->type_name("LENGTH")
      ->required();
  app.add_option("--every", request.every, "Thin each gauge's readings to one in this time")
      ->type_name("SPAN");
  app.add_option("--inflation", request.inflation, "Multiply the members' spread by this first")
      ->option_text("FACTOR")
      ->check(CLI::Range(0.1, 100.0));
  app.add_option("--radius", request.radius, "Localise: a gauge changes nothing beyond this distance")
      ->type_name("LENGTH");
  app.add_option("--reject", request.outlier_deviations,
                 "Drop readings over N standard deviations from the members; by default 5")
      ->option_text("N")
      ->check(CLI::PositiveNumber);
  app.add_option("--members", request.members, "Use only these members, such as 0-7,12")->type_name("LIST");
  app.add_option("--set", request.overrides, "As for stats")->type_name("KEY=VALUE")->allow_extra_args(false);
  app.add_option("--device", request.device, "Part of a name, an index, cpu or gpu")->type_name("DEVICE");
}

void declare_devices(CLI::App& app, Command& chosen) {
  app.add_subcommand("devices", "List the OpenCL devices, and which one a run would take")
      ->callback([&chosen] { chosen = devices_command; });
}

void declare_example(CLI::App& parent, Command& chosen) {
  auto& app = *parent.add_subcommand("example", "List the shipped cases, or copy one out with its data");
  auto& options = bind_command(app, chosen, example_command);
  app.add_option("name", options.name, "The case to copy")->type_name("NAME");
  app.add_option("folder", options.folder, "Where to put it; by default, here")->type_name("DIR");
}

void declare_map_choice(CLI::App& app, MapChoice& choice) {
  app.add_option("file", choice.input, "Any file that a run writes, or statistics")
      ->type_name("FILE.nc")
      ->required();
  app.add_option("--time", choice.time, "first, last (the default), a date, or a span such as 78h")
      ->type_name("T");
  app.add_option("--threshold", choice.threshold, "Which threshold of an exceedance; by default the first");
  app.add_option("--quantile", choice.quantile, "Which quantile, such as 0.9; by default the first");
  app.add_option("--mode", choice.mode, "Which EOF; by default 1")->type_name("N");
  app.add_option("--minus", choice.minus, "Take away the same map of another run")->type_name("OTHER.nc");
  auto* const relief =
      app.add_option("--relief", choice.relief, "Map a flood on this relief's pixels, and not the sub-grid's")
          ->type_name("DEM");
  app.add_flag("--cells", choice.on_cells, "Map a flood on the cells, even with a sub-grid")
      ->excludes(relief);
}

void declare_export(CLI::App& parent, Command& chosen) {
  auto& app = *parent.add_subcommand("export", "Write a map as a Cloud Optimized GeoTIFF, or as NetCDF");
  auto& request = bind_command(app, chosen, export_command);
  app.add_option("-o,--output", request.output, "Where the map goes: ends in .tif or .nc")
      ->type_name("MAP.tif")
      ->required();
  app.add_option("--var", request.variable, "The map, such as flood_depth_max")->type_name("V")->required();
  declare_map_choice(app, request);
  app.footer(R"(Examples:
  swsim export ike.nc --var flood_depth_max --relief lidar.tif -o depth.tif
  swsim export forecast.nc --var flood_depth_max_exceedance --threshold 0.5 -o chance.tif)");
}

void declare_products(CLI::App& parent, Command& chosen) {
  auto& app = *parent.add_subcommand("products", "Write a forecast's maps of flooding, tracks and plumes");
  auto& request = bind_command(app, chosen, products_command);
  app.add_option("file", request.input, "An ensemble's statistics")->type_name("FILE.nc")->required();
  app.add_option("--relief", request.relief, "Map floods on this relief's pixels, and not the sub-grid's")
      ->type_name("DEM");
  app.add_option("--observed", request.observed, "Gauges to draw with the stations' plumes")
      ->type_name("FILE");
}

void declare_plot(CLI::App& parent, Command& chosen) {
  auto& app = *parent.add_subcommand("plot", "Draw a map, a section, an animation or time series");
  auto& request = bind_command(app, chosen, plot_command);
  const auto add_list = [&app](const char* name, auto& values, const char* form, const char* help) {
    app.add_option(name, values, help)->option_text(form)->delimiter(',')->allow_extra_args(false);
  };
  app.add_option("-o,--output", request.output, "Ends in .png, .pdf or .svg, or in .gif to animate")
      ->type_name("FIGURE")
      ->required();
  add_list("--var", request.variables, "V[,V...]",
           "A field to map, or time series; by default the first field");
  declare_map_choice(app, request);
  app.add_flag("--arrows", request.arrows, "Draw the currents of the variable's layer");
  app.add_flag("--drifters", request.drifters, "Draw the drifters and their paths over the map");
  app.add_flag("--tracks", request.tracks, "Draw the storm's track in each member of an ensemble");
  add_list("--range", request.range, "LOW,HIGH", "The ends of the colour bar");
  add_list("--region", request.region, "W,E,S,N", "Show only this part, in degrees or lengths");
  app.add_option("--contours", request.contours, "Draw this field as lines over the map")->type_name("V");
  add_list("--levels", request.levels, "A[,B...]", "Of the contours; by default about a dozen round ones");
  add_list("--section", request.section, "X0,Y0,X1,Y1", "Draw the layers over the bed along this line");
  app.add_flag("--no-markers", request.no_markers, "Leave tracks, stations, levees and the like off the map");
  app.add_flag("--series", request.series, "Draw energy, volume, stations and sections instead of a map");
  app.add_option("--stations", request.stations, "Only these stations or sections")
      ->option_text("A[,B...]")
      ->allow_extra_args(false);
  app.add_option("--members", request.members, "lines: one for each member; range: their mean and range")
      ->option_text("HOW")
      ->check(CLI::IsMember({"lines", "range"}));
  app.add_option("--time-axis", request.time_axis, "dates, or elapsed: the time since the start")
      ->option_text("KIND")
      ->check(CLI::IsMember({"dates", "elapsed"}));
  app.add_option("--title", request.title, "Instead of the run's title");
  app.add_option("--scale", request.magnification,
                 "Enlarge the figure; by default 2 for a PNG, and otherwise 1");
  app.add_option("--fps", request.frames_per_second, "Frames a second")->capture_default_str();
  app.footer(R"(Examples:
  swsim plot ike.nc --var eta1 --time 78h --arrows -o surge.png
  swsim plot ike.nc --var eta2 -o wake.gif
  swsim plot barrier.nc --minus ike.nc --var flood_depth_max -o spared.png
  swsim plot ike.diag.nc -o series.pdf)");
}

void declare_bench(CLI::App& parent, Command& chosen) {
  auto& app = *parent.add_subcommand("bench", "Time the kernels against the device's memory bandwidth");
  auto& options = bind_command(app, chosen, bench_command);
  app.add_option("--size", options.size, "Cells along each side; by default 4096 on a GPU and 1024 on a CPU")
      ->option_text("N")
      ->check(CLI::Range(16, 46000));
  app.add_option("--members", options.members, "Oceans in each launch")
      ->option_text("M")
      ->check(CLI::Range(1, 65535));
  app.add_option("--kernel", options.kernel, "tiled, fused or both (the default)")
      ->option_text("K")
      ->transform(CLI::IsMember({"tiled", "fused", "auto", "both"}, CLI::ignore_case));
  app.add_option("--scheme", options.scheme, "leapfrog, split or both (the default)")
      ->option_text("S")
      ->transform(CLI::IsMember({"leapfrog", "split", "both"}, CLI::ignore_case));
  app.add_option("--precision", options.precision, "float32 (the default) or float64")
      ->option_text("P")
      ->transform(CLI::IsMember({"float32", "float64"}, CLI::ignore_case));
  app.add_option("--device", options.device, "Part of a name, an index, cpu or gpu")->type_name("DEVICE");
  app.add_option("--set", options.overrides, "Change a config key of the benchmark's ocean; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  app.add_option("--tuning", options.tunings, "Time this value of SWSIM_TUNING; may be repeated")
      ->type_name("T")
      ->allow_extra_args(false);
  app.add_flag("--json", options.json, "Print one JSON object");
}

}  // namespace

Command parse_command_line(int argc, const char* const* argv) {
  CLI::App app("swsim simulates a two-layer shallow-water ocean.", "swsim");
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", fmt::format("swsim {}\ncommit {}\nbuilt with:\n{}", version(),
                                                embedded::commit(), embedded::libraries()));

  Command chosen;
  declare_run(app, chosen);
  declare_devices(app, chosen);
  declare_example(app, chosen);
  declare_stats(app, chosen);
  declare_plot(app, chosen);
  declare_export(app, chosen);
  declare_products(app, chosen);
  declare_compare(app, chosen);
  declare_eof(app, chosen);
  declare_assimilate(app, chosen);
  declare_bench(app, chosen);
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
