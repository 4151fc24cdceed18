// Scans that carry a state along every series of an array, a stretch at a time. A series is one group's rows of one
// column.
#pragma once

#include <cstring>

#include "rolling/scan/workspace.hpp"
#include "rolling/statistic.hpp"

namespace ndwindow {

/// The arrays of a scan. In each the rows are axis 0.
struct Table {
  const Array& x;
  const std::optional<Array>& group_offsets;  ///< From 0 to the number of rows. Without them there is one group.
  const Statistic& statistic;
  const Array& out;                 ///< Of the shape of x.
  const Array* row_numbers{};       ///< A number for each row, which all columns share.
  bool is_exact = false;            ///< Whether cells and results are Wide (ops/exact.hpp), and not float64.
  bool needs_whole_series = false;  ///< Whether each series has to come as one stretch.
};

/// Consecutive rows of one series. Where either input is missing, both are NaN. Nothing after `count` may be touched.
struct Stretch {
  const double* x;
  const double* y;            ///< With two inputs.
  const double* row_numbers;  ///< Null if the table has none.
  double* out;
  Offset count;  ///< At least 1.
  Index first_row;
  bool starts_series;
};

class SeriesScan {
 public:
  /// Fills the stretch's results. `state` is as the stretch before it in the series left it.
  virtual void resume(const Stretch& stretch, std::byte* state) const = 0;

 protected:
  ~SeriesScan() = default;
};

/// Fills `table.out`. Its working memory is a tile and a state for each column in it, unless it needs whole series:
/// then one of more than kMaxWindowCells rows fails with kWindowTooLarge.
void run_scan(Context& context, const Table& table, const SeriesScan& scan, Offset state_bytes);

/// Calls `state.scan(stretch)` for every stretch, on a copy of `initial` for each series. That copy is a local, so its
/// fields can stay in registers.
template <class State>
void scan_series(Context& context, const Table& table, const State& initial) {
  struct Scan final : SeriesScan {
    const State* initial;
    explicit Scan(const State* given) : initial(given) {}
    void resume(const Stretch& stretch, std::byte* saved) const override {
      State state = *(stretch.starts_series ? initial : reinterpret_cast<const State*>(saved));
      state.scan(stretch);
      std::memcpy(saved, &state, sizeof(State));
    }
  };
  run_scan(context, table, Scan(&initial), sizeof(State));
}

}  // namespace ndwindow
