// (x, y) batches for a language model.
#include "batch/batches.hpp"

#include "api/operand.hpp"

namespace ndw::detail {
namespace {

core::Wrap read_wrap(const ApiCall& call, Wrap wrap) {
  switch (wrap) {
    case Wrap::kRow: return core::Wrap::kRow;
    case Wrap::kStream: return core::Wrap::kStream;
    case Wrap::kNone: return core::Wrap::kNone;
  }
  call.unknown_enumerator("wrap", wrap);
}

struct Plan {
  core::BatchSpec spec;
  Shape shape;  ///< Of one batch's x, and of its y.
  Index count;
};

Plan plan_batches(const ApiCall& call, const Layout& x, const BatchOptions& options) {
  if (x.shape.empty()) call.fail("x must have at least one axis, got rank 0");
  const core::BatchSpec spec{.batch_size = call.integer("batch_size", options.batch_size, 1),
                             .seq_length = call.integer("seq_length", options.seq_length, 1),
                             .wrap = read_wrap(call, options.wrap)};
  Shape shape{spec.batch_size, spec.seq_length};
  for (size_t axis = 1; axis < x.shape.size(); ++axis) shape.push_back(x.shape[axis]);
  call.count_elements(shape);
  return {spec, shape, core::batch_count(spec, x.shape[0])};
}

}  // namespace

Index count_batches(const Layout& x, const BatchOptions& options) {
  return plan_batches(ApiCall("batches"), x, options).count;
}

void cut_batch(const Layout& x, const BatchOptions& options, Index index, const Output& inputs, const Output& targets) {
  ApiCall call("batches");
  const Plan plan = plan_batches(call, x, options);
  const Index position = call.position(index, plan.count);
  core::cut_batch(call.context, Operand(x).array(), plan.spec, position,
                  Operand(allocate(call, inputs, plan.shape)).array(),
                  Operand(allocate(call, targets, plan.shape)).array());
  call.check_status();
}

}  // namespace ndw::detail
