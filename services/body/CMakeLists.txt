mien_library(body mien_context)
