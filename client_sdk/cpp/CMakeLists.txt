mien_library(client mien_codec mien_stubs)
