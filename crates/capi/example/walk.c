// Walks 20 blocks east, lays planks behind the player, and saves to walk.sav. Each run goes on
// where the last one ended.
#include "save_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define SAVE_PATH "walk.sav"
#define RADIUS 2
#define PLAYER_RECORD 0

static uint64_t memory[TERRELLA_HANDHELD_BYTES(RADIUS) / sizeof(uint64_t) + 1];

static void must(TerrellaStatus status) {
    if (status == TERRELLA_STATUS_OK) return;
    fprintf(stderr, "walk: %s\n", terrella_status_text(status));
    exit(EXIT_FAILURE);
}

static TerrellaWorld *open_or_create(const TerrellaMedium *save, const char *seed_text) {
    TerrellaConfig config = terrella_config_handheld(RADIUS);
    TerrellaBlueprint blueprint = terrella_blueprint_continent();
    TerrellaWorld *world;
    TerrellaStatus status = terrella_world_open(memory, sizeof memory, &config, &blueprint, 1, save, &world);
    if (status == TERRELLA_STATUS_NO_SAVE) {
        int64_t seed;
        must(terrella_seed_from_text(seed_text, &seed));
        status = terrella_world_create(memory, sizeof memory, &config, seed, &blueprint, save, &world);
    }
    // On TERRELLA_STATUS_DAMAGED a game would offer terrella_world_salvage and terrella_save_erase.
    must(status);
    return world;
}

static void draw(const TerrellaWorld *world, TerrellaPlace player) {
    enum { WIDTH = 56, DEPTH = 11 };
    TerrellaTile tiles[DEPTH * WIDTH];
    must(terrella_world_tiles(world, player.x - WIDTH / 2, player.z - DEPTH / 2, WIDTH, DEPTH, tiles, DEPTH * WIDTH));
    for (int i = 0; i < DEPTH * WIDTH; i++) {
        char sign = tiles[i].terrain == TERRELLA_TERRAIN_LAND ? '.' : '~';
        if (tiles[i].feature != TERRELLA_NONE) sign = '*';
        if (tiles[i].edited) sign = '=';
        if (i == DEPTH / 2 * WIDTH + WIDTH / 2) sign = '@';
        putchar(sign);
        if (i % WIDTH == WIDTH - 1) putchar('\n');
    }
    printf("the player is at %" PRId32 ",%" PRId32 "\n", player.x, player.z);
}

int main(int argc, char **argv) {
    TerrellaMedium save;
    if (!save_file_open(SAVE_PATH, &save)) {
        perror(SAVE_PATH);
        return EXIT_FAILURE;
    }
    TerrellaWorld *world = open_or_create(&save, argc > 1 ? argv[1] : "hello world");

    TerrellaPlace player;
    size_t length;
    TerrellaStatus status = terrella_world_record(world, PLAYER_RECORD, &player, sizeof player, &length);
    must(status == TERRELLA_STATUS_NOT_FOUND ? terrella_world_spawn(world, &player) : status);
    must(terrella_world_load_around(world, player.x, player.z));

    uint16_t planks;
    must(terrella_world_block_id(world, "planks", &planks));
    for (int frame = 1; frame <= 20 * 60; frame++) {
        uint32_t budget = TERRELLA_BUDGET_DEFAULT;
        must(terrella_world_tick(world, player.x, player.z, 16, &budget));
        if (frame % 60 == 0) {
            // Changed between two ticks, so the plank and the player are saved together.
            must(terrella_world_set_top(world, player.x++, player.z, planks));
            must(terrella_world_set_record(world, PLAYER_RECORD, &player, sizeof player));
        }
    }
    draw(world, player);
    must(terrella_world_close(world));
    save_file_close(&save);
    return EXIT_SUCCESS;
}
