// One call from JavaScript. Its arguments are doubles in a fixed buffer, written by bindings/js/core/call.ts, and its
// results go back into the same buffer. The TypeScript layer has checked every one of them.
#pragma once

#include <optional>

#include "batch/batches.hpp"
#include "batch/samples.hpp"
#include "host.hpp"
#include "rolling/statistic.hpp"
#include "rolling/times.hpp"
#include "window/fold.hpp"
#include "window/ragged.hpp"
#include "window/stitch.hpp"

namespace ndwindow {

class Call {
 public:
  static constexpr int kCapacity = 512;
  static inline double buffer[kCapacity];  // NOLINT(bugprone-dynamic-static-initializers): it is only zeroed.

  Context context;

  // Each `take` reads the next argument. A struct is its fields in order.
  template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
  void take(T& value) {
    const double number = buffer[taken_++];
    value = std::is_floating_point_v<T> ? static_cast<T>(number) : static_cast<T>(static_cast<Index>(number));
  }
  template <class T>
  void take(PerAxis<T>& list) {
    for (auto count = static_cast<int>(buffer[taken_++]); count > 0; --count) {
      T item{};
      take(item);
      list.push(item);
    }
  }
  template <class T>
  void take(std::optional<T>& value) {
    if (buffer[taken_++] != 0) take(value.emplace());
  }
  void take(Array& array);
  void take(Scalar& scalar);
  void take(Outside& v) { take_all(v.boundary, v.fill); }
  void take(WindowSpec& v) { take_all(v.size, v.step, v.dilation, v.pad, v.before, v.after); }
  void take(AxisWindows& v) { take_all(v.size, v.step, v.dilation, v.before, v.after, v.count); }
  void take(FoldAxis& v) { take_all(v.windows, v.window_axis, v.cell_axis); }
  void take(Placement& v) { take_all(v.coords, v.axes, v.shift, v.extent, v.paired); }
  void take(Blend& v) { take_all(v.reduce, v.boundary, v.weights, v.empty); }
  void take(Stitching& v) { take_all(v.totals, v.cover); }
  void take(Ragged& v) { take_all(v.values, v.offsets); }
  void take(RaggedWindows& v) { take_all(v.windows, v.rows, v.starts, v.lengths, v.mask); }
  void take(BatchSpec& v) { take_all(v.batch_size, v.seq_length, v.wrap); }
  void take(SampleBounds& v) { take_all(v.ranges, v.input_gaps, v.target_gaps); }
  void take(SampleSpec& v) { take_all(v.input_length, v.target_offset, v.target_length, v.step); }
  void take(SampleOrder& v) { take_all(v.shuffle, v.seed, v.epoch); }
  void take(TimeSpec& v) { take_all(v.span, v.holds_start, v.holds_end, v.holds_later_ties); }
  void take(TokenizeSpec& v) { take_all(v.split, v.known_tokens, v.unknown); }
  void take(TokenLists& v) { take_all(v.ids, v.offsets, v.new_tokens); }
  void take(Statistic& v) {
    take_all(v.reducer, v.min_periods, v.ddof, v.q, v.interpolation, v.weights, v.position_axis, v.first_position,
             v.empty);
  }
  void take_all(auto&... values) { (take(values), ...); }

  /// Appends results, once all arguments are taken.
  void give(auto... values) { ((buffer[given_++] = static_cast<double>(values)), ...); }

 private:
  static constexpr int kMaxArrays = 8;

  int taken_ = 0;
  int given_ = 0;
  int arrays_ = 0;
  HostStorage storages_[kMaxArrays];
};

}  // namespace ndwindow
