#include "api/call.hpp"

#include <locale>
#include <sstream>
#include <stdexcept>

namespace ndw::detail {

std::string describe(Index value) { return std::to_string(value); }

std::string describe(double value) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(std::numeric_limits<double>::digits10);
  text << value;
  return text.str();
}

std::string describe(const Shape& list) {
  std::string text = "[";
  for (size_t i = 0; i < list.size(); ++i) text.append(i == 0 ? "" : ", ").append(describe(list[i]));
  return text + "]";
}

std::string describe(const Number& number) {
  if (const auto* integer = std::get_if<uint64_t>(&number.value)) return std::to_string(*integer);
  if (const auto* integer = std::get_if<int64_t>(&number.value)) return describe(*integer);
  return describe(std::get<double>(number.value));
}

void ApiCall::fail(const std::string& reason) const { throw std::invalid_argument(function_ + ": " + reason); }

Index ApiCall::integer(const std::string& name, Index value, Index least, Index most) const {
  if (value >= least && value <= most) return value;
  if (most == core::kMaxIndex) {
    if (value > most) wrong_value(name, "at most 2^53 - 1", value);
    if (least == 0) wrong_value(name, "a non-negative integer", value);
    if (least == 1) wrong_value(name, "a positive integer", value);
  }
  wrong_value(name, "an integer from " + describe(least) + " to " + describe(most), value);
}

Shape ApiCall::per_axis(const std::string& name, const PerAxis& given, size_t count, Index least) const {
  Shape values = given.values;
  if (values.size() == 1) {
    values.assign(count, integer(name, given.values[0], least));
    return values;
  }
  if (values.size() != count) {
    wrong_value(name, "one number, or one for each windowed axis (" + std::to_string(count) + ")", values);
  }
  for (size_t k = 0; k < count; ++k) integer(name + "[" + std::to_string(k) + "]", values[k], least);
  return values;
}

Index ApiCall::position(Index index, Index length) const {
  if (index >= -length && index < length) return index < 0 ? index + length : index;
  throw std::out_of_range(function_ + ": index " + describe(index) + " is outside a length of " + describe(length));
}

Index ApiCall::count_elements(const Shape& shape) const {
  if (shape.size() > core::kMaxRank) fail("the shape " + describe(shape) + " is over the limit of 16 axes");
  core::Dims extents;
  for (const Index extent : shape) {
    if (extent < 0 || extent > core::kMaxIndex) wrong_value("shape", "a list of lengths from 0 to 2^53 - 1", shape);
    extents.push(extent);
  }
  const Index count = core::product(extents);
  if (count > core::kMaxIndex) fail("the shape " + describe(shape) + " is over the limit of 2^53 - 1 elements");
  return count;
}

void ApiCall::check_status() const {
  const core::Status status = context.status();
  if (status == core::Status::kOk) return;
  if (status == core::Status::kTooLarge) fail("size, dilation and pad reach beyond the limit of 2^53 - 1 cells");
  if (status == core::Status::kEmptyAxis) fail("only Boundary::kConstant can be read from an empty axis");
  if (status == core::Status::kWindowTooLarge) {
    fail("a window of " + describe(context.detail()) + " cells is over the limit of 2^24; give a smaller size");
  }
  if (status == core::Status::kDoesNotFit) {
    const auto [high, low, dtype] = context.misfit();
    throw std::range_error(function_ + ": " + describe(high + low) + " does not fit " + core::traits_of(dtype).name +
                           "; give another type, or Overflow::kClamp");
  }
  if (status == core::Status::kNanInInteger) {
    throw std::range_error(function_ +
                           ": the result holds NaN, which an integer type cannot; give empty, the value to use "
                           "instead, or boundary or min_periods for windows that reach outside");
  }
  if (status == core::Status::kOutOfMemory) {
    throw std::runtime_error(function_ +
                             ": the working memory for this call is over its limit of 1 GiB for one buffer, or could "
                             "not be allocated");
  }
  throw std::runtime_error(function_ + ": the core failed with status " + describe(static_cast<Index>(status)));
}

}  // namespace ndw::detail
