// Shapes, textures and doors, on `planet`.
#include "support.h"

// Above all of `planet`'s ground.
#define HIGH 124
#define CELL (TERRELLA_ONE / 16)

static void put(Game *game, int32_t x, int32_t y, const char *name) {
    OK(terrella_world_set_block(game->world, x, y, 1, block_id(game, name)));
}

static void styles_are_read(Game *game) {
    TerrellaBlockStyle style;
    OK(terrella_blueprint_block_style(&game->blueprint, block_id(game, "torch"), &style));
    CHECK(style.light == 14 && style.shape == TERRELLA_SHAPE_TORCH && style.swings_to == TERRELLA_NONE);
    GIVES(NOT_FOUND, terrella_blueprint_block_style(&game->blueprint, 999, &style));
    OK(terrella_world_block_style(game->world, block_id(game, "pane"), &style));
    CHECK(style.blended && strcmp(style.textures[TERRELLA_TEXTURE_TOP], "glass") == 0);
    uint8_t facing;
    OK(terrella_shape_facing(TERRELLA_SHAPE_STAIRS, TERRELLA_FACE_UP, TERRELLA_FACE_EAST, &facing));
    CHECK(facing == TERRELLA_FACE_EAST);
    GIVES(BAD_ARGUMENT, terrella_shape_facing(99, 0, 0, &facing));
}

static void a_walker_steps_onto_a_slab(Game *game) {
    put(game, 1, HIGH, "stone");
    put(game, 2, HIGH + 1, "stone_slab");
    put(game, 2, HIGH + 2, "ladder");
    TerrellaBox body = {{20 * CELL, (HIGH + 1) * TERRELLA_ONE, 20 * CELL}, {8 * CELL, 12 * CELL, 8 * CELL}};
    TerrellaVector step = {TERRELLA_ONE, -CELL, 0};
    uint8_t contacts;
    bool climbs;
    OK(terrella_world_box_on_ladder(game->world, &body, &climbs));
    CHECK(!climbs);
    OK(terrella_world_walk_box(game->world, &body, &step, &contacts));
    CHECK(contacts == 1 << TERRELLA_FACE_DOWN && body.min.y == (HIGH + 1) * TERRELLA_ONE + 8 * CELL);
    OK(terrella_world_box_on_ladder(game->world, &body, &climbs));
    CHECK(climbs);

    TerrellaCuboid boxes[TERRELLA_BLOCK_BOXES];
    size_t count;
    put(game, 0, HIGH, "fence");
    OK(terrella_world_block_boxes(game->world, 0, HIGH, 1, boxes, COUNT(boxes), &count));
    CHECK(count == 3 && boxes[0].min[0] == 6 && boxes[2].max[0] == 16);
    GIVES(SHORT_BUFFER, terrella_world_block_boxes(game->world, 0, HIGH, 1, boxes, 1, &count));
}

static void the_slab_is_meshed_half_high(Game *game) {
    size_t bytes = terrella_mesher_bytes(128), tops = 0;
    void *memory = malloc(bytes);
    TerrellaMesher *mesher;
    OK(terrella_mesher_new(memory, bytes, game->world, &mesher));
    OK(terrella_mesher_begin(mesher, 0, 0, TERRELLA_MESH_DEFAULT));
    TerrellaBatch batch;
    do {
        TerrellaQuad quads[64];
        uint32_t units = 1000;
        OK(terrella_mesher_resume(mesher, game->world, quads, COUNT(quads), &units, &batch));
        for (size_t index = 0; index < batch.solid; index++) {
            TerrellaFineQuad fine;
            OK(terrella_quad_fine(&quads[index], &fine));
            if (fine.block == block_id(game, "stone_slab") && fine.texture == TERRELLA_TEXTURE_TOP) {
                CHECK(fine.list == TERRELLA_LIST_OPAQUE && fine.corners[2].position[1] == 16 * HIGH + 24);
                tops++;
            }
        }
    } while (!batch.done);
    CHECK(tops == 1);
    free(memory);
}

static bool swing_twice(void *context, TerrellaTransaction *batch) {
    int32_t y = *(int32_t *)context;
    terrella_batch_swing_door(batch, 5, y, 5);
    terrella_batch_swing_door(batch, 5, y + 1, 5);
    return true;
}

static void a_door_opens_its_tile(Game *game) {
    int32_t y;
    GIVES(NOT_FOUND, terrella_world_closed_door(game->world, 5, 5, &y));
    OK(terrella_world_set_object(game->world, 5, 5, block_id(game, "door")));
    OK(terrella_world_closed_door(game->world, 5, 5, &y));
    OK(terrella_world_batch(game->world, swing_twice, &y));
    CHECK(tile_at(game, 5, 5).blocked);
    OK(terrella_world_swing_door(game->world, 5, y, 5));
    CHECK(block_at(game, 5, y + 1, 5) == block_id(game, "open_door"));
    GIVES(WRONG_BLOCK, terrella_world_swing_door(game->world, 1, HIGH, 1));
}

void test_shapes(void) {
    Game *game = game_new(TERRELLA_MEDIUM_KIND_SRAM);
    game->blueprint = terrella_blueprint_planet();
    OK(game_begin(game));
    styles_are_read(game);
    a_walker_steps_onto_a_slab(game);
    the_slab_is_meshed_half_high(game);
    a_door_opens_its_tile(game);
    game_free(game);
}
