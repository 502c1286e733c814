mien_library(grpc mien_session gRPC::grpc++ gRPC::grpc++_reflection)
