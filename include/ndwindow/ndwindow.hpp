// ndwindow for C++20: views, windows, patches, batches and rolling statistics, with the defaults of the JavaScript API.
//
// A bad argument throws std::invalid_argument, a bad index std::out_of_range, and a lack of working memory
// std::runtime_error. No function writes to an input or keeps global state, so threads may share any const object.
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
#include <string_view>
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

/// How far windows reach outside: not at all; so that each ends at a cell; so that each is centred on one; so that
/// each starts at one; as in TensorFlow; just enough to reach the last cell.
enum class Pad : std::uint8_t { kNone, kStart, kCenter, kEnd, kSame, kCover };

/// Cells to add on each side.
struct PadWidths {
  PerAxis before = 0;
  PerAxis after = 0;
};

/// What lies outside an array: the modes of numpy.pad.
enum class Boundary : std::uint8_t { kConstant, kEdge, kReflect, kSymmetric, kWrap };

/// What a coordinate names: the cell size / 2 into a patch, or its first cell.
enum class Anchor : std::uint8_t { kCenter, kCorner };

/// The y of a stream's last row: its own first row, the next stream's, or the row that really follows.
enum class Wrap : std::uint8_t { kRow, kStream, kNone };

/// What becomes of a value that an integer type cannot hold once it is rounded: std::range_error, or the nearest value
/// that it can hold, with 0 for NaN.
enum class Overflow : std::uint8_t { kError, kClamp };

/// NumPy's ways to take a quantile that lies between two values.
enum class QuantileMethod : std::uint8_t { kLinear, kLower, kHigher, kMidpoint, kNearest };

/// Window i holds the cells i · step − before + j · dilation, for j below the size.
struct WindowOptions {
  PerAxis axis{};  ///< By default the first k, for a size of k entries. A negative axis counts from the last.
  PerAxis step = 1;
  PerAxis dilation = 1;
  std::optional<std::variant<Pad, PadWidths>> pad{};  ///< Pad::kNone by default.
  std::optional<Boundary> boundary{};                 ///< Boundary::kConstant by default. It needs `pad`.
  std::optional<double> fill{};                       ///< 0 by default. It needs `pad`, and must fit the elements.
};

struct PatchOptions {
  PerAxis axis{};  ///< The axis of each column of the coordinates; by default the first k, or 1 to k if paired.
  Anchor anchor = Anchor::kCenter;
  Boundary boundary = Boundary::kConstant;
  double fill = 0;      ///< It must fit the elements.
  bool paired = false;  ///< Patch i comes from x[i] alone.
};

struct BatchOptions {
  Index batch_size = 0;  ///< Required: the number of parallel streams.
  Index seq_length = 0;  ///< Required: the rows of each stream in one batch.
  Wrap wrap = Wrap::kRow;
};

/// As WindowOptions, with defaults that give the result the shape of x.
struct RollingOptions {
  PerAxis axis{};
  PerAxis step = 1;  ///< Above 1 it needs `pad`; for pooling that is Pad::kNone.
  PerAxis dilation = 1;
  std::optional<std::variant<Pad, PadWidths>> pad{};  ///< By default kStart on one axis, and kCenter on several.
  std::optional<Boundary> boundary{};                 ///< Without this and `fill`, the cells outside x are missing.
  std::optional<double> fill{};
  std::optional<Index> min_periods{};  ///< The fewest values that give a result; by default every cell of a window.
  Index lag = 0;                       ///< Moves the windows this many cells into the past. It needs one axis.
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

/// Where a result goes. `allocate` is called once, with its shape and its number of elements.
struct Output {
  ElementType type;
  std::function<void*(const Shape&, std::size_t)> allocate;
};

template <class T>
Output into(Array<T>& array) {
  return {kTypeOf<T>, [&array](const Shape& shape, std::size_t count) -> void* {
            array.shape = shape;
            array.data.resize(count);
            return array.data.data();
          }};
}

struct Reduction {
  std::string_view name;  ///< The reducer's name in JavaScript.
  Index ddof = 1;
  double q = 0.5;
  QuantileMethod method = QuantileMethod::kLinear;
  const Layout* weights = nullptr;
};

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
void check_rolling(const Layout& x, const PerAxis& size, const RollingOptions& options);
void reduce(const Layout& x, const PerAxis& size, const RollingOptions& options, const Reduction& reduction,
            const Output& out);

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
    detail::copy(layout_, overflow, detail::into(result));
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
                  options, detail::into(result));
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
    detail::cut_batch(x_.layout(), options_, index, detail::into(batch.x), detail::into(batch.y));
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

/// Windows to take statistics of. NaN is missing, and a window with fewer than `min_periods` values gives NaN.
template <Element T>
class Rolling {
 public:
  using Result = Array<std::conditional_t<std::same_as<T, float>, float, double>>;

  Rolling(View<T> x, PerAxis size, RollingOptions options)
      : x_(std::move(x)), size_(std::move(size)), options_(std::move(options)) {
    detail::check_rolling(x_.layout(), size_, options_);
  }

  /// How many values each window has, whatever `min_periods` is.
  Result count() const { return reduce({.name = "count"}); }
  Result sum() const { return reduce({.name = "sum"}); }
  Result mean() const { return reduce({.name = "mean"}); }
  Result min() const { return reduce({.name = "min"}); }
  Result max() const { return reduce({.name = "max"}); }
  Result median() const { return reduce({.name = "median"}); }
  /// It divides by the count less `ddof`, as does `std`.
  Result var(Index ddof = 1) const { return reduce({.name = "var", .ddof = ddof}); }
  Result std(Index ddof = 1) const { return reduce({.name = "std", .ddof = ddof}); }
  /// `q` is from 0 to 1.
  Result quantile(double q, QuantileMethod method = QuantileMethod::kLinear) const {
    return reduce({.name = "quantile", .q = q, .method = method});
  }
  /// The index in x, not in the window, of the first extreme. These two need one windowed axis.
  Array<double> argmin() const { return reduce<Array<double>>({.name = "argmin"}); }
  Array<double> argmax() const { return reduce<Array<double>>({.name = "argmax"}); }
  /// Σ weight · value, with the weights in the window's shape or flat. They are not flipped.
  template <Input Weights>
  Result dot(Weights&& weights) const {
    const auto held = ndw::view(std::forward<Weights>(weights));
    return reduce({.name = "dot", .weights = &held.layout()});
  }

 private:
  template <class To = Result>
  To reduce(const detail::Reduction& reduction) const {
    To result;
    detail::reduce(x_.layout(), size_, options_, reduction, detail::into(result));
    return result;
  }

  View<T> x_;
  PerAxis size_;
  RollingOptions options_;
};

/// Statistics over sliding windows, on any axis or several: `rolling(prices, 20).mean()`.
template <Input X>
Rolling<ElementOf<X>> rolling(X&& x, const PerAxis& size, const RollingOptions& options = {}) {
  return {ndw::view(std::forward<X>(x)), size, options};
}

}  // namespace ndw
