#include "npy/decode.hpp"

#include <algorithm>

#include "array/io.hpp"

namespace ndwindow {

void decode_elements(Context& context, const Array& bytes, DType stored, bool big_endian, const Array& out) {
  const Offset width = width_of(stored);
  const Offset word = width_of(part_of(stored));
  const Index chunk = std::max<Index>(context.tile_bytes / std::max(width, out.width()), 1);
  Buffer buffer;
  auto* tile = buffer.get<uint8_t>(context, chunk * width);
  for (Index first = 0; first < out.shape[0] && context.ok(); first += chunk) {
    const auto count = static_cast<Offset>(std::min(chunk, out.shape[0] - first));
    read(context, bytes.rows(first * width, Index{count} * width), DType::kUint8, tile);
    for (Offset at = 0; big_endian && at < count * width; at += word) std::reverse(tile + at, tile + at + word);
    write(context, out.rows(first, count), stored, tile);
  }
}

}  // namespace ndwindow
