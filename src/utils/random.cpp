#include "utils/random.hpp"

#include <cmath>
#include <limits>

#include "array/generator.hpp"
#include "array/list.hpp"

namespace ndwindow {
namespace {

/// The least number of type T that is not below `value`.
template <class T>
T round_up(double value) {
  const auto near = static_cast<T>(value);
  return near < value ? std::nextafter(near, std::numeric_limits<T>::infinity()) : near;
}

template <class T>
double next_below(double value) {
  return std::nextafter(round_up<T>(value), -std::numeric_limits<T>::infinity());
}

}  // namespace

void random_uniform(Context& context, uint64_t seed, double low, double high, const Array& out) {
  const bool single = out.dtype == DType::kFloat32;
  const double least = single ? round_up<float>(low) : low;
  const double most = single ? next_below<float>(high) : next_below<double>(high);
  if (!(least <= most)) return context.fail(Status::kBadValue);
  Generator generator(seed);
  ListWriter<double> writer(context, out);
  for (Index i = 0; i < out.shape[0] && context.ok(); ++i) {
    const double fraction = generator.uniform();
    // This form cannot overflow, as high - low could.
    writer.push(std::clamp((1 - fraction) * low + fraction * high, least, most));
  }
}

void random_normal(Context& context, uint64_t seed, const Array& out) {
  Generator generator(seed);
  ListWriter<double> writer(context, out);
  while (writer.size() < out.shape[0] && context.ok()) {
    const double u = 2 * generator.uniform() - 1;
    const double v = 2 * generator.uniform() - 1;
    const double square = u * u + v * v;
    if (square >= 1 || square == 0) continue;
    const double factor = std::sqrt(-2 * std::log(square) / square);
    writer.push(u * factor);
    if (writer.size() < out.shape[0]) writer.push(v * factor);
  }
}

}  // namespace ndwindow
