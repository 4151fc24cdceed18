#include "api/window_cells.hpp"

#include <algorithm>
#include <cmath>

#include "api/operand.hpp"
#include "array/io.hpp"
#include "rolling/fixed/footprint.hpp"
#include "rolling/scan/grid.hpp"
#include "window/tapers.hpp"

namespace ndw::detail {
namespace {

/// An array in the window's shape or flat, as flat float64.
OwnedArray read_cells(ApiCall& call, const std::string& name, const Layout& given, const WindowSize& window) {
  if (given.shape != window.sizes && given.shape != Shape{core::product(dims_of(window.sizes))}) {
    call.fail(name + " must have the window's size, " + describe(window.sizes) + ", got shape " +
              describe(given.shape));
  }
  OwnedArray cells(core::DType::kFloat64, core::Dims(1, count_cells(call, window)));
  core::read(call.context, Operand(given).array(), core::DType::kFloat64, cells.elements<double>().data());
  call.check_status();
  return cells;
}

core::NamedFootprint read_name(const ApiCall& call, Footprint name) {
  switch (name) {
    case Footprint::kDisk: return core::NamedFootprint::kDisk;
    case Footprint::kCross: return core::NamedFootprint::kCross;
  }
  call.unknown_enumerator("footprint", name);
}

}  // namespace

Index count_cells(ApiCall& call, const WindowSize& window) {
  const Index cells = core::product(dims_of(window.sizes));
  if (cells > core::kMaxWindowCells) call.context.fail(core::Status::kWindowTooLarge, cells);
  call.check_status();
  return cells;
}

OwnedArray read_weights(ApiCall& call, const std::variant<Weights, AnyView>& given, const WindowSize& window) {
  if (const auto* array = std::get_if<AnyView>(&given)) return read_cells(call, "weights", array->layout, window);
  if (std::get<Weights>(given) != Weights::kGaussian) call.unknown_enumerator("weights", std::get<Weights>(given));
  OwnedArray weights(core::DType::kFloat64, core::Dims(1, count_cells(call, window)));
  core::gaussian_weights(call.context, dims_of(window.sizes), weights.array());
  call.check_status();
  return weights;
}

OwnedArray read_footprint(ApiCall& call, const std::variant<Footprint, AnyView>& given, const WindowSize& window) {
  const Index cells = count_cells(call, window);
  OwnedArray footprint(core::DType::kUint8, core::Dims(1, cells));
  if (const auto* name = std::get_if<Footprint>(&given)) {
    if (cells % 2 == 0) call.wrong_value("size", "odd on every axis for a named footprint", window.sizes);
    core::draw_footprint(call.context, read_name(call, *name), dims_of(window.sizes), footprint.array());
    call.check_status();
    return footprint;
  }
  const OwnedArray values = read_cells(call, "footprint", std::get<AnyView>(given).layout, window);
  const std::span flags = footprint.elements<uint8_t>();
  for (Index cell = 0; cell < cells; ++cell) {
    const double value = values.elements<double>()[cell];
    if (std::isnan(value)) call.fail("cell " + describe(cell) + " of footprint is NaN; give 0 to leave it out");
    flags[cell] = static_cast<uint8_t>(value != 0);
  }
  if (std::ranges::count(flags, 1) == 0) call.fail("footprint must keep at least one cell, got only zeros");
  return footprint;
}

core::Array over_all_axes(const core::Array& flat, const WindowSize& window, int rank) {
  const core::Dims strides = core::dense_strides(dims_of(window.sizes));
  core::Array spread{flat.storage, flat.dtype, core::Dims(rank, 1), core::Dims(rank, 0)};
  for (int k = 0; k < strides.size(); ++k) {
    spread.shape[window.axes[k]] = window.sizes[k];
    spread.strides[window.axes[k]] = strides[k];
  }
  return spread;
}

}  // namespace ndw::detail
