mien_library(profile mien_codec)
