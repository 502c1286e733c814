mien_library(serve mien_terminal absl::status)
