#include <cstdint>

#include "services/assets/script/script.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view content(reinterpret_cast<const char*>(data), size);
  mien::ParseScript(content, "fuzz", {.live = size % 2 == 1}).IgnoreError();
  return 0;
}
