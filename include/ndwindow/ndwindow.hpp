// ndwindow for C++20: views, windows, patches, batches and rolling statistics, with the defaults of the JavaScript API.
//
// A bad argument throws std::invalid_argument, a bad index std::out_of_range, a value that the result's type cannot
// hold std::range_error, and a lack of working memory std::runtime_error. No function writes to an input or keeps
// global state, so threads may share any const object.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

// The namespace `ndwindow` belongs to the core, whose names may change in any release.
namespace ndw {

using Index = std::int64_t;
using Shape = std::vector<Index>;

/// Integers of 8 to 64 bits, float and double.
template <class T>
concept Element =
    (std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= 8) || std::same_as<T, float> || std::same_as<T, double>;

/// A number for each windowed axis, or one number for them all.
struct PerAxis {
  PerAxis() = default;
  PerAxis(std::integral auto value) : values(1, static_cast<Index>(value)) {}
  PerAxis(std::initializer_list<Index> list) : values(list) {}
  PerAxis(std::vector<Index> list) : values(std::move(list)) {}

  std::vector<Index> values;
};

/// An integer with all its 64 bits, or a double.
struct Number {
  Number(std::signed_integral auto integer) : value(static_cast<std::int64_t>(integer)) {}
  Number(std::unsigned_integral auto integer) : value(static_cast<std::uint64_t>(integer)) {}
  Number(double real) : value(real) {}

  std::variant<std::int64_t, std::uint64_t, double> value;
};

/// How far windows reach outside: not at all; so that each ends at a cell; so that each is centred on one; so that
/// each starts at one; as in TensorFlow; just enough to reach the last cell.
enum class Pad : std::uint8_t { kNone, kStart, kCenter, kEnd, kSame, kCover };

/// Cells to add on each side.
struct PadWidths {
  PerAxis before = 0;
  PerAxis after = 0;
};

/// What lies outside an array: the modes of numpy.pad, and only for `rolling` kMissing. A cell that is outside on a
/// kMissing axis is missing, and any other that is outside on a kConstant axis is the fill.
enum class Boundary : std::uint8_t { kConstant, kEdge, kReflect, kSymmetric, kWrap, kMissing };

/// What a coordinate names: the cell size / 2 into a patch, or its first cell.
enum class Anchor : std::uint8_t { kCenter, kCorner };

/// The y of a stream's last row: its own first row, the next stream's, or the row that really follows.
enum class Wrap : std::uint8_t { kRow, kStream, kNone };

/// What becomes of a value that an integer type cannot hold once it is rounded: std::range_error, or the nearest value
/// that it can hold, with 0 for NaN.
enum class Overflow : std::uint8_t { kError, kClamp };

/// NumPy's ways to take a quantile that lies between two values.
enum class QuantileMethod : std::uint8_t { kLinear, kLower, kHigher, kMidpoint, kNearest };

/// The rank that equal values share: the mean, the least or the greatest of theirs.
enum class Ties : std::uint8_t { kAverage, kMin, kMax };

/// The cells within the ellipse that touches a window's sides, or those that are off centre on one axis at most. Both
/// need odd sizes.
enum class Footprint : std::uint8_t { kDisk, kCross };

/// Weights by name. The Gaussian has σ = size / 8 on each axis.
enum class Weights : std::uint8_t { kGaussian };

/// Window i holds the cells i · step − before + j · dilation, for j below the size.
struct WindowOptions {
  PerAxis axis{};  ///< By default the first k, for a size of k entries. A negative axis counts from the last.
  PerAxis step = 1;
  PerAxis dilation = 1;
  std::optional<std::variant<Pad, PadWidths>> pad{};  ///< Pad::kNone by default.
  std::optional<Boundary> boundary{};                 ///< Boundary::kConstant by default. It needs `pad`.
  std::optional<double> fill{};                       ///< 0 by default. It needs `pad`, and must fit the elements.
  std::vector<Boundary> boundaries{};  ///< In place of `boundary`: one for each axis, in the order of `axis`.
};

struct PatchOptions {
  PerAxis axis{};  ///< The axis of each column of the coordinates; by default the first k, or 1 to k if paired.
  Anchor anchor = Anchor::kCenter;
  Boundary boundary = Boundary::kConstant;
  double fill = 0;                     ///< It must fit the elements.
  bool paired = false;                 ///< Patch i comes from x[i] alone.
  std::vector<Boundary> boundaries{};  ///< In place of `boundary`: one for each axis, in the order of `axis`.
};

struct BatchOptions {
  Index batch_size = 0;  ///< Required: the number of parallel streams.
  Index seq_length = 0;  ///< Required: the rows of each stream in one batch.
  Wrap wrap = Wrap::kRow;
};

struct RankOptions {
  Ties ties = Ties::kAverage;
  bool pct = false;  ///< Divides the rank by the number of values.
};

/// How a statistic becomes an element of its result.
struct ResultOptions {
  std::optional<Number> empty{};  ///< Stored in place of NaN, which an integer result otherwise refuses. It must fit.
  Overflow overflow = Overflow::kError;
};

/// A result: its elements in row-major order, and its shape. As a range it is flat.
template <Element T>
struct Array {
  std::vector<T> data;
  Shape shape;

  auto begin() const { return data.begin(); }
  auto end() const { return data.end(); }
};

/// What the templates below pass to the compiled library. It is not for callers.
namespace detail {

struct ElementType {
  bool is_float;
  bool is_signed;
  int bytes;
};
template <class T>
inline constexpr ElementType kTypeOf{std::is_floating_point_v<T>, std::is_signed_v<T>, sizeof(T)};

/// A checked view of any element type. `offset` and `strides` count elements.
struct Layout {
  ElementType type;
  const void* base;
  Index offset = 0;
  Shape shape{};
  Shape strides{};
  std::shared_ptr<const void> owner{};  ///< Null where the memory is borrowed.
};

/// Where a result goes. `memory_for` is called once, with its shape and its number of elements.
struct Output {
  ElementType type;
  std::function<void*(const Shape&, std::size_t)> memory_for;
  std::optional<std::size_t> length{};  ///< Of memory that the caller owns, which the result must fill exactly.
};

template <class T>
Output output_to(Array<T>& array) {
  return {kTypeOf<T>, [&array](const Shape& shape, std::size_t count) -> void* {
            array.shape = shape;
            array.data.resize(count);
            return array.data.data();
          }};
}

Layout reshaped(Layout flat, const Shape& shape);
Layout strided(Layout flat, const Shape& shape, const Shape& strides, Index offset);
Layout row(Layout x, Index index);
Index offset_of(const Layout& x, std::initializer_list<Index> index);
void copy(const Layout& x, Overflow overflow, const Output& out);
Layout windows(const Layout& x, const PerAxis& size, const WindowOptions& options);
void patches(const Layout& x, const Layout& coords, const PerAxis& size, const PatchOptions& options,
             const Output& out);
Index count_batches(const Layout& x, const BatchOptions& options);
void cut_batch(const Layout& x, const BatchOptions& options, Index index, const Output& inputs, const Output& targets);

}  // namespace detail

/// Read-only elements with a shape and strides. `view` and `windows` make one. A negative index counts from the end.
template <Element T>
class View {
 public:
  using value_type = T;

  explicit View(detail::Layout layout) : layout_(std::move(layout)) {}

  const Shape& shape() const { return layout_.shape; }
  /// In elements.
  const Shape& strides() const { return layout_.strides; }
  /// The element whose indices are all 0.
  const T* data() const { return static_cast<const T*>(layout_.base) + layout_.offset; }
  /// One element, by an index for each axis.
  T operator()(std::integral auto... index) const {
    return static_cast<const T*>(layout_.base)[detail::offset_of(layout_, {static_cast<Index>(index)...})];
  }
  /// One entry of axis 0, without that axis.
  View operator[](Index index) const { return View(detail::row(layout_, index)); }
  /// A row-major copy. A conversion to integers rounds ties to even.
  template <Element To = T>
  Array<To> copy(Overflow overflow = Overflow::kError) const {
    Array<To> result;
    detail::copy(layout_, overflow, detail::output_to(result));
    return result;
  }
  /// For the functions of this header.
  const detail::Layout& layout() const { return layout_; }

 private:
  detail::Layout layout_;
};

/// What a std::span can be made from: a span, vector, std::array or C array of elements, or an Array.
template <class R>
concept Elements =
    std::ranges::contiguous_range<R> && std::ranges::sized_range<R> && Element<std::ranges::range_value_t<R>>;

/// The elements along one axis; an Array keeps its shape. A span or a named container is borrowed, and must outlive
/// the view and all that is made from it. A temporary container is moved into the view.
template <Elements R>
auto view(R&& elements) {
  using T = std::ranges::range_value_t<R>;
  using Container = std::remove_cvref_t<R>;
  if constexpr (std::ranges::borrowed_range<R>) {
    const std::span<const T> span(std::ranges::data(elements), std::ranges::size(elements));
    detail::Layout flat{detail::kTypeOf<T>, span.data(), 0, {static_cast<Index>(span.size())}, {1}};
    if constexpr (std::same_as<Container, Array<T>>) flat = detail::reshaped(std::move(flat), elements.shape);
    return View<T>(std::move(flat));
  } else {
    const auto owner = std::make_shared<Container>(std::forward<R>(elements));
    detail::Layout layout = ndw::view(*owner).layout();
    layout.owner = owner;
    return View<T>(std::move(layout));
  }
}

template <Element T>
View<T> view(View<T> x) {
  return x;
}

/// The elements in this shape, row-major.
template <Elements R>
auto view(R&& elements, const Shape& shape) {
  return View<std::ranges::range_value_t<R>>(detail::reshaped(ndw::view(std::forward<R>(elements)).layout(), shape));
}

/// The view whose element `index` is elements[offset + Σ index[axis] · strides[axis]]. A stride may be 0 or negative.
template <Elements R>
auto view(R&& elements, const Shape& shape, const Shape& strides, Index offset = 0) {
  return View<std::ranges::range_value_t<R>>(
      detail::strided(ndw::view(std::forward<R>(elements)).layout(), shape, strides, offset));
}

/// A View, or anything that `view` takes alone.
template <class X>
concept Input = requires(X&& x) { ndw::view(std::forward<X>(x)); };

template <Input X>
using ElementOf = typename decltype(ndw::view(std::declval<X>()))::value_type;

/// The windows of x as a view, in O(1); with padding, a view that owns one padded copy. Each windowed axis becomes
/// the window count, and a window's own axes follow the last of them: [T, F] gives [n, size, F].
template <Input X>
View<ElementOf<X>> windows(X&& x, const PerAxis& size, const WindowOptions& options = {}) {
  return View<ElementOf<X>>(detail::windows(ndw::view(std::forward<X>(x)).layout(), size, options));
}

/// One patch for each row of `coords` ([n, k], or [n] for one axis), inside x or not. The result has the shape
/// [n, ...x.shape], with `size` on the axes that are cut.
template <Input X, Input Coords>
Array<ElementOf<X>> patches(X&& x, Coords&& coords, const PerAxis& size, const PatchOptions& options = {}) {
  Array<ElementOf<X>> result;
  detail::patches(ndw::view(std::forward<X>(x)).layout(), ndw::view(std::forward<Coords>(coords)).layout(), size,
                  options, detail::output_to(result));
  return result;
}

/// Inputs, and the same one row on. Each is [batch_size, seq_length, ...].
template <Element T>
struct Batch {
  Array<T> x;
  Array<T> y;
};

/// A range of batches. Each is cut when it is asked for, from the input as it is then.
template <Element T>
class Batches {
 public:
  struct Iterator {
    using value_type = Batch<T>;
    using difference_type = Index;

    Batch<T> operator*() const { return (*batches)[index]; }
    Iterator& operator++() {
      ++index;
      return *this;
    }
    Iterator operator++(int) { return {batches, index++}; }
    bool operator==(const Iterator&) const = default;

    const Batches* batches = nullptr;
    Index index = 0;
  };

  Batches(View<T> x, const BatchOptions& options)
      : x_(std::move(x)), options_(options), size_(detail::count_batches(x_.layout(), options)) {}

  Index size() const { return size_; }
  /// A negative index counts from the end.
  Batch<T> operator[](Index index) const {
    Batch<T> batch;
    detail::cut_batch(x_.layout(), options_, index, detail::output_to(batch.x), detail::output_to(batch.y));
    return batch;
  }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size_}; }

 private:
  View<T> x_;
  BatchOptions options_;
  Index size_;
};

/// (x, y) batches for a language model. The rows are laid out as `batch_size` streams, and batch b is their b-th
/// stretch; rows that do not fill a batch are left out.
template <Input X>
Batches<ElementOf<X>> batches(X&& x, const BatchOptions& options) {
  return {ndw::view(std::forward<X>(x)), options};
}

/// An input of any element type, as an option holds it. It borrows or owns the elements as `view` does.
struct AnyView {
  template <Input X>
  AnyView(X&& x) : layout(ndw::view(std::forward<X>(x)).layout()) {}  // NOLINT(bugprone-forwarding-reference-overload)

  detail::Layout layout;
};

/// As WindowOptions, with defaults that give the result the shape of x. `groups` and `footprint` are read once, by
/// `rolling` itself.
struct RollingOptions {
  PerAxis axis{};
  PerAxis step = 1;  ///< Above 1 it needs `pad`; for pooling that is Pad::kNone.
  PerAxis dilation = 1;
  std::optional<std::variant<Pad, PadWidths>> pad{};  ///< By default kStart on one axis, and kCenter on several.
  std::optional<Boundary> boundary{};                 ///< Boundary::kMissing by default, or with `fill` kConstant.
  std::optional<double> fill{};
  std::optional<Index> min_periods{};  ///< The fewest values that give a result; by default every cell that counts.
  Index lag = 0;                       ///< Moves the windows this many cells into the past. It needs one axis.
  /// A label for each row of the one windowed axis, in any order. The rows of one label are rolled as an array of their
  /// own. It needs step 1, and Pad::kStart, kCenter or kEnd.
  std::optional<AnyView> groups{};
  std::optional<Number> missing{};  ///< A value of x and y that is missing as NaN is, such as a raster's nodata.
  /// The cells of a window that count: by name, or an array of the window's shape or flat, whose zeros leave cells out.
  std::optional<std::variant<Footprint, AnyView>> footprint{};
  std::vector<Boundary> boundaries{};  ///< In place of `boundary`: one for each axis, in the order of `axis`.
};

/// As a reducer's last argument, asks for a new Array<T>. `as` makes one.
template <Element T>
struct As {
  using value_type = T;

  ResultOptions options{};
};

/// As a reducer's last argument, has the result written to `out`, and returned as a View<T> of it. `into` makes one.
template <Element T>
struct Into {
  using value_type = T;

  std::span<T> out;
  ResultOptions options{};
};

/// `rolling(pixels, 3).median(as<std::uint8_t>({.empty = 0}))`. A conversion to integers rounds ties to even.
template <Element T>
As<T> as(const ResultOptions& options = {}) {
  return {options};
}

/// `rolling(prices, 20).mean(into(means))`. `out` is a span or a named container with exactly as many elements as the
/// result, none of which lies between the first and the last address of x or y. A std::range_error can
/// leave it partly written.
template <Elements R>
  requires std::ranges::borrowed_range<R> && std::ranges::output_range<R, std::ranges::range_value_t<R>>
Into<std::ranges::range_value_t<R>> into(R&& out, const ResultOptions& options = {}) {
  return {{std::ranges::data(out), std::ranges::size(out)}, options};
}

/// What `as` and `into` give.
template <class To>
concept Destination = std::same_as<To, As<typename To::value_type>> || std::same_as<To, Into<typename To::value_type>>;

/// One window's cells, in the order of `axis`, with NaN for those that are missing or outside the footprint. The
/// function may reorder them; they are overwritten after it returns.
using WindowFunction = std::function<double(std::span<double>)>;

namespace detail {

enum class Reducer : std::uint8_t {
  kCount,
  kSum,
  kMean,
  kWeightedMean,
  kDot,
  kRms,
  kMin,
  kMax,
  kArgMin,
  kArgMax,
  kFirst,
  kLast,
  kVar,
  kStd,
  kSkew,
  kKurt,
  kCov,
  kCorr,
  kMedian,
  kQuantile,
  kRank,
  kMad,
  kMode,
  kMeanBy,
  kSlope,
};

/// A reducer with its arguments. Each reads only its own.
struct Reduction {
  Reducer reducer;
  Index ddof = 1;
  double q = 0.5;
  QuantileMethod method = QuantileMethod::kLinear;
  RankOptions rank{};
  std::optional<std::variant<Weights, AnyView>> weights{};
  std::optional<AnyView> y{};
};

/// An input with its checked windows.
struct RollingPlan;

std::shared_ptr<const RollingPlan> plan_rolling(const Layout& x, const PerAxis& size, const RollingOptions& options);
const Shape& result_shape(const RollingPlan& plan);
void reduce(const RollingPlan& plan, const Reduction& reduction, const ResultOptions& options, const Output& out);
void reduce(const RollingPlan& plan, const WindowFunction& function, const ResultOptions& options, const Output& out);

}  // namespace detail

/// Windows to take statistics of. NaN is missing, and a window with fewer than `min_periods` values gives NaN. Each
/// reducer gives a Result, unless its last argument is `as<U>()` or `into(out)`.
template <Element T>
class Rolling {
  using Float = std::conditional_t<std::same_as<T, float>, float, double>;
  using Reducer = detail::Reducer;

 public:
  using Result = Array<Float>;

  Rolling(const View<T>& x, const PerAxis& size, const RollingOptions& options)
      : plan_(detail::plan_rolling(x.layout(), size, options)) {}

  /// The shape of every result.
  Shape shape() const { return detail::result_shape(*plan_); }

  /// How many values each window has, whatever `min_periods` is.
  template <Destination To = As<Float>>
  auto count(const To& to = {}) const {
    return reduce({.reducer = Reducer::kCount}, to);
  }
  /// That of integers into an integer type is exact, for 64 bits too, as are `min`, `max`, `first`, `last` and `mode`.
  template <Destination To = As<Float>>
  auto sum(const To& to = {}) const {
    return reduce({.reducer = Reducer::kSum}, to);
  }
  template <Destination To = As<Float>>
  auto mean(const To& to = {}) const {
    return reduce({.reducer = Reducer::kMean}, to);
  }
  /// Σ weight · value / Σ weight over the cells that have a value, with weights as for `dot`.
  template <Destination To = As<Float>>
  auto mean(const AnyView& weights, const To& to = {}) const {
    return reduce({.reducer = Reducer::kWeightedMean, .weights = weights}, to);
  }
  template <Destination To = As<Float>>
  auto mean(Weights weights, const To& to = {}) const {
    return reduce({.reducer = Reducer::kWeightedMean, .weights = weights}, to);
  }
  /// Σ by · value / Σ by, or NaN where Σ by is 0. `by` is given as the y of `cov`.
  template <Destination To = As<Float>>
  auto mean_by(const AnyView& by, const To& to = {}) const {
    return reduce({.reducer = Reducer::kMeanBy, .y = by}, to);
  }
  /// Σ weight · value, with the weights in the window's shape or flat. They are not flipped.
  template <Destination To = As<Float>>
  auto dot(const AnyView& weights, const To& to = {}) const {
    return reduce({.reducer = Reducer::kDot, .weights = weights}, to);
  }
  /// The root of the mean square.
  template <Destination To = As<Float>>
  auto rms(const To& to = {}) const {
    return reduce({.reducer = Reducer::kRms}, to);
  }
  template <Destination To = As<Float>>
  auto min(const To& to = {}) const {
    return reduce({.reducer = Reducer::kMin}, to);
  }
  template <Destination To = As<Float>>
  auto max(const To& to = {}) const {
    return reduce({.reducer = Reducer::kMax}, to);
  }
  /// The index in x, not in the window, of the first extreme. These two need one windowed axis, and no footprint.
  template <Destination To = As<double>>
  auto argmin(const To& to = {}) const {
    return reduce({.reducer = Reducer::kArgMin}, to);
  }
  template <Destination To = As<double>>
  auto argmax(const To& to = {}) const {
    return reduce({.reducer = Reducer::kArgMax}, to);
  }
  /// The first value that is not missing. This and `last` need one windowed axis.
  template <Destination To = As<Float>>
  auto first(const To& to = {}) const {
    return reduce({.reducer = Reducer::kFirst}, to);
  }
  template <Destination To = As<Float>>
  auto last(const To& to = {}) const {
    return reduce({.reducer = Reducer::kLast}, to);
  }
  /// It divides by the count less `ddof`, as do `std` and `cov`.
  template <Destination To = As<Float>>
  auto var(Index ddof = 1, const To& to = {}) const {
    return reduce({.reducer = Reducer::kVar, .ddof = ddof}, to);
  }
  template <Destination To = As<Float>>
  auto std(Index ddof = 1, const To& to = {}) const {
    return reduce({.reducer = Reducer::kStd, .ddof = ddof}, to);
  }
  /// This and `kurt`, the excess kurtosis, are corrected for bias as in pandas.
  template <Destination To = As<Float>>
  auto skew(const To& to = {}) const {
    return reduce({.reducer = Reducer::kSkew}, to);
  }
  template <Destination To = As<Float>>
  auto kurt(const To& to = {}) const {
    return reduce({.reducer = Reducer::kKurt}, to);
  }
  /// Over the cells where both have a value. y has x's shape, or is one series along the one windowed axis.
  template <Destination To = As<Float>>
  auto cov(const AnyView& y, Index ddof = 1, const To& to = {}) const {
    return reduce({.reducer = Reducer::kCov, .ddof = ddof, .y = y}, to);
  }
  /// With y as for `cov`; NaN where either is flat.
  template <Destination To = As<Float>>
  auto corr(const AnyView& y, const To& to = {}) const {
    return reduce({.reducer = Reducer::kCorr, .y = y}, to);
  }
  /// The least-squares slope of x on each cell's place in its series, which counts on through the padding. It needs one
  /// windowed axis.
  template <Destination To = As<Float>>
  auto slope(const To& to = {}) const {
    return reduce({.reducer = Reducer::kSlope}, to);
  }
  /// The same on `against`, which is given as the y of `cov`; NaN where that is flat.
  template <Destination To = As<Float>>
  auto slope(const AnyView& against, const To& to = {}) const {
    return reduce({.reducer = Reducer::kSlope, .y = against}, to);
  }
  template <Destination To = As<Float>>
  auto median(const To& to = {}) const {
    return reduce({.reducer = Reducer::kMedian}, to);
  }
  /// `q` is from 0 to 1.
  template <Destination To = As<Float>>
  auto quantile(double q, QuantileMethod method = QuantileMethod::kLinear, const To& to = {}) const {
    return reduce({.reducer = Reducer::kQuantile, .q = q, .method = method}, to);
  }
  /// The rank, from 1, of the row's own cell: the window's first under Pad::kEnd, its middle one under Pad::kCenter,
  /// and else its last. It needs one windowed axis, and no footprint.
  template <Destination To = As<Float>>
  auto rank(const RankOptions& options = {}, const To& to = {}) const {
    return reduce({.reducer = Reducer::kRank, .rank = options}, to);
  }
  /// The median of the distances to the median, unscaled.
  template <Destination To = As<Float>>
  auto mad(const To& to = {}) const {
    return reduce({.reducer = Reducer::kMad}, to);
  }
  /// The most frequent value; the least of several.
  template <Destination To = As<Float>>
  auto mode(const To& to = {}) const {
    return reduce({.reducer = Reducer::kMode}, to);
  }
  /// What `function` returns for each window that has enough values. It may call this library, or throw, which leaves
  /// the span of `into` as it was.
  template <Destination To = As<Float>>
  auto apply(const WindowFunction& function, const To& to = {}) const {
    return deliver(function, to);
  }

 private:
  auto reduce(const detail::Reduction& reduction, const Destination auto& to) const { return deliver(reduction, to); }

  template <class How, Element U>
  Array<U> deliver(const How& how, const As<U>& to) const {
    Array<U> result;
    detail::reduce(*plan_, how, to.options, detail::output_to(result));
    return result;
  }
  template <class How, Element U>
  View<U> deliver(const How& how, const Into<U>& to) const {
    const auto memory_for = [&to](const Shape& /*shape*/, std::size_t /*count*/) -> void* { return to.out.data(); };
    detail::reduce(*plan_, how, to.options, {detail::kTypeOf<U>, memory_for, to.out.size()});
    return ndw::view(to.out, shape());
  }

  std::shared_ptr<const detail::RollingPlan> plan_;
};

/// Statistics over sliding windows, on any axis or several: `rolling(prices, 20).mean()`.
template <Input X>
Rolling<ElementOf<X>> rolling(X&& x, const PerAxis& size, const RollingOptions& options = {}) {
  return {ndw::view(std::forward<X>(x)), size, options};
}

}  // namespace ndw
