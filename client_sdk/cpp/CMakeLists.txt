add_subdirectory(playback)
mien_library(client mien_playback Threads::Threads)
target_link_libraries(mien_client PRIVATE mien_stubs)
