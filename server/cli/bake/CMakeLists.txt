mien_library(bake mien_terminal absl::status)
