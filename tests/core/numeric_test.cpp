// Sequences, random numbers and complex arithmetic.
#include <cfloat>
#include <cmath>

#include "array/arange.hpp"
#include "support/estimate.hpp"
#include "support/property.hpp"
#include "utils/complex.hpp"
#include "utils/random.hpp"

namespace ndwindow::test {
namespace {

PROPERTY("numeric", 100, "arange gives start + i · step, converted") {
  const double start = static_cast<double>(trial.between(-999, 999)) / 8;
  const double step = static_cast<double>(trial.between(-40, 40)) / 8;
  const TestArray& out = trial.output("out", any_dtype(trial), trial.skewed(0, 3000));
  trial.run([&](Context& context) { arange(context, start, step, out); });
  for (Index i = 0; i < out.size(); ++i) expect_copy(out, i, Scalar::of(start + static_cast<double>(i) * step));
}

constexpr int kDraws = 40000;

std::vector<double> draws(bool is_normal, uint64_t seed, Index count = kDraws) {
  std::vector<double> values(count);
  MemoryStorage storage(values.data());
  const Array out = Array::dense(storage, DType::kFloat64, Dims::of({count}));
  Context context;
  is_normal ? random_normal(context, seed, out) : random_uniform(context, seed, -1, 1, out);
  return values;
}

/// How many standard errors the mean of a[i]^power · b[i + lag] lies from `wanted`.
double deviation(const std::vector<double>& a, int power, const std::vector<double>& b, int lag, double wanted) {
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < kDraws; ++i) {
    const double error = std::pow(a[i], power) * b[(i + lag) % kDraws] - wanted;
    sum += error;
    squares += error * error;
  }
  return std::abs(sum) / std::sqrt(squares);
}

TEST_CASE("random numbers have the first four moments of their distribution, and no correlation") {
  for (const bool is_normal : {false, true}) {
    CAPTURE(is_normal);
    const std::vector<double> values = draws(is_normal, 1);
    CHECK(deviation(values, 0, values, 0, 0) < 4.5);
    CHECK(deviation(values, 1, values, 0, is_normal ? 1 : 1.0 / 3) < 4.5);
    CHECK(deviation(values, 2, values, 0, 0) < 4.5);
    CHECK(deviation(values, 3, values, 0, is_normal ? 3 : 1.0 / 5) < 4.5);
    CHECK(deviation(values, 1, values, 1, 0) < 4.5);
    CHECK(deviation(values, 1, draws(is_normal, 2), 0, 0) < 4.5);
    CHECK(deviation(draws(is_normal, 2), 1, values, 1, 0) < 4.5);
  }
}

PROPERTY("numeric", 60, "a seed gives the same random numbers for any length, layout and float dtype") {
  const bool is_normal = trial.one_in(2);
  const uint64_t seed = trial.bits();
  const TestArray& out = trial.output("out", trial.pick({DType::kFloat64, DType::kFloat32}), trial.skewed(0, 2500));
  trial.run([&](Context& context) {
    is_normal ? random_normal(context, seed, out) : random_uniform(context, seed, -1, 1, out);
  });
  const std::vector<double> longer = draws(is_normal, seed, out.size() + 3);
  const double tolerance = out.dtype == DType::kFloat32 ? FLT_EPSILON : 0;
  for (Index i = 0; i < out.size(); ++i) expect_result(out, i, {longer[i], tolerance}, std::nullopt);
}

PROPERTY("numeric", 400, "uniform numbers stay in [low, high) after rounding, however narrow or wide that is") {
  const DType dtype = trial.pick({DType::kFloat32, DType::kFloat64});
  const double largest = dtype == DType::kFloat32 ? FLT_MAX : DBL_MAX;
  const double low = trial.pick({0.0, 0.1, -1.0, 1e7, -largest});
  const double high = trial.one_in(4) ? largest : low + std::ldexp(std::abs(low) + 1, -trial.pick({1, 22, 24, 26, 52}));
  trial.note("from", low, "to", high);
  const TestArray& out = trial.output("out", dtype, 40);
  const uint64_t seed = trial.bits();
  const Outcome outcome = trial.attempt([&](Context& context) { random_uniform(context, seed, low, high, out); });
  const auto single = static_cast<float>(dtype == DType::kFloat32 ? low : 0);
  const double least = dtype == DType::kFloat64 ? low : single < low ? std::nextafter(single, FLT_MAX) : single;
  if (least >= high) return outcome.expect_status(Status::kBadValue);
  outcome.expect_status(Status::kOk);
  for (Index i = 0; i < 40; ++i) expect(real(out.at(i)) >= low && real(out.at(i)) < high, "a number lies in the range");
}

DType float_dtype(Trial& trial) {
  return trial.pick({DType::kComplex128, DType::kComplex64, DType::kFloat64, DType::kFloat32});
}

void expect_near(const TestArray& out, Index position, double re, double im, double magnitude) {
  const Scalar got = out.at(position);
  const double epsilon = part_of(out.dtype) == DType::kFloat32 ? FLT_EPSILON : 4 * DBL_EPSILON;
  if (std::hypot(real(got) - re, imaginary(got) - im) <= epsilon * magnitude) return;
  mismatch("element", position, "is", got, "but should be", element(DType::kComplex128, re, im));
}

PROPERTY("numeric", 300, "complex_backward gives dz · dy + conj(dzc · dy), with either term absent") {
  const Dims shape = trial.shape(trial.pick({1, 2, 3, 0}), 200);
  const TestArray& dz = trial.input("dz", float_dtype(trial), shape, Texture::kOffset);
  const TestArray& dzc = trial.input("dzc", float_dtype(trial), shape, Texture::kOffset);
  const TestArray& dy = trial.input("dy", float_dtype(trial), shape, Texture::kOffset);
  const bool has_dz = !trial.one_in(3);
  const bool has_dzc = !has_dz || trial.one_in(2);
  const bool is_real =
      !is_complex(dy.dtype) && !(has_dz && is_complex(dz.dtype)) && !(has_dzc && is_complex(dzc.dtype));
  const DType dtype = trial.pick({DType::kComplex128, DType::kComplex64});
  const TestArray& out = trial.output("out", is_real ? part_of(dtype) : dtype, shape);
  const auto given = [](bool is_given, const Array& array) { return is_given ? std::optional(array) : std::nullopt; };
  trial.run([&](Context& context) { complex_backward(context, given(has_dz, dz), given(has_dzc, dzc), dy, out); });
  for (Index i = 0; i < out.size(); ++i) {
    const Scalar a = has_dz ? dz.at(i) : Scalar{};
    const Scalar b = has_dzc ? dzc.at(i) : Scalar{};
    const double x = real(dy.at(i));
    const double y = imaginary(dy.at(i));
    const double magnitude = (std::hypot(real(a), imaginary(a)) + std::hypot(real(b), imaginary(b))) * std::hypot(x, y);
    if (!std::isfinite(magnitude)) {
      expect(!std::isfinite(std::hypot(real(out.at(i)), imaginary(out.at(i)))), "what is not finite stays so");
      continue;
    }
    expect_near(out, i, (real(a) + real(b)) * x - (imaginary(a) + imaginary(b)) * y,
                (real(a) - real(b)) * y + (imaginary(a) - imaginary(b)) * x, magnitude);
  }
}

PROPERTY("numeric", 300, "complex_sign gives x / |x| and 0 at 0, at the largest and smallest magnitudes too") {
  const TestArray& x = trial.input("x", any_dtype(trial), trial.shape(trial.pick({1, 2, 3, 0}), 200));
  const TestArray& out = trial.output("out", x.dtype, x.shape);
  trial.run([&](Context& context) { complex_sign(context, x, out); });
  for (Index i = 0; i < out.size(); ++i) {
    const double re = real(x.at(i));
    const double im = imaginary(x.at(i));
    if (std::isnan(re) || std::isnan(im)) {
      expect(std::isnan(real(out.at(i))), "the sign of NaN is NaN");
    } else if (re == 0 && im == 0) {
      expect_near(out, i, 0, 0, 0);
    } else {
      expect_near(out, i, std::cos(std::atan2(im, re)), std::sin(std::atan2(im, re)), 1);
    }
  }
}

}  // namespace
}  // namespace ndwindow::test
