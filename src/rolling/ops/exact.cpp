#include "rolling/ops/exact.hpp"

#include "array/io.hpp"
#include "simd.hpp"

namespace ndwindow {

ExactOp::State ExactOp::merge(State a, State b) const {
  if (reducer == Reducer::kSum || count_in(a.value) == 0 || count_in(b.value) == 0) return {a.value + b.value};
  const bool is_extreme = reducer == Reducer::kMin || reducer == Reducer::kMax;
  const bool later_wins = is_extreme ? (b.value > a.value) == (reducer == Reducer::kMax) : reducer == Reducer::kLast;
  return {later_wins ? b.value + count_in(a.value) : a.value + count_in(b.value)};
}

bool needs_exact(const Statistic& statistic, DType from, DType to, Index cells) {
  if (!is_integer(from) || !is_integer(to)) return false;
  const bool is_wide = width_of(from) == 8;
  if (statistic.reducer == Reducer::kSum) return is_wide || cells > (kMaxIndex >> 8 * width_of(from));
  const Reducer reducer = statistic.reducer;
  return is_wide && (statistic.is_extreme() || reducer == Reducer::kFirst || reducer == Reducer::kLast ||
                     reducer == Reducer::kMode);
}

void write_exact(Context& context, const Array& out, Wide* results, const Statistic& statistic) {
  const std::optional<Scalar>& empty = statistic.empty;
  const DType dtype = exact_dtype(out.dtype);
  const Wide least = dtype == DType::kUint64 ? Wide{0} : Wide{INT64_MIN};
  const Wide most = dtype == DType::kUint64 ? Wide{UINT64_MAX} : Wide{INT64_MAX};
  const auto empty_bits = empty ? simd::load_as<uint64_t>(empty->as(dtype).bytes) : 0;
  auto* narrow = reinterpret_cast<std::byte*>(results);
  for (Offset i = 0, count = static_cast<Offset>(out.size()); i < count; ++i) {
    const Wide value = results[i] >> kWideCountBits;
    const bool has_too_few = count_in(results[i]) < statistic.min_periods;
    if (has_too_few && !empty) return context.fail(Status::kNanInInteger);
    if (!has_too_few && out.overflow == Overflow::kError && (value < least || value > most))
      return context.refuse(Misfit::of_integer(value, out.dtype));
    const Wide capped = value > most ? most : value;
    const auto bits = static_cast<uint64_t>(capped < least ? least : capped);
    simd::store(narrow + i * sizeof(bits), has_too_few ? empty_bits : bits);
  }
  write(context, out, dtype, narrow);
}

}  // namespace ndwindow
