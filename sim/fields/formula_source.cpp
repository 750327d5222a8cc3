#include "sim/fields/formula_source.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <future>
#include <thread>

#include "sim/core/formula.hpp"
#include "sim/core/quantity.hpp"
#include "sim/fields/gaps.hpp"

namespace swsim {
namespace {

std::vector<std::string> formula_variables(const FieldRequest& request, const Grid& grid) {
  std::vector<std::string> names{grid.spherical ? "lon" : "x", grid.spherical ? "lat" : "y"};
  if (request.may_vary()) {
    names.emplace_back("t");
  }
  return names;
}

Formula compile_formula(const FormulaField& formula, const FieldRequest& request, const Grid& grid,
                        Parameters constants) {
  if (!grid.spherical) {
    constants["Lx"] = grid.nx * grid.spacing.x;
    constants["Ly"] = grid.ny * grid.spacing.y;
  }
  return with_context(request.key,
                      [&] { return Formula(formula.text, formula_variables(request, grid), constants); });
}

std::size_t worker_count(const std::vector<CellBox>& boxes) {
  constexpr std::size_t cells_worth_a_thread = 50'000;
  std::size_t cells = 0;
  for (const CellBox& box : boxes) {
    cells += static_cast<std::size_t>(box.east - box.west) * (box.north - box.south);
  }
  return std::clamp<std::size_t>(cells / cells_worth_a_thread, 1,
                                 std::clamp(std::thread::hardware_concurrency(), 1U, 16U));
}

class FormulaEvaluator {
 public:
  FormulaEvaluator(const FormulaField& formula, const FieldRequest& request, const Grid& grid,
                   const Parameters& parameters, SharedBed bed)
      : request_(request), grid_(grid), bed_(std::move(bed)) {
    workers_.push_back(compile_formula(formula, request, grid, parameters));
    const auto names = formula_variables(request, grid);
    uses_x_ = workers_.front().uses(names[0]);
    uses_y_ = workers_.front().uses(names[1]);
    while (uses_x_ && uses_y_ && workers_.size() < worker_count(request.needed)) {
      workers_.push_back(compile_formula(formula, request, grid, parameters));
    }
  }

  bool varies() const { return request_.may_vary() && workers_.front().uses("t"); }

  Field evaluate(double time_s) {
    Field field(grid_.cell_count());
    for (const CellBox& box : request_.needed) {
      std::vector<std::future<void>> bands;
      for (std::size_t worker = 0; worker < workers_.size(); ++worker) {
        bands.push_back(std::async(worker == 0 ? std::launch::deferred : std::launch::async, [&, worker] {
          evaluate_box(workers_[worker], band_of(box, worker), time_s, field);
        }));
      }
      std::ranges::for_each(bands, &std::future<void>::get);
    }
    require_finite_water(field, time_s);
    return field;
  }

 private:
  CellBox band_of(const CellBox& box, std::size_t worker) const {
    const auto row = [&](std::size_t n) {
      return box.south + static_cast<int>(n * (box.north - box.south) / workers_.size());
    };
    return {box.west, box.east, row(worker), row(worker + 1)};
  }

  /// Evaluates once for all the cells that the formula cannot tell apart.
  void evaluate_box(Formula& formula, const CellBox& box, double time_s, Field& field) const {
    const int width = box.east - box.west;
    for (int j = box.south; j < box.north; ++j) {
      double* row = &field[grid_.index(box.west, j)];
      const auto value = [&](int i) {
        return formula.evaluate(std::array{grid_.x_centre(box.west + i), grid_.y_centre(j), time_s});
      };
      if (!uses_y_ && j > box.south) {
        std::copy_n(row - grid_.nx, width, row);
      } else if (!uses_x_) {
        std::fill_n(row, width, value(0));
      } else {
        for (int i = 0; i < width; ++i) {
          row[i] = value(i);
        }
      }
    }
  }

  /// Land takes the nearest value instead, which smoothing may then safely spread.
  void require_finite_water(Field& field, double time_s) const {
    bool has_gaps = false;
    for (const CellBox& box : request_.needed) {
      for (int j = box.south; j < box.north; ++j) {
        for (int i = box.west; i < box.east; ++i) {
          if (!std::isfinite(field[grid_.index(i, j)])) {
            refuse_if_water({i, j}, field[grid_.index(i, j)], time_s);
            has_gaps = true;
          }
        }
      }
    }
    if (has_gaps) {
      fill_from_nearest(field, grid_);
    }
  }

  void refuse_if_water(CellIndex cell, double value, double time_s) const {
    if (!bed_ || bed_->is_wet(grid_.index(cell.i, cell.j))) {
      throw InputError(
          "{}: the formula is not finite ({}) at {}{}{}. Guard a division, root or logarithm with max() or a "
          "? b : c",
          request_.key, std::isnan(value) ? "not a number" : "infinite", grid_.describe(cell),
          varies() ? ", t = " + format_quantity(time_s, Dimension::time) : "",
          time_s > request_.duration_s
              ? " (the run ends between two multiples of forcing.interval, and needs both)"
              : "");
    }
  }

  FieldRequest request_;
  Grid grid_;
  SharedBed bed_;
  std::vector<Formula> workers_;  ///< one a thread
  bool uses_x_ = false;
  bool uses_y_ = false;
};

}  // namespace

Parameters parameters_used(const FormulaField& formula, const FieldRequest& request, const Grid& grid,
                           const Parameters& parameters) {
  const Formula compiled = compile_formula(formula, request, grid, parameters);
  Parameters used = parameters;
  std::erase_if(used, [&](const auto& parameter) { return !compiled.uses(parameter.first); });
  return used;
}

SharedSource formula_source(const FormulaField& formula, const FieldRequest& request, const Grid& grid,
                            const Parameters& parameters, const SharedBed& bed) {
  const auto evaluator = std::make_shared<FormulaEvaluator>(formula, request, grid, parameters, bed);
  Field first = evaluator->evaluate(0);
  if (!evaluator->varies()) {
    return std::make_shared<FieldSource>(std::move(first));
  }
  evaluator->evaluate(request.last_frame_s);  // better to fail now than after hours of work
  return std::make_shared<FieldSource>([evaluator](double time_s) {
    return Blend{std::make_shared<const Field>(evaluator->evaluate(time_s))};
  });
}

}  // namespace swsim
