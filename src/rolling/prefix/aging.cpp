#include <cmath>
#include <numbers>

#include "array/list.hpp"
#include "rolling/prefix/ewm.hpp"

namespace ndwindow {
namespace {

/// Below this exponent, five terms of the series give 1 − e^−x to the last bit.
constexpr double kSmallExponent = 0x1p-9;

double aging_over(double half_lives) {
  const double x = half_lives * std::numbers::ln2;
  if (x == 0 || x >= kSmallExponent) return std::exp(-x);
  return -x * (1 - x * (1.0 / 2 - x * (1.0 / 6 - x * (1.0 / 24 - x * (1.0 / 120)))));
}

}  // namespace

void ewm_aging(Context& context, const Array& times, const std::optional<Array>& group_offsets, double half_life,
               const Array& aging) {
  // Nanoseconds since 1970 need all 64 bits, so those are subtracted before they are rounded.
  const bool is_wide = is_integer(times.dtype) && times.width() == sizeof(Index);
  const uint64_t sign_bit = times.dtype == DType::kInt64 ? uint64_t{1} << 63 : 0;
  Array bits = times;
  bits.dtype = DType::kInt64;
  ListReader<Index> wide_times(context, bits);
  ListReader<double> real_times(context, times);
  ListReader<Index> offsets(context, group_offsets ? *group_offsets : times);
  ListWriter<double> list(context, aging);

  uint64_t wide_before = 0;
  double real_before = 0;
  double known_gap = 0;
  double known_aging = 1;
  for (Index row = 0, group = 0, next_start = 0; row < times.shape[0] && context.ok(); ++row) {
    double gap = 0;
    if (is_wide) {
      const uint64_t now = static_cast<uint64_t>(wide_times[row]) ^ sign_bit;
      gap = now < wide_before ? -1 : static_cast<double>(now - wide_before);
      wide_before = now;
    } else {
      const double now = real_times[row];
      if (!std::isfinite(now)) return context.fail(Status::kBadValue, row);
      gap = now - real_before;
      real_before = now;
    }
    while (row == next_start && context.ok()) {
      gap = 0;
      next_start = group_offsets ? offsets[++group] : times.shape[0];
    }
    if (gap < 0) return context.fail(Status::kBadValue, row);
    if (gap != known_gap) known_aging = aging_over(gap / half_life);
    known_gap = gap;
    list.push(known_aging);
  }
}

}  // namespace ndwindow
