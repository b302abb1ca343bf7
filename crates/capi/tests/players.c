// Several players in one world: viewers, dimensions and events.
#include "support.h"

#define FAR 1600

static TerrellaChunkState state_of(const Game *game, int32_t chunk_x, int32_t chunk_z) {
    TerrellaChunkState state;
    OK(terrella_world_chunk_state(game->world, chunk_x, chunk_z, &state));
    return state;
}

static void update_until_loaded(const Game *game) {
    int frames = 0;
    do {
        uint32_t budget = TERRELLA_BUDGET_DEFAULT;
        OK(terrella_world_update(game->world, 16, &budget));
        CHECK(++frames < 5000);
    } while (!info_of(game).loaded);
}

static void two_viewers_far_apart_both_get_their_chunks(void) {
    Game *game = game_new(TERRELLA_MEDIUM_KIND_SRAM);
    OK(terrella_config_set_viewers(&game->config, 2));
    CHECK(game->config.viewers == 2 && game->config.chunks == 18);
    OK(game_begin(game));
    TerrellaWorld *world = game->world;
    TerrellaViewer guest, third;
    GIVES(POOL_TOO_SMALL, terrella_world_add_viewer(world, 2, &guest));
    OK(terrella_world_add_viewer(world, 1, &guest));
    GIVES(TOO_MANY_VIEWERS, terrella_world_add_viewer(world, 0, &third));
    OK(terrella_world_select(world, guest));
    OK(terrella_world_move_to(world, FAR, 0));
    update_until_loaded(game);
    CHECK(info_of(game).viewer == guest && info_of(game).centre.x == FAR / 16);
    CHECK(counters_of(game).resident == 18 && state_of(game, 0, 0) == TERRELLA_CHUNK_STATE_RESIDENT);
    OK(terrella_world_set_block(world, FAR, SKY, 0, block_id(game, "log")));

    GIVES(POOL_TOO_SMALL, terrella_world_set_radius(world, 2));
    OK(terrella_world_set_radius(world, 0));
    CHECK(counters_of(game).resident == 10 && info_of(game).radius == 0);
    OK(terrella_world_remove_viewer(world, guest));
    CHECK(info_of(game).viewer == TERRELLA_FIRST_VIEWER);
    CHECK(state_of(game, FAR / 16, 0) == TERRELLA_CHUNK_STATE_OUTSIDE);
    GIVES(NO_SUCH_VIEWER, terrella_world_select(world, guest));
    GIVES(NO_SUCH_VIEWER, terrella_world_remove_viewer(world, UINT32_MAX));
    GIVES(FIRST_VIEWER, terrella_world_remove_viewer(world, TERRELLA_FIRST_VIEWER));
    OK(terrella_world_load_around(world, FAR, 0));
    CHECK(block_at(game, FAR, SKY, 0) == block_id(game, "log"));
    game_free(game);
}

static bool leave_notes_on_both_sides(void *context, TerrellaTransaction *batch) {
    (void)context;
    OK(terrella_batch_set_chunk_data(batch, 0, 0, 1, "here", 5));
    OK(terrella_batch_enter(batch, 1));
    OK(terrella_batch_set_chunk_data(batch, 0, 0, 1, "there", 6));
    return true;
}

// Meshes chunk (0, 0) of the selected viewer's dimension, and gives the y of its highest corner.
static uint16_t top_of_mesh(const Game *game, TerrellaMesher *mesher) {
    TerrellaQuad quads[64];
    TerrellaVertex corners[4];
    TerrellaBatch batch;
    uint16_t top = 0;
    OK(terrella_mesher_begin(mesher, 0, 0, TERRELLA_MESH_DEFAULT));
    do {
        uint32_t budget = TERRELLA_BUDGET_UNLIMITED;
        OK(terrella_mesher_resume(mesher, game->world, quads, COUNT(quads), &budget, &batch));
        for (size_t i = 0; i < batch.solid; i++) {
            OK(terrella_quad_corners(&quads[i], corners, COUNT(corners)));
            if (corners[0].position[1] > top) top = corners[0].position[1];
        }
    } while (!batch.done);
    return top;
}

static void a_second_dimension_has_its_own_blocks_data_and_mesher(void) {
    Game *game = game_new(TERRELLA_MEDIUM_KIND_SRAM);
    const TerrellaBlueprint beyond = terrella_blueprint_continent();
    TerrellaBlueprintInfo sizes;
    OK(terrella_blueprint_info(&beyond, &sizes));
    game->config.dimensions = &beyond;
    game->config.dimension_count = 1;
    OK(game_begin(game));
    uint16_t log, planks;
    OK(terrella_world_block_id(game->world, "log", &log));
    OK(terrella_world_item_id(game->world, "planks", &planks));
    CHECK(planks == item_id(game, "planks"));
    OK(terrella_world_batch(game->world, leave_notes_on_both_sides, NULL));
    GIVES(NO_SUCH_DIMENSION, terrella_world_enter(game->world, 2, 0, 0));
    OK(terrella_world_enter(game->world, 1, 0, 0));
    update_until_loaded(game);
    CHECK(info_of(game).dimension == 1 && info_of(game).height == sizes.height);
    OK(terrella_world_set_block(game->world, 3, sizes.height - 1, 3, log));

    size_t bytes = terrella_mesher_bytes(sizes.height), length;
    void *memory = malloc(bytes);
    TerrellaMesher *mesher;
    TerrellaQuad quad;
    TerrellaBatch batch;
    uint32_t budget = 1;
    OK(terrella_mesher_new(memory, bytes, game->world, &mesher));
    CHECK(top_of_mesh(game, mesher) == sizes.height);
    OK(terrella_world_enter(game->world, 0, 0, 0));
    GIVES(WRONG_DIMENSION, terrella_mesher_resume(mesher, game->world, &quad, 1, &budget, &batch));
    free(memory);
    OK(terrella_world_close(game->world));

    // Without a blueprint of the game's, the dimension is as the save has it.
    char note[8];
    game->config.dimensions = NULL;
    OK(game_reopen(game));
    OK(terrella_world_chunk_data(game->world, 0, 0, 1, note, sizeof note, &length));
    CHECK(!strcmp(note, "here") && block_at(game, 3, sizes.height - 1, 3) == TERRELLA_AIR);
    OK(terrella_world_enter(game->world, 1, 0, 0));
    update_until_loaded(game);
    OK(terrella_world_chunk_data(game->world, 0, 0, 1, note, sizeof note, &length));
    CHECK(!strcmp(note, "there") && block_at(game, 3, sizes.height - 1, 3) == log);
    game->config.dimension_count = TERRELLA_DIMENSIONS;
    GIVES(TOO_MANY_DIMENSIONS, game_reopen(game));
    game_free(game);
}

static TerrellaEvent next_event(const Game *game, TerrellaEventReader *reader, TerrellaEventKind kind) {
    TerrellaEvent event;
    OK(terrella_world_next_event(game->world, reader, &event));
    CHECK(event.kind == kind);
    return event;
}

static void each_reader_gets_every_event_or_is_told_that_it_did_not(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    TerrellaEventReader reader, slow;
    TerrellaEvent event;
    GIVES(NO_EVENTS, terrella_world_events(game->world, &reader));
    game->config.events = 8;
    OK(game_begin(game));
    TerrellaWorld *world = game->world;
    OK(terrella_world_events(world, &reader));
    slow = reader;

    OK(terrella_world_fill(world, -2, SKY, 5, -1, SKY + 1, 6, block_id(game, "chest")));
    event = next_event(game, &reader, TERRELLA_EVENT_KIND_BLOCKS);
    CHECK(event.chunk.x == -1 && event.low.x == -2 && event.low.y == SKY && event.low.z == 5);
    CHECK(event.high.x == -1 && event.high.y == SKY + 1 && event.high.z == 6);
    const TerrellaStack logs = {item_id(game, "log"), 2, 0};
    OK(terrella_world_set_chest(world, -1, SKY, 6, &logs, 1));
    CHECK(next_event(game, &reader, TERRELLA_EVENT_KIND_CHEST).low.z == 6);
    OK(terrella_world_set_block(world, 4, SKY, 4, block_id(game, "sign")));
    OK(terrella_world_set_sign(world, 4, SKY, 4, "north"));
    next_event(game, &reader, TERRELLA_EVENT_KIND_BLOCKS);
    CHECK(next_event(game, &reader, TERRELLA_EVENT_KIND_SIGN).low.x == 4);
    OK(terrella_world_set_chunk_data(world, 70, -9, 3, "x", 1));
    event = next_event(game, &reader, TERRELLA_EVENT_KIND_DATA);
    CHECK(event.chunk.x == 70 && event.chunk.z == -9 && event.id == 3);
    OK(terrella_world_reset_chunk(world, -1, 0));
    CHECK(next_event(game, &reader, TERRELLA_EVENT_KIND_CHUNK_RESET).chunk.x == -1);

    OK(terrella_world_load_around(world, 16, 0));
    for (int i = 0; i < 3; i++) CHECK(next_event(game, &reader, TERRELLA_EVENT_KIND_CHUNK_WENT).chunk.x == -1);
    for (int i = 0; i < 3; i++) CHECK(next_event(game, &reader, TERRELLA_EVENT_KIND_CHUNK_CAME).chunk.x == 2);
    GIVES(NOT_FOUND, terrella_world_next_event(world, &reader, &event));
    CHECK(next_event(game, &slow, TERRELLA_EVENT_KIND_MISSED).missed == 12);
    GIVES(NOT_FOUND, terrella_world_next_event(world, &slow, &event));
    game_free(game);
}

void test_players(void) {
    two_viewers_far_apart_both_get_their_chunks();
    a_second_dimension_has_its_own_blocks_data_and_mesher();
    each_reader_gets_every_event_or_is_told_that_it_did_not();
}
