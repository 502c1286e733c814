mien_library(inspect mien_terminal absl::status)
