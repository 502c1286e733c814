mien_library(speech mien_context)
