find_package(GTest CONFIG REQUIRED)
find_package(benchmark CONFIG REQUIRED)

# mien_test(<name> <dependency>...) makes <name>_test from this folder.
function(mien_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE mien_test_support GTest::gtest_main
    ${ARGN})
  # Optimising tests costs more time than it saves.
  target_compile_options(${name}_test PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900
    ENVIRONMENT MIEN_BINARY=${PROJECT_BINARY_DIR}/mien)
endfunction()

mien_add_subdirectories()
