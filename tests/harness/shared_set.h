#ifndef MIEN_TESTS_HARNESS_SHARED_SET_H_
#define MIEN_TESTS_HARNESS_SHARED_SET_H_

#include <string>

namespace mien {

// Writes an animation set made of the real clips, and returns its path. It
// needs the test data.
std::string WriteSharedSet();

}  // namespace mien

#endif  // MIEN_TESTS_HARNESS_SHARED_SET_H_
