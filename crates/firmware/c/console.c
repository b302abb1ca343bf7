// Prints the C API's hashes on a console, or on its CPU under QEMU, with a save that lies in RAM.
#include "board.h"
#include "hashes.h"

// No C library is linked, so the compiler's own calls end here.
void *memcpy(void *into, const void *from, size_t length) {
    for (size_t i = 0; i < length; i++) ((volatile char *)into)[i] = ((const char *)from)[i];
    return into;
}

void *memset(void *into, int byte, size_t length) {
    while (length--) ((volatile char *)into)[length] = (char)byte;
    return into;
}

// The library calls this on the 3DS and the Vita, which Rust takes for kinds of Unix.
void abort(void) {
    write_line("panicked");
    __builtin_trap();
}

static uint8_t chip[HASHES_CHIP_BYTES];

static int32_t read_chip(void *context, uint32_t offset, uint8_t *into, size_t length) {
    memcpy(into, (uint8_t *)context + offset, length);
    return 0;
}

static int32_t write_chip(void *context, uint32_t offset, const uint8_t *bytes, size_t length) {
    memcpy((uint8_t *)context + offset, bytes, length);
    return 0;
}

const TerrellaMedium save_chip = {
    .kind = TERRELLA_MEDIUM_KIND_SRAM,
    .bytes = sizeof chip,
    .context = chip,
    .read = read_chip,
    .write = write_chip,
};

static void print_hash(const char *name, uint32_t hash) { print("hash ", name, hash); }

TerrellaStatus program(void) { return check_hashes(&save_chip, print_hash); }
