// One run of a property: its choices, its arrays, and the conditions under which it calls the core.
#pragma once

#include <string>
#include <vector>

#include "array/context.hpp"
#include "support/choices.hpp"
#include "support/elements.hpp"
#include "support/report.hpp"
#include "support/test_array.hpp"

namespace ndwindow::test {

struct Outcome {
  Status status = Status::kOk;
  Index detail = 0;

  void expect_status(Status wanted) const;
};

class Trial : public Choices {
 public:
  explicit Trial(const Choices& choices);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial();

  // The arrays live as long as the trial.
  /// An input with values of any texture up to `wildest`.
  TestArray& input(const char* name, DType dtype, const Dims& shape, Texture wildest = Texture::kBits,
                   Layout layout = Layout::kAny);
  /// An input whose elements the caller sets.
  TestArray& blank(const char* name, DType dtype, const Dims& shape);
  /// A 1-D input with these values.
  TestArray& list(const char* name, DType dtype, const std::vector<Index>& values);
  TestArray& output(const char* name, DType dtype, const Dims& shape, Layout layout = Layout::kDisjoint);
  TestArray& output(const char* name, DType dtype, Index length);

  /// Calls `call(context)`, and checks that only the elements of outputs have changed. Some trials first have a
  /// transfer fail midway, which must stop the call with kStorageFailed, and then put the outputs back.
  template <class Call>
  Outcome attempt(const Call& call) {
    return attempt(&call, [](const void* erased, Context& context) { (*static_cast<const Call*>(erased))(context); });
  }
  /// The same for a call that must succeed.
  template <class Call>
  void run(const Call& call) {
    attempt(call).expect_status(Status::kOk);
  }

  /// Adds a line to what a failure prints.
  template <class... Words>
  [[gnu::noinline]] void note(const Words&... words) {
    (append(notes, words), ...);
    notes += '\n';
  }

  /// For the report of a sanitizer.
  static inline const Trial* running = nullptr;

  std::string notes;
  Index elements = 0;  ///< In all arrays so far. Of several failures, the smallest is shown.
  Index tile_bytes;
  Traffic traffic;

 private:
  using Invoke = void (*)(const void*, Context&);

  TestArray& add(const char* name, DType dtype, const Dims& shape, Layout layout, bool is_output);
  Outcome attempt(const void* call, Invoke invoke);
  Outcome attempt_once(const void* call, Invoke invoke, Index failing_transfer);

  enum class Hosting : uint8_t { kAll, kNone, kSome };
  Hosting hosting_;
  std::vector<TestArray*> arrays_;
};

/// Checks that the element of `out` at a row-major position is a copy of `source`.
void expect_copy(const TestArray& out, Index position, const Scalar& source);
/// Checks that a 1-D array starts with these values.
void expect_list(const char* name, const TestArray& out, const std::vector<Index>& wanted);

}  // namespace ndwindow::test
