#include "api/rolling_groups.hpp"

#include <chrono>
#include <cmath>

#include "api/operand.hpp"
#include "array/copy.hpp"
#include "rolling/grouped/labels.hpp"
#include "rolling/grouped/numbering.hpp"
#include "rolling/grouped/sorted_rows.hpp"

namespace ndw::detail {
namespace {

OwnedArray int32_list(Index length) { return {core::DType::kInt32, core::Dims(1, length)}; }

/// A number for each label, from 0 without gaps.
OwnedArray numbered(ApiCall& call, const core::Array& labels) {
  OwnedArray numbers = int32_list(labels.shape[0]);
  // The seed changes only which labels collide in the hash table, never their numbers.
  const auto seed = static_cast<uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
  core::number_labels(call.context, labels, std::nullopt, seed, numbers.array());
  if (call.context.status() == core::Status::kTooLarge) call.fail("groups is over the limit of 2^24 different labels");
  call.check_status();
  return numbers;
}

OwnedArray sorted_copy(ApiCall& call, const core::Array& rows, const OwnedArray& places) {
  OwnedArray sorted(rows.dtype, rows.shape);
  core::reorder_rows(call.context, rows, places.array(), core::Toward::kSorted, sorted.array());
  call.check_status();
  return sorted;
}

/// Turns positions among the sorted rows into the rows that they came from.
void unsort_positions(std::span<double> positions, std::span<const int32_t> places) {
  std::vector<int32_t> row_at(places.size());
  for (size_t row = 0; row < places.size(); ++row) row_at[places[row]] = static_cast<int32_t>(row);
  for (double& position : positions) {
    if (!std::isnan(position)) position = row_at[static_cast<size_t>(position)];
  }
}

}  // namespace

Grouping read_groups(ApiCall& call, const Layout& labels, Index rows) {
  if (labels.shape != Shape{rows}) {
    call.fail("groups must have a label for each of " + describe(rows) + " rows, got shape " + describe(labels.shape));
  }
  if (rows > INT32_MAX) call.fail("with groups, " + describe(rows) + " rows are over the limit of 2^31 - 1");
  const Operand given(labels);
  const OwnedArray offsets = int32_list(std::min(rows, core::kMaxGroups) + 1);
  OwnedArray places = int32_list(rows);
  const auto group = [&](const core::Array& integers) {
    return core::group_rows(call.context, integers, offsets.array(), places.array());
  };
  core::FoundGroups found = labels.type.is_float ? core::FoundGroups{.is_declined = true} : group(given.array());
  if (found.is_declined) found = group(numbered(call, given.array()).array());
  call.check_status();

  Grouping grouping{int32_list(found.count + 1)};
  std::copy_n(offsets.elements<int32_t>().begin(), found.count + 1, grouping.offsets.elements<int32_t>().begin());
  if (!found.are_adjacent) grouping.places = std::move(places);
  return grouping;
}

void in_group_order(ApiCall& call, const Grouping& grouping, Index axis, const RollingJob& job,
                    const std::function<void(const RollingJob&)>& run) {
  RollingJob sorted = job.permuted(order_starting_with(core::Dims(1, axis), job.x.rank()));
  if (!grouping.places) return run(sorted);
  const OwnedArray& places = *grouping.places;
  const core::Array out = sorted.out;
  const OwnedArray x = sorted_copy(call, sorted.x, places);
  sorted.x = x.array();
  std::optional<OwnedArray> y;
  if (sorted.statistic.other)
    sorted.statistic.other = y.emplace(sorted_copy(call, *sorted.statistic.other, places)).array();

  // Positions stay float64, with their NaN, until they name rows of x.
  const bool are_positions = job.statistic.is_position();
  const OwnedArray results(are_positions ? core::DType::kFloat64 : out.dtype, out.shape);
  sorted.out = results.array();
  sorted.out.overflow = out.overflow;
  if (are_positions) sorted.statistic.empty.reset();
  run(sorted);
  call.check_status();
  if (!are_positions) {
    return core::reorder_rows(call.context, results.array(), places.array(), core::Toward::kOriginal, out);
  }
  unsort_positions(results.elements<double>(), places.elements<int32_t>());
  const OwnedArray positions(core::DType::kFloat64, out.shape);
  core::reorder_rows(call.context, results.array(), places.array(), core::Toward::kOriginal, positions.array());
  core::copy_results(call.context, positions.array(), out, job.statistic.empty);
}

void for_each_group(const Grouping& grouping, const RollingJob& sorted,
                    const std::function<void(const RollingJob&)>& run) {
  const std::span offsets = grouping.offsets.elements<int32_t>();
  for (size_t group = 0; group + 1 < offsets.size(); ++group) {
    run(sorted.rows(offsets[group], offsets[group + 1] - offsets[group]));
  }
}

}  // namespace ndw::detail
