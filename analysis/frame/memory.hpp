// Memory that runs out inside a C library.
#pragma once

namespace knight {

inline constexpr const char* out_of_memory = "out of memory; choose a smaller case";

/// From now on, an allocation that fails in GMP (so also in MPFR and isl) or in FLINT ends the
/// program as any other refusal does: one line, exit 2, and no half-written file.
void refuse_when_memory_runs_out();

}  // namespace knight
