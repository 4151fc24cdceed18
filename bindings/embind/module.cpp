// The WebAssembly module: the schema as Embind bindings.
#include <emscripten/bind.h>

#include <utility>

#include "call.hpp"
#include "schema/schema.hpp"
#include "signature.hpp"

namespace ndwindow::schema {
namespace {

/// What holds an argument during the call.
template <class T>
using Held = std::conditional_t<std::is_same_v<T, TextSource>, HostText, T>;

/// Embind would make a 64-bit integer a bigint.
template <class T>
using Plain = std::conditional_t<std::is_same_v<T, int64_t> || std::is_same_v<T, uint64_t>, double, T>;

/// Takes a kernel's arguments from the buffer, calls it, and hands over its result.
template <auto kFunction, class... Parameters>
auto call_kernel() {
  using Result = typename Signature<decltype(kFunction)>::Result;
  IncomingCall call;
  std::tuple<Held<Parameters>...> arguments;
  const auto run = [&](auto&... values) {
    (call.take(values), ...);
    if constexpr (Signature<decltype(kFunction)>::kTakesContext) {
      return kFunction(call.context, values...);
    } else {
      return kFunction(values...);
    }
  };
  if constexpr (std::is_void_v<Result> || Number<Result>) {
    return static_cast<Plain<Result>>(std::apply(run, arguments));
  } else if constexpr (Declared<Result>::kIsCold) {
    return std::apply(run, arguments);
  } else {
    call.give(std::apply(run, arguments));
  }
}

template <auto kFunction, class... Parameters>
auto call_scalar(Plain<Parameters>... values) {
  using Result = typename Signature<decltype(kFunction)>::Result;
  return static_cast<Plain<Result>>(kFunction(static_cast<Parameters>(values)...));
}

/// One copy of Embind's registration serves all functions of a type.
template <class Function>
[[gnu::noinline]] bool expose(const char* name, Function* function) {
  emscripten::function(ScriptName(name).text(), function);
  return true;
}

/// Tells Embind of a type that it is to carry, if that is an enum. Most enums cross only as numbers in the buffer, and
/// registering them all would slow the start of every instance.
template <class T>
void expose_if_enum() {
  if constexpr (std::is_enum_v<T>) {
    static bool is_exposed = false;
    if (std::exchange(is_exposed, true)) return;
    emscripten::enum_<T> binding(Declared<T>::kName);
    for (const auto& row : Declared<T>::kRows) binding.value(ScriptName(row.name).text(), row.*Declared<T>::kKey);
  }
}

}  // namespace

template <class Enum>
bool declare_enum() {
  return true;
}

template <class Result>
bool declare_cold_result() {
  emscripten::value_object<Result> binding(Declared<Result>::kName);
  Declared<Result>::each_field([&]<class Field>(const char* name, Field Result::* field) {
    expose_if_enum<Field>();
    binding.field(ScriptName(name).text(), field);
  });
  return true;
}

template <auto kFunction>
bool declare_kernel(const char* name, const char* /*parameters*/) {
  return [name]<class... Given>(std::tuple<Given...>) {
    return expose(name, &call_kernel<kFunction, typename Given::type...>);
  }(typename Signature<decltype(kFunction)>::Parameters());
}

template <auto kFunction>
bool declare_scalar(const char* name, const char* /*parameters*/) {
  return [name]<class... Given>(std::tuple<Given...>) {
    (expose_if_enum<typename Given::type>(), ...);
    expose_if_enum<typename Signature<decltype(kFunction)>::Result>();
    return expose(name, &call_scalar<kFunction, typename Given::type...>);
  }(typename Signature<decltype(kFunction)>::Parameters());
}

template <auto kValue>
bool declare_constant(const char* /*name*/) {
  return true;
}

}  // namespace ndwindow::schema
