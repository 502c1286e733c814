cmake_minimum_required(VERSION 3.25)
project(Talk C)

if(NOT TARGET Mien::c)
  find_package(Mien REQUIRED COMPONENTS c)
endif()

add_executable(talk talk.c)
target_link_libraries(talk PRIVATE Mien::c)
