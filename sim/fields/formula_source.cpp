#include "sim/fields/formula_source.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/core/formula.hpp"
#include "sim/core/quantity.hpp"
#include "sim/fields/regrid/gaps.hpp"

namespace swsim {
namespace {

/// The variables are the two coordinates, then `depth` and `t` where they are known.
Formula compile_formula(const FormulaField& formula, const FieldRequest& request, const Grid& grid,
                        Parameters constants) {
  std::vector<std::string> variables{grid.spherical ? "lon" : "x", grid.spherical ? "lat" : "y"};
  if (request.use != FieldUse::bathymetry && !constants.contains("depth")) {
    variables.emplace_back("depth");
  }
  if (request.may_vary()) {
    variables.emplace_back("t");
  }
  if (!grid.spherical) {
    constants["Lx"] = grid.extent.x;
    constants["Ly"] = grid.extent.y;
  }
  return with_context(request.key, [&] { return Formula(formula.text, variables, constants); });
}

class FormulaEvaluator {
 public:
  FormulaEvaluator(const FormulaField& formula, const FieldRequest& request, const Grid& grid,
                   const Parameters& parameters, SharedBed bed)
      : request_(request),
        grid_(grid),
        bed_(std::move(bed)),
        formulas_([=] { return compile_formula(formula, request, grid, parameters); }) {
    const Formula& compiled = formulas_.local();
    uses_depth_ = bed_ && !parameters.contains("depth") && compiled.uses("depth");
    varies_along_x_ = uses_depth_ || compiled.uses(grid.spherical ? "lon" : "x");
    varies_along_y_ = uses_depth_ || compiled.uses(grid.spherical ? "lat" : "y");
    varies_in_time_ = request.may_vary() && compiled.uses("t");

    if (request.rows && !uses_depth_) {
      bed_ = std::make_shared<const Bed>(Bed{{}, bed_->wet});
    }
  }

  bool varies() const { return varies_in_time_; }

  double evaluate_at(CellIndex cell, double time_s) {
    return value_at(formulas_.local(), cell.i, cell.j, time_s);
  }

  Field evaluate(double time_s) {
    if (!request_.rows) {
      return evaluate_all(time_s);
    }
    const RowSpan rows = *request_.rows;
    Field field(grid_.index(0, rows.count));
    tbb::parallel_for(0, rows.count, [&](int row) {
      const int j = grid_.wrapped_row(rows.first + row);
      for (const CellBox& box : request_.needed) {
        if (j >= box.south && j < box.north) {
          evaluate_box(formulas_.local(), {box.west, box.east, j, j + 1}, time_s,
                       &field[grid_.index(0, row)]);
        }
      }
    });
    const bool is_finite = std::ranges::all_of(field, [](double value) { return std::isfinite(value); });
    return is_finite ? std::move(field) : grid_.rows_of(evaluate_all(time_s), rows);
  }

 private:
  Field evaluate_all(double time_s) {
    constexpr int cells_worth_a_task = 50'000;
    Field field(grid_.cell_count());
    for (const CellBox& box : request_.needed) {
      const int rows_per_task =
          varies_along_x_ && varies_along_y_ ? 1 + cells_worth_a_task / (box.east - box.west) : grid_.ny;
      tbb::parallel_for(tbb::blocked_range<int>(box.south, box.north, rows_per_task), [&](const auto& rows) {
        evaluate_box(formulas_.local(), {box.west, box.east, rows.begin(), rows.end()}, time_s,
                     &field[grid_.index(0, rows.begin())]);
      });
    }
    require_finite_water(field, time_s);
    return field;
  }

  double value_at(Formula& formula, int i, int j, double time_s) const {
    return formula.evaluate(std::array{grid_.x_centre(i), grid_.y_centre(j),
                                       uses_depth_ ? bed_->depth_m[grid_.index(i, j)] : time_s, time_s});
  }

  /// A formula that ignores x is evaluated once a row, and one that ignores y once a column.
  void evaluate_box(Formula& formula, const CellBox& box, double time_s, double* first_row) const {
    const int width = box.east - box.west;
    for (int j = box.south; j < box.north; ++j) {
      double* row = first_row + grid_.index(box.west, j - box.south);
      const auto value = [&](int i) { return value_at(formula, i, j, time_s); };
      if (!varies_along_y_ && j > box.south) {
        std::copy_n(row - grid_.nx, width, row);
      } else if (!varies_along_x_) {
        std::fill_n(row, width, value(box.west));
      } else {
        for (int i = 0; i < width; ++i) {
          row[i] = value(box.west + i);
        }
      }
    }
  }

  /// On land, a value that is not finite is replaced by the nearest finite one, so that smoothing cannot
  /// spread it.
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
  tbb::enumerable_thread_specific<Formula> formulas_;
  bool uses_depth_ = false;  ///< never in the bathymetry, and where a parameter has taken the name
  bool varies_along_x_ = false;
  bool varies_along_y_ = false;
  bool varies_in_time_ = false;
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
  const FieldOrigin origin{
      .formula = [evaluator](CellIndex cell, double time_s) { return evaluator->evaluate_at(cell, time_s); }};
  return std::make_shared<FieldSource>(
      [evaluator](double time_s) {
        return Blend{std::make_shared<const Field>(evaluator->evaluate(time_s))};
      },
      std::make_shared<const FieldOrigin>(origin));
}

}  // namespace swsim
