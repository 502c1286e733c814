# Other builds compile the fuzzers without linking them, so that they stay sound
# and are linted.
add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cc)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  if(MIEN_FUZZ)
    add_executable(${name} ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${source})
  endif()
  target_link_libraries(${name} PRIVATE mien_cluster mien_export mien_script
    mien_session)
  target_precompile_headers(${name} REUSE_FROM mien_headers)
  add_dependencies(fuzzers ${name})
endforeach()
