#include "support/test_array.hpp"

#include "array/context.hpp"
#include "support/elements.hpp"

namespace ndwindow::test {
namespace {

/// Gaps stop being added at this many places, to keep a trial quick.
constexpr Index kMostPlaces = 40000;

Dims choose_strides(Choices& choices, const Dims& shape, Layout layout) {
  const int rank = shape.size();
  if (layout == Layout::kRowMajor || !choices.one_in(2)) return dense_strides(shape);
  if (rank == 2 && product(shape) < kMostPlaces / 4 && choices.one_in(10)) {
    // These two have no common factor, so the rows interleave and never meet.
    return Dims::of({std::max<Index>(shape[1], 1), shape[1] + 1});
  }
  const bool is_transposed = choices.one_in(2);
  const Dims order = choices.permutation(rank);
  Dims strides(rank, 0);
  Index stride = 1;
  Index remaining = std::max<Index>(product(shape), 1);
  for (int i = rank - 1; i >= 0; --i) {
    const Index axis = is_transposed ? order[i] : i;
    if (choices.one_in(3)) stride += choices.skewed(0, std::min<Index>(kMostPlaces / remaining - stride, 1200));
    strides[axis] = stride;
    if (layout == Layout::kAny && choices.one_in(4)) strides[axis] = choices.skewed(0, stride);
    stride = std::max(stride, strides[axis] * shape[axis]);
    remaining = std::max<Index>(remaining / std::max<Index>(shape[axis], 1), 1);
    if (choices.one_in(5)) strides[axis] *= -1;
  }
  return strides;
}

}  // namespace

Dims index_at(Index position, const Dims& shape) {
  Dims index = shape;
  for (int axis = shape.size() - 1; axis >= 0; --axis) {
    index[axis] = position % shape[axis];
    position /= shape[axis];
  }
  return index;
}

TestArray::TestArray(Choices& choices, Traffic& traffic, Access access, DType type, const Dims& lengths, Layout layout,
                     bool is_output)
    : Array{nullptr, type, lengths, choose_strides(choices, lengths, layout)},
      traffic_(traffic),
      access_(access),
      is_output_(is_output),
      places_(size()) {
  overflow = Overflow::kClamp;  // As the twins convert.
  offset = choices.one_in(2) ? choices.between(1, 17) : 0;
  Index place_count = offset + (choices.one_in(2) ? 40 : 0) + (places_.empty() ? 0 : 1);
  for (int axis = 0; axis < rank() && !places_.empty(); ++axis) {
    const Index reach = (shape[axis] - 1) * strides[axis];
    offset -= std::min<Index>(reach, 0);
    place_count += std::abs(reach);
  }
  if (access == Access::kArena) place_count += Buffer::kSlack / width();
  is_element_.resize(place_count);
  Dims index(rank(), 0);
  for (Index& place : places_) {
    place = offset + dot(index, strides);
    is_element_[place] = 1;
    advance(index, shape);
  }
  bytes_.assign(std::max<Index>(place_count * width(), 1), std::byte{0xa5});
  memory_ = MemoryStorage(bytes_.data(), access == Access::kArena);
  storage = access == Access::kMemory || access == Access::kArena ? static_cast<Storage*>(&memory_) : this;
}

Scalar TestArray::load(Index place) const {
  Scalar value{.dtype = dtype};
  std::memcpy(value.bytes, &bytes_[place * width()], width());
  return value;
}

Scalar TestArray::at(const Dims& index) const { return load(offset + dot(index, strides)); }

Scalar TestArray::at(Index position) const { return load(places_[position]); }

Index TestArray::integer_at(Index position) const {
  return static_cast<Index>(whole(converted(at(position), DType::kInt64)));
}

void TestArray::set(Index position, const Scalar& value) {
  std::memcpy(&bytes_[places_[position] * width()], converted(value, dtype).bytes, width());
}

bool TestArray::is_intact() const {
  if (!is_output_) return std::memcmp(bytes_.data(), saved_.data(), bytes_.size()) == 0;
  for (auto gap = is_element_.begin(); (gap = std::find(gap, is_element_.end(), 0)) != is_element_.end();) {
    const Index start = (gap - is_element_.begin()) * width();
    gap = std::find(gap, is_element_.end(), 1);
    if (std::memcmp(&bytes_[start], &saved_[start], (gap - is_element_.begin()) * width() - start) != 0) return false;
  }
  return true;
}

std::byte* TestArray::run_at(Index start, Index bytes, bool writing) {
  if (start < 0 || bytes < 0 || start + bytes > static_cast<Index>(is_element_.size()) * width()) {
    traffic_.misuse = "a run lies outside its storage";
  } else if (start % width() != 0 || bytes % width() != 0) {
    traffic_.misuse = "a run splits an element";
  } else if (writing && !is_output_) {
    traffic_.misuse = "an input was written to";
  } else if (writing && !is_exclusive() && bytes > 0 &&
             std::memchr(&is_element_[start / width()], 0, bytes / width()) != nullptr) {
    traffic_.misuse = "the gaps of a shared storage were written to";
  }
  return traffic_.misuse == nullptr ? bytes_.data() + start : nullptr;
}

bool TestArray::read(Runs runs, std::byte* to) {
  if (!traffic_.admit()) return false;
  for (Offset i = 0; i < runs.count; ++i) {
    const std::byte* run = run_at(runs.offsets[i], runs.bytes, false);
    if (run == nullptr) return false;
    std::memcpy(to + i * runs.pitch, run, runs.bytes);
  }
  return true;
}

bool TestArray::write(Runs runs, const std::byte* from) {
  if (!traffic_.admit()) return false;
  for (Offset i = 0; i < runs.count; ++i) {
    std::byte* run = run_at(runs.offsets[i], runs.bytes, true);
    if (run == nullptr) return false;
    std::memcpy(run, from + i * runs.pitch, runs.bytes);
  }
  return true;
}

bool TestArray::send(Runs runs, Storage& sink, const Index* sink_offsets) {
  if (!can_send(sink)) traffic_.misuse = "runs were sent to a sink that cannot take them";
  if (traffic_.misuse != nullptr || !traffic_.admit()) return false;
  for (Offset i = 0; i < runs.count; ++i) {
    const std::byte* from = run_at(runs.offsets[i], runs.bytes, false);
    std::byte* to = static_cast<TestArray&>(sink).run_at(sink_offsets[i], runs.bytes, true);
    if (from == nullptr || to == nullptr) return false;
    std::memcpy(to, from, runs.bytes);
  }
  return true;
}

}  // namespace ndwindow::test
