find_package(assimp CONFIG REQUIRED)
mien_test(motion mien_test_harness assimp::assimp)
