#!/bin/sh
# Makes src/gen from the protos and dist from src, if either is out of date.
set -eu
cd "$(dirname "$0")"

changed_since() {
  stamp=$1
  shift
  [ ! -e "$stamp" ] || [ -n "$(find "$@" -newer "$stamp")" ]
}

if changed_since src/gen/index.js ../../proto/mien buf.gen.yaml finish_gen.js ../../package-lock.json; then
  buf generate
  node finish_gen.js
fi
if changed_since dist/index.js src tsconfig.json ../../tsconfig.json; then
  rm -rf dist
  # `npm run lint` checks the types.
  tsc --noCheck || { rm -rf dist; exit 1; }
  cp -R src/gen dist/
fi
