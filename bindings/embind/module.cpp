// The table of functions that JavaScript can call. Each takes the parameters of its core function from a Call, in
// their order, and gives a Status.
#include <emscripten/bind.h>

#include <tuple>

#include "array/copy.hpp"
#include "array/io.hpp"
#include "call.hpp"
#include "npy/decode.hpp"
#include "npy/header.hpp"
#include "numeric/complex.hpp"
#include "numeric/random.hpp"
#include "numeric/sequence.hpp"
#include "rolling/cells.hpp"
#include "rolling/ranges.hpp"
#include "rolling/rolling.hpp"
#include "window/patches.hpp"
#include "window/scan.hpp"

namespace ndwindow {
namespace {

/// With where the dtype's spelling lies in the file, so that an error can quote it.
struct ParsedNpy {
  NpyHeader header;
  Index descr_offset = 0;
};

void give(Call& call, Index value) { call.give(value); }
void give(Call& call, const AxisWindows& w) { call.give(w.dilation, w.before, w.after, w.count); }
void give(Call& call, const TokenCounts& counts) { call.give(counts.ids, counts.offsets, counts.new_tokens); }
void give(Call& call, const ParsedNpy& parsed) {
  const NpyHeader& h = parsed.header;
  call.give(h.fault, h.dtype, h.is_half, h.big_endian, h.fortran_order, h.data_offset, parsed.descr_offset,
            h.descr.size(), h.shape.size());
  for (const Index length : h.shape) call.give(length);
}

/// Takes a core function's arguments, calls it, and gives its result or else the failure's detail.
template <class Result, class... Parameters>
int invoke(Result (*function)(Context&, Parameters...)) {
  Call call;
  std::tuple<std::decay_t<Parameters>...> arguments;
  const auto run = [&](auto&... values) {
    call.take_all(values...);
    return function(call.context, values...);
  };
  if constexpr (std::is_void_v<Result>) {
    std::apply(run, arguments);
  } else {
    give(call, std::apply(run, arguments));
  }
  if (!call.context.ok()) Call::buffer[0] = static_cast<double>(call.context.detail());
  return static_cast<int>(call.context.status());
}

template <auto kFunction>
void expose(const char* name) {
  emscripten::function(name, +[] { return invoke(kFunction); });
}

// Core functions that take no Context, or something that is not an Array.
Index count_batches(Context& /*context*/, const BatchSpec& spec, Index rows) { return batch_count(spec, rows); }
Index count_tiles(Context& /*context*/, Index length, Index size, Index step) { return tile_count(length, size, step); }
TokenCounts tokenize_slot(Context& context, int slot, const TokenizeSpec& spec, const TokenLists& out) {
  HostText text(slot);
  return tokenize(context, text, spec, out);
}
ParsedNpy parse_npy(Context& context, const Array& bytes) {
  Buffer buffer;
  char* text = buffer.get<char>(context, bytes.size());
  read(context, bytes, DType::kUint8, text);
  if (!context.ok()) return {};
  const NpyHeader header = parse_npy_header({text, static_cast<size_t>(bytes.size())});
  return {header, header.descr.empty() ? 0 : header.descr.data() - text};
}

EMSCRIPTEN_BINDINGS(ndwindow) {
  emscripten::function("argumentAddress", +[] { return static_cast<int>(reinterpret_cast<intptr_t>(Call::buffer)); });

  expose<copy>("copy");
  expose<copy_results>("copyResults");
  expose<copy_scaled>("copyScaled");
  expose<extract>("extract");
  expose<arange>("arange");

  expose<place_windows>("placeWindows");
  expose<patches>("patches");
  expose<count_tiles>("countTiles");
  expose<tile_coords>("tileCoords");
  expose<gaussian_weights>("gaussianWeights");
  expose<fold>("fold");
  expose<stitch_add>("stitchAdd");
  expose<stitch_finish>("stitchFinish");
  expose<count_ragged_windows>("countRaggedWindows");
  expose<ragged_windows>("raggedWindows");
  expose<scan_to_csc>("scanToCsc");

  expose<count_batches>("countBatches");
  expose<cut_batch>("cutBatch");
  expose<find_gaps>("findGaps");
  expose<index_samples>("indexSamples");
  expose<sample_starts>("sampleStarts");

  expose<rolling>("rolling");
  expose<list_window_cells>("listWindowCells");
  expose<time_ranges>("timeRanges");
  expose<rolling_ranges>("rollingRanges");

  expose<tokenize_slot>("tokenize");
  expose<parse_npy>("parseNpy");
  expose<decode_elements>("decodeElements");
  expose<random_uniform>("randomUniform");
  expose<random_normal>("randomNormal");
  expose<complex_backward>("complexBackward");
  expose<complex_sign>("complexSign");
}

}  // namespace
}  // namespace ndwindow
