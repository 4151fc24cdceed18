// float16, the values that an integer dtype cannot hold, and ticks of time.
#include <cmath>

#include "array/copy.hpp"
#include "array/half.hpp"
#include "array/ticks.hpp"
#include "support/property.hpp"

namespace ndwindow::test {
namespace {

Scalar half_with_bits(int bits) {
  Scalar half = Scalar::of(static_cast<uint16_t>(bits));
  half.dtype = DType::kFloat16;
  return half;
}

bool is_right_for_half(int bits) {
  const Scalar half = half_with_bits(bits);
  return is_copy_of(half.as(DType::kFloat32), half) && is_copy_of(Scalar::of(half_value(bits)), half) &&
         has_nan(DType::kFloat16, half.bytes, 1) == std::isnan(real(half));
}

TEST_CASE("every float16 has its value, and is known to be NaN or not") {
  int bits = 0;
  while (bits <= UINT16_MAX && is_right_for_half(bits)) ++bits;
  CHECK(bits == UINT16_MAX + 1);
}

template <class Float>
bool rounds_around(Float value) {
  const auto is_right = [](Float near) { return is_copy_of(Scalar::of(near).as(DType::kFloat16), Scalar::of(near)); };
  return is_right(value) && is_right(-std::nextafter(value, Float{0})) && is_right(std::nextafter(value, 2 * value));
}

TEST_CASE("at and next to every tie between two float16, floats and doubles round once") {
  constexpr int kLargest = 0x7bff;
  int bits = 0;
  for (; bits <= kLargest; ++bits) {
    const double tie = (real(half_with_bits(bits)) + (bits == kLargest ? 0x1p16 : real(half_with_bits(bits + 1)))) / 2;
    if (!rounds_around(tie) || !rounds_around(static_cast<float>(tie))) break;
  }
  CHECK(bits == kLargest + 1);
}

bool fits(const Scalar& value, DType dtype) {
  if (is_integer(value.dtype)) return whole(converted(value, dtype)) == whole(value);
  const double nearest = std::nearbyint(real(value));
  return std::abs(nearest) < 0x1p65 && whole(converted(value, dtype)) == static_cast<Whole>(nearest);
}

PROPERTY("numeric", 1500, "a copy fails on a value that its overflow rule refuses, and names it") {
  const DType dtype = trial.row_of(kDTypeTraits, [](const DTypeTraits& row) { return is_integer(row.dtype); }).dtype;
  const Dims shape = trial.shape(static_cast<int>(trial.between(0, 3)), 300);
  TestArray& values = trial.blank("values", evenly_real_dtype(trial), shape);
  TestArray& out = trial.output("out", dtype, shape);
  out.overflow = trial.pick({Overflow::kError, Overflow::kError, Overflow::kClampNumbers});
  trial.note("overflow", out.overflow);
  Values limits(trial, values.dtype, Texture::kLimits);
  const Index rarity = trial.pick({1, 10, 100});
  std::vector<Scalar> refused;
  for (Index i = 0; i < values.size(); ++i) {
    values.set(i, trial.one_in(rarity) ? limits.next() : Scalar::of(7));
    const Scalar value = values.at(i);
    if (out.overflow == Overflow::kError ? !fits(value, dtype) : std::isnan(real(value))) refused.push_back(value);
  }
  Misfit named;
  const Outcome outcome = trial.attempt([&](Context& context) {
    copy(context, values, out);
    named = context.misfit();
  });
  outcome.expect_status(refused.empty() ? Status::kOk : Status::kDoesNotFit);
  const auto is_named = [&](const Scalar& value) {
    if (is_integer(value.dtype)) return whole(value) == static_cast<Whole>(named.high) + static_cast<Whole>(named.low);
    return real(value) == named.high || (std::isnan(real(value)) && std::isnan(named.high));
  };
  expect(refused.empty() || (named.dtype == dtype && std::ranges::any_of(refused, is_named)), "it names one of them");
  for (Index i = 0; i < values.size() && refused.empty(); ++i) expect_copy(out, i, values.at(i));
}

PROPERTY("numeric", 100, "divide_ticks keeps whole units whole, beyond the precision of a double") {
  const Index per_unit = trial.pick<Index>({1000, 1'000'000});
  const Index count = trial.skewed(0, 1500);
  const auto halves_at = [first = trial.pick<Index>({-999, 3'400'000'000'000})](Index i) { return first + i; };
  TestArray& ticks = trial.blank("ticks", DType::kInt64, Dims::of({count}));
  for (Index i = 0; i < count; ++i) ticks.set(i, Scalar::of(halves_at(i) * (per_unit / 2)));
  const TestArray& out = trial.output("out", DType::kFloat64, count);
  trial.run([&](Context& context) { divide_ticks(context, ticks, per_unit, out); });
  for (Index i = 0; i < count; ++i) expect_copy(out, i, Scalar::of(static_cast<double>(halves_at(i)) / 2));
}

}  // namespace
}  // namespace ndwindow::test
