#ifndef MIEN_SERVER_COMMON_FILES_LIMIT_H_
#define MIEN_SERVER_COMMON_FILES_LIMIT_H_

#include <sys/resource.h>

namespace mien {

// Each connection is an open file, and the usual soft limit is 1,024.
inline void AllowManyFiles() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace mien

#endif  // MIEN_SERVER_COMMON_FILES_LIMIT_H_
