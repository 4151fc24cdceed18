#include "support/trial.hpp"

namespace ndwindow::test {

void Outcome::expect_status(Status wanted) const {
  expect_equal("the status", static_cast<Index>(status), static_cast<Index>(wanted));
}

Trial::Trial(const Choices& choices)
    : Choices(choices),
      tile_bytes(one_in(3) ? Context().tile_bytes : pick({64, 16, 40, 100, 256, 256, 1000, 1024, 4096, 4096})),
      hosting_(pick({Hosting::kAll, Hosting::kAll, Hosting::kNone, Hosting::kSome})) {
  running = this;
  note("tile_bytes", tile_bytes);
}

Trial::~Trial() {
  running = nullptr;
  for (const TestArray* array : arrays_) delete array;
}

TestArray& Trial::add(const char* name, DType dtype, const Dims& shape, Layout layout, bool is_output) {
  const bool is_hosted = hosting_ == Hosting::kAll || (hosting_ == Hosting::kSome && one_in(2));
  const Access access =
      is_hosted ? pick({Access::kExclusive, Access::kHosted}) : pick({Access::kMemory, Access::kArena});
  arrays_.push_back(new TestArray(*this, traffic, access, dtype, shape, layout, is_output));
  TestArray& array = *arrays_.back();
  static constexpr const char* kAccessNames[] = {"in memory", "in an arena", "hosted", "hosted and exclusive"};
  note(name, dtype, shape, "strides", array.strides, "offset", array.offset, kAccessNames[static_cast<int>(access)]);
  elements += array.size();
  return array;
}

TestArray& Trial::input(const char* name, DType dtype, const Dims& shape, Texture wildest, Layout layout) {
  TestArray& array = add(name, dtype, shape, layout, false);
  Values values(*this, dtype, up_to(wildest));
  const Index size = array.size();
  for (Index i = 0; i < size; ++i) array.set(i, values.next());
  if (size > 24) return array;
  for (Index i = 0; i < size; ++i) append(notes, array.at(i));
  note("are its values");
  return array;
}

TestArray& Trial::blank(const char* name, DType dtype, const Dims& shape) {
  return add(name, dtype, shape, Layout::kDisjoint, false);
}

TestArray& Trial::list(const char* name, DType dtype, const std::vector<Index>& values) {
  const auto size = static_cast<Index>(values.size());
  TestArray& array = blank(name, dtype, Dims::of({size}));
  for (Index i = 0; i < size; ++i) array.set(i, Scalar::of(values[i]));
  if (size > 24) return array;
  for (const Index value : values) append(notes, value);
  note("are its values");
  return array;
}

TestArray& Trial::output(const char* name, DType dtype, const Dims& shape, Layout layout) {
  return add(name, dtype, shape, layout, true);
}

TestArray& Trial::output(const char* name, DType dtype, Index length) {
  return output(name, dtype, Dims::of({length}));
}

Outcome Trial::attempt_once(const void* call, Invoke invoke, Index failing_transfer) {
  traffic = {.failing_transfer = failing_transfer};
  Context context;
  context.tile_bytes = tile_bytes;
  invoke(call, context);
  if (traffic.misuse != nullptr) mismatch(traffic.misuse);
  for (const TestArray* array : arrays_) expect(array->is_intact(), "only the elements of outputs change");
  return {context.status(), context.detail()};
}

Outcome Trial::attempt(const void* call, Invoke invoke) {
  for (TestArray* array : arrays_) array->save();
  const Outcome outcome = attempt_once(call, invoke, -1);
  if (traffic.transfers == 0 || !one_in(4)) return outcome;

  const Index failing_transfer = between(0, traffic.transfers - 1);
  note("once with a failure of transfer", failing_transfer, "of", traffic.transfers);
  for (TestArray* array : arrays_) array->restore();
  attempt_once(call, invoke, failing_transfer).expect_status(Status::kStorageFailed);
  expect_equal("the number of transfers after the failed one", traffic.transfers - failing_transfer - 1, 0);
  for (TestArray* array : arrays_) array->restore();
  return attempt_once(call, invoke, -1);
}

void expect_copy(const TestArray& out, Index position, const Scalar& source) {
  if (is_copy_of(out.at(position), source)) return;
  mismatch("element", index_at(position, out.shape), "is", out.at(position), "but should be a copy of", source);
}

void expect_list(const char* name, const TestArray& out, const std::vector<Index>& wanted) {
  for (Index i = 0; i < static_cast<Index>(wanted.size()); ++i) {
    if (out.integer_at(i) != wanted[i]) mismatch(name, "at", i, "is", out.at(i), "but should be", wanted[i]);
  }
}

}  // namespace ndwindow::test
