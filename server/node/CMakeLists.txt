mien_library(node mien_cluster mien_grpc mien_http)
