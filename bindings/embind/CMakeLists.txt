# The kernels spell out their own vectors and inlining, and engines unroll loops themselves: more only adds bytes.
target_compile_options(ndwindow_core PUBLIC
  -Os -msimd128 -fno-exceptions -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -Wno-version-check)
target_compile_options(ndwindow_core PRIVATE -fno-rtti)
target_compile_definitions(ndwindow_core PUBLIC NDEBUG)

# An enumerator that the schema leaves out is an error.
add_compile_options(-Wall -Wextra -Werror=switch -Wno-missing-field-initializers)
include_directories(.)
set(CMAKE_EXECUTABLE_SUFFIX .cjs)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

# Prints the schema. It takes only the types of the core's functions, so it is not linked again when they change.
add_executable(ndwindow-describe describe.cpp)
target_include_directories(ndwindow-describe PRIVATE $<TARGET_PROPERTY:ndwindow_core,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_features(ndwindow-describe PRIVATE cxx_std_20)
target_compile_options(ndwindow-describe PRIVATE -msimd128 -fno-exceptions -DNDEBUG -Wno-version-check)
target_link_options(ndwindow-describe PRIVATE -O1 -fno-exceptions -Wno-version-check -sENVIRONMENT=node -sFILESYSTEM=0)

add_library(ndwindow_module OBJECT module.cpp)
target_link_libraries(ndwindow_module PUBLIC ndwindow::core embind)
target_compile_options(ndwindow_module PRIVATE -Oz)
set(imports ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
set(loader ${CMAKE_CURRENT_SOURCE_DIR}/loader.js)

# A factory that returns at once, with no eval, import.meta or Node import, so that it runs in any host.
target_link_options(ndwindow_module INTERFACE
  -O3 -msimd128 -fno-exceptions -Wno-version-check --no-entry "SHELL:--js-library \"${imports}\""
  "SHELL:--pre-js \"${loader}\""
  -sMODULARIZE -sENVIRONMENT=web -sWASM_ASYNC_COMPILATION=0 -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sIMPORTED_MEMORY -sINITIAL_MEMORY=3MB -sSTACK_SIZE=256KB -sMALLOC=emmalloc
  -sINCOMING_MODULE_JS_API=wasmMemory)

add_executable(ndwindow-core)
target_link_libraries(ndwindow-core PRIVATE ndwindow_module)
set_target_properties(ndwindow-core PROPERTIES LINK_DEPENDS "${imports};${loader}")
target_link_options(ndwindow-core PRIVATE "SHELL:--emit-tsd ndwindow-core.d.ts")
# Engines optimise a function only between its calls, and allocate registers badly in a large one. So a kernel must not
# be merged into the loop over the tiles that is its only caller.
target_link_options(ndwindow-core PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40)

# The same link, stopped before the optimiser. Its relocations tell scripts/lib/parts.mjs what each kernel can reach.
add_executable(ndwindow-linked)
target_link_libraries(ndwindow-linked PRIVATE ndwindow_module)
set_target_properties(ndwindow-linked PROPERTIES SUFFIX .bin)
target_link_options(ndwindow-linked PRIVATE --oformat=bare -Wno-experimental -Wl,--emit-relocs)
