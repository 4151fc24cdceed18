// The circular windows of 1, 2, 3, 4, and the mean of each.
#include <cstdio>
#include <ndwindow/ndwindow.hpp>

int main() {
  const double x[] = {1, 2, 3, 4};
  const auto cells = ndw::windows(x, 3, {.pad = ndw::Pad::kEnd, .boundary = ndw::Boundary::kWrap});
  const auto means = ndw::rolling(x, 3, {.pad = ndw::Pad::kEnd, .boundary = ndw::Boundary::kWrap}).mean();
  for (int i = 0; i < 4; ++i) {
    std::printf("[%g, %g, %g] has mean %.3f\n", cells(i, 0), cells(i, 1), cells(i, 2), means.data[i]);
  }
}
