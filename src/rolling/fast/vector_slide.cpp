#include "rolling/fast/vector_slide.hpp"

namespace ndwindow::vectors {

/// Storing a level and looping over it.
constexpr Offset kCostOfLevel = 2;

TapPlan::TapPlan(Offset size, bool may_overlap) : cost(size + kCostOfLevel) {
  for (Offset candidate = 2; candidate * candidate <= 2 * std::min<Offset>(size, 256); ++candidate) {
    const Offset rest = may_overlap ? std::min<Offset>(size % candidate, 1) : size % candidate;
    const Offset loads = candidate + size / candidate + rest + 2 * kCostOfLevel;
    if (loads >= cost) continue;
    cost = loads;
    group = candidate;
  }
}

Plan::Plan(Pass pass, bool may_overlap, Offset lanes, Offset vectors, bool has_line) {
  constexpr Offset kCostOfLine = 9;
  Offset least = TapPlan(pass.size, may_overlap).cost;
  if (least <= kCostOfLine) return;
  if (has_line && pass.pitch == 1) {
    means = Means::kLine;
    return;
  }
  // A scan's loads, stores and merges; and the wait for its chain, which its vectors share.
  constexpr Offset kScanWork = 7;
  constexpr Offset kScanLatency = 8;
  const Offset cost_of_scan = kScanWork + kScanLatency / vectors;
  const Offset most_joined = pass.pitch < 4 * lanes ? std::min(lanes, pass.size / 2) : 1;
  for (Offset rows = 1; rows <= most_joined; ++rows) {
    const Offset rest = pass.size % rows;
    const Offset pitch = std::min(rows * pass.pitch, 64 * lanes);
    Offset cost = cost_of_scan * ((pitch + lanes - 1) / lanes * lanes) / pitch;
    if (rows > 1) cost += TapPlan(may_overlap ? rows + rest : rows, may_overlap).cost;
    if (!may_overlap && rest > 0) cost += rest + 1 + kCostOfLevel;
    if (cost >= least && (means == Means::kScan || least < kMaxTaps)) continue;
    least = cost;
    means = Means::kScan;
    joined = rows;
  }
}

void* stage_for_pass(Workspace& space, Stages& stages, DType dtype, Offset count, bool is_last) {
  void* destination = is_last && &stages == &space.values ? space.take_destination(dtype) : nullptr;
  if (destination != nullptr) return destination;
  return stages.next<std::byte>(space.context, (count + Stages::kSpare) * width_of(dtype));
}

}  // namespace ndwindow::vectors
