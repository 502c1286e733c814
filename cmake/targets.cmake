# What every hand-written target shares.
add_library(mien_options INTERFACE)
target_include_directories(mien_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(mien_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -fno-math-errno
  $<$<BOOL:${MIEN_WERROR}>:-Werror>)

# mien_library(<name> <dependency>...) makes mien_<name> from this folder.
function(mien_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  if(sources)
    add_library(mien_${name} STATIC ${sources})
    target_link_libraries(mien_${name} PUBLIC mien_options ${ARGN})
  else()
    add_library(mien_${name} INTERFACE)
    target_link_libraries(mien_${name} INTERFACE mien_options ${ARGN})
  endif()
endfunction()

# Adds each folder below this one that has a CMakeLists.txt.
function(mien_add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()
