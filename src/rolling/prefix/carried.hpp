// An expanding window for any Op.
#pragma once

#include <span>

#include "rolling/prefix/series.hpp"
#include "rolling/scan/window_op.hpp"

namespace ndwindow {

/// A state for `scan_series` that extends the Op's own by each row. Its cells are not scaled.
template <WindowOp Op>
class Carried {
 public:
  Carried(const Op& op, const Statistic& statistic)
      : op_(op), is_position_(statistic.is_position()), origin_(statistic.first_position) {}

  void scan(const Stretch& rows) {
    const auto* cells = reinterpret_cast<const typename Op::Value*>(rows.x);
    auto* out = reinterpret_cast<typename Op::Value*>(rows.out);
    if constexpr (std::derived_from<Op, TwoLanes>) {
      // Both lanes follow the one series.
      op_.gap = 0;
      op_.plane = rows.y - rows.x;
    }
    if (rows.starts_series) {
      origin_ += rows.first_row;
      op_.finish(out, state_ = op_.lift(cells));
    }
    const auto phase = static_cast<Offset>(rows.first_row % kSettlingPeriod);
    // As locals these stay in registers, since no result can overwrite them.
    const Op op = op_;
    typename Op::State state = state_;
    for (Offset i = rows.starts_series ? 1 : 0, count = rows.count; i < count; ++i) {
      op.finish(out + i, state = extend<Side::kLater>(op, state, cells + i, phase + i));
    }
    state_ = state;
    if (!is_position_) return;
    for (double& position : std::span(rows.out, rows.count)) position += static_cast<double>(origin_);
  }

 private:
  Op op_;
  typename Op::State state_{};
  bool is_position_;
  Index origin_;  ///< The position of the series' first row.
};

}  // namespace ndwindow
