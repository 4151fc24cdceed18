#include "utils/complex.hpp"

#include <cmath>

#include "array/io.hpp"
#include "array/tiles.hpp"

namespace ndwindow {
namespace {

struct Complex {
  double re;
  double im;
};

Complex times(Complex a, Complex b) { return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }

Complex sign_of(Complex z) {
  if (std::isnan(z.re) || std::isnan(z.im)) return {kNaN, kNaN};
  const double scale = std::max(std::abs(z.re), std::abs(z.im));
  if (scale == 0) return {0, 0};
  const auto scaled = [scale](double part) { return std::isinf(part) ? std::copysign(1.0, part) : part / scale; };
  z = {scaled(z.re), scaled(z.im)};
  const double length = std::sqrt(z.re * z.re + z.im * z.im);
  return {z.re / length, z.im / length};
}

/// Steps through same-shaped arrays a tile at a time, with every element as a Complex.
class ComplexTiles {
 public:
  ComplexTiles(Context& context, const Array& lead)
      : context_(context),
        tiles_(lead.shape, moving_tile(lead.shape, lead.strides, sizeof(Complex), context.tile_bytes)) {}

  bool next() { return context_.ok() && tiles_.next(); }
  /// The elements in this tile: none after a failure.
  Offset count() const { return context_.ok() ? static_cast<Offset>(product(tiles_.extent)) : 0; }

  Complex* load(const Array& array, Buffer& buffer) {
    auto* values = buffer.get<Complex>(context_, count());
    read(context_, array.box(tiles_.origin, tiles_.extent), DType::kComplex128, values);
    return values;
  }

  /// A real array takes the real parts. `values` is used up.
  void store(const Array& array, Complex* values) {
    const Array part = array.box(tiles_.origin, tiles_.extent);
    if (is_complex(array.dtype)) return write(context_, part, DType::kComplex128, values);
    auto* reals = reinterpret_cast<double*>(values);
    for (Offset i = 0, end = count(); i < end; ++i) reals[i] = reals[2 * i];
    write(context_, part, DType::kFloat64, reals);
  }

 private:
  Context& context_;
  Tiles tiles_;
};

}  // namespace

void complex_backward(Context& context, const std::optional<Array>& dz, const std::optional<Array>& dzc,
                      const Array& dy, const Array& out) {
  Buffer buffers[3];
  for (ComplexTiles tiles(context, dy); tiles.next();) {
    Complex* values = tiles.load(dy, buffers[0]);
    const Complex* direct = dz ? tiles.load(*dz, buffers[1]) : nullptr;
    const Complex* conjugate = dzc ? tiles.load(*dzc, buffers[2]) : nullptr;
    for (Offset i = 0, count = tiles.count(); i < count; ++i) {
      const Complex first = direct != nullptr ? times(direct[i], values[i]) : Complex{};
      const Complex second = conjugate != nullptr ? times(conjugate[i], values[i]) : Complex{};
      values[i] = {first.re + second.re, first.im - second.im};
    }
    tiles.store(out, values);
  }
}

void complex_sign(Context& context, const Array& x, const Array& out) {
  Buffer buffer;
  for (ComplexTiles tiles(context, x); tiles.next();) {
    Complex* values = tiles.load(x, buffer);
    for (Offset i = 0, count = tiles.count(); i < count; ++i) values[i] = sign_of(values[i]);
    tiles.store(out, values);
  }
}

}  // namespace ndwindow
