#include "sim/model/subgrid/subgrid.hpp"

#include <bit>

namespace swsim {
namespace {

using FaceValues = std::array<double, records::SECTION_PARTS>;

}  // namespace

void Subgrid::read(CellIndex at, int first, std::span<double> values) const {
  std::visit(
      [&](const auto& row) {
        if (!row.empty()) {
          std::copy_n(row.begin() + at.i * record_values + first, values.size(), values.begin());
        }
      },
      rows_[at.j]);
}

void Subgrid::write(CellIndex at, int first, std::span<const double> values) {
  RealArray& stored = rows_[at.j];
  if (precision_ == Precision::float64 && !std::holds_alternative<Field>(stored)) {
    stored = Field{};
  }
  std::visit(
      [&](auto& row) {
        row.resize(static_cast<std::size_t>(nx_) * record_values);
        std::ranges::copy(values, row.begin() + at.i * record_values + first);
      },
      stored);
}

std::optional<CellShape> Subgrid::cell(CellIndex at) const {
  std::array<double, cell_values> values{};
  read(at, 0, values);
  const auto [first_wet, second_wet, first_m, second_m, third_m] = values;
  return first_wet > 0 ? std::optional(CellShape{{first_wet, second_wet, 1}, {first_m, second_m, third_m}})
                       : std::nullopt;
}

void Subgrid::set_cell(CellIndex at, const CellShape& shape) {
  write(at, 0,
        std::array{shape.wet[0], shape.wet[1], shape.ground_m[0], shape.ground_m[1], shape.ground_m[2]});
}

FaceShape Subgrid::face(CellIndex at, int direction) const {
  FaceValues values{};
  read(at, cell_values + direction * records::SECTION_PARTS, values);
  return std::bit_cast<FaceShape>(values);
}

void Subgrid::set_face(CellIndex at, int direction, const FaceShape& shape) {
  write(at, cell_values + direction * records::SECTION_PARTS, std::bit_cast<FaceValues>(shape));
}

std::vector<bool> Subgrid::uneven_cells() const {
  std::vector<bool> uneven;
  for (int j = 0; j < std::ssize(rows_); ++j) {
    for (int i = 0; i < nx_; ++i) {
      uneven.push_back(cell({i, j}) || !face({i, j}, 0).is_plain() || !face({i, j}, 1).is_plain());
    }
  }
  for (const GateMove& move : gate_moves) {
    uneven[static_cast<std::size_t>(move.cell.j) * nx_ + move.cell.i] = true;
  }
  return uneven;
}

void Subgrid::lift(const Field& uplift_m, const Grid& grid) {
  const auto lifted = [&](CellIndex at, int direction, FaceShape shape) {
    const CellIndex back = grid.nearest_cell(at.i - 1 + direction, at.j - direction);
    for (double& sill_m : shape.sill_m) {
      sill_m += shape.is_plain() ? 0 : (uplift_m[grid.index(at)] + uplift_m[grid.index(back)]) / 2;
    }
    return shape;
  };
  for (std::size_t index = 0; index < grid.cell_count(); ++index) {
    const CellIndex at = grid.cell_at(index);
    if (auto shape = cell(at)) {
      std::ranges::transform(shape->ground_m, shape->wet, shape->ground_m.begin(),
                             [&](double ground_m, double wet) { return ground_m + wet * uplift_m[index]; });
      set_cell(at, *shape);
    }
    for (const int direction : {0, 1}) {
      if (const FaceShape shape = face(at, direction); !shape.is_plain()) {
        set_face(at, direction, lifted(at, direction, shape));
      }
    }
  }
  for (GateMove& move : gate_moves) {
    move.shape = lifted(move.cell, move.direction, move.shape);
  }
}

}  // namespace swsim
