mien_test(node mien_server_test_support)
add_dependencies(node_test mien)
