mien_library(speech mien_context mien_conversation)
mien_add_subdirectories()
