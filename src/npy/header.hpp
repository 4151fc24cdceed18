// The header of NumPy's .npy format, versions 1 to 3: a magic string, a length, and a Python dict literal.
#pragma once

#include <string_view>

#include "array/dims.hpp"
#include "array/dtype.hpp"

namespace ndwindow {

enum class NpyFault : uint8_t {
  kNone,
  kNotNpy,
  kZipArchive,
  kVersion,
  kTruncated,  ///< The bytes end within the header.
  kMalformed,
  kObjectDtype,
  kStructuredDtype,
  kOtherDtype,
  kShapeTooLarge,  ///< Above kMaxRank or kMaxIndex.
};

struct NpyHeader {
  NpyFault fault = NpyFault::kNone;
  DType dtype = DType::kUint8;  ///< bool is uint8.
  bool big_endian = false;
  bool fortran_order = false;
  Dims shape;
  Index data_offset = 0;   ///< In bytes. It is also set with kTruncated, once the length has been read.
  std::string_view descr;  ///< The dtype as the header spells it, within the parsed bytes.
};

/// Parses the first bytes of a file.
NpyHeader parse_npy_header(std::string_view bytes);

}  // namespace ndwindow
