file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(mien_bench ${sources})
target_link_libraries(mien_bench PRIVATE mien_playback mien_test_harness
  benchmark::benchmark_main)
target_precompile_headers(mien_bench REUSE_FROM mien_headers)
add_subdirectory(transport)
