// Memory: the caller's, the working memory's limit, and inputs far larger than either.
#include "array/io.hpp"
#include "batch/batches.hpp"
#include "rolling/fixed/rolling.hpp"
#include "support/property.hpp"
#include "support/windows.hpp"
#include "window/patches.hpp"

namespace ndwindow::test {
namespace {

TEST_CASE("MemoryStorage moves runs that are a pitch apart in working memory") {
  char stored[] = "abcdef";
  char working[] = "......";
  MemoryStorage storage(stored);
  const Index offsets[] = {4, 0};
  CHECK(storage.read({offsets, 2, 2, 3}, reinterpret_cast<std::byte*>(working)));
  CHECK(std::string(working) == "ef.ab.");
  CHECK(storage.write({offsets, 2, 2, -3}, reinterpret_cast<std::byte*>(working) + 3));
  CHECK(std::string(stored) == "efcdab");
}

TEST_CASE("only row-major, aligned boxes of the wanted dtype are lent") {
  alignas(8) std::byte bytes[12 * sizeof(float) + 1] = {};
  MemoryStorage storage(bytes);
  const Array table = Array::dense(storage, DType::kFloat32, Dims::of({3, 4}));
  CHECK(lent_exactly(table.rows(1, 2), DType::kFloat32) == bytes + 16);
  CHECK(lent_exactly(table.box(Dims::of({2, 1}), Dims::of({1, 2})), DType::kFloat32) == bytes + 36);
  CHECK(lent_exactly(table.box(Dims::of({0, 0}), Dims::of({2, 2})), DType::kFloat32) == nullptr);
  CHECK(lent_exactly(table, DType::kInt32) == nullptr);
  MemoryStorage misaligned(bytes + 1);
  CHECK(lent_exactly(Array::dense(misaligned, DType::kFloat32, table.shape), DType::kFloat32) == nullptr);
}

TEST_CASE("an input is borrowed where it lies only if it has slack, and is read otherwise") {
  const int32_t values[2 + Buffer::kSlack / sizeof(int32_t)] = {5, 7};
  for (const bool has_slack : {true, false}) {
    Context context;
    Buffer buffer;
    MemoryStorage storage(values, has_slack);
    const void* borrowed = borrow(context, Array::dense(storage, DType::kInt32, Dims::of({2})), DType::kInt32, buffer);
    CHECK((borrowed == values) == has_slack);
    CHECK(static_cast<const int32_t*>(borrowed)[1] == 7);
  }
}

TEST_CASE("asking for too much working memory is a failure, and a context keeps its first") {
  Context context;
  Buffer buffer;
  CHECK(buffer.get<double>(context, kMaxIndex) == nullptr);
  context.fail(Status::kBadValue, 3);
  CHECK(context.status() == Status::kOutOfMemory);
  CHECK(buffer.get<double>(context, 1) == nullptr);
}

/// An int64 array of any size, as a huge file is: each element is its own position. Reading a megabyte of it fails.
class Positions final : private Storage {
 public:
  Array shaped(const Dims& shape) { return Array::dense(*this, DType::kInt64, shape); }
  void forget_reads() { bytes_read_ = 0; }

 private:
  bool read(Runs runs, std::byte* to) override {
    bytes_read_ += runs.count * runs.bytes;
    if (bytes_read_ > Index{1} << 20) return false;
    for (Offset i = 0; i < runs.count; ++i) {
      for (Index byte = 0; byte < runs.bytes; byte += 8) {
        const Index position = (runs.offsets[i] + byte) / 8;
        std::memcpy(to + i * runs.pitch + byte, &position, 8);
      }
    }
    return true;
  }
  bool write(Runs /*runs*/, const std::byte* /*from*/) override { return false; }

  Index bytes_read_ = 0;
};

PROPERTY("gathers", 300, "patches of an array of up to 2^50 elements are read from their own places, and little else") {
  Positions positions;
  Dims shape = Dims::of({Index{1} << 30, Index{1} << 20});
  for (Index& length : shape) length = trial.one_in(3) ? length : trial.skewed(1, length);
  trial.note("shape", shape);
  const Array x = positions.shaped(shape);
  const Index count = trial.between(1, 6);
  TestArray& coords = trial.blank("coords", DType::kFloat64, Dims::of({count, 2}));
  for (Index i = 0; i < 2 * count; ++i) {
    const Index length = x.shape[i % 2];
    coords.set(i, Scalar::of(trial.one_in(2) ? trial.between(0, length) : length - trial.between(0, 5)));
  }
  const Placement placement{coords, Dims::of({0, 1}), Dims(2, -1),
                            Dims::of({trial.between(1, 4), trial.between(1, 4)})};
  const TestArray& out = trial.output("out", trial.pick({DType::kInt64, DType::kFloat64}),
                                      Dims::of({count, placement.extent[0], placement.extent[1]}), Layout::kRowMajor);
  const Outside outside{choose_boundaries(trial, x.rank()), element(out.dtype, kFill)};
  trial.run([&](Context& context) {
    positions.forget_reads();
    patches(context, x, placement, outside, out);
  });
  for (Index i = 0; i < out.size(); ++i) {
    Dims index = index_at(i, out.shape);
    const Index patch = index.take(0);
    for (int axis = 0; axis < 2; ++axis) index[axis] += coords.integer_at(2 * patch + axis) - 1;
    expect_equal("the position that was read", out.integer_at(i), position_read(outside.boundaries, x.shape, index));
  }
}

PROPERTY("batches", 100, "the last batch of up to 2^50 rows is read from its own places, and little else") {
  Positions positions;
  const BatchSpec spec{trial.between(1, 4), trial.between(1, 9), Wrap::kNone};
  const Index count = trial.skewed(1, Index{1} << 44);
  const Array data = positions.shaped(Dims::of({count * spec.batch_size * spec.seq_length + 1}));
  const TestArray& x =
      trial.output("x", DType::kInt64, Dims::of({spec.batch_size, spec.seq_length}), Layout::kRowMajor);
  const TestArray& y = trial.output("y", DType::kInt64, x.shape, Layout::kRowMajor);
  trial.run([&](Context& context) { cut_batch(context, data, spec, count - 1, x, y); });
  for (Index i = 0; i < x.size(); ++i) {
    const Index row = ((i / spec.seq_length + 1) * count - 1) * spec.seq_length + i % spec.seq_length;
    expect_equal("x", x.integer_at(i), row);
    expect_equal("y", y.integer_at(i), row + 1);
  }
}

PROPERTY("rolling", 100, "windows far apart in a series of up to 2^50 cells read little but their own cells") {
  Positions positions;
  const Index length = trial.skewed(Index{1} << 20, Index{1} << 50);
  const Array x = positions.shaped(Dims::of({length}));
  const Index dilation = trial.one_in(2) ? trial.skewed(1, length / 8) : 1;
  const AxisWindows windows = place_slowly({trial.between(1, 5), trial.between(length / 9, length), dilation}, length);
  trial.note("length", length, "size", windows.size, "step", windows.step, "dilation", windows.dilation);
  const Statistic statistic{trial.pick({Reducer::kMax, Reducer::kArgMax})};
  const TestArray& out = trial.output("out", DType::kFloat64, windows.count);
  trial.run([&](Context& context) { rolling(context, x, {1, windows}, {}, statistic, out); });
  for (Index i = 0; i < windows.count; ++i) {
    expect_equal("the last cell", out.integer_at(i), i * windows.step + windows.span() - 1);
  }
}

}  // namespace
}  // namespace ndwindow::test
