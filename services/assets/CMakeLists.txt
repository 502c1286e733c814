mien_library(files mien_context)
mien_add_subdirectories()
