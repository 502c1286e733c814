mien_library(pose mien_codec)
