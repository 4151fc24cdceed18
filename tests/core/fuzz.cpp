// The entry for libFuzzer. `--target=NAME` picks the properties; an input's first byte picks one of them, and the rest
// makes its choices. `--list` prints the target of each property.
#include <cstdio>
#include <cstdlib>

#include "support/property.hpp"

namespace {

using ndwindow::test::Property;

std::vector<const Property*> chosen;

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  for (int i = 1; i < *count; ++i) {
    const std::string_view argument = (*arguments)[i];
    for (const Property* property = Property::first; property != nullptr; property = property->next) {
      if (argument == "--list") std::puts(property->target);
      if (argument == std::string("--target=") + property->target) chosen.push_back(property);
    }
    if (argument == "--list") std::exit(0);
  }
  if (!chosen.empty()) return 0;
  std::fputs("pass --target=NAME, with a name from --list\n", stderr);
  std::exit(1);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  using namespace ndwindow::test;
  if (size == 0) return 0;
  const Property& property = *chosen[bytes[0] % chosen.size()];
  Trial trial{Choices({reinterpret_cast<const char*>(bytes) + 1, size - 1})};
  try {
    property.check(trial);
  } catch (const Mismatch& failure) {
    std::fprintf(stderr, "%s\n%s%s\n", property.title, trial.notes.c_str(), failure.message.c_str());
    std::abort();
  }
  return 0;
}
