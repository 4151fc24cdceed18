#include "window/geometry.hpp"

#include <cassert>

#include "array/list.hpp"

namespace ndwindow {
namespace {

/// How far `count` windows from cell 0 reach past the end.
Index overhang(Index count, Index step, Index span, Index length) {
  return std::max<Index>(0, (count - 1) * step + span - length);
}

}  // namespace

AxisWindows place_windows(Context& context, const WindowSpec& spec, Index length) {
  assert(spec.size >= 1 && spec.step >= 1 && spec.dilation >= 1);
  assert(spec.before >= 0 && spec.after >= 0 && length >= 0);
  // One cell has no neighbour to be apart from; later code may then take dilation · stride for a real distance.
  AxisWindows windows{.size = spec.size, .step = spec.step, .dilation = spec.size == 1 ? 1 : spec.dilation};
  if (spec.size - 1 > (kMaxIndex - 1) / windows.dilation) {
    context.fail(Status::kTooLarge);
    return {};
  }
  if (length == 0 && spec.pad != Pad::kExplicit) return windows;
  const Index span = windows.span();
  const Index step = spec.step;
  switch (spec.pad) {
    case Pad::kNone: break;
    case Pad::kExplicit:
      windows.before = spec.before;
      windows.after = spec.after;
      break;
    case Pad::kStart: windows.before = span - 1; break;
    case Pad::kCenter:
      windows.before = span / 2;
      windows.after = span - 1 - windows.before;
      break;
    case Pad::kEnd: windows.after = span - 1; break;
    case Pad::kSame: {
      const Index total = overhang(ceil_div(length, step), step, span, length);
      windows.before = total / 2;
      windows.after = total - windows.before;
      break;
    }
    case Pad::kCover: {
      const Index reaching = ceil_div(std::max<Index>(0, length - span), step) + 1;
      windows.after = overhang(std::min(reaching, ceil_div(length, step)), step, span, length);
      break;
    }
  }
  const Index padded = length + windows.before + windows.after;
  if (padded > kMaxIndex) {
    context.fail(Status::kTooLarge);
    return {};
  }
  windows.count = std::max<Index>(0, floor_div(padded - span, step) + 1);
  return windows;
}

Array window_view(const Array& x, int axis, const AxisWindows& windows) {
  assert(x.rank() < kMaxRank);
  assert(windows.interior(x.shape[axis]).length() == windows.count);
  Array view{x.storage, x.dtype, {}, {}, x.offset - windows.before * x.strides[axis]};
  for (int a = 0; a < x.rank(); ++a) {
    if (a == axis) {
      view.shape.push(windows.count);
      view.strides.push(windows.count > 1 ? windows.step * x.strides[a] : 0);
    }
    view.shape.push(a == axis ? windows.size : x.shape[a]);
    view.strides.push(a == axis ? windows.dilation * x.strides[a] : x.strides[a]);
  }
  return view;
}

Index tile_count(Index length, Index size, Index step) {
  return length == 0 ? 0 : ceil_div(std::max<Index>(0, length - size), step) + 1;
}

void tile_coords(Context& context, const Dims& shape, const Dims& size, const Dims& step, const Dims& shift,
                 const Array& coords) {
  assert(size.size() <= shape.size() && step.size() == size.size() && shift.size() == size.size());
  Dims counts;
  for (int axis = 0; axis < size.size(); ++axis) counts.push(tile_count(shape[axis], size[axis], step[axis]));
  if (product(counts) == 0) return;
  const Array flat{coords.storage, coords.dtype,  Dims::of({coords.size()}),
                   Dims::of({1}),  coords.offset, coords.overflow};
  ListWriter<Index> writer(context, flat);
  Dims index(size.size(), 0);
  do {
    for (int axis = 0; axis < size.size(); ++axis) {
      writer.push(std::min(index[axis] * step[axis], std::max<Index>(0, shape[axis] - size[axis])) + shift[axis]);
    }
  } while (context.ok() && advance(index, counts));
}

}  // namespace ndwindow
