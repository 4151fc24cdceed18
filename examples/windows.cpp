// The C++ core on its own: the circular windows of 1, 2, 3, 4, and the mean of each.
#include <cstdio>

#include "array/copy.hpp"
#include "rolling/rolling.hpp"
#include "window/box.hpp"

int main() {
  using namespace ndwindow;
  const double values[] = {1, 2, 3, 4};
  double padded[6];
  double cells[4][3];
  double means[4];
  MemoryStorage value_storage(values);
  MemoryStorage padded_storage(padded);
  MemoryStorage cell_storage(cells);
  MemoryStorage mean_storage(means);
  const Array x = Array::dense(value_storage, DType::kFloat64, Dims::of({4}));

  Context context;
  const AxisWindows windows = place_windows(context, {.size = 3, .pad = Pad::kEnd}, 4);
  const Outside wrap{.boundary = Boundary::kWrap};

  const Array wrapped = Array::dense(padded_storage, DType::kFloat64, Dims::of({6}));
  extract(context, x, Dims::of({0}), wrap, wrapped);
  copy(context, window_view(wrapped, 0, windows), Array::dense(cell_storage, DType::kFloat64, Dims::of({4, 3})));
  rolling(context, x, PerAxis<AxisWindows>::of({windows}), wrap, {.reducer = Reducer::kMean},
          Array::dense(mean_storage, DType::kFloat64, x.shape));
  if (!context.ok()) return 1;

  for (int i = 0; i < 4; ++i)
    std::printf("[%g, %g, %g] has mean %.3f\n", cells[i][0], cells[i][1], cells[i][2], means[i]);
}
