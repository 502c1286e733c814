mien_library(node mien_grpc mien_http)
