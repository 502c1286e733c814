add_library(mien_c_objects OBJECT calls.cc playback.cc sample.cc)
target_link_libraries(mien_c_objects PUBLIC mien_playback)
target_precompile_headers(mien_c_objects REUSE_FROM mien_headers)

# A shared library that exports the C functions and nothing else.
function(mien_c_library name)
  add_library(mien_${name} SHARED)
  add_library(Mien::${name} ALIAS mien_${name})
  target_link_libraries(mien_${name} PRIVATE mien_c_objects ${ARGN})
  target_include_directories(mien_${name} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/client_sdk/cpp/include>)
  target_link_options(mien_${name} PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(mien_${name} PROPERTIES VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR})
endfunction()

mien_c_library(c_playback)
if(MIEN_WITH_GRPC)
  add_library(mien_c_client_objects OBJECT client.cc)
  target_link_libraries(mien_c_client_objects PUBLIC mien_client)
  mien_c_library(c mien_c_client_objects)
endif()
