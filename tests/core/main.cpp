// The doctest runner. `--rand-seed=N` gives every property other trials, and NDWINDOW_TRIALS=N gives it N times as
// many.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <cstdlib>

#include "support/property.hpp"

namespace ndwindow::test {

void check_seeded(const Property& property, int trials) {
  const char* factor = std::getenv("NDWINDOW_TRIALS");
  const Index count = trials * (factor == nullptr ? 1 : std::max(std::strtol(factor, nullptr, 10), 1L));
  Choices seeds(doctest::getContextOptions()->rand_seed);
  Index failures = 0;
  Index fewest_elements = kMaxIndex;
  std::string smallest;
  for (Index number = 0; number < count; ++number) {
    Trial trial{Choices(seeds.bits())};
    try {
      property.check(trial);
    } catch (const Mismatch& failure) {
      ++failures;
      if (trial.elements >= fewest_elements) continue;
      fewest_elements = trial.elements;
      smallest = "trial " + std::to_string(number) + ":\n" + trial.notes + failure.message;
    }
  }
  CHECK_MESSAGE(failures == 0, "the smallest is ", smallest);
}

}  // namespace ndwindow::test
