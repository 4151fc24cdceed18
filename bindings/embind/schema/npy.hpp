// NumPy's file format.
#pragma once

#include "array/io.hpp"
#include "npy/decode.hpp"
#include "npy/header.hpp"
#include "schema/array.hpp"

namespace ndwindow::schema {

NDWINDOW_ENUM(NpyFault, kNone, kNotNpy, kZipArchive, kVersion, kTruncated, kMalformed, kObjectDtype, kStructuredDtype,
              kOtherDtype, kShapeTooLarge);

/// An NpyHeader in plain values. Offsets count bytes from the start of the file.
struct ParsedNpy {
  NpyFault fault;
  DType dtype;
  bool big_endian;
  bool fortran_order;
  int rank;
  double data_offset;
  double descr_offset;  ///< Where the dtype is spelled, so that an error can quote it.
  double descr_length;
};
NDWINDOW_COLD_RESULT(ParsedNpy, fault, dtype, big_endian, fortran_order, rank, data_offset, descr_offset, descr_length);

/// `bytes` are the first of a file. The lengths of the axes go to the start of `shape`, which has kMaxRank entries.
inline ParsedNpy parse_npy(Context& context, const Array& bytes, const Array& shape) {
  Buffer buffer;
  char* text = buffer.get<char>(context, bytes.size());
  read(context, bytes, DType::kUint8, text);
  if (!context.ok()) return {};
  const NpyHeader header = parse_npy_header({text, static_cast<size_t>(bytes.size())});
  write(context, shape.rows(0, header.shape.size()), DType::kInt64, header.shape.begin());
  return {.fault = header.fault,
          .dtype = header.dtype,
          .big_endian = header.big_endian,
          .fortran_order = header.fortran_order,
          .rank = header.shape.size(),
          .data_offset = static_cast<double>(header.data_offset),
          .descr_offset = static_cast<double>(header.descr.empty() ? 0 : header.descr.data() - text),
          .descr_length = static_cast<double>(header.descr.size())};
}

NDWINDOW_KERNEL(parse_npy, bytes, shape);
NDWINDOW_KERNEL(decode_elements, bytes, stored, big_endian, out);

}  // namespace ndwindow::schema
