# One node. It has no authentication, so its ports are published on loopback only.
name: mien
services:
  mien:
    build: ..
    ports:
      - 127.0.0.1:50051:50051
      - 127.0.0.1:8080:8080
    volumes:
      - ${MIEN_ASSETS:-./assets}:/assets:ro
    read_only: true
    restart: unless-stopped
