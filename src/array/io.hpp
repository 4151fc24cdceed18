// The one reader and the one writer: they move an array of any layout and dtype between its Storage and a dense
// tile in working memory. window/box.hpp adds reads that reach outside the array.
#pragma once

#include <optional>

#include "array/array.hpp"
#include "array/block.hpp"
#include "array/context.hpp"

namespace ndwindow {

/// Gaps of up to this many bytes between runs of `run_bytes` cost less to read than to skip. JavaScript moves short
/// runs with a loop and long ones with a call, which costs about as much as copying a kilobyte.
inline Index cheap_gap(Index run_bytes) { return run_bytes <= 32 ? 128 : 512; }

/// Runs this long are moved one by one, straight to their place, even when they could be fetched together.
inline constexpr Index kDirectRunBytes = 1024;

/// The first element of `array`, if its storage lends memory in which it is row-major, aligned and of dtype `as`; else,
/// or if it is empty, null. Only the elements may be touched: there is no slack after them.
std::byte* lent_exactly(const Array& array, DType as);

/// The same for an input after which Buffer::kSlack bytes may be read, but not written.
const std::byte* lent_with_slack(const Array& from, DType as);

/// The elements of `from`, row-major as `as`, with slack that may be read: where they lie if they can be lent, else
/// read into `buffer`. Null after a failure.
const std::byte* borrow(Context& context, const Array& from, DType as, Buffer& buffer);

/// Copies `from` into `to`, whose strides are in bytes, without converting.
void read_strided(Context& context, const Array& from, std::byte* to, const Dims& to_strides);

/// Copies `from`, whose strides are in bytes, into `to`, without converting.
void write_strided(Context& context, const Array& to, const std::byte* from, const Dims& from_strides);

/// Fills `tile` with the elements of `from`, row-major, converted to `as`. A tile that is on its way to a result needs
/// that result's `overflow`.
void read(Context& context, const Array& from, DType as, void* tile, Overflow overflow = Overflow::kClamp);

/// Fills `to` from a row-major `tile` of dtype `as`.
void write(Context& context, const Array& to, DType as, const void* tile);

/// Like `write` for computed results, where NaN becomes `empty`. Without that, NaN in an integer `to` is a failure.
void write_results(Context& context, const Array& to, DType as, const void* tile, const std::optional<Scalar>& empty);

/// Where to put the elements of `to`, row-major in its own dtype: in place if they can be lent, else in `buffer`, from
/// which they are written when this goes out of scope. There is no slack after them.
class TileWriter {
 public:
  TileWriter(Context& context, const Array& to, Buffer& buffer);
  TileWriter(const TileWriter&) = delete;
  TileWriter& operator=(const TileWriter&) = delete;
  ~TileWriter();

  std::byte* values;  ///< Not to be used after a failure.

 private:
  Context& context_;
  const Array& to_;
  bool is_lent_;
};

/// Copies runs of `bytes` from one storage to another that it `can_send` to. Offsets and strides are in bytes.
void send_runs(Context& context, Storage& from, Index from_offset, Storage& to, Index to_offset, const CopyAxes& axes,
               Index bytes);

}  // namespace ndwindow
