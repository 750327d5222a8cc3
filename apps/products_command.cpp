#include "apps/commands.hpp"
#include "apps/console.hpp"

namespace swsim {

ExitStatus products_command(const plot::ProductsRequest& options) {
  Console console;
  plot::ProductsRequest request = options;
  request.must_draw_gauges = !request.observed.empty();
  print_message("Wrote ", plot::write_products(request, console).string());
  return ExitStatus::finished;
}

}  // namespace swsim
