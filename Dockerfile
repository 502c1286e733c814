FROM debian:12-slim AS build
WORKDIR /src
COPY . .
RUN apt-get update && ./dev build && strip build/mien
# The packages that hold the binary's shared libraries.
RUN ldd build/mien | awk '/=>/ { print "*/" $1 }' | xargs dpkg-query -S | cut -d: -f1 | sort -u >/runtime-packages

FROM debian:12-slim
COPY --from=build /runtime-packages /tmp/
RUN apt-get update && xargs apt-get install -y --no-install-recommends </tmp/runtime-packages \
    && rm -rf /var/lib/apt/lists/* /tmp/runtime-packages && mkdir /assets
COPY --from=build /src/build/mien /usr/local/bin/mien
USER 65532:65532
EXPOSE 50051 8080
ENTRYPOINT ["mien"]
CMD ["serve", "--grpc", "0.0.0.0:50051", "--http", "0.0.0.0:8080", "--assets", "/assets"]
