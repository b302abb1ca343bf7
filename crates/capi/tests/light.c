// Light in blocks, on meshes and on tiles.
#include "support.h"

// Above all of `planet`'s ground.
#define HIGH 125

static Game *planet(void) {
    Game *game = game_new(TERRELLA_MEDIUM_KIND_SRAM);
    OK(terrella_blueprint_preset("planet", &game->blueprint));
    OK(game_begin(game));
    return game;
}

static unsigned take_stale_meshes(Game *game) {
    TerrellaPlace chunk;
    unsigned count = 0;
    while (terrella_world_take_stale_mesh(game->world, &chunk) == TERRELLA_STATUS_OK) count++;
    return count;
}

static void a_lantern_lights_blocks_and_quads_in_the_next_chunk(void) {
    Game *game = planet();
    size_t bytes = terrella_lighter_bytes(128, 9), mesher_bytes = terrella_mesher_bytes(128);
    void *memory = malloc(bytes), *mesher_memory = malloc(mesher_bytes);
    TerrellaLighter *lighter;
    GIVES(SHORT_BUFFER, terrella_lighter_new(memory, bytes - 8, game->world, &lighter));
    OK(terrella_lighter_new(memory, bytes, game->world, &lighter));
    OK(terrella_world_fill(game->world, 0, HIGH - 1, 0, 15, HIGH - 1, 15, block_id(game, "planks")));
    CHECK(take_stale_meshes(game) == 9);
    OK(terrella_world_set_block(game->world, -3, HIGH, 8, block_id(game, "lantern")));
    CHECK(take_stale_meshes(game) == 6);

    TerrellaLight light;
    OK(terrella_world_light(game->world, lighter, 0, HIGH, 8, &light));
    CHECK(light.sky == 15 && light.lamp == 12);
    OK(terrella_world_light(game->world, lighter, 1, HIGH - 2, 8, &light));
    CHECK(light.sky == 13 && light.lamp == 9);
    GIVES(NOT_RESIDENT, terrella_world_light(game->world, lighter, 99, HIGH, 8, &light));

    static TerrellaQuad quads[8192];
    static TerrellaLitQuad pieces[TERRELLA_MOST_PIECES];
    TerrellaMesher *mesher;
    TerrellaBatch batch;
    TerrellaShaded shaded;
    uint32_t budget = TERRELLA_BUDGET_UNLIMITED;
    OK(terrella_mesher_new(mesher_memory, mesher_bytes, game->world, &mesher));
    OK(terrella_mesher_begin(mesher, 0, 0, TERRELLA_MESH_DEFAULT));
    OK(terrella_mesher_resume(mesher, game->world, quads, COUNT(quads), &budget, &batch));
    OK(terrella_lighter_begin(lighter, 0, 0));
    GIVES(NOT_FOUND, terrella_lighter_shade(lighter, quads, 1, pieces, COUNT(pieces), &shaded));
    for (bool done = false; !done;) {
        budget = TERRELLA_BUDGET_DEFAULT;
        OK(terrella_lighter_resume(lighter, game->world, &budget, &done));
    }
    GIVES(SHORT_BUFFER, terrella_lighter_shade(lighter, quads, 1, pieces, 0, &shaded));
    uint8_t brightest = 0;
    for (size_t next = 0; next < batch.solid; next += shaded.quads) {
        OK(terrella_lighter_shade(lighter, quads + next, batch.solid - next, pieces, 256, &shaded));
        for (size_t piece = 0; piece < shaded.pieces; piece++) {
            TerrellaFineLitQuad fine;
            OK(terrella_lit_quad_fine(&pieces[piece], &fine));
            for (size_t at = 0; at < 4 && fine.quad.face == TERRELLA_FACE_UP; at++) {
                if (fine.light[at].lamp > brightest) brightest = fine.light[at].lamp;
            }
        }
    }
    // The corner nearest the lantern lies between levels 13, 12, 12 and 11.
    CHECK(brightest == 12 * 17);

    OK(terrella_world_set_lit(game->world, false));
    CHECK(take_stale_meshes(game) == 9);
    OK(terrella_world_set_block(game->world, -3, HIGH, 8, TERRELLA_AIR));
    CHECK(take_stale_meshes(game) == 1);
    free(mesher_memory);
    free(memory);
    game_free(game);
}

static void a_torch_lights_tiles(void) {
    Game *game = planet();
    void *memory = malloc(TERRELLA_TILE_LIGHT_BYTES);
    TerrellaTileLight *light;
    TerrellaPlace changed;
    uint8_t lamp, level;
    uint32_t budget = TERRELLA_BUDGET_UNLIMITED;
    bool done;
    OK(terrella_tile_light_new(memory, TERRELLA_TILE_LIGHT_BYTES, &light));
    OK(terrella_tile_light_follow(light, 20, 0));
    OK(terrella_world_set_object(game->world, 20, 3, block_id(game, "torch")));
    OK(terrella_world_tile_lamp(game->world, 20, 3, &lamp));
    OK(terrella_tile_light_set(light, 20, 3, lamp, false));
    OK(terrella_tile_light_update(light, &budget, &done));
    OK(terrella_tile_light_level(light, 22, 4, &level));
    CHECK(done && lamp == 14 && level == 7);
    unsigned count = 0;
    while (terrella_tile_light_take_changed(light, &changed) == TERRELLA_STATUS_OK) count++;
    CHECK(count == 61);
    free(memory);
    game_free(game);
}

void test_light(void) {
    a_lantern_lights_blocks_and_quads_in_the_next_chunk();
    a_torch_lights_tiles();
}
