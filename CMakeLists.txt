# The embedded engine, the C++ unit tests, and under Emscripten the lab's engine.
# The INET model is built by OMNeT++'s opp_makemake.
cmake_minimum_required(VERSION 3.18)
project(rcpsim LANGUAGES CXX)

option(RCPSIM_TESTS "Build the C++ tests, which need GoogleTest and RapidCheck" OFF)
set(RCPSIM_BUILT_LAB "" CACHE PATH "The lab's built parts, for a wheel to carry")

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# Fused multiply-add would make results depend on the processor. OMNeT++ turns it off too.
add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off -fno-math-errno)
# Nothing here suits vectors, and a wide load of fields that were just stored one by one stalls the processor.
add_compile_options(-fno-tree-vectorize -fno-tree-slp-vectorize)

# The system's or conda's copy, which make installs; or else PyPI's, which is all that pip can bring.
file(GLOB from_pypi .venv/lib/*/site-packages)
find_path(JSON_INCLUDE nlohmann/json.hpp PATHS ${from_pypi} ${CMAKE_PREFIX_PATH} /usr /usr/local
  PATH_SUFFIXES include nlohmann_json/include REQUIRED NO_CMAKE_FIND_ROOT_PATH)
if(EMSCRIPTEN)
  # The system's other headers must stay out of sight.
  file(COPY ${JSON_INCLUDE}/nlohmann DESTINATION json)
  set(JSON_INCLUDE ${PROJECT_BINARY_DIR}/json)
endif()
include_directories(SYSTEM ${JSON_INCLUDE})

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/rcp/*.cc src/embedded/*.cc)
list(FILTER engine_sources EXCLUDE REGEX "/main\\.cc$")
file(GLOB lab_sources CONFIGURE_DEPENDS src/lab/engine/*.cc)

if(EMSCRIPTEN)
  # A page loads no plug-ins, and writes no result files.
  list(FILTER engine_sources EXCLUDE REGEX "/(PlugIns|Program|ResultFiles)\\.cc$")
  add_executable(lab-engine ${engine_sources} ${lab_sources})
  target_include_directories(lab-engine PRIVATE src)
  target_compile_options(lab-engine PRIVATE -fwasm-exceptions)
  # Above -O1 the link would run Binaryen, of which conda-forge's Emscripten brings a version too old for it.
  target_link_options(lab-engine PRIVATE -O1 -g0 -Wno-version-check -fwasm-exceptions --no-entry -sASSERTIONS=0
    -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB -sTOTAL_STACK=1MB -sEXPORTED_FUNCTIONS=_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=FS,lengthBytesUTF8,stringToUTF8,UTF8ToString)
  return()
endif()

add_library(engine STATIC ${engine_sources})
target_include_directories(engine PUBLIC src)
target_link_libraries(engine PUBLIC ${CMAKE_DL_LIBS})

add_executable(rcpsim-engine src/embedded/main.cc)
target_link_libraries(rcpsim-engine PRIVATE engine)
if(APPLE)
  set_target_properties(rcpsim-engine PROPERTIES ENABLE_EXPORTS ON)
  # Link-time optimization would drop what only plug-ins call.
  target_link_options(rcpsim-engine PRIVATE -Wl,-export_dynamic)
else()
  set(exports ${PROJECT_SOURCE_DIR}/src/embedded/exports.list)
  target_link_options(rcpsim-engine PRIVATE -Xlinker --dynamic-list=${exports})
  set_target_properties(rcpsim-engine PROPERTIES LINK_DEPENDS ${exports})
endif()

add_executable(rcpsim-router-cost EXCLUDE_FROM_ALL tests/bench/RouterCost.cc)
target_link_libraries(rcpsim-router-cost PRIVATE engine)

include(CheckIPOSupported)
check_ipo_supported(RESULT has_link_time_optimization)
if(has_link_time_optimization)
  set_target_properties(engine rcpsim-engine rcpsim-router-cost PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
endif()

# A wheel carries the engine, the folders that the command reads, and what plug-ins and the lab are built from.
# They are laid out as in the checkout.
if(SKBUILD)
  install(TARGETS rcpsim-engine DESTINATION rcpsim/data/build)
  install(DIRECTORY ned simulations analysis DESTINATION rcpsim/data PATTERN results EXCLUDE PATTERN tests EXCLUDE)
  install(DIRECTORY src/rcp src/embedded src/lab DESTINATION rcpsim/data/src)
  install(FILES CMakeLists.txt package.json package-lock.json DESTINATION rcpsim/data)
  install(PROGRAMS scripts/build-lab.sh scripts/setup.sh scripts/tools.sh DESTINATION rcpsim/data/scripts)
  if(RCPSIM_BUILT_LAB)
    install(DIRECTORY ${RCPSIM_BUILT_LAB}/ DESTINATION rcpsim/data/build/lab PATTERN .lock EXCLUDE)
  endif()
endif()

if(RCPSIM_TESTS)
  add_subdirectory(tests/cpp)
endif()
