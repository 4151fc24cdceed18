// Single elements: the slow twin of conversion, and hostile values to fill arrays with.
#pragma once

#include "array/dtype.hpp"
#include "support/choices.hpp"

namespace ndwindow::test {

/// Holds every integer dtype, and any sum of them that a test makes.
using Whole = __int128;

/// The value of an integer element.
Whole whole(const Scalar& value);
double real(const Scalar& value);
double imaginary(const Scalar& value);

/// Integers round half to even and saturate, and NaN becomes 0.
Scalar element(DType dtype, double real_part, double imaginary_part = 0);
Scalar whole_element(DType dtype, Whole value);
Scalar converted(const Scalar& value, DType dtype);

/// Whether `got` is `source` in its own dtype: bit for bit within one dtype, else with any NaN standing for any other.
bool is_copy_of(const Scalar& got, const Scalar& source);

DType any_dtype(Choices& choices);
/// Mostly float64, float32, uint8 and the 64-bit integers, which have kernels of their own.
DType real_dtype(Choices& choices);
/// Each real dtype about as often as any other.
DType evenly_real_dtype(Choices& choices);
/// Mostly `from` itself, else any dtype that it converts to.
DType target_dtype(Choices& choices, DType from);

/// What a sequence of values looks like.
enum class Texture : uint8_t {
  kNoise,
  kTies,      ///< A few small whole numbers.
  kOffset,    ///< Noise far from zero.
  kPlateaus,  ///< Stretches of one value that does not add up exactly.
  kRamp,
  kSpikes,  ///< Noise with the odd huge value.
  kLimits,  ///< At and next to the limits of every dtype, and halfway between whole numbers.
  kBits,    ///< Any bit pattern, signalling NaNs too.
};

/// An endless sequence of one texture. Some have NaN and infinities strewn in.
class Values {
 public:
  Values(Choices& choices, DType dtype, Texture texture);

  Scalar next();

 private:
  double next_number();

  Choices choices_;
  DType dtype_;
  Texture texture_;
  Index nan_spacing_;  ///< The mean distance between two, or 0 for none.
  Index infinity_spacing_;
  Index stretch_;  ///< The mean length of a plateau or a ramp, or the mean distance between spikes.
  double offset_;
  double level_ = 0.1;
  double slope_ = 1;
};

}  // namespace ndwindow::test
