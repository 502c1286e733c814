# Runs `npm ci` in the working directory if the lock file has changed since the
# last install. npm writes its own copy at the end of each.
cmake_path(ABSOLUTE_PATH CMAKE_SOURCE_DIR OUTPUT_VARIABLE root)
if(${root}/package-lock.json IS_NEWER_THAN ${root}/node_modules/.package-lock.json)
  execute_process(COMMAND ${NPM} ci --no-audit --no-fund COMMAND_ERROR_IS_FATAL ANY)
endif()
