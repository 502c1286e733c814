mien_library(files mien_codec)
mien_add_subdirectories()
