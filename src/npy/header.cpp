#include "npy/header.hpp"

namespace ndwindow {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";

/// The few Python literals that a header holds. Each method skips white space, and gives false on anything else.
class Literals {
 public:
  explicit Literals(std::string_view text) : text_(text) {}

  bool at_end() {
    while (!text_.empty() && (text_[0] == ' ' || (text_[0] >= '\t' && text_[0] <= '\r'))) text_.remove_prefix(1);
    return text_.empty();
  }
  bool take(std::string_view word) {
    if (at_end() || !text_.starts_with(word)) return false;
    text_.remove_prefix(word.size());
    return true;
  }
  bool take_string(std::string_view& value) {
    if (at_end() || (text_[0] != '\'' && text_[0] != '"')) return false;
    const size_t close = text_.find(text_[0], 1);
    if (close == std::string_view::npos) return false;
    value = {text_.data() + 1, close - 1};
    text_.remove_prefix(close + 1);
    return true;
  }
  bool take_bool(bool& value) {
    value = take("True");
    return value || take("False");
  }
  /// A number above kMaxIndex becomes kMaxIndex + 1.
  bool take_integer(Index& value) {
    const auto at_digit = [this] { return !text_.empty() && text_[0] >= '0' && text_[0] <= '9'; };
    if (at_end() || !at_digit()) return false;
    for (value = 0; at_digit(); text_.remove_prefix(1)) value = std::min(value * 10 + (text_[0] - '0'), kMaxIndex + 1);
    take("L");  // Python 2 wrote long integers so.
    return true;
  }

 private:
  std::string_view text_;
};

NpyFault parse_descr(Literals& literals, NpyHeader& header) {
  if (literals.take("[") || literals.take("(")) return NpyFault::kStructuredDtype;
  if (!literals.take_string(header.descr)) return NpyFault::kMalformed;
  std::string_view code = header.descr;
  header.big_endian = !code.empty() && code[0] == '>';
  if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);
  if (!code.empty() && code[0] == 'O') return NpyFault::kObjectDtype;
  if (code == "b1" || code == "?") code = "u1";
  static constexpr std::pair<std::string_view, DType> kCodes[] = {
      {"i1", DType::kInt8},       {"u1", DType::kUint8},   {"i2", DType::kInt16},   {"u2", DType::kUint16},
      {"i4", DType::kInt32},      {"u4", DType::kUint32},  {"i8", DType::kInt64},   {"u8", DType::kUint64},
      {"f2", DType::kFloat16},    {"f4", DType::kFloat32}, {"f8", DType::kFloat64}, {"c8", DType::kComplex64},
      {"c16", DType::kComplex128}};
  for (const auto& [spelling, dtype] : kCodes) {
    if (spelling != code) continue;
    header.dtype = dtype;
    return NpyFault::kNone;
  }
  return NpyFault::kOtherDtype;
}

NpyFault parse_shape(Literals& literals, Dims& shape) {
  if (!literals.take("(")) return NpyFault::kMalformed;
  shape = {};
  for (bool separated = true; !literals.take(")"); separated = literals.take(",")) {
    Index length = 0;
    if (!separated || !literals.take_integer(length)) return NpyFault::kMalformed;
    if (shape.size() == kMaxRank || length > kMaxIndex) return NpyFault::kShapeTooLarge;
    shape.push(length);
  }
  return product(shape) > kMaxIndex ? NpyFault::kShapeTooLarge : NpyFault::kNone;
}

NpyFault parse_dict(Literals literals, NpyHeader& header) {
  if (!literals.take("{")) return NpyFault::kMalformed;
  bool has_descr = false;
  bool has_order = false;
  bool has_shape = false;
  for (bool separated = true; !literals.take("}"); separated = literals.take(",")) {
    std::string_view key;
    if (!separated || !literals.take_string(key) || !literals.take(":")) return NpyFault::kMalformed;
    NpyFault fault = NpyFault::kMalformed;
    if (key == "descr") {
      has_descr = true;
      fault = parse_descr(literals, header);
    } else if (key == "shape") {
      has_shape = true;
      fault = parse_shape(literals, header.shape);
    } else if (key == "fortran_order" && literals.take_bool(header.fortran_order)) {
      has_order = true;
      fault = NpyFault::kNone;
    }
    if (fault != NpyFault::kNone) return fault;
  }
  return has_descr && has_order && has_shape && literals.at_end() ? NpyFault::kNone : NpyFault::kMalformed;
}

NpyFault parse(std::string_view bytes, NpyHeader& header) {
  if (Literals(bytes).take("PK\3\4") || Literals(bytes).take("PK\5\6")) return NpyFault::kZipArchive;
  const size_t compared = std::min(bytes.size(), kMagic.size());
  if (!std::equal(kMagic.begin(), kMagic.begin() + compared, bytes.begin())) return NpyFault::kNotNpy;
  if (bytes.size() < 8) return NpyFault::kTruncated;
  if (bytes[6] < 1 || bytes[6] > 3 || bytes[7] != 0) return NpyFault::kVersion;
  const size_t text_start = bytes[6] == 1 ? 10 : 12;
  if (bytes.size() < text_start) return NpyFault::kTruncated;
  Index length = 0;
  for (size_t i = text_start; i > 8; --i) length = length << 8 | static_cast<uint8_t>(bytes[i - 1]);
  header.data_offset = static_cast<Index>(text_start) + length;
  if (static_cast<Index>(bytes.size()) < header.data_offset) return NpyFault::kTruncated;
  return parse_dict(Literals({bytes.data() + text_start, static_cast<size_t>(length)}), header);
}

}  // namespace

NpyHeader parse_npy_header(std::string_view bytes) {
  NpyHeader header;
  header.fault = parse(bytes, header);
  return header;
}

}  // namespace ndwindow
