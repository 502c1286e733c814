mien_library(server_common absl::statusor absl::strings)
