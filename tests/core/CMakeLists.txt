option(NDWINDOW_FUZZ "Build ndwindow_fuzz. It needs Clang, and -fsanitize=fuzzer-no-link in CMAKE_CXX_FLAGS" OFF)

find_package(doctest 2.4 QUIET)
if(NOT doctest_FOUND)
  include(FetchContent)
  FetchContent_Declare(doctest GIT_REPOSITORY https://github.com/doctest/doctest.git GIT_TAG v2.4.12 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(doctest)
endif()

file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_library(ndwindow_properties OBJECT ${test_sources})
target_include_directories(ndwindow_properties PUBLIC .)
target_link_libraries(ndwindow_properties PUBLIC ndwindow::core ndwindow::ndwindow doctest::doctest)
target_compile_definitions(ndwindow_properties PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_compile_options(ndwindow_properties PUBLIC -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)

# Every build knows how to compile the fuzzer's entry, because clang-tidy asks.
add_library(ndwindow_fuzz_entry OBJECT EXCLUDE_FROM_ALL fuzz.cpp)
target_link_libraries(ndwindow_fuzz_entry PUBLIC ndwindow_properties)

if(NDWINDOW_FUZZ)
  target_compile_definitions(ndwindow_properties PUBLIC DOCTEST_CONFIG_DISABLE)
  target_compile_options(ndwindow_properties PRIVATE -Wno-unused) # What only a plain TEST_CASE uses.
  # Only the core's branches guide the fuzzer; tracing those of the twins would slow it down.
  target_compile_options(ndwindow_properties PUBLIC -fno-sanitize=fuzzer-no-link)
  add_executable(ndwindow_fuzz)
  target_link_libraries(ndwindow_fuzz PRIVATE ndwindow_fuzz_entry ndwindow_properties)
  target_link_options(ndwindow_fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_executable(ndwindow_tests main.cpp)
  target_link_libraries(ndwindow_tests PRIVATE ndwindow_properties)
  # This file is mostly doctest itself, which takes several times as long to compile with optimisation and UBSan.
  target_compile_options(ndwindow_tests PRIVATE -O0 -fno-sanitize=undefined)
endif()
