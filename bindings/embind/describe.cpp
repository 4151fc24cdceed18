// A program that the build runs: it prints the schema, one JSON object a line, for scripts/lib/generate.mjs.
#include <cstdio>
#include <optional>

#include "schema/schema.hpp"
#include "signature.hpp"

namespace ndwindow::schema {
namespace {

template <class T>
void print_type(std::type_identity<T> /*type*/);

void print_type(std::type_identity<Storage*> /*type*/) { std::printf(R"({"kind": "storage"})"); }
void print_type(std::type_identity<TextSource> /*type*/) { std::printf(R"({"kind": "text"})"); }

template <class T>
void print_wrapper(const char* kind);

void print_type(std::type_identity<Scalar> /*type*/) { print_wrapper<ScalarParts>("scalar"); }
template <class T>
void print_type(std::type_identity<PerAxis<T>> /*type*/) {
  print_wrapper<T>("list");
}
template <class T>
void print_type(std::type_identity<std::optional<T>> /*type*/) {
  print_wrapper<T>("optional");
}

template <class T>
void print_wrapper(const char* kind) {
  std::printf(R"({"kind": "%s", "of": )", kind);
  print_type(std::type_identity<T>());
  std::printf("}");
}

/// Prints the members of a JSON object or array with commas between them.
class Members {
 public:
  void next() { std::printf("%s", count_++ > 0 ? ", " : ""); }
  void next(const char* key) {
    next();
    std::printf(R"("%s": )", ScriptName(key).text());
  }

 private:
  int count_ = 0;
};

template <class T>
void print_type(std::type_identity<T> /*type*/) {
  if constexpr (std::is_void_v<T>) {
    std::printf(R"({"kind": "void"})");
  } else if constexpr (std::is_arithmetic_v<T>) {
    std::printf(R"({"kind": "%s"})", std::is_same_v<T, bool> ? "boolean" : "number");
  } else if constexpr (std::is_enum_v<T>) {
    std::printf(R"({"kind": "enum", "name": "%s"})", Declared<T>::kName);
  } else {
    std::printf(R"({"kind": "struct", "name": "%s", "isCold": %d, "fields": {)", Declared<T>::kName,
                Declared<T>::kIsCold);
    Members members;
    Declared<T>::each_field([&]<class Field>(const char* name, Field T::* /*field*/) {
      members.next(name);
      print_type(std::type_identity<Field>());
    });
    std::printf("}}");
  }
}

template <class T>
void print_value(T value) {
  if constexpr (std::is_enum_v<T>) {
    for (const auto& row : Declared<T>::kRows) {
      if (row.*Declared<T>::kKey == value) print_value(ScriptName(row.name).text());
    }
  } else if constexpr (std::is_pointer_v<T>) {
    std::printf(R"("%s")", value);
  } else if constexpr (std::is_same_v<T, bool>) {
    std::printf("%s", value ? "true" : "false");
  } else {
    std::printf("%.17g", static_cast<double>(value));
  }
}

template <auto kFunction>
bool print_function(const char* kind, const char* name, const char* parameters) {
  using Function = Signature<decltype(kFunction)>;
  std::printf(R"({"kind": "%s", "name": "%s", "names": "%s", "types": [)", kind, name, parameters);
  Members members;
  std::apply([&](auto... types) { ((members.next(), print_type(types)), ...); }, typename Function::Parameters());
  std::printf(R"(], "result": )");
  print_type(std::type_identity<typename Function::Result>());
  return std::puts("}") >= 0;
}

}  // namespace

template <class Enum>
bool declare_enum() {
  std::printf(R"({"kind": "enum", "name": "%s", "rows": {)", Declared<Enum>::kName);
  Members rows;
  for (const auto& row : Declared<Enum>::kRows) {
    rows.next(row.name);
    std::printf(R"({"code": %d)", static_cast<int>(row.*Declared<Enum>::kKey));
    Declared<Enum>::each_field([&](const char* name, auto field) {
      std::printf(R"(, "%s": )", ScriptName(name).text());
      print_value(row.*field);
    });
    std::printf("}");
  }
  return std::puts("}}") >= 0;
}

/// It is described where a kernel gives it.
template <class Result>
bool declare_cold_result() {
  return true;
}

template <auto kFunction>
bool declare_kernel(const char* name, const char* parameters) {
  return print_function<kFunction>("kernel", name, parameters);
}

template <auto kFunction>
bool declare_scalar(const char* name, const char* parameters) {
  return print_function<kFunction>("scalar", name, parameters);
}

template <auto kValue>
bool declare_constant(const char* name) {
  std::printf(R"({"kind": "constant", "name": "%s", "value": )", ScriptName(name).text());
  print_value(kValue);
  return std::puts("}") >= 0;
}

}  // namespace ndwindow::schema

int main() {}
