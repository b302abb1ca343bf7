// A Game Boy Advance ROM in C. It prints the C API's hashes or, with -DTICKS, times its ticks.
#include "board.h"
#include "hashes.h"

#define REGISTER(address) (*(volatile uint16_t *)(address))
#define LOG_TEXT ((volatile char *)0x04FFF600)
#define LOG_SEND REGISTER(0x04FFF700)
#define LOG_ENABLE REGISTER(0x04FFF780)
#define TIMER_COUNT(n) REGISTER(0x04000100 + 4 * (n))
#define TIMER_CONTROL(n) REGISTER(0x04000102 + 4 * (n))
#define SRAM ((volatile uint8_t *)0x0E000000)

enum { TIMER_ON = 0x80, TIMER_CASCADE = 0x04, LOG_INFO = 0x103 };

void write_line(const char *line) {
    for (volatile char *place = LOG_TEXT; *line; place++) *place = *line++;
    LOG_SEND = LOG_INFO;
}

// The chip can be read only by code that runs from RAM.
__attribute__((section(".iwram"))) static int32_t read_sram(void *context, uint32_t offset,
                                                            uint8_t *into, size_t length) {
    (void)context;
    while (length--) *into++ = SRAM[offset++];
    return 0;
}

static int32_t write_sram(void *context, uint32_t offset, const uint8_t *bytes, size_t length) {
    (void)context;
    while (length--) SRAM[offset++] = *bytes++;
    return 0;
}

const TerrellaMedium save_chip = {
    .kind = TERRELLA_MEDIUM_KIND_SRAM,
    .bytes = HASHES_CHIP_BYTES,
    .read_cycles_per_byte = 24,
    .write_cycles_per_byte = 40,
    .read = read_sram,
    .write = write_sram,
};

#ifdef TICKS

static uint64_t memory[TERRELLA_HANDHELD_BYTES(4) / 8 + 1];

static TerrellaStatus timed_tick(TerrellaWorld *world, TerrellaPlace player, uint32_t *longest) {
    uint32_t budget = TERRELLA_BUDGET_DEFAULT;
    TIMER_CONTROL(1) = TIMER_ON | TIMER_CASCADE;
    TIMER_CONTROL(0) = TIMER_ON;
    TerrellaStatus status = terrella_world_tick(world, player.x, player.z, 17, &budget);
    TIMER_CONTROL(0) = 0;
    uint32_t cycles = (uint32_t)TIMER_COUNT(1) << 16 | TIMER_COUNT(0);
    TIMER_CONTROL(1) = 0;
    if (cycles > *longest) *longest = cycles;
    return status;
}

// Loads a continent at radius 4, and then walks diagonally, building and saving at every step.
TerrellaStatus program(void) {
    TerrellaConfig config = terrella_config_handheld(4);
    TerrellaBlueprint blueprint;
    TerrellaWorld *world;
    TerrellaWorldInfo info;
    TerrellaPlace player;
    uint16_t log;
    uint32_t longest = 0;
    TRY(terrella_blueprint_preset("continent", &blueprint));
    TRY(terrella_world_create(memory, sizeof memory, &config, 2, &blueprint, &save_chip, &world));
    TRY(terrella_world_block_id(world, "log", &log));
    TRY(terrella_world_spawn(world, &player));
    do {
        TRY(timed_tick(world, player, &longest));
        TRY(terrella_world_info(world, &info));
    } while (!info.loaded);
    for (int step = 0; step < 200; step++, player.x++, player.z--) {
        for (int frame = 0; frame < 12; frame++) TRY(timed_tick(world, player, &longest));
        TRY(terrella_world_set_top(world, player.x, player.z, log));
        TRY(terrella_world_set_record(world, 0, &player, sizeof player));
        TRY(terrella_world_request_commit(world));
    }
    print("tick", "", longest);
    return terrella_world_close(world);
}

#else

static void print_hash(const char *name, uint32_t hash) { print("hash ", name, hash); }

TerrellaStatus program(void) { return check_hashes(&save_chip, print_hash); }

#endif

int main(void) {
    LOG_ENABLE = 0xC0DE;
    run();
    for (;;) {}
}
