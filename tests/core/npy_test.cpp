// The .npy header, and elements that are stored in either byte order.
#include "npy/decode.hpp"
#include "npy/header.hpp"
#include "support/property.hpp"

namespace ndwindow::test {
namespace {

std::string npy_file(const std::string& dict, int version = 1) {
  std::string file = std::string("\x93NUMPY") + static_cast<char>(version) + '\0';
  for (int byte = 0; byte < (version == 1 ? 2 : 4); ++byte) file += static_cast<char>(dict.size() >> 8 * byte);
  return file + dict;
}

/// A parse of bytes that end where their memory does, so that ASan sees any read beyond.
struct Parsed {
  std::vector<char> bytes;
  NpyHeader header;

  explicit Parsed(std::string_view file)
      : bytes(file.begin(), file.end()), header(parse_npy_header({bytes.data(), bytes.size()})) {}
};

NpyFault fault_of(const std::string& descr, const std::string& shape) {
  return Parsed(npy_file("{'descr': " + descr + ", 'fortran_order': False, 'shape': " + shape + ", }\n")).header.fault;
}

/// A valid header in any spelling that Python would read.
struct Spelled {
  NpyHeader header;
  std::string descr;
  std::string file;

  explicit Spelled(Trial& trial) {
    const auto space = [&] { return std::string(trial.pick({"", " ", " ", "\t\n "})); };
    const auto quoted = [&](const std::string& word) {
      const char quote = trial.pick({'\'', '"'});
      return space() + quote + word + quote + space();
    };
    static constexpr const char* kCodes[] = {"i1", "u1", "i2", "u2", "i4", "u4",  "i8",
                                             "u8", "f2", "f4", "f8", "c8", "c16", "b1"};
    const Index code = trial.between(0, 13);
    header.dtype = code < 13 ? static_cast<DType>(code) : DType::kUint8;
    descr = std::string(trial.pick({"<", ">", "|", "=", ""})) + kCodes[code];
    header.big_endian = descr[0] == '>';
    header.fortran_order = trial.one_in(2);
    header.shape = trial.shape(static_cast<int>(trial.skewed(0, kMaxRank)), Index{1} << trial.between(1, 50));
    std::string shape;
    for (const Index length : header.shape) shape += space() + std::to_string(length) + trial.pick({",", "L,", " ,"});
    if (header.shape.size() > 1 && trial.one_in(2)) shape.pop_back();
    const std::string entries[] = {quoted("descr") + ':' + quoted(descr),
                                   quoted("fortran_order") + ':' + space() + (header.fortran_order ? "True" : "False"),
                                   quoted("shape") + ':' + space() + '(' + shape + ')'};
    std::string dict = "{";
    for (const Index entry : trial.permutation(3)) dict += entries[entry] + ',';
    if (trial.one_in(2)) dict.pop_back();
    dict += space() + '}';
    trial.note(dict.c_str());
    const int version = trial.pick({1, 2, 3});
    file = npy_file(dict + std::string(trial.skewed(0, version == 1 ? 300 : 70000), ' ') + '\n', version);
    header.data_offset = std::ssize(file);
  }
};

PROPERTY("npy", 1000, "a header is read in any spelling, order of keys and version, and is truncated when cut short") {
  const Spelled wanted(trial);
  const Parsed parsed(wanted.file + trial.pick({"", "}'data"}));
  const NpyHeader& got = parsed.header;
  expect(got.fault == NpyFault::kNone, "there is no fault");
  expect(got.dtype == wanted.header.dtype, "the dtype is right");
  expect(got.descr == wanted.descr, "the spelling of the dtype is kept");
  expect(got.big_endian == wanted.header.big_endian, "the byte order is right");
  expect(got.fortran_order == wanted.header.fortran_order, "the order is right");
  expect(got.shape == wanted.header.shape, "the shape is right");
  expect_equal("the offset of the data", got.data_offset, wanted.header.data_offset);

  const Index kept = trial.skewed(0, std::ssize(wanted.file) - 1);
  const Parsed cut(wanted.file.substr(0, kept));
  expect(cut.header.fault == NpyFault::kTruncated, "a part of a header is truncated");
  if (kept >= 12) expect_equal("the length that it needs", cut.header.data_offset, wanted.header.data_offset);
}

void expect_sound(std::string_view file) {
  const Parsed parsed(file);
  const NpyHeader& got = parsed.header;
  const char* start = parsed.bytes.data();
  expect(got.descr.empty() || (got.descr.data() >= start && got.descr.data() + got.descr.size() <= start + file.size()),
         "the spelling of the dtype lies within the bytes");
  if (got.fault != NpyFault::kNone) return;
  expect(got.data_offset >= 10 && got.data_offset <= std::ssize(file), "the data starts within the bytes");
  expect(got.dtype <= DType::kComplex128 && product(got.shape) <= kMaxIndex, "an array can have this dtype and size");
  for (const Index length : got.shape) expect(length >= 0 && length <= kMaxIndex, "an axis can have this length");
}

PROPERTY("npy", 2000, "a damaged header is refused, or describes an array that can exist") {
  std::string file = Spelled(trial).file;
  for (Index edits = trial.between(1, 3); edits > 0; --edits) {
    const Index at = trial.between(0, std::min<Index>(std::ssize(file) - 1, 120));
    const std::string byte(1, static_cast<char>(trial.bits(1)));
    const std::string text =
        trial.pick<const char*>({byte.c_str(), "", "'", "(", ")", ",", "-", "99999999999999999999"});
    file.replace(at, trial.between(0, 2), text);
  }
  expect_sound(file);
}

PROPERTY("npy", 500, "any bytes are refused, or describe an array that can exist") {
  const bool has_prefix = trial.one_in(2);
  std::string bytes(trial.between(0, 200), ' ');
  for (char& byte : bytes) byte = static_cast<char>(trial.bits(1));
  expect_sound(has_prefix ? npy_file(bytes) : bytes);
}

TEST_CASE("each kind of file that cannot be read has a fault of its own") {
  CHECK(fault_of("'<f8'", "(2, 3)") == NpyFault::kNone);
  CHECK(Parsed("time,price\n").header.fault == NpyFault::kNotNpy);
  CHECK(Parsed("PK\3\4 and so on").header.fault == NpyFault::kZipArchive);
  CHECK(Parsed(npy_file("{}", 4)).header.fault == NpyFault::kVersion);
  CHECK(Parsed(npy_file("{'descr': '<f8', 'shape': ()}")).header.fault == NpyFault::kMalformed);
  CHECK(fault_of("'<f8'", "(-1,)") == NpyFault::kMalformed);
  CHECK(fault_of("'<f8'", "(2 3)") == NpyFault::kMalformed);
  CHECK(fault_of("'|O'", "(2,)") == NpyFault::kObjectDtype);
  CHECK(fault_of("[('a', '<i4')]", "(2,)") == NpyFault::kStructuredDtype);
  CHECK(fault_of("'<U3'", "(2,)") == NpyFault::kOtherDtype);
  CHECK(fault_of("'<f16'", "(2,)") == NpyFault::kOtherDtype);
  CHECK(fault_of("'<f8'", "(0, 9007199254740992)") == NpyFault::kShapeTooLarge);
  CHECK(fault_of("'<f8'", "(4294967296, 4294967296)") == NpyFault::kShapeTooLarge);
  CHECK(fault_of("'<f8'", "(1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1)") == NpyFault::kShapeTooLarge);
}

PROPERTY("npy", 300, "stored elements are decoded in either byte order, each part of a complex number on its own") {
  const DType dtype = any_dtype(trial);
  const bool big_endian = !trial.one_in(4);
  const TestArray& out = trial.output("out", target_dtype(trial, dtype), trial.skewed(0, 200));
  const Index width = width_of(dtype);
  const Index word = is_complex(dtype) ? width / 2 : width;
  const TestArray& bytes = trial.input("bytes", DType::kUint8, Dims::of({out.size() * width}));
  trial.note("stored", dtype, "big-endian", big_endian);
  trial.run([&](Context& context) { decode_elements(context, bytes, dtype, big_endian, out); });
  for (Index i = 0; i < out.size(); ++i) {
    Scalar stored{.dtype = dtype};
    for (Index byte = 0; byte < width; ++byte) {
      stored.bytes[big_endian ? byte ^ (word - 1) : byte] = bytes.at(i * width + byte).bytes[0];
    }
    expect_copy(out, i, stored);
  }
}

}  // namespace
}  // namespace ndwindow::test
