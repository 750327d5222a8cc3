#include "apps/commands.hpp"
#include "apps/console.hpp"

namespace swsim {

ExitStatus products_command(const plot::ProductsRequest& request) {
  Console console;
  print_message("Wrote ", plot::write_products(request, console).string());
  return ExitStatus::finished;
}

}  // namespace swsim
