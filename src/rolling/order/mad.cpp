#include "rolling/order/mad.hpp"

#include "rolling/order/quantile.hpp"

namespace ndwindow {
namespace {

/// Equal infinities are at distance 0.
double distance(double from, double to) { return from == to ? 0 : std::abs(to - from); }

}  // namespace

double MadQuery::of(const CountTree& set, Offset /*last_cell*/) {
  const double result = scaled(set, 1);
  return result == kInfinity ? scaled(set, kMadRescale) / kMadRescale : result;
}

[[gnu::noinline]] double MadQuery::scaled(const CountTree& set, double scale) {
  const auto at = [&](Offset rank) __attribute__((always_inline)) { return set.at(rank) * scale; };
  const Offset count = set.size();
  const Offset run = (count + 1) / 2;
  const bool is_even = count % 2 == 0;
  double median = at(run - 1);
  if (is_even) median = interpolate(median, at(run), 0.5);
  if (std::isnan(median)) return kNaN;

  // The nearest run is the first that would gain nothing by giving up its first value for the one after its last.
  // It starts at `low` or later and at `high` or earlier. The probes gallop from the last answer, then bisect.
  Offset low = 0;
  Offset high = count - run;
  double before = kInfinity;  // The distances of the values at low - 1 and at low + run - 1,
  double last = 0;
  double first = 0;  // and at high and at high + run.
  double after = kInfinity;
  for (Offset probe = std::min(first_, high - 1), stride = 1; low < high; stride = std::min(2 * stride, count)) {
    const double leaving = distance(at(probe), median);
    const double entering = distance(at(probe + run), median);
    if (leaving > entering) {
      before = leaving;
      last = entering;
      low = probe + 1;
      probe = std::min(probe + stride, (low + high) / 2);
    } else {
      first = leaving;
      after = entering;
      high = probe;
      probe = std::max(probe - stride, (low + high) / 2);
    }
  }
  first_ = low;
  // An end that no probe has reached is a middle value, which is no farther than any other.
  const double reach = std::max(first, last);
  return is_even ? interpolate(reach, std::min(before, after), 0.5) : reach;
}

}  // namespace ndwindow
