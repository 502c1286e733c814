mien_test(c_api mien_c mien_files mien_playback)
add_dependencies(c_api_test mien)
