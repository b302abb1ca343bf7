// What the tests of the rules share: a floor high above `planet`, with its rules and one survivor.
#ifndef TERRELLA_TESTS_LIVING_H
#define TERRELLA_TESTS_LIVING_H

#include "support.h"

// The height of whoever stands on the floor, which covers the chunk at the origin.
#define STAGE 116

typedef struct Living {
    Game *game;
    TerrellaWorld *world;
    TerrellaLifeConfig sizes;
    void *memory;
    TerrellaLife *life;
    TerrellaSurvivor survivor;
} Living;

// The survivor has 9 slots and stands at (8, STAGE, 8). No creature comes by itself.
Living *living_create(void);
// Saves, and opens the save in new memory.
void living_reopen(Living *it);
void living_free(Living *it);
// Ticks once, and lets the rules come to rest.
void living_pass(Living *it, uint32_t elapsed_ms);
TerrellaStack stack_of(const Game *game, const char *name, uint8_t count);
TerrellaPoint floor_centre(int32_t x, int32_t y, int32_t z);
TerrellaSurvivorInfo survivor_info(const TerrellaSurvivor *survivor);
// Fills a slot of a survivor's bag.
void hold(TerrellaSurvivor *survivor, size_t slot, TerrellaStack stack);
uint32_t carried(const Game *game, const TerrellaSurvivor *survivor, const char *name);
// The first recipe for an item.
uint16_t recipe_for(const Game *game, const char *name);

#endif
