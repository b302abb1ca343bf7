// Bad pointers, lengths and numbers get a status, and change nothing.
#include "support.h"

// One byte on from an aligned address.
static void *askew(void *aligned) { return (char *)aligned + 1; }

static void every_status_has_a_text_of_its_own(void) {
    for (int32_t status = -1; status <= TERRELLA_STATUS_NEEDS_CONTENTS; status++) {
        for (int32_t earlier = -1; earlier < status; earlier++) {
            CHECK(strcmp(terrella_status_text(status), terrella_status_text(earlier)) != 0);
        }
    }
}

static void the_size_macro_is_enough_and_wastes_little(void) {
    for (unsigned radius = 0; radius <= 255; radius++) {
        TerrellaConfig config = terrella_config_handheld((uint8_t)radius);
        size_t needed = terrella_world_bytes(&config);
        CHECK(needed <= TERRELLA_HANDHELD_BYTES(radius));
        CHECK(TERRELLA_HANDHELD_BYTES(radius) <= needed + needed / 16);
    }
    TerrellaConfig tiny = terrella_config_tiny(1), desktop = terrella_config_desktop(1);
    CHECK(terrella_world_bytes(&tiny) < 16384 && terrella_world_bytes(&desktop) > 16u << 20);
    CHECK(terrella_world_bytes(NULL) == 0);
}

static void a_configuration_of_only_its_first_fields_is_one_players(void) {
    Game *game = game_new(TERRELLA_MEDIUM_KIND_SRAM);
    const size_t usual = terrella_world_bytes(&game->config), end = offsetof(TerrellaConfig, chunks);
    memset((char *)&game->config + end, 0, sizeof game->config - end);
    OK(game_begin(game));
    TerrellaViewer guest;
    GIVES(TOO_MANY_VIEWERS, terrella_world_add_viewer(game->world, 0, &guest));
    CHECK(game->bytes == usual && counters_of(game).resident == 9);
    game_free(game);
}

static void texts_and_noise(void) {
    int64_t seeds[2] = {5, 5};
    GIVES(NULL, terrella_seed_from_text(NULL, seeds));
    GIVES(NULL, terrella_seed_from_text("a", NULL));
    GIVES(MISALIGNED, terrella_seed_from_text("a", askew(seeds)));
    GIVES(EMPTY_SEED, terrella_seed_from_text(" \n", seeds));
    GIVES(BAD_TEXT, terrella_seed_from_text("\xE9t\xE9", seeds));
    GIVES(BAD_ARGUMENT, terrella_seed_hashed("a", 3, seeds));
    CHECK(seeds[0] == 5 && seeds[1] == 5);

    int16_t samples[16];
    TerrellaNoise noise = terrella_noise(1, 0, TERRELLA_BASIS_VALUE, 0, 0);
    OK(terrella_noise_fill(&noise, INT32_MAX, INT32_MIN, 4, 4, samples, 16));
    OK(terrella_noise_fill(&noise, 0, 0, 0, 4, NULL, 0));
    GIVES(NULL, terrella_noise_fill(&noise, 0, 0, 4, 4, NULL, 16));
    GIVES(MISALIGNED, terrella_noise_fill(&noise, 0, 0, 2, 2, askew(samples), 4));
    GIVES(SHORT_BUFFER, terrella_noise_fill(&noise, 0, 0, 4, 4, samples, 15));
    GIVES(SHORT_BUFFER, terrella_noise_fill(&noise, 0, 0, SIZE_MAX / 2 + 1, 2, samples, 16));
    GIVES(BAD_ARGUMENT, terrella_noise_fill(&noise, 0, 0, 4, 4, samples, SIZE_MAX));
    GIVES(BAD_ARGUMENT, terrella_noise_fill3(&noise, 0, 0, 0, 4, 4, samples, 16));
    noise.basis = 3;
    GIVES(BAD_ARGUMENT, terrella_noise_sample(&noise, 0, 0, samples));
}

static void opening(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    const TerrellaConfig *config = &game->config;
    TerrellaBlueprint *blueprint = &game->blueprint, blank;
    memset(&blank, 0, sizeof blank);
    size_t bytes = game->bytes;
    char *memory = malloc(bytes + 4);
    TerrellaWorld *world = NULL;
    GIVES(NULL, terrella_world_new(NULL, bytes, config, 1, blueprint, &world));
    GIVES(NULL, terrella_world_new(memory, bytes, NULL, 1, blueprint, &world));
    GIVES(NULL, terrella_world_new(memory, bytes, config, 1, NULL, &world));
    GIVES(NULL, terrella_world_new(memory, bytes, config, 1, blueprint, NULL));
    GIVES(MISALIGNED, terrella_world_new(memory + 4, bytes, config, 1, blueprint, &world));
    GIVES(SHORT_BUFFER, terrella_world_new(memory, bytes - 1, config, 1, blueprint, &world));
    GIVES(BAD_HANDLE, terrella_world_new(memory, bytes, config, 1, &blank, &world));
    GIVES(NULL, terrella_world_create(memory, bytes, config, 1, blueprint, NULL, &world));

    TerrellaMedium medium = game->medium;
    medium.erase = NULL;
    GIVES(NO_SAVE, terrella_world_open(memory, bytes, config, NULL, 0, &medium, &world));
    medium.kind = TERRELLA_MEDIUM_KIND_NOR;
    GIVES(NULL, terrella_world_open(memory, bytes, config, NULL, 0, &medium, &world));
    medium = game->medium;
    medium.kind = 3;
    GIVES(BAD_ARGUMENT, terrella_save_erase(&medium));
    medium.kind = TERRELLA_MEDIUM_KIND_NOR;
    medium.sector_bytes = 0;
    GIVES(WRONG_GEOMETRY, terrella_world_create(memory, bytes, config, 1, blueprint, &medium, &world));
    CHECK(world == NULL);

    TerrellaGenerator *generator;
    TerrellaMesher *mesher;
    for (size_t few = 0; few < 1400; few += 7) {
        GIVES(SHORT_BUFFER, terrella_generator_new(memory, few, 1, blueprint, &generator));
    }
    GIVES(SHORT_BUFFER, terrella_mesher_new(memory, terrella_mesher_bytes(64) - 1, game->world, &mesher));
    OK(terrella_generator_new(memory, bytes, 1, blueprint, &generator));
    GIVES(BAD_HANDLE, terrella_world_commit((TerrellaWorld *)generator));

    OK(terrella_world_new(memory, bytes, config, 1, blueprint, &world));
    OK(terrella_world_close(world));
    GIVES(BAD_HANDLE, terrella_world_close(world));
    free(memory);
    game_free(game);
}

static void playing(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    TerrellaWorld *world = game->world;
    TerrellaBlock blocks[2];
    TerrellaTile tiles[4];
    TerrellaPlace place;
    TerrellaStack slots[12] = {{0, 0, 0}};
    uint32_t budget = 1;
    uint8_t moved;
    GIVES(NULL, terrella_world_tick(NULL, 0, 0, 16, &budget));
    GIVES(NULL, terrella_world_tick(world, 0, 0, 16, NULL));
    GIVES(MISALIGNED, terrella_world_tick(askew(world), 0, 0, 16, &budget));
    GIVES(OUT_OF_WORLD, terrella_world_tick(world, TERRELLA_WORLD_LIMIT + 1, 0, 16, &budget));
    GIVES(OUT_OF_WORLD, terrella_world_block(world, 0, -1, 0, blocks));
    GIVES(OUT_OF_WORLD, terrella_world_set_block(world, 0, 64, 0, TERRELLA_AIR));
    GIVES(NOT_RESIDENT, terrella_world_block(world, 500, 1, 0, blocks));
    GIVES(UNKNOWN_BLOCK, terrella_world_set_block(world, 0, 1, 0, 4000));
    GIVES(SHORT_BUFFER, terrella_world_chunk_blocks(world, 0, 0, blocks, COUNT(blocks)));
    GIVES(SHORT_BUFFER, terrella_world_tiles(world, 0, 0, 5, 1, tiles, COUNT(tiles)));
    GIVES(SHORT_BUFFER, terrella_world_chest(world, 0, 1, 0, slots, COUNT(slots)));
    GIVES(BAD_ARGUMENT, terrella_world_locate(world, TERRELLA_TARGET_FIRST_BIOME - 1, 0, 0, 100, &place));
    GIVES(BAD_ARGUMENT, terrella_world_place(world, 0, 63, 0, 6, 1, slots, 3, 0));
    GIVES(UNKNOWN_ITEM, terrella_inventory_add(&game->blueprint, slots, 3, 999, 1));
    GIVES(NO_SUCH_SLOT, terrella_inventory_move(&game->blueprint, slots, 3, 0, 3, 1, &moved));
    GIVES(OVERLAP, terrella_inventory_craft(&game->blueprint, slots, 4, slots + 3));
    GIVES(NO_RECIPE, terrella_inventory_craft(&game->blueprint, slots, 3, slots + 3));
    OK(terrella_world_tiles(world, INT32_MAX, INT32_MIN, 2, 2, tiles, COUNT(tiles)));
    CHECK(!tiles[0].resident && !tiles[3].resident);
    game_free(game);
}

void test_refusals(void) {
    every_status_has_a_text_of_its_own();
    the_size_macro_is_enough_and_wastes_little();
    a_configuration_of_only_its_first_fields_is_one_players();
    texts_and_noise();
    opening();
    playing();
}
