#include "apps/progress_display.hpp"

#include <fmt/core.h>

#include <cmath>

#include "apps/console.hpp"
#include "sim/core/quantity.hpp"

namespace swsim {

ProgressDisplay::ProgressDisplay(bool quiet) : quiet_(quiet), terminal_(on_terminal()) {}

void ProgressDisplay::begin(double total, double done) {
  total_ = total;
  done_ = shown_done_ = done;
  shown_at_ = Clock::now();
}

void ProgressDisplay::advance(double cell_steps, double model_time_s) {
  using namespace std::chrono_literals;
  const auto now = Clock::now();
  done_ += cell_steps;
  if (advanced_at_ != Clock::time_point{}) {  // the first steps wait for the kernels to build
    constexpr double memory_s = 10;
    const double elapsed_s = std::chrono::duration<double>(now - advanced_at_).count();
    const double fade = std::exp(-elapsed_s / memory_s);
    recent_work_ = fade * recent_work_ + cell_steps;
    recent_s_ = fade * recent_s_ + elapsed_s;
  }
  advanced_at_ = now;

  const bool next_tenth = std::floor(10 * done_ / total_) > std::floor(10 * shown_done_ / total_);
  const bool due = terminal_ ? now - shown_at_ >= 100ms : next_tenth || now - shown_at_ >= 5min;
  if (quiet_ || !due) {
    return;
  }
  shown_at_ = now;
  shown_done_ = done_;
  if (terminal_) {
    constexpr int width = 16;
    const std::string bar(static_cast<std::size_t>(width * done_ / total_), '#');
    show_status_line(fmt::format("[{:.<{}}]{}", bar, width, figures(model_time_s)));
  } else {
    print_message(" ", figures(model_time_s));
  }
}

std::string ProgressDisplay::figures(double model_time_s) const {
  auto text = fmt::format("{:4.0f}%  {:>10}", std::floor(100 * done_ / total_),
                          format_quantity(model_time_s, Dimension::time));
  if (recent_s_ > 0) {
    const double rate = recent_work_ / recent_s_;
    text += fmt::format("  {:.2e} cell-steps/s  {} left", rate,
                        format_quantity(std::ceil((total_ - done_) / rate), Dimension::time));
  }
  return text;
}

}  // namespace swsim
