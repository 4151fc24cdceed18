#include "window/tapers.hpp"

#include <numbers>

#include "array/list.hpp"

namespace ndwindow {
namespace {

/// Writes the product over the axes of each cell's weight on that axis.
[[gnu::noinline]] void write_weights(Context& context, const Dims& size, double (*weight_of)(double cell, double size),
                                     const Array& out) {
  Dims starts(1, 0);
  for (int axis = 1; axis < size.size(); ++axis) starts.push(starts.back() + size[axis - 1]);
  Buffer buffer;
  auto* factors = buffer.get<double>(context, starts.back() + size[size.size() - 1]);
  if (factors == nullptr) return;
  for (int axis = 0; axis < size.size(); ++axis) {
    for (Index cell = 0; cell < size[axis]; ++cell) {
      factors[starts[axis] + cell] = weight_of(static_cast<double>(cell), static_cast<double>(size[axis]));
    }
  }
  ListWriter<double> weights(context, out);
  Dims index(size.size(), 0);
  do {
    double weight = 1;
    for (int axis = 0; axis < size.size(); ++axis) weight *= factors[starts[axis] + index[axis]];
    weights.push(weight);
  } while (context.ok() && advance(index, size));
}

double gaussian(double cell, double size) {
  const double sigmas = (cell - (size - 1) / 2) / (size / 8);
  // Taylor's series of e^x for x up to 8, where no term cancels. The library's would add kilobytes to the download.
  constexpr int kTerms = 45;
  double series = 1;
  for (int power = kTerms; power > 0; --power) series = 1 + series * (sigmas * sigmas / 2 / power);
  return 1 / series;
}

/// sin²(π · turn) for a turn of up to 1/4, by Taylor's series: the library's sine would add kilobytes to the download.
double sine_squared(double turn) {
  constexpr int kHighestPower = 19;
  const double angle = std::numbers::pi * turn;
  double series = 1;
  for (int power = kHighestPower; power > 1; power -= 2) series = 1 - series * angle * angle / (power * (power - 1));
  return angle * angle * series * series;
}

double hann(double cell, double size) {
  if (size == 1) return 1;
  const double turn = std::min(cell, size - cell) / size;
  if (turn == 0.25) return 0.5;
  return turn < 0.25 ? sine_squared(turn) : 1 - sine_squared(0.5 - turn);
}

}  // namespace

void gaussian_weights(Context& context, const Dims& size, const Array& out) {
  write_weights(context, size, gaussian, out);
}

void hann_weights(Context& context, const Dims& size, const Array& out) { write_weights(context, size, hann, out); }

}  // namespace ndwindow
