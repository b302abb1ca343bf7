// A micro:bit program in C. It plays every preset with the save in flash, and measures its stack.
#include "semihosting.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define NVMC_READY REGISTER(0x4001E400)
#define NVMC_CONFIG REGISTER(0x4001E504)
#define NVMC_ERASE_PAGE 0x4001E508

enum { SAVE_START = 480 * 1024, SAVE_BYTES = 32 * 1024 };
enum { NVMC_READ, NVMC_WRITE, NVMC_ERASE };
enum { PAINT = 0x5AC3A53C };

extern uint32_t _stack_start[], _stack_end[];
static uint64_t memory[14 * 1024 / 8];

static void store(uint32_t mode, uint32_t address, uint32_t word) {
    NVMC_CONFIG = mode;
    REGISTER(address) = word;
    while (!NVMC_READY) {}
    NVMC_CONFIG = NVMC_READ;
}

static int32_t read_flash(void *context, uint32_t offset, uint8_t *into, size_t length) {
    (void)context;
    while (length--) *into++ = *(volatile uint8_t *)(SAVE_START + offset++);
    return 0;
}

static int32_t write_flash(void *context, uint32_t offset, const uint8_t *bytes, size_t length) {
    (void)context;
    for (const uint8_t *end = bytes + length; bytes < end; bytes += 4, offset += 4) {
        uint32_t word = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
        store(NVMC_WRITE, SAVE_START + offset, word);
    }
    return 0;
}

static int32_t erase_flash(void *context, uint32_t offset) {
    (void)context;
    store(NVMC_ERASE, NVMC_ERASE_PAGE, SAVE_START + offset);
    return 0;
}

const TerrellaMedium save_chip = {
    .kind = TERRELLA_MEDIUM_KIND_NOR,
    .bytes = SAVE_BYTES,
    .sector_bytes = 1024,
    .write_bytes = 4,
    .read = read_flash,
    .write = write_flash,
    .erase = erase_flash,
};

static TerrellaStatus play(const char *preset) {
    TerrellaConfig config = terrella_config_tiny(0);
    config.generator_bytes += sizeof memory - terrella_world_bytes(&config);
    TerrellaBlueprint blueprint;
    TerrellaWorld *world;
    TerrellaPlace player;
    uint16_t log;
    TRY(terrella_blueprint_preset(preset, &blueprint));
    TRY(terrella_save_erase(&save_chip));
    TRY(terrella_world_create(memory, sizeof memory, &config, 7, &blueprint, &save_chip, &world));
    TRY(terrella_world_block_id(world, "log", &log));
    TRY(terrella_world_spawn(world, &player));
    for (int step = 0; step < 4; step++, player.x += 40) {
        TRY(terrella_world_load_around(world, player.x, player.z));
        TRY(terrella_world_clear_feature(world, player.x, player.z));
        TRY(terrella_world_set_top(world, player.x, player.z, log));
        TRY(terrella_world_set_record(world, 0, &player, sizeof player));
        for (int frame = 0; frame < 100; frame++) {
            uint32_t budget = TERRELLA_BUDGET_DEFAULT;
            TRY(terrella_world_tick(world, player.x, player.z, 2000, &budget));
        }
    }
    TRY(terrella_world_close(world));
    TRY(terrella_world_open(memory, sizeof memory, &config, &blueprint, 1, &save_chip, &world));
    return terrella_world_load_around(world, player.x - 40, player.z);
}

TerrellaStatus program(void) {
    static const char *const presets[] = {"continent", "classic", "provinces", "cells", "patchwork", "planet"};
    for (size_t i = 0; i < sizeof presets / sizeof *presets; i++) TRY(play(presets[i]));
    const uint32_t *word = _stack_end;
    while (*word == PAINT) word++;
    // A stack that has reached the statics may have gone on through all of them.
    print("stack", "", word == _stack_end ? UINT32_MAX : 4 * (uint32_t)(_stack_start - word));
    return TERRELLA_STATUS_OK;
}

void reset(void) {
    uint32_t *stack_pointer;
    __asm__("mov %0, sp" : "=r"(stack_pointer));
    for (volatile uint32_t *word = _stack_end; word < stack_pointer; word++) *word = PAINT;
    run();
    exit_normally();
}

__attribute__((section(".vectors"), used)) static void (*const reset_vector)(void) = reset;
