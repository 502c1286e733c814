add_executable(transport_bench transport_bench.cc bare_servers.cc)
target_link_libraries(transport_bench PRIVATE mien_load mien_test_support
  gRPC::grpc++)
add_dependencies(transport_bench mien)
