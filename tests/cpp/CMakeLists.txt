find_package(GTest REQUIRED)
find_path(RAPIDCHECK_INCLUDE rapidcheck.h REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

# The tests have their own copy of the engine, under the sanitizers.
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_library(sanitized-engine OBJECT ${engine_sources})
target_include_directories(sanitized-engine PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_compile_options(sanitized-engine PRIVATE -O1 INTERFACE -O0 PUBLIC -g1 -D_GLIBCXX_ASSERTIONS ${sanitizers})
target_link_libraries(sanitized-engine PUBLIC ${CMAKE_DL_LIBS})
target_link_options(sanitized-engine PUBLIC ${sanitizers})
# Otherwise clang-tidy would check each of its files twice.
set_target_properties(sanitized-engine PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

file(GLOB test_sources CONFIGURE_DEPENDS *.cc)
add_executable(rcpsim-test-engine ../schemes/main.cc)
target_link_libraries(rcpsim-test-engine PRIVATE sanitized-engine)

add_executable(rcpsim-tests ${test_sources} ${lab_sources})
add_dependencies(rcpsim-tests rcpsim-test-engine)
target_include_directories(rcpsim-tests SYSTEM PRIVATE ${RAPIDCHECK_INCLUDE})
target_link_libraries(rcpsim-tests PRIVATE sanitized-engine GTest::gtest_main ${RAPIDCHECK_LIBRARY})
