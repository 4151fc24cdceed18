// Conversion, and copies between any two layouts.
#include "array/copy.hpp"

#include <cmath>

#include "support/estimate.hpp"
#include "support/property.hpp"

namespace ndwindow::test {
namespace {

/// Converts `count` elements into a row that starts `lead` elements into a block and has sentinels on both sides.
void check_conversion(Values& values, DType from, DType to, Offset count, Offset lead) {
  constexpr std::byte kSentinel{0xa5};
  std::vector<std::byte> source((lead + count) * width_of(from) + 1);
  std::vector<std::byte> target((lead + count + 8) * width_of(to), kSentinel);
  std::vector<Scalar> given(count);
  for (Offset i = 0; i < count; ++i) {
    given[i] = values.next();
    std::memcpy(&source[(lead + i) * width_of(from)], given[i].bytes, width_of(from));
  }
  convert(from, &source[lead * width_of(from)], to, &target[lead * width_of(to)], count);
  for (Offset i = 0; i < count; ++i) {
    Scalar got{.dtype = to};
    std::memcpy(got.bytes, &target[(lead + i) * width_of(to)], width_of(to));
    std::memset(&target[(lead + i) * width_of(to)], static_cast<int>(kSentinel), width_of(to));
    if (!is_copy_of(got, given[i])) mismatch(from, given[i], "became", to, got, "at", i, "of", count);
  }
  expect(std::count(target.begin(), target.end(), kSentinel) == std::ssize(target), "the sentinels are untouched");
}

TEST_CASE("converting to an integer rounds half to even, saturates and turns NaN into 0") {
  CHECK(Scalar::of(0.5).get<int8_t>() == 0);
  CHECK(Scalar::of(1.5).get<int8_t>() == 2);
  CHECK(Scalar::of(-2.5F).get<int8_t>() == -2);
  CHECK(Scalar::of(255.5).get<uint8_t>() == 255);
  CHECK(Scalar::of(-1).get<uint64_t>() == 0);
  CHECK(Scalar::of(kNaN).get<int64_t>() == 0);
  CHECK(Scalar::of(0x1p63).get<int64_t>() == INT64_MAX);
  CHECK(Scalar::of(-kInfinity).get<int64_t>() == INT64_MIN);
  CHECK(Scalar::of(UINT64_MAX).get<int64_t>() == INT64_MAX);
}

TEST_CASE("every pair of dtypes converts rows of every length up to 33, and writes nothing around them") {
  Choices choices(1);
  for (int from = 0; from <= static_cast<int>(DType::kComplex128); ++from) {
    for (int to = 0; to <= static_cast<int>(DType::kComplex128); ++to) {
      if (is_complex(static_cast<DType>(from)) && !is_complex(static_cast<DType>(to))) continue;
      for (Offset count = 0; count <= 33; ++count) {
        Values values(choices, static_cast<DType>(from), count % 4 == 0 ? Texture::kBits : Texture::kLimits);
        check_conversion(values, static_cast<DType>(from), static_cast<DType>(to), count, count % 3);
      }
    }
  }
}

PROPERTY("layouts", 1000, "has_nan finds a NaN at any place and in either part, and looks no further than it is told") {
  const DType dtype = trial.pick({DType::kFloat32, DType::kFloat64, DType::kComplex64, DType::kComplex128});
  const Index count = trial.between(0, 70);
  const Index place = trial.between(0, count + 3);
  const bool is_imaginary = is_complex(dtype) && trial.one_in(2);
  std::vector<std::byte> values((std::max(count, place) + 1) * width_of(dtype));
  for (Index i = 0; i <= std::max(count, place); ++i) {
    const double odd = i == place ? kNaN : kInfinity;
    const Scalar value = is_imaginary ? element(dtype, -1, odd) : element(dtype, odd, -kInfinity);
    std::memcpy(&values[i * width_of(dtype)], value.bytes, width_of(dtype));
  }
  trial.note(dtype, "count", count, "NaN at", place);
  expect(has_nan(dtype, values.data(), count) == (place < count), "has_nan is right");
}

PROPERTY("layouts", 1200, "copy moves or converts every element between any two layouts") {
  const Dims shape = trial.shape(trial.pick({1, 2, 2, 2, 3, 3, 4, 0, 6, kMaxRank}), trial.one_in(20) ? 20000 : 500);
  const TestArray& from = trial.input("from", any_dtype(trial), shape);
  const TestArray& to = trial.output("to", target_dtype(trial, from.dtype), shape);
  trial.run([&](Context& context) { copy(context, from, to); });
  for (Index i = 0, size = to.size(); i < size; ++i) expect_copy(to, i, from.at(i));
}

PROPERTY("layouts", 600, "copy lays out overlapping windows and interleaved channels of any length and width") {
  const Index channels = trial.pick({1, 1, 1, 2, 3, 4});
  const Index size = trial.one_in(4) ? trial.skewed(1, 300) : trial.between(1, 18);
  const Index step = trial.one_in(2) ? 1 : trial.skewed(1, 2 * size);
  const Index count = trial.between(1, 1 + 1000 / (channels * std::max(size, step)));
  const Dims length = Dims::of({((count - 1) * step + size) * channels});
  const TestArray& signal = trial.input("signal", any_dtype(trial), length, Texture::kBits, Layout::kRowMajor);
  Array view{signal.storage, signal.dtype, {}, {}, signal.offset};
  const Dims lengths = Dims::of({count, size, channels});
  const Dims strides = Dims::of({step * channels, channels, 1});
  for (const Index axis : trial.one_in(3) ? trial.permutation(3) : Dims::of({0, 1, 2})) {
    view.shape.push(lengths[axis]);
    view.strides.push(strides[axis]);
  }
  trial.note("the view has strides", view.strides);
  const TestArray& to = trial.output("to", target_dtype(trial, view.dtype), view.shape, Layout::kRowMajor);
  trial.run([&](Context& context) { copy(context, view, to); });
  Dims index(3, 0);
  for (Index i = 0; i < count * size * channels; ++i, advance(index, view.shape)) {
    expect_copy(to, i, signal.at(dot(index, view.strides)));
  }
}

PROPERTY("layouts", 300, "copy_results writes `empty` for NaN, and without one refuses NaN in an integer array") {
  const Dims shape = trial.shape(trial.pick({1, 2, 3, 0}), 400);
  const TestArray& from = trial.input("from", trial.pick({DType::kFloat64, DType::kFloat32}), shape);
  const TestArray& to = trial.output("to", evenly_real_dtype(trial), shape);
  const std::optional<Scalar> empty = choose_empty(trial, to.dtype);
  const Outcome outcome = trial.attempt([&](Context& context) { copy_results(context, from, to, empty); });
  expect_results(outcome, to, empty, [&](Index i) { return Estimate{real(from.at(i))}; });
}

/// An array of `shape` that repeats along some axes.
struct Broadcast {
  const TestArray& values;
  Array view;

  Broadcast(Trial& trial, const char* name, const Dims& shape)
      : values(trial.input(name, real_dtype(trial), thinned(trial, shape), Texture::kLimits)), view(values) {
    for (int axis = 0; axis < shape.size(); ++axis) view.strides[axis] *= values.shape[axis] == 1 ? 0 : 1;
    view.shape = shape;
  }
  static Dims thinned(Trial& trial, Dims shape) {
    for (Index& length : shape) length = trial.one_in(2) ? length : 1;
    return shape;
  }
  double at(Dims index) const {
    for (int axis = 0; axis < index.size(); ++axis) index[axis] %= values.shape[axis];
    return real(values.at(index));
  }
};

PROPERTY("layouts", 400, "copy_scaled gives x · scale + bias in float64, with both broadcast") {
  const Dims shape = trial.shape(trial.pick({1, 2, 3, 3, 0}), trial.one_in(30) ? 12000 : 400);
  const TestArray& from = trial.input("from", real_dtype(trial), shape);
  const Broadcast scale(trial, "scale", shape);
  const Broadcast bias(trial, "bias", shape);
  const TestArray& to = trial.output("to", result_dtype(trial, from.dtype), shape);
  trial.run([&](Context& context) { copy_scaled(context, from, scale.view, bias.view, to); });
  Dims index(shape.size(), 0);
  for (Index i = 0, size = to.size(); i < size; ++i, advance(index, shape)) {
    const double wanted = real(from.at(i)) * scale.at(index) + bias.at(index);
    expect_result(to, i, {std::isnan(wanted) && is_integer(to.dtype) ? 0 : wanted}, std::nullopt);
  }
}

}  // namespace
}  // namespace ndwindow::test
