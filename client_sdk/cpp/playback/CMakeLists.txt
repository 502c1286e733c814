# Frames in, poses out: no gRPC and no threads.
mien_library(playback mien_codec)
target_include_directories(mien_playback PUBLIC ../include)
