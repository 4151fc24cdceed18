#include "npy/decode.hpp"

#include <bit>

#include "array/io.hpp"

namespace ndwindow {
namespace {

uint32_t float_bits_of_half(uint32_t half) {
  const uint32_t sign = (half & 0x8000) << 16;
  const uint32_t magnitude = half & 0x7fff;
  if (magnitude >= 0x7c00) return sign | 0x7f800000 | magnitude << 13;
  // The shifted bits are the value with float's exponent bias, subnormals too; the product mends the bias.
  return sign | std::bit_cast<uint32_t>(std::bit_cast<float>(magnitude << 13) * 0x1p112F);
}

}  // namespace

void decode_elements(Context& context, const Array& bytes, bool big_endian, bool is_half, const Array& out) {
  const Offset width = is_half ? 2 : out.width();
  const Offset word = is_half ? 2 : width_of(part_of(out.dtype));
  const Index chunk = std::max<Index>(context.tile_bytes / out.width(), 1);
  Buffer stored_buffer;
  Buffer float_buffer;
  auto* stored = stored_buffer.get<uint8_t>(context, chunk * width);
  auto* floats = float_buffer.get<uint32_t>(context, is_half ? chunk : 0);
  for (Index first = 0; first < out.shape[0] && context.ok(); first += chunk) {
    const auto count = static_cast<Offset>(std::min(chunk, out.shape[0] - first));
    read(context, bytes.rows(first * width, Index{count} * width), DType::kUint8, stored);
    for (Offset at = 0; big_endian && at < count * width; at += word) std::reverse(stored + at, stored + at + word);
    for (Offset i = 0; is_half && i < count; ++i)
      floats[i] = float_bits_of_half(stored[2 * i] | stored[2 * i + 1] << 8);
    write(context, out.rows(first, count), out.dtype, is_half ? static_cast<void*>(floats) : stored);
  }
}

}  // namespace ndwindow
