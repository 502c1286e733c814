add_library(mien_c_objects OBJECT calls.cc playback.cc sample.cc)
target_link_libraries(mien_c_objects PUBLIC mien_playback)
target_precompile_headers(mien_c_objects REUSE_FROM mien_headers)

# A shared library that exports the C functions and nothing else.
function(mien_c_library name)
  add_library(mien_${name} SHARED ${ARGN})
  add_library(Mien::${name} ALIAS mien_${name})
  target_link_libraries(mien_${name} PRIVATE mien_c_objects)
  target_include_directories(mien_${name} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/client_sdk/cpp/include>)
  target_link_options(mien_${name} PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(mien_${name} PROPERTIES VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR})
endfunction()

mien_c_library(c_playback)
if(MIEN_WITH_GRPC)
  mien_c_library(c client.cc)
  target_link_libraries(mien_c PRIVATE mien_client)
endif()
