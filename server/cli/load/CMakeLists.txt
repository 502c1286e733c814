mien_library(load mien_play mien_server_common)
target_link_libraries(mien_load PRIVATE Boost::headers gRPC::grpc++
  nlohmann_json::nlohmann_json)
# Beast takes far longer to compile at -O3.
target_compile_options(mien_load PRIVATE $<$<CONFIG:Release>:-O1>)
