mien_add_subdirectories()
