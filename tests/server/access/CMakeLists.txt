find_package(OpenSSL 3 REQUIRED)
mien_test(access mien_access OpenSSL::Crypto)
add_dependencies(access_test mien)
