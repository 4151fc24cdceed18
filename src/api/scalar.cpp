#include "api/scalar.hpp"

#include <cmath>

#include "api/operand.hpp"

namespace ndw::detail {
namespace {

bool fits(double value, ElementType type) {
  if (type.is_float) {
    return type.bytes == sizeof(double) || !std::isfinite(value) ||
           std::abs(value) <= std::numeric_limits<float>::max();
  }
  const double limit = std::ldexp(1.0, 8 * type.bytes - (type.is_signed ? 1 : 0));
  return std::trunc(value) == value && value >= (type.is_signed ? -limit : 0) && value < limit;
}

bool fits(std::integral auto value, ElementType type) {
  if (type.is_float) return true;
  const uint64_t most = UINT64_MAX >> (64 - 8 * type.bytes + (type.is_signed ? 1 : 0));
  const int64_t least = type.is_signed ? -static_cast<int64_t>(most) - 1 : 0;
  return std::cmp_greater_equal(value, least) && std::cmp_less_equal(value, most);
}

}  // namespace

core::Scalar scalar_of(const Number& number) {
  return std::visit([](auto value) { return core::Scalar::of(value); }, number.value);
}

core::Scalar fitting_scalar(const ApiCall& call, const std::string& name, const Number& number, ElementType type) {
  const core::DType dtype = dtype_of(type);
  if (!std::visit([type](auto value) { return fits(value, type); }, number.value)) {
    call.wrong_value(name, std::string("a value that ") + core::traits_of(dtype).name + " can hold", number);
  }
  return scalar_of(number).as(dtype);
}

}  // namespace ndw::detail
