// Hashes of what the C API gives, to compare with Rust's. It needs no C library, so that a console
// can run it too.
#ifndef TERRELLA_TESTS_HASHES_H
#define TERRELLA_TESTS_HASHES_H

#include "terrella.h"

#define HASHES_CHIP_BYTES 32768u

typedef void (*HashReport)(const char *name, uint32_t hash);

// Reports each hash, or stops at the first call that fails. `chip` is HASHES_CHIP_BYTES of SRAM,
// which this overwrites. It uses about 170 KiB of static memory.
TerrellaStatus check_hashes(const TerrellaMedium *chip, HashReport report);

#endif
