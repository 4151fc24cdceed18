// The `rolling` of the public header: its defaults, where its results go, and its errors.
#include <algorithm>

#include "support/api.hpp"

namespace ndw {
namespace {

TEST_CASE("api: rolling looks back on one axis, is centred on several, and wants every cell") {
  const double x[] = {1, 2, 3, kNaN, 5, 6};
  CHECK(text(rolling(x, 2).sum()) == "6 | nan 3 5 nan nan 11");
  CHECK(text(rolling(x, 2, {.min_periods = 1}).sum()) == "6 | 1 3 5 3 5 11");
  CHECK(text(rolling(x, 2, {.min_periods = 1, .lag = 1}).sum()) == "6 | nan 1 3 5 3 5");
  CHECK(text(rolling(x, 2, {.step = 2, .pad = Pad::kNone, .min_periods = 1}).max()) == "3 | 2 3 6");
  CHECK(text(rolling(x, 2, {.boundary = Boundary::kConstant}).sum()) == "6 | 1 3 5 nan nan 11");
  CHECK(text(rolling(x, 2, {.boundary = Boundary::kWrap}).sum()) == "6 | 7 3 5 nan nan 11");
  CHECK(text(rolling(x, 2, {.fill = 10}).sum()) == "6 | 11 3 5 nan nan 11");
  const auto image = view(arange(9), {3, 3});
  CHECK(text(rolling(image, {3, 3}).mean()) == "3 3 | nan nan nan nan 4 nan nan nan nan");
  CHECK(text(rolling(image, 3).sum()) == "3 3 | nan nan nan nan nan nan 9 12 15");
  CHECK(text(rolling(image, 3, {.axis = 1, .pad = Pad::kNone}).argmax()) == "3 1 | 2 2 2");
  CHECK(text(rolling(arange(0), 3).mean()) == "0 |");
}

TEST_CASE("api: rolling has each reducer") {
  const auto triples = rolling(std::vector{3.0F, 9.0F, 6.0F, 0.0F}, 3);
  static_assert(std::same_as<decltype(triples.mean()), Array<float>>);
  static_assert(std::same_as<decltype(triples.argmin()), Array<double>>);
  static_assert(std::same_as<decltype(rolling(arange(1), 1).mean()), Array<double>>);
  CHECK(text(triples.count()) == "4 | 1 2 3 3");
  CHECK(text(triples.mean()) == "4 | nan nan 6 5");
  CHECK(text(triples.min()) == "4 | nan nan 3 0");
  CHECK(text(triples.median()) == "4 | nan nan 6 6");
  CHECK(text(triples.var()) == "4 | nan nan 9 21");
  CHECK(text(triples.var(0)) == "4 | nan nan 6 14");
  CHECK(triples.std().data[2] == doctest::Approx(3));
  CHECK(text(triples.argmin()) == "4 | nan nan 0 3");
  CHECK(text(triples.dot(std::vector{-1, 0, 1})) == "4 | nan nan 3 -9");
  CHECK(triples.quantile(0.375).data[3] == 4.5);
  CHECK(triples.quantile(0.375, QuantileMethod::kLower).data[3] == 0);
  CHECK(triples.quantile(0.125, QuantileMethod::kHigher).data[3] == 6);
  CHECK(triples.quantile(0.375, QuantileMethod::kMidpoint).data[3] == 3);
  CHECK(triples.quantile(0.125, QuantileMethod::kNearest).data[3] == 0);
  CHECK(triples.quantile(0.375, QuantileMethod::kNearest).data[3] == 6);

  const std::vector weights{1, 10, 100, 1000};
  const auto columns_first = rolling(view(arange(4), {2, 2}), 2, {.axis = {1, 0}, .pad = Pad::kNone});
  CHECK(text(columns_first.dot(weights)) == "1 1 | 3120");
  CHECK(text(columns_first.dot(view(weights, {2, 2}))) == "1 1 | 3120");
}

TEST_CASE("api: rolling says why it fails") {
  const auto x = view(std::vector<float>(6), {2, 3});
  REJECTS(rolling(x, 2, {.step = 2}),
          "rolling: with a step above 1, pad must be given: Pad::kNone for pooling, or kStart, kCenter, kEnd, kSame or "
          "kCover");
  REJECTS(rolling(x, {2, 2}, {.min_periods = 5}), "rolling: min_periods must be an integer from 1 to 4, got 5");
  REJECTS(rolling(x, {2, 2}, {.lag = 1}), "rolling: lag needs one windowed axis, got the axes [0, 1]");
  REJECTS(rolling(x, 2, {.lag = INT64_MAX}),
          "rolling: lag must be small enough to stay within 2^53 - 1 cells, got 9223372036854775807");
  REJECTS(rolling(x, {2, 2}).argmax(), "rolling.argmax: it needs one windowed axis, got the axes [0, 1]");
  REJECTS(rolling(x, 2).var(-1), "rolling.var: ddof must be a non-negative integer, got -1");
  REJECTS(rolling(x, 2).quantile(1.5), "rolling.quantile: q must be a number from 0 to 1, got 1.5");
  CHECK_THROWS_AS(rolling(x, 2).quantile(kNaN), std::invalid_argument);
  REJECTS(rolling(x, 2).quantile(1, QuantileMethod{9}),
          "rolling.quantile: method must be one of its enum's values, got 9");
  REJECTS(rolling(x, 2).dot(arange(3)), "rolling.dot: weights must have the window's size, [2], got shape [3]");
  REJECTS(rolling(x, 2, {.fill = 1e300}).sum(), "rolling.sum: fill must be a value that float32 can hold, got 1e+300");
  REJECTS(rolling(x, 20'000'000, {.fill = 0}).sum(),
          "rolling.sum: a window of 20000000 cells is over the limit of 2^24; give a smaller size");
}

TEST_CASE("api: rank follows the pad") {
  const int x[] = {5, 1, 4, 4, 9};
  CHECK(text(rolling(x, 3).rank()) == "5 | nan nan 2 2.5 3");
  CHECK(text(rolling(x, 3, {.pad = Pad::kCenter}).rank({.ties = Ties::kMax})) == "5 | nan 1 3 2 nan");
  CHECK(text(rolling(x, 4, {.pad = Pad::kCenter}).rank({.ties = Ties::kMin})) == "5 | nan nan 2 2 nan");
  CHECK(text(rolling(x, 2, {.pad = Pad::kEnd}).rank({.pct = true})) == "5 | 1 0.5 0.75 0.5 nan");
}

TEST_CASE("api: footprints and weights have names") {
  const auto speck = view(std::vector{0, 0, 0, 0, 9, 0, 0, 0, 0}, {3, 3});
  CHECK(text(rolling(speck, {3, 3}, {.fill = 0, .footprint = Footprint::kCross}).max()) == "3 3 | 0 9 0 9 9 9 0 9 0");
  const auto image = view(arange(25), {5, 5});
  CHECK(text(rolling(image, {5, 5}, {.pad = Pad::kNone, .footprint = Footprint::kDisk}).count()) == "1 1 | 13");
  const double side = std::exp(-0.5 * (8.0 / 3) * (8.0 / 3));
  CHECK(rolling(speck[1], 3).mean(Weights::kGaussian).data[2] == doctest::Approx(9 / (1 + 2 * side)));
}

TEST_CASE("api: a result takes the type that is asked for, and refuses what that cannot hold") {
  const auto pairs = rolling(std::vector{100, 101, 200}, 2);
  static_assert(std::same_as<decltype(pairs.sum(as<uint8_t>())), Array<uint8_t>>);
  CHECK(text(pairs.mean(as<uint8_t>({.empty = 7}))) == "3 | 7 100 150");
  CHECK(text(pairs.sum(as<uint8_t>({.empty = 0, .overflow = Overflow::kClamp}))) == "3 | 0 201 255");
  CHECK(text(pairs.argmax(as<int>({.empty = -1}))) == "3 | -1 1 2");
  CHECK(pairs.sum(as<uint64_t>({.empty = UINT64_MAX})).data[0] == UINT64_MAX);
  CHECK_THROWS_WITH_AS(pairs.sum(as<uint8_t>({.empty = 0})),
                       "rolling.sum: 301 does not fit uint8; give another type, or Overflow::kClamp", std::range_error);
  CHECK_THROWS_WITH_AS(
      pairs.median(as<int>()),
      "rolling.median: the result holds NaN, which an integer type cannot; give empty, the value to use "
      "instead, or boundary or min_periods for windows that reach outside",
      std::range_error);
  REJECTS(pairs.sum(as<uint8_t>({.empty = -1})), "rolling.sum: empty must be a value that uint8 can hold, got -1");
  REJECTS(pairs.sum(as<int64_t>({.empty = UINT64_MAX})),
          "rolling.sum: empty must be a value that int64 can hold, got 18446744073709551615");
  REJECTS(pairs.sum(as<int>({.empty = 0.5})), "rolling.sum: empty must be a value that int32 can hold, got 0.5");
  REJECTS(pairs.sum(as<int>({.overflow = Overflow{9}})),
          "rolling.sum: overflow must be one of its enum's values, got 9");

  const auto grouped = rolling(std::vector{100, 101, 200}, 2, {.groups = std::vector{1, 0, 1}});
  CHECK(text(grouped.sum(as<uint8_t>({.empty = 1, .overflow = Overflow::kClamp}))) == "3 | 1 1 255");
  CHECK(text(grouped.argmax(as<int>({.empty = -1}))) == "3 | -1 -1 2");
  CHECK_THROWS_AS(grouped.sum(as<uint8_t>({.empty = 1})), std::range_error);
  CHECK_THROWS_AS(grouped.argmax(as<int>()), std::range_error);
}

TEST_CASE("api: a result goes into a span of its length that is apart from the inputs") {
  std::vector<double> memory{1, 2, 3, 4, -1, -1, -1, -1, -1};
  const std::span all(memory);
  const auto pairs = rolling(view(all.first(4), {2, 2}), 2, {.min_periods = 1});
  CHECK(pairs.shape() == Shape{2, 2});
  const View<double> sums = pairs.sum(into(all.subspan(4, 4)));
  CHECK(sums.data() == &memory[4]);
  CHECK(text(sums) == "2 2 | 1 2 4 6");

  REJECTS(pairs.sum(into(all.subspan(4))), "rolling.sum: out must have 4 elements for a result of shape [2, 2], got 5");
  REJECTS(pairs.sum(into(std::span<int>())),
          "rolling.sum: out must have 4 elements for a result of shape [2, 2], got 0");
  REJECTS(pairs.sum(into(all.subspan(3, 4))), "rolling.sum: out overlaps x, which is still read while out is written");
  REJECTS(pairs.corr(all.last(2), into(all.subspan(4, 4))),
          "rolling.corr: out overlaps y, which is still read while out is written");
  CHECK_THROWS_AS(rolling(view(all, {3}, {-1}, 4), 2).sum(into(all.first(3))), std::invalid_argument);
  CHECK(memory == std::vector<double>{1, 2, 3, 4, 1, 2, 4, 6, -1});

  // Weights are read before anything is written.
  CHECK(text(pairs.dot(all.subspan(4, 2), into(all.subspan(4, 4)))) == "2 2 | 2 4 7 10");
  CHECK(text(rolling(all.first(0), 2).sum(into(all.first(0)))) == "0 |");
}

TEST_CASE("api: a long result fills its span and nothing after it") {
  constexpr size_t kLength = 100'000;
  std::vector<double> x(kLength);
  std::iota(x.begin(), x.end(), 0);
  x[kLength / 2] = kNaN;
  std::vector<double> memory(2 * kLength, -1);
  rolling(x, 20, {.min_periods = 1}).max(into(std::span(memory).first(kLength)));
  x[kLength / 2] = x[kLength / 2 - 1];
  x.resize(2 * kLength, -1);
  CHECK(memory == x);
}

TEST_CASE("api: a kernel that writes straight into the result spoils no other tile's part of it") {
  for (const Index columns : {20'001, 50'001}) {
    const auto x = view(arange(3 * columns), {3, columns}).copy<double>();
    for (const Index dilation : {1, 7}) {
      const auto least = rolling(x, 20, {.axis = 1, .dilation = dilation, .min_periods = 1}).min();
      Index wrong = 0;
      for (Index i = 0; i < 3 * columns; ++i) {
        wrong += least.data[i] != x.data[i - dilation * std::min<Index>(i % columns / dilation, 19)];
      }
      CHECK(wrong == 0);
    }
  }
}

TEST_CASE("api: 64-bit integers keep their digits") {
  const int64_t base = int64_t{1} << 62;
  const std::vector x{base + 1, base + 3, base + 2};
  CHECK(rolling(x, 1).max(as<int64_t>()).data == x);
  CHECK(text(rolling(x, 2).argmax()) == "3 | nan 1 1");
  CHECK(text(rolling(x, 2, {.missing = base + 3}).count()) == "3 | 1 1 1");
  CHECK(text(rolling(std::vector{UINT64_MAX, UINT64_MAX - 2}, 2).var()) == "2 | nan 2");
  CHECK(text(rolling(std::vector{1.0, 3.0, 2.0}, 3).cov(x)) == "3 | nan nan 1");
}

TEST_CASE("api: apply may reorder its cells, and one that throws leaves out as it was") {
  const auto triples = rolling(std::vector{3, 9, 4, 1}, 3);
  const auto middle = [](std::span<double> cells) {
    std::ranges::sort(cells);
    return cells[1];
  };
  CHECK(text(triples.apply(middle)) == "4 | nan nan 4 4");
  const auto fails_late = [](std::span<const double> cells) {
    return cells[0] == 9 ? throw std::domain_error("9") : 0;
  };
  std::vector out(4, 7.0);
  CHECK_THROWS_AS(triples.apply(fails_late, into(out)), std::domain_error);
  CHECK(out == std::vector(4, 7.0));
  REJECTS(triples.apply(nullptr), "rolling.apply: the function is empty");

  const auto first = [](std::span<const double> cells) { return cells[0]; };
  CHECK(rolling(arange(40'000), 3, {.pad = Pad::kNone}).apply(first, as<int>()).data == arange(39'998));
}

TEST_CASE("api: groups, footprints and second inputs say why they fail") {
  const auto x = view(std::vector<float>(6), {2, 3});
  const std::vector two{1, 1};
  REJECTS(rolling(x, 2, {.groups = arange(3)}), "rolling: groups must have a label for each of 2 rows, got shape [3]");
  REJECTS(rolling(x, {2, 2}, {.groups = two}), "rolling: groups needs one windowed axis, got the axes [0, 1]");
  REJECTS(rolling(x, 2, {.step = 2, .pad = Pad::kEnd, .groups = two}), "rolling: step must be 1 with groups, got 2");
  REJECTS(rolling(x, 2, {.pad = Pad::kNone, .groups = two}),
          "rolling: pad must be Pad::kStart, kCenter or kEnd with groups");
  REJECTS(rolling(x, 2, {.fill = 0, .groups = two}).argmin(),
          "rolling.argmin: with groups a position in the padding names no row, so boundary and fill cannot be given");

  REJECTS(rolling(x, 3, {.footprint = two}), "rolling: footprint must have the window's size, [3], got shape [2]");
  REJECTS(rolling(x, 1, {.footprint = arange(1)}), "rolling: footprint must keep at least one cell, got only zeros");
  REJECTS(rolling(x, 2, {.footprint = std::vector{1.0, kNaN}}),
          "rolling: cell 1 of footprint is NaN; give 0 to leave it out");
  REJECTS(rolling(x, {3, 2}, {.footprint = Footprint::kDisk}),
          "rolling: size must be odd on every axis for a named footprint, got [3, 2]");
  REJECTS(rolling(x, 3, {.footprint = Footprint{9}}), "rolling: footprint must be one of its enum's values, got 9");
  REJECTS(rolling(x, 20'000'001, {.footprint = Footprint::kDisk}),
          "rolling: a window of 20000001 cells is over the limit of 2^24; give a smaller size");
  REJECTS(rolling(x, 3, {.min_periods = 3, .footprint = arange(3)}),
          "rolling: min_periods must be an integer from 1 to 2, got 3");
  REJECTS(rolling(x, 2, {.footprint = two}).rank(), "rolling.rank: it takes no footprint");

  REJECTS(rolling(x, 2).cov(arange(3)),
          "rolling.cov: y must have the shape of x, [2, 3], or be one series of 2, got [3]");
  REJECTS(rolling(x, {2, 2}).corr(two), "rolling.corr: y must have the shape of x, [2, 3], got [2]");
  REJECTS(rolling(x, 3).mean(two), "rolling.mean: weights must have the window's size, [3], got shape [2]");
  REJECTS(rolling(x, 3).mean(Weights{9}), "rolling.mean: weights must be one of its enum's values, got 9");
  REJECTS(rolling(x, 2).rank({Ties{9}}), "rolling.rank: ties must be one of its enum's values, got 9");
  REJECTS(rolling(x, {2, 2}).last(), "rolling.last: it needs one windowed axis, got the axes [0, 1]");
}

}  // namespace
}  // namespace ndw
