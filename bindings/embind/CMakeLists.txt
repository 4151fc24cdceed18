# The kernels spell out their own vectors, and engines unroll loops themselves: more of either only adds bytes.
target_compile_options(ndwindow_core PUBLIC
  -O2 -msimd128 -fno-exceptions -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -Wno-version-check)
target_compile_definitions(ndwindow_core PUBLIC NDEBUG)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ndwindow-core ${sources})
target_link_libraries(ndwindow-core PRIVATE ndwindow::core embind)
target_compile_options(ndwindow-core PRIVATE -Wall -Wextra -Wno-missing-field-initializers -Os)
set(imports ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
set_target_properties(ndwindow-core PROPERTIES
  SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR} LINK_DEPENDS ${imports})

# A factory that returns at once, with no eval, import.meta or Node import, so that it runs in any host.
target_link_options(ndwindow-core PRIVATE
  -O3 -msimd128 -fno-exceptions -Wno-version-check --no-entry "SHELL:--js-library \"${imports}\""
  -sMODULARIZE -sENVIRONMENT=web -sWASM_ASYNC_COMPILATION=0 -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=2MB -sSTACK_SIZE=256KB -sMALLOC=emmalloc
  -sEXPORTED_RUNTIME_METHODS=HEAPU8 -sINCOMING_MODULE_JS_API=wasmBinary,printErr)
# Engines optimise a function only between its calls, and allocate registers badly in a large one. So a kernel must not
# be merged into the loop over the tiles that is its only caller.
target_link_options(ndwindow-core PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40)
