#include "fold/accumulate.hpp"

#include <cmath>

#include "simd.hpp"

namespace ndwindow {
namespace {

using Axis = AccumulateAxis;

/// Lines that start closer together than this leave stretches too short for `add_overlapping`.
constexpr Offset kLongStep = 64;

simd::F64 load_two(const float* values) { return simd::load_promoted(values); }
simd::F64 load_two(const double* values) { return simd::load(values); }

template <class T>
void add_line(double* totals, const T* values, const double* weights, Axis line) {
  Offset i = 0;
  if (line.total == 1 && line.value == 1 && weights == nullptr) {
    const auto add_two = [&](Offset at) { simd::store(totals + at, simd::load(totals + at) + load_two(values + at)); };
    for (; i + 16 <= line.extent; i += 16) simd::unroll<8>([&](Offset k) { add_two(i + 2 * k); });
    for (; i + 2 <= line.extent; i += 2) add_two(i);
  } else if (line.total == 1 && line.value == 1 && line.weight == 1) {
    for (; i + 2 <= line.extent; i += 2) {
      simd::store(totals + i, simd::load(totals + i) + load_two(values + i) * simd::load(weights + i));
    }
  }
  if (weights == nullptr) {
    for (; i < line.extent; ++i) totals[i * line.total] += values[i * line.value];
  } else {
    for (; i < line.extent; ++i) totals[i * line.total] += values[i * line.value] * weights[i * line.weight];
  }
}

/// Adds adjacent pixels, whose kChannels values share a weight.
template <Offset kChannels, class T>
void add_pixels(double* totals, const T* values, const double* weights, Axis pixels) {
  for (Offset i = 0; i < pixels.extent; ++i, totals += kChannels, values += kChannels, weights += pixels.weight) {
    const simd::F64 weight = simd::splat(*weights);
    simd::unroll<kChannels / 2>(
        [&](Offset k) { simd::store(totals + 2 * k, simd::load(totals + 2 * k) + load_two(values + 2 * k) * weight); });
    if constexpr (kChannels % 2 == 1) totals[kChannels - 1] += values[kChannels - 1] * weight[0];
  }
}

/// Adds contiguous lines of `size` values that overlap. Between one end of a line and the next, all cells take the same
/// lines, in their order, so their totals stay in registers.
template <class T>
void add_overlapping(double* totals, const T* values, Axis lines, Offset size) {
  const Offset step = lines.total;
  const Offset pitch = lines.value - step;
  for (Offset at = 0, first = 0, stop = 1; first < lines.extent;) {
    const Offset first_ends = first * step + size;
    const Offset end = stop < lines.extent ? std::min(first_ends, stop * step) : first_ends;
    for (; at + 16 <= end; at += 16) {
      simd::F64 sums[8];
      simd::unroll<8>([&](Offset k) { sums[k] = simd::load(totals + at + 2 * k); });
      for (Offset line = first; line < stop; ++line) {
        const T* from = values + (line * pitch + at);
        simd::unroll<8>([&](Offset k) { sums[k] += load_two(from + 2 * k); });
      }
      simd::unroll<8>([&](Offset k) { simd::store(totals + at + 2 * k, sums[k]); });
    }
    for (; at < end; ++at) {
      double sum = totals[at];
      for (Offset line = first; line < stop; ++line) sum += values[line * pitch + at];
      totals[at] = sum;
    }
    if (at == first_ends) ++first;
    if (at == stop * step && stop < lines.extent) ++stop;
  }
}

template <class T>
void extreme_line(double sign, double* totals, const T* values, Axis line) {
  for (Offset i = 0; i < line.extent; ++i) {
    const double value = values[i * line.value];
    const double total = totals[i * line.total];
    totals[i * line.total] = sign * value > sign * total || std::isnan(value) ? value : total;
  }
}

template <class T>
void accumulate_lines(Reduce reduce, double* totals, const T* values, const double* weights, const Axis* axis,
                      const Axis* end, Axis line) {
  const bool is_extreme = reduce == Reduce::kMin || reduce == Reduce::kMax;
  const bool is_plain_sum = !is_extreme && weights == nullptr && line.total == 1 && line.value == 1;
  // `take_line` has put the channels of a picture outside its pixels.
  const bool is_weighted_pixels = weights != nullptr && end - axis == 1 && axis->total == 1 && axis->value == 1 &&
                                  axis->weight == 0 && line.total == axis->extent && line.value == axis->extent;
  if (is_weighted_pixels && axis->extent == 3) {
    add_pixels<3>(totals, values, weights, line);
  } else if (is_weighted_pixels && axis->extent == 4) {
    add_pixels<4>(totals, values, weights, line);
  } else if (is_plain_sum && end - axis == 1 && axis->total >= kLongStep && axis->total < line.extent) {
    add_overlapping(totals, values, *axis, line.extent);
  } else if (axis != end) {
    for (Offset i = 0; i < axis->extent; ++i) {
      accumulate_lines(reduce, totals + i * axis->total, values + i * axis->value,
                       weights == nullptr ? nullptr : weights + i * axis->weight, axis + 1, end, line);
    }
  } else if (is_extreme) {
    extreme_line(reduce == Reduce::kMax ? 1.0 : -1.0, totals, values, line);
  } else {
    add_line(totals, values, weights, line);
  }
}

/// Takes the innermost loop out of `axes`: the last ones if they are contiguous, or a longer one if that is short.
Axis take_line(PerAxis<Axis>& axes) {
  if (axes.size() == 0) return {1, 0, 0, 0};
  Axis line = axes.pop();
  while (axes.size() > 0 && axes.back().total == line.total * line.extent &&
         axes.back().value == line.value * line.extent && axes.back().weight == line.weight * line.extent) {
    line.extent *= axes.pop().extent;
  }
  if (line.extent < 8 && axes.size() > 0 && axes.back().extent > line.extent) std::swap(line, axes.back());
  return line;
}

}  // namespace

void accumulate(Reduce reduce, double* totals, DType dtype, const std::byte* values, const double* weights,
                PerAxis<Axis>& axes) {
  const Axis line = take_line(axes);
  if (dtype == DType::kFloat32) {
    accumulate_lines(reduce, totals, reinterpret_cast<const float*>(values), weights, axes.begin(), axes.end(), line);
  } else {
    accumulate_lines(reduce, totals, reinterpret_cast<const double*>(values), weights, axes.begin(), axes.end(), line);
  }
}

void accumulate_weightless(double* totals, DType dtype, const std::byte* values, const double* weights,
                           PerAxis<Axis> axes) {
  const double* last = weights;
  for (const Axis& axis : axes) last += (axis.extent - 1) * axis.weight;
  if (*last == 0) return accumulate(Reduce::kSum, totals, dtype, values, nullptr, axes);
  for (int k = 0; k < axes.size(); ++k) {
    Axis& axis = axes[k];
    if (*(last - (axis.extent - 1) * axis.weight) != 0) continue;
    // The box's first face on this axis has no weight. It is added, and cut off so that no edge counts twice.
    PerAxis<Axis> face = axes;
    face.take(k);
    accumulate(Reduce::kSum, totals, dtype, values, nullptr, face);
    totals += axis.total;
    values += axis.value * width_of(dtype);
    --axis.extent;
  }
}

}  // namespace ndwindow
