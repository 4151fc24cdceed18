// The views, windows, patches and batches of the public header: their values, their defaults and their errors.
#include "support/api.hpp"

#include <array>

#define IS_OUTSIDE(call, message) CHECK_THROWS_WITH_AS(call, message, std::out_of_range)

namespace ndw {
namespace {

constexpr Index kHuge = Index{1} << 52;

TEST_CASE("api: a view borrows spans and named containers, and owns temporaries") {
  std::array<int16_t, 3> values{1, 2, 3};
  CHECK(view(values).data() == values.data());
  CHECK(view(std::span(values).subspan(1)).data() == &values[1]);
  const auto owning = windows(rolling(arange(4), 2).sum(), 2);
  CHECK(text(owning) == "3 2 | nan 1 1 3 3 5");
  CHECK(view(view(arange(6), {2, 3}).copy()).shape() == Shape{2, 3});
}

TEST_CASE("api: a view is indexed, strided and converted") {
  const auto x = view(arange(6), {2, 3});
  CHECK(x.strides() == Shape{3, 1});
  CHECK(x(1, 0) == 3);
  CHECK(x(-1, -1) == 5);
  CHECK(text(x[1]) == "3 | 3 4 5");
  CHECK(x[1][2]() == 5);
  CHECK(text(view(arange(6), {3, 2}, {1, 3})) == "3 2 | 0 3 1 4 2 5");
  CHECK(text(view(arange(3), {2, 3}, {0, -1}, 2)) == "2 3 | 2 1 0 2 1 0");
  CHECK(text(view(arange(0), {0, 2}, {INT64_MIN, INT64_MAX}, -9)) == "0 2 |");
  CHECK(text(view(std::vector{0.5, 1.5, -7.0, 300.0, kNaN}).copy<uint8_t>(Overflow::kClamp)) == "5 | 0 2 0 255 0");
  CHECK_THROWS_WITH_AS(view(std::vector{1.0, 300.0}).copy<uint8_t>(),
                       "copy: 300 does not fit uint8; give another type, or Overflow::kClamp", std::range_error);
}

TEST_CASE("api: view says why it fails") {
  const auto x = arange(6);
  REJECTS(view(x, {2, 2}), "view: the shape [2, 2] needs 4 elements, got 6");
  REJECTS(view(x, {-2, -3}), "view: shape must be a list of lengths from 0 to 2^53 - 1, got [-2, -3]");
  REJECTS(view(x, Shape(17, 1)),
          "view: the shape [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1] is over the limit of 16 axes");
  REJECTS(view(x, {kHuge, 2}, {0, 0}), "view: the shape [4503599627370496, 2] is over the limit of 2^53 - 1 elements");
  REJECTS(view(x, {2, 3}, {1}), "view: strides must be as long as the shape [2, 3], got [1]");
  REJECTS(view(x, {2, 3}, {4, 1}),
          "view: the shape [2, 3] with strides [4, 1] and offset 0 reaches outside the 6 elements");
  REJECTS(view(x, {3}, {-1}, 1), "view: the shape [3] with strides [-1] and offset 1 reaches outside the 6 elements");
  CHECK_THROWS_AS(view(x, {3}, {INT64_MIN}), std::invalid_argument);
  CHECK_THROWS_AS(view(x, {1}, {1}, 6), std::invalid_argument);
  REJECTS(view(Array<int>{x, {7}}), "view: the shape [7] needs 7 elements, got 6");
  REJECTS(view(x).copy(Overflow{9}), "copy: overflow must be one of its enum's values, got 9");
  IS_OUTSIDE(view(x)(6), "view: index 6 is outside a length of 6");
  IS_OUTSIDE(view(x)[-7], "view: index -7 is outside a length of 6");
  IS_OUTSIDE(view(x)(0, 0), "view: the shape [6] needs an index for each axis, got [0, 0]");
  IS_OUTSIDE(view(x)[0][0], "view: an array of rank 0 has no axis to index");
}

TEST_CASE("api: windows are a view, with their own axes after the last windowed one") {
  const auto x = arange(5);
  CHECK(windows(x, 3).data() == x.data());
  CHECK(text(windows(x, 3)) == "3 3 | 0 1 2 1 2 3 2 3 4");
  CHECK(text(windows(x, 2, {.dilation = 3})) == "2 2 | 0 3 1 4");
  CHECK(text(windows(x, 6)) == "0 6 |");
  CHECK(text(windows(view(arange(6), {2, 3}), {2, 2})) == "1 2 2 2 | 0 1 3 4 1 2 4 5");
  const auto block = view(arange(210), {5, 6, 7});
  CHECK(windows(block, 2).shape() == Shape{4, 2, 6, 7});
  CHECK(windows(block, 2, {.axis = -1}).shape() == Shape{5, 6, 6, 2});
  CHECK(windows(block, {2, 3}, {.axis = {1, 0}}).shape() == Shape{3, 5, 2, 3, 7});
}

TEST_CASE("api: windows take each pad and boundary") {
  const int x[] = {1, 2, 3, 4, 5, 6, 7};
  const auto padded = [&](Pad pad) { return text(windows(x, 4, {.step = 2, .pad = pad})); };
  CHECK(padded(Pad::kNone) == "2 4 | 1 2 3 4 3 4 5 6");
  CHECK(padded(Pad::kStart) == "4 4 | 0 0 0 1 0 1 2 3 2 3 4 5 4 5 6 7");
  CHECK(padded(Pad::kCenter) == "4 4 | 0 0 1 2 1 2 3 4 3 4 5 6 5 6 7 0");
  CHECK(padded(Pad::kEnd) == "4 4 | 1 2 3 4 3 4 5 6 5 6 7 0 7 0 0 0");
  CHECK(padded(Pad::kSame) == "4 4 | 0 1 2 3 2 3 4 5 4 5 6 7 6 7 0 0");
  CHECK(padded(Pad::kCover) == "3 4 | 1 2 3 4 3 4 5 6 5 6 7 0");
  const auto first = [&](Boundary boundary) {
    return text(windows(x, 3, {.pad = PadWidths{.before = 2}, .boundary = boundary, .fill = -1})[0]);
  };
  CHECK(first(Boundary::kConstant) == "3 | -1 -1 1");
  CHECK(first(Boundary::kEdge) == "3 | 1 1 1");
  CHECK(first(Boundary::kReflect) == "3 | 3 2 1");
  CHECK(first(Boundary::kSymmetric) == "3 | 2 1 1");
  CHECK(first(Boundary::kWrap) == "3 | 6 7 1");

  const WindowOptions mixed{
      .axis = {1, 0}, .pad = Pad::kStart, .fill = 9, .boundaries = {Boundary::kWrap, Boundary::kConstant}};
  CHECK(text(windows(view(std::vector{1, 2}, {1, 2}), {2, 2}, mixed)[0][0]) == "2 2 | 9 2 9 1");
  CHECK(text(windows(arange(0), 2, {.pad = PadWidths{1, 1}, .fill = 9})) == "1 2 | 9 9");
}

TEST_CASE("api: windows says why it fails") {
  const auto x = view(arange(6), {2, 3});
  REJECTS(windows(x, 0), "windows: size must be a positive integer, got 0");
  REJECTS(windows(x, INT64_MAX), "windows: size must be at most 2^53 - 1, got 9223372036854775807");
  REJECTS(windows(x, {}), "windows: size and axis must name at least one axis, got []");
  REJECTS(windows(x, {1, 1, 1}), "windows: the size needs an array of rank 3 or more, got rank 2");
  REJECTS(windows(x, {2, 2}, {.step = {1, 0}}), "windows: step[1] must be a positive integer, got 0");
  REJECTS(windows(x, 2, {.step = {1, 1}}),
          "windows: step must be one number, or one for each windowed axis (1), got [1, 1]");
  REJECTS(windows(x, 2, {.dilation = -1}), "windows: dilation must be a positive integer, got -1");
  REJECTS(windows(x, 2, {.axis = 2}), "windows: axis must be within an array of rank 2, got 2");
  REJECTS(windows(x, 2, {.axis = {1, -1}}), "windows: axis must be a list of different axes, got [1, -1]");
  REJECTS(windows(x, 2, {.pad = PadWidths{.after = -1}}), "windows: pad.after must be a non-negative integer, got -1");
  REJECTS(windows(x, 2, {.pad = Pad{9}}), "windows: pad must be one of its enum's values, got 9");
  REJECTS(windows(x, 2, {.boundary = Boundary::kEdge}),
          "windows: boundary does nothing without pad, as no window reaches outside; add a pad such as Pad::kCenter or "
          "Pad::kEnd");
  CHECK_THROWS_AS(windows(x, 2, {.fill = 1}), std::invalid_argument);
  REJECTS(windows(x, 2, {.pad = Pad::kEnd, .fill = 0.5}), "windows: fill must be a value that int32 can hold, got 0.5");
  REJECTS(windows(x, 4, {.dilation = kHuge}),
          "windows: size, dilation and pad reach beyond the limit of 2^53 - 1 cells");
  REJECTS(windows(arange(0), 1, {.pad = PadWidths{1, 1}, .boundary = Boundary::kWrap}),
          "windows: only Boundary::kConstant can be read from an empty axis");
  CHECK_THROWS_AS(windows(view(arange(1), Shape(16, 1)), 1), std::invalid_argument);
}

TEST_CASE("api: patches are centred, with zeros outside, unless told otherwise") {
  const auto image = view(arange(25), {5, 5});
  const auto point = view(std::vector{0, 4}, {1, 2});
  CHECK(text(patches(image, point, 3)) == "1 3 3 | 0 0 0 3 4 0 8 9 0");
  CHECK(text(patches(image, point, {1, 2}, {.anchor = Anchor::kCorner, .fill = -1})) == "1 1 2 | 4 -1");
  CHECK(text(patches(image, point, {1, 3}, {.axis = {1, 0}, .boundary = Boundary::kWrap})) == "1 3 1 | 15 20 0");
  CHECK(text(patches(view(arange(20), {2, 10}), std::vector{1, 7}, 3, {.anchor = Anchor::kCorner, .paired = true})) ==
        "2 3 | 1 2 3 17 18 19");
  CHECK(text(patches(view(arange(9), {9}, {-1}, 8), std::vector{7.0}, 3)) == "1 3 | 2 1 0");
  CHECK(text(patches(image, arange(0), {2, 3})) == "0 2 3 |");
}

TEST_CASE("api: patches says why it fails") {
  const auto image = view(std::vector<uint8_t>(6), {2, 3});
  const std::vector points{0, 1};
  REJECTS(patches(image, view(points, {1, 1, 2}), 1), "patches: coords must have shape [n, k] or [n], got [1, 1, 2]");
  REJECTS(patches(image, points, {1, 1}),
          "patches: coords must have shape [n, 2], a column for each of the axes [0, 1], got shape [2]");
  REJECTS(patches(image, std::vector{0.0, 1.5}, 1),
          "patches: coords must be whole numbers below 2^53 in size, got 1.5 in row 1");
  REJECTS(patches(image, points, 1, {.fill = 256}), "patches: fill must be a value that uint8 can hold, got 256");
  REJECTS(patches(image, points, 1, {.anchor = Anchor{9}}), "patches: anchor must be one of its enum's values, got 9");
  REJECTS(patches(image, points, 1, {.boundary = Boundary::kMissing}),
          "patches: Boundary::kMissing is only for rolling");
  REJECTS(patches(image, points, 1, {.boundaries = {Boundary::kWrap, Boundary::kEdge}}),
          "patches: boundaries must have an entry for each of the axes [0], got 2");
  REJECTS(patches(image, points, 1, {.boundary = Boundary{9}}),
          "patches: boundary must be one of its enum's values, got 9");
  REJECTS(patches(image, points, 1, {.axis = 0, .paired = true}),
          "patches: with paired, axis 0 pairs x with coords and cannot be in axis, got [0]");
  REJECTS(patches(image, arange(3), 1, {.paired = true}),
          "patches: with paired, coords must have a row for each of x's 2, got 3");
}

TEST_CASE("api: batches wrap to the start of the row unless told otherwise") {
  std::vector<std::string> seen;
  for (const auto& [x, y] : batches(arange(13), {.batch_size = 2, .seq_length = 3})) {
    seen.push_back(text(x));
    seen.push_back(text(y));
  }
  CHECK(seen == std::vector<std::string>{"2 3 | 0 1 2 6 7 8", "2 3 | 1 2 3 7 8 9", "2 3 | 3 4 5 9 10 11",
                                         "2 3 | 4 5 0 10 11 6"});
  CHECK(text(batches(arange(13), {2, 3, Wrap::kStream})[-1].y) == "2 3 | 4 5 6 10 11 0");
  CHECK(text(batches(arange(13), {2, 3, Wrap::kNone})[-1].y) == "2 3 | 4 5 6 10 11 12");
  CHECK(text(batches(view(arange(4), {2, 2}), {1, 2})[0].y) == "1 2 2 | 2 3 0 1");
  CHECK(batches(arange(5), {2, 3}).size() == 0);
  static_assert(std::ranges::forward_range<Batches<int>>);
}

TEST_CASE("api: batches says why it fails") {
  const auto x = arange(12);
  REJECTS(batches(x, {.seq_length = 3}), "batches: batch_size must be a positive integer, got 0");
  REJECTS(batches(x, {.batch_size = 3}), "batches: seq_length must be a positive integer, got 0");
  REJECTS(batches(x, {2, 3, Wrap{9}}), "batches: wrap must be one of its enum's values, got 9");
  REJECTS(batches(view(x)[0], {1, 1}), "batches: x must have at least one axis, got rank 0");
  IS_OUTSIDE(batches(x, {2, 3})[2], "batches: index 2 is outside a length of 2");
}

}  // namespace
}  // namespace ndw
