// The result and the parameters of a function of the schema.
#pragma once

#include <tuple>
#include <type_traits>

#include "array/context.hpp"

namespace ndwindow::schema {

template <class Function>
struct Signature;

template <class R, class... P>
struct Signature<R (*)(P...)> {
  using Result = R;
  using Parameters = std::tuple<std::type_identity<std::decay_t<P>>...>;
  static constexpr bool kTakesContext = false;
};

/// The Context is the call's own, and does not cross.
template <class R, class... P>
struct Signature<R (*)(Context&, P...)> : Signature<R (*)(P...)> {
  static constexpr bool kTakesContext = true;
};

}  // namespace ndwindow::schema
