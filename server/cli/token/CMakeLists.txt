mien_library(token mien_access)
