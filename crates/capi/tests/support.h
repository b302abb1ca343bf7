// What the desktop tests share: checks, media in memory, and a world to play in.
#ifndef TERRELLA_TESTS_SUPPORT_H
#define TERRELLA_TESTS_SUPPORT_H

#include "terrella.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])
#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define GIVES(status, call) check_status((call), TERRELLA_STATUS_##status, #call, __FILE__, __LINE__)
#define OK(call) GIVES(OK, call)

void check(bool holds, const char *code, const char *file, int line);
void check_status(TerrellaStatus got, TerrellaStatus wanted, const char *code, const char *file, int line);

#define DEVICE_BYTES 32768u
// Above all of `classic`'s ground.
#define SKY 62

// A medium of any kind in memory.
typedef struct Device {
    uint8_t kind;
    // The chip or file, and a file's replacement.
    uint8_t bytes[2][DEVICE_BYTES];
    uint32_t lengths[2];
    unsigned erase_polls, replacements;
    TerrellaIo write_answer;
} Device;

// Blanks the device.
TerrellaMedium device_medium(Device *device, uint8_t kind);

// A `classic` world of radius 1, loaded around the origin. Its memory comes from malloc at exactly
// the size that it asks for, so that valgrind sees any step outside and any read before a write.
typedef struct Game {
    TerrellaConfig config;
    TerrellaBlueprint blueprint;
    Device device;
    TerrellaMedium medium;
    void *memory;
    size_t bytes;
    TerrellaWorld *world;
} Game;

Game *game_create(uint8_t kind);
// The same in two steps, between which a test may change the configuration and the blueprint.
Game *game_new(uint8_t kind);
TerrellaStatus game_begin(Game *game);
// Opens the save in new memory, as after a power cut.
TerrellaStatus game_reopen(Game *game);
void game_free(Game *game);
uint16_t block_id(const Game *game, const char *name);
uint16_t item_id(const Game *game, const char *name);
TerrellaBlock block_at(const Game *game, int32_t x, int32_t y, int32_t z);
TerrellaTile tile_at(const Game *game, int32_t x, int32_t z);
TerrellaWorldInfo info_of(const Game *game);
TerrellaCounters counters_of(const Game *game);
// Goes east from the spawn point to the first column with a tree or the like.
TerrellaPlace walk_to_a_resource(const Game *game);

void test_refusals(void);
void test_versions(void);
void test_playing(const char *blueprint_path);
void test_shapes(void);
void test_saves(void);
void test_players(void);
void test_batches(void);
void test_horizon(void);
void test_room(void);
void test_maps(void);
void test_light(void);
void test_life(void);
void test_survival(void);
void test_together(void);

#endif
