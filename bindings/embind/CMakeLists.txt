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

add_executable(ndwindow-core module.cpp)
target_link_libraries(ndwindow-core PRIVATE ndwindow::core embind)
target_compile_options(ndwindow-core PRIVATE -Oz)
set(imports ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
set(loader ${CMAKE_CURRENT_SOURCE_DIR}/loader.js)
set_target_properties(ndwindow-core PROPERTIES LINK_DEPENDS "${imports};${loader}")

# A factory that returns at once, with no eval, import.meta or Node import, so that it runs in any host.
target_link_options(ndwindow-core PRIVATE
  -O3 -msimd128 -fno-exceptions -Wno-version-check --no-entry "SHELL:--js-library \"${imports}\""
  "SHELL:--pre-js \"${loader}\"" "SHELL:--emit-tsd ndwindow-core.d.ts"
  -sMODULARIZE -sENVIRONMENT=web -sWASM_ASYNC_COMPILATION=0 -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sIMPORTED_MEMORY -sINITIAL_MEMORY=3MB -sSTACK_SIZE=256KB -sMALLOC=emmalloc
  -sINCOMING_MODULE_JS_API=wasmMemory)
# Engines optimise a function only between its calls, and allocate registers badly in a large one. So a kernel must not
# be merged into the loop over the tiles that is its only caller.
target_link_options(ndwindow-core PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40)
