// What ASan and UBSan ask the program, under names that their runtimes fix.
#include <cstdio>

#include "support/trial.hpp"

namespace {

void print_running_trial() {
  using ndwindow::test::Trial;
  if (Trial::running != nullptr)
    std::fprintf(stderr, "\nThe trial that was running:\n%s\n", Trial::running->notes.c_str());
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

/// An abort lets doctest name the case. Fresh memory reads as huge negative floats, which spoil any result they reach.
const char* __asan_default_options() {
  return "abort_on_error=1:quarantine_size_mb=16:malloc_fill_byte=254:max_malloc_fill_size=1048576";
}
const char* __ubsan_default_options() { return "abort_on_error=1:print_stacktrace=1"; }
void __asan_on_error() { print_running_trial(); }
void __ubsan_on_report() { print_running_trial(); }
}
// NOLINTEND(bugprone-reserved-identifier)
