// Prints what the examples for Python and C# print. On a console it only has to link.
#include "terrella.h"

enum { RADIUS = 2, WIDTH = 48, DEPTH = 12 };

#ifdef CONSOLE
#define printf(...) (void)0

// No C runtime is linked, which shows that the library needs none. This program copies a struct.
void *memcpy(void *to, const void *from, size_t length) {
    for (size_t i = 0; i < length; i++) ((volatile char *)to)[i] = ((const char *)from)[i];
    return to;
}
#else
#include <stdio.h>
#endif

static uint64_t memory[TERRELLA_HANDHELD_BYTES(RADIUS) / 8 + 1];

int main(void) {
    TerrellaConfig config = terrella_config_handheld(RADIUS);
    TerrellaBlueprint planet = terrella_blueprint_planet();
    TerrellaWorld *world;
    TerrellaPlace spawn;
    TerrellaTile tiles[WIDTH];
    int64_t seed;
    if (terrella_version() != TERRELLA_VERSION || terrella_seed_from_text("Köln", &seed) ||
        terrella_world_new(memory, sizeof memory, &config, seed, &planet, &world) ||
        terrella_world_spawn(world, &spawn) || terrella_world_load_around(world, spawn.x, spawn.z)) {
        return 1;
    }
    printf("Terrella %s: the spawn is at %d,%d\n", terrella_version_text(), spawn.x, spawn.z);
    for (int32_t z = spawn.z - DEPTH / 2; z < spawn.z + DEPTH / 2; z++) {
        if (terrella_world_tiles(world, spawn.x - WIDTH / 2, z, WIDTH, 1, tiles, WIDTH)) return 1;
        for (const TerrellaTile *it = tiles; it < tiles + WIDTH; it++) {
            printf("%c", it->terrain != TERRELLA_TERRAIN_LAND ? '~' : it->blocked ? '#' : '0' + it->floor % 10);
        }
        printf("\n");
    }
    return 0;
}
