// A property is written once, and is both a doctest case and a part of a fuzz target.
#pragma once

#include <doctest/doctest.h>

#include "support/trial.hpp"

namespace ndwindow::test {

/// One link of the list of all properties.
struct Property {
  Property(const char* target_name, const char* sentence, void (*function)(Trial&)) noexcept
      : target(target_name), title(sentence), check(function), next(first) {
    first = this;
  }

  static inline const Property* first = nullptr;
  const char* target;
  const char* title;
  void (*check)(Trial&);
  const Property* next;
};

/// Runs seeded trials, and fails the current doctest case with the smallest that goes wrong.
void check_seeded(const Property& property, int trials);

}  // namespace ndwindow::test

/// Opens the body of a property, which has a `Trial& trial`. `target` names the fuzz target that it belongs to, and
/// doctest runs it `trials` times.
#define PROPERTY(target, trials, title) \
  NAMED_PROPERTY(DOCTEST_CAT(check_, __LINE__), DOCTEST_CAT(property_, __LINE__), target, trials, title)

#define NAMED_PROPERTY(function, property, target, trials, title) \
  void function(Trial& trial);                                    \
  const Property property(target, title, function);               \
  TEST_CASE(title) { check_seeded(property, trials); }            \
  void function(Trial& trial)
