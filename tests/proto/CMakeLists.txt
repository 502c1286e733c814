mien_test(proto mien_codec)

add_executable(codec_vectors vectors/codec_vectors.cc)
target_link_libraries(codec_vectors PRIVATE mien_test_support)
