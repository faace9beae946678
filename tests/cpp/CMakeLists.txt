find_package(GTest REQUIRED)
find_path(RAPIDCHECK_INCLUDE rapidcheck.h REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

file(GLOB test_sources CONFIGURE_DEPENDS *.cc)
add_executable(rcpsim-tests ${test_sources})
target_include_directories(rcpsim-tests SYSTEM PRIVATE ${RAPIDCHECK_INCLUDE})
target_link_libraries(rcpsim-tests PRIVATE engine GTest::gtest_main ${RAPIDCHECK_LIBRARY})
# The tests' own code need not be fast, and this way it compiles in half the time.
target_compile_options(rcpsim-tests PRIVATE -O0)
