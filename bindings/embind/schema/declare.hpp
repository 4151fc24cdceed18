// The words of the schema. Each file beside this one lists what crosses to JavaScript from one part of the core.
// module.cpp turns the lists into bindings, and describe.cpp into the JSON from which the build writes TypeScript.
//
// Members are listed by name, so their order in the core does not matter, and one that is left out does not compile.
// In TypeScript `min_periods` is `minPeriods`, and `kReflect` is 'reflect'.
#pragma once

#include <span>

/// A plain struct and all its fields. It crosses as doubles in the call's buffer, as an argument or as a result.
#define NDWINDOW_STRUCT(Type, ...) NDWINDOW_DECLARE_FIELDS(Type, false, __VA_ARGS__)

/// The same for a result that is seldom asked for, which Embind returns. Its fields are bool, int, double or enums.
#define NDWINDOW_COLD_RESULT(Type, ...)             \
  NDWINDOW_DECLARE_FIELDS(Type, true, __VA_ARGS__); \
  inline const bool kDeclared##Type = declare_cold_result<Type>()

/// An enum and all its values.
#define NDWINDOW_ENUM(Type, ...)                                                                   \
  template <>                                                                                      \
  struct Declared<Type> {                                                                          \
    using Self = Type;                                                                             \
    static constexpr const char* kName = #Type;                                                    \
    static constexpr Enumerator<Self> kRows[] = {NDWINDOW_EACH(NDWINDOW_ENUMERATOR, __VA_ARGS__)}; \
    static constexpr auto kKey = &Enumerator<Self>::value;                                         \
    static void each_field(auto /*visit*/) {}                                                      \
    static void lists_all(Self value) {                                                            \
      switch (value) { NDWINDOW_EACH(NDWINDOW_CASE, __VA_ARGS__) break; }                          \
    }                                                                                              \
  };                                                                                               \
  inline const bool kDeclared##Type = declare_enum<Type>()

/// An enum whose values and names are the columns `key` and `name` of a table. TypeScript gets the other columns that
/// are listed.
#define NDWINDOW_TABLE(Type, table, key, ...)                                         \
  template <>                                                                         \
  struct Declared<Type> {                                                             \
    using Self = std::remove_cvref_t<decltype((table)[0])>;                           \
    static constexpr const char* kName = #Type;                                       \
    static constexpr std::span<const Self> kRows = table;                             \
    static constexpr auto kKey = &Self::key;                                          \
    static void each_field(auto visit) { NDWINDOW_EACH(NDWINDOW_FIELD, __VA_ARGS__) } \
  };                                                                                  \
  inline const bool kDeclared##Type = declare_enum<Type>()

/// A function and its parameters after the Context, which the build compares with its declaration. They cross in the
/// call's buffer.
#define NDWINDOW_KERNEL(function, ...) \
  inline const bool declared_##function = declare_kernel<function>(#function, #__VA_ARGS__)

/// A function of numbers and enums alone, which cannot fail. Embind passes them as real parameters.
#define NDWINDOW_SCALAR(function, ...) \
  inline const bool declared_##function = declare_scalar<function>(#function, #__VA_ARGS__)

/// A number that TypeScript needs too: `kMaxRank` is `MAX_RANK` there.
#define NDWINDOW_CONSTANT(name) inline const bool kDeclared##name = declare_constant<name>(#name)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define NDWINDOW_DECLARE_FIELDS(Type, is_cold, ...)                                                                    \
  template <>                                                                                                          \
  struct Declared<Type> {                                                                                              \
    using Self = Type;                                                                                                 \
    static constexpr const char* kName = #Type;                                                                        \
    static constexpr bool kIsCold = is_cold;                                                                           \
    [[gnu::always_inline]] static constexpr void each_field(auto visit) { NDWINDOW_EACH(NDWINDOW_FIELD, __VA_ARGS__) } \
    static void lists_all(Self& whole) { [[maybe_unused]] auto& [__VA_ARGS__] = whole; }                               \
  }
#define NDWINDOW_FIELD(name) visit(#name, &Self::name);
#define NDWINDOW_ENUMERATOR(name) {Self::name, #name},
#define NDWINDOW_CASE(name) case Self::name:
// NOLINTEND(bugprone-macro-parentheses)

// Applies a macro to each of up to 21 arguments. A macro cannot call itself, so each step leaves the next one
// unexpanded, and every rescan takes one more.
#define NDWINDOW_EACH(macro, ...) NDWINDOW_RESCAN_16(NDWINDOW_STEP(macro, __VA_ARGS__))
#define NDWINDOW_STEP(macro, first, ...) macro(first) __VA_OPT__(NDWINDOW_NEXT_STEP NDWINDOW_CALL(macro, __VA_ARGS__))
#define NDWINDOW_NEXT_STEP() NDWINDOW_STEP
#define NDWINDOW_CALL ()
#define NDWINDOW_RESCAN_16(...) NDWINDOW_RESCAN_4(NDWINDOW_RESCAN_4(NDWINDOW_RESCAN_4(NDWINDOW_RESCAN_4(__VA_ARGS__))))
#define NDWINDOW_RESCAN_4(...) NDWINDOW_RESCAN(NDWINDOW_RESCAN(NDWINDOW_RESCAN(NDWINDOW_RESCAN(__VA_ARGS__))))
#define NDWINDOW_RESCAN(...) __VA_ARGS__

namespace ndwindow::schema {

/// What the schema says of a struct or an enum.
template <class T>
struct Declared;

template <class Enum>
struct Enumerator {
  Enum value;
  const char* name;
};

/// A name as TypeScript spells it. A leading `k` goes, and a letter after an underscore becomes a capital.
class ScriptName {
 public:
  explicit ScriptName(const char* name) {
    constexpr char kCaseBit = 'a' - 'A';
    char* to = text_;
    if (name[0] == 'k' && name[1] >= 'A' && name[1] <= 'Z') {
      *to++ = static_cast<char>(name[1] | kCaseBit);
      name += 2;
    }
    for (; *name != 0; ++name) *to++ = *name == '_' ? static_cast<char>(*++name & ~kCaseBit) : *name;
    *to = 0;
  }
  const char* text() const { return text_; }

 private:
  char text_[64];
};

// The program that includes the schema defines these. Each runs once as it starts.
template <class Enum>
bool declare_enum();
template <class Result>
bool declare_cold_result();
template <auto kFunction>
bool declare_kernel(const char* name, const char* parameters);
template <auto kFunction>
bool declare_scalar(const char* name, const char* parameters);
template <auto kValue>
bool declare_constant(const char* name);

}  // namespace ndwindow::schema
