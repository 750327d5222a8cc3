#include "apps/commands.hpp"
#include "apps/comparison_report.hpp"
#include "apps/console.hpp"
#include "sim/plot/figures/comparison_figure.hpp"

namespace swsim {

ExitStatus compare_command(const CompareOptions& options) {
  Console console;
  const Comparison comparison = compare_with_gauges(options.request, console);
  if (!options.figure.empty()) {
    const auto format =
        plot::figure_format(options.figure, {options.request.run, options.request.observed.file});
    if (format == plot::Format::gif) {
      throw InputError("a comparison is a still figure: end its name in .png, .pdf or .svg");
    }
    plot::save_figure(plot::draw_comparison(comparison, format, console), options.figure);
    print_message("Wrote ", options.figure.string());
  }
  fmt::print("{}", options.json ? comparison_json(comparison) : comparison_table(comparison));
  return ExitStatus::finished;
}

}  // namespace swsim
