mien_library(rooms mien_room mien_server_common absl::flat_hash_map
  spdlog::spdlog Threads::Threads)
