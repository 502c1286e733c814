#ifndef MIEN_TESTS_BENCH_PER_CHARACTER_H_
#define MIEN_TESTS_BENCH_PER_CHARACTER_H_

#include <cstdint>

#include "benchmark/benchmark.h"

namespace mien {

// Adds the CPU time of one iteration, divided among its characters.
inline void ReportPerCharacter(benchmark::State& state, int64_t characters) {
  state.counters["per character"] = {
      static_cast<double>(characters),
      benchmark::Counter::kIsIterationInvariantRate |
          benchmark::Counter::kInvert};
}

}  // namespace mien

#endif  // MIEN_TESTS_BENCH_PER_CHARACTER_H_
