// Shifts and differences.
#include "rolling/shift/shift.hpp"

#include <cmath>

#include "missing.hpp"
#include "support/estimate.hpp"
#include "support/property.hpp"

namespace ndwindow::test {
namespace {

/// The result of one cell. A missing value is a float NaN, whatever the dtype of x.
Estimate estimate_lagged(Lagged gives, const Scalar& own, const Scalar& earlier, DType result) {
  const bool subtracts = gives != Lagged::kValue;
  if (std::isnan(real(earlier)) || (subtracts && std::isnan(real(own)))) return {};
  double value = subtracts ? real(own) - real(earlier) : real(earlier);
  if (is_integer(earlier.dtype)) {
    const Whole exact = subtracts ? whole(own) - whole(earlier) : whole(earlier);
    value = static_cast<double>(exact);
    if (is_integer(result) && gives != Lagged::kRelative) return {value, 0, exact};
  }
  return {gives == Lagged::kRelative ? value / real(earlier) : value};
}

PROPERTY("shift", 3000, "a shift or a difference pairs each row with the one so many rows before it in its group") {
  const Dims shape = trial.shape(trial.pick({1, 1, 2, 3}), trial.one_in(15) ? 1500 : 120);
  const TestArray& x = trial.input("x", real_dtype(trial), shape);
  const TestArray& out = trial.output("out", result_dtype(trial, x.dtype), shape);
  Shift shift{trial.up_to(Lagged::kRelative), static_cast<int>(trial.between(0, shape.size() - 1))};
  const Index rows = shape[shift.axis];
  shift.rows = (trial.one_in(20) ? kMaxIndex : trial.skewed(0, rows + 1)) * trial.pick({1, -1});
  shift.empty = choose_empty(trial, out.dtype);
  if (x.size() > 0 && trial.one_in(3)) shift.missing = x.at(trial.between(0, x.size() - 1));
  trial.note("gives ", static_cast<Index>(shift.gives), ", axis ", Index{shift.axis}, ", rows ", shift.rows);

  const bool has_groups = trial.one_in(2);
  const Index longest = trial.skewed(1, std::max<Index>(rows, 1));
  Choices lengths = trial.fork();
  std::vector<Index> offsets{0};
  while (offsets.back() < rows) {
    offsets.push_back(has_groups ? std::min(offsets.back() + lengths.between(0, longest), rows) : rows);
  }
  std::optional<Array> groups;
  if (has_groups) groups = trial.list("groups", DType::kInt32, offsets);
  const Outcome outcome = trial.attempt([&](Context& context) { shift_rows(context, x, groups, shift, out); });

  const Statistic marking{.missing = shift.missing};
  expect_results(outcome, out, shift.empty, [&](Index position) -> Estimate {
    Dims index = index_at(position, shape);
    const auto group_end = std::ranges::upper_bound(offsets, index[shift.axis]);
    const Index row = index[shift.axis] -= shift.rows;
    if (row < group_end[-1] || row >= *group_end) return {};
    return estimate_lagged(shift.gives, unless_missing(x.at(position), marking), unless_missing(x.at(index), marking),
                           out.dtype);
  });
}

}  // namespace
}  // namespace ndwindow::test
