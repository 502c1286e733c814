mien_library(face mien_context)
