cmake_minimum_required(VERSION 3.25)
project(GameServer C CXX)

if(NOT TARGET Mien::client)
  find_package(Mien REQUIRED)
endif()

add_executable(game_server game_server.cc)
target_link_libraries(game_server PRIVATE Mien::client)
add_executable(player player.cc)
target_link_libraries(player PRIVATE Mien::playback)
