mien_test(bake nlohmann_json::nlohmann_json mien_files)
add_dependencies(bake_test mien)
