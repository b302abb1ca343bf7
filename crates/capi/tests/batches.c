// Batches, fills, the game's data in chunks, and the play clock.
#include "support.h"

typedef enum Ending { KEEP, CANCEL, EDIT_FAR_AWAY, EDIT_BELOW_THE_WORLD } Ending;

typedef struct Plan {
    Game *game;
    TerrellaPlace tree;
    Ending ending;
} Plan;

static bool build_camp(void *context, TerrellaTransaction *batch) {
    const Plan *plan = context;
    const Game *game = plan->game;
    const int32_t x = plan->tree.x, z = plan->tree.z;
    const TerrellaBlock planks = block_id(game, "planks");
    const TerrellaStack logs = {item_id(game, "log"), 5, 0};
    OK(terrella_batch_fill(batch, x - 1, SKY, z + 4, x + 2, SKY, z + 5, planks));
    OK(terrella_batch_reset_block(batch, x + 2, SKY, z + 5));
    OK(terrella_batch_set_block(batch, x, SKY, z + 4, block_id(game, "chest")));
    OK(terrella_batch_set_chest(batch, x, SKY, z + 4, &logs, 1));
    OK(terrella_batch_set_block(batch, x + 1, SKY, z + 4, block_id(game, "sign")));
    OK(terrella_batch_set_sign(batch, x + 1, SKY, z + 4, "camp"));
    OK(terrella_batch_clear_feature_for(batch, x, z, 60));
    OK(terrella_batch_restore_feature(batch, x, z));
    OK(terrella_batch_clear_feature(batch, x, z));
    OK(terrella_batch_set_top(batch, x, z, planks));
    OK(terrella_batch_set_object(batch, x, z, block_id(game, "log")));
    OK(terrella_batch_set_chunk_data(batch, 500, 500, 2, "seeds", 6));
    OK(terrella_batch_set_inventory(batch, 1, &logs, 1));
    OK(terrella_batch_set_record(batch, 2, "day", 4));
    OK(terrella_batch_remove_record(batch, 3));

    TerrellaBlock block;
    TerrellaTile tile;
    TerrellaStack chest[TERRELLA_CHEST_SLOTS];
    char data[8], record[8];
    size_t length;
    OK(terrella_batch_block(batch, x - 1, SKY, z + 5, &block));
    OK(terrella_batch_tile(batch, x, z, &tile));
    OK(terrella_batch_chest(batch, x, SKY, z + 4, chest, COUNT(chest)));
    OK(terrella_batch_chunk_data(batch, 500, 500, 2, data, sizeof data, &length));
    OK(terrella_batch_record(batch, 2, record, sizeof record, &length));
    CHECK(block == planks && tile.ground == planks && tile.object == block_id(game, "log"));
    CHECK(chest[0].count == 5 && !strcmp(data, "seeds") && !strcmp(record, "day"));

    // Neither a read that finds nothing nor a call on the world spoils the batch.
    GIVES(NOT_FOUND, terrella_batch_record(batch, 3, record, sizeof record, &length));
    GIVES(IN_CALLBACK, terrella_world_block(game->world, x, SKY, z, &block));
    GIVES(IN_CALLBACK, terrella_world_batch(game->world, build_camp, context));
    GIVES(IN_CALLBACK, terrella_world_close(game->world));

    if (plan->ending == EDIT_FAR_AWAY) terrella_batch_set_block(batch, x + 900, SKY, z, planks);
    if (plan->ending == EDIT_BELOW_THE_WORLD) terrella_batch_set_block(batch, x, -1, z, planks);
    terrella_batch_set_record(batch, 4, "end", 4);
    return plan->ending != CANCEL;
}

static void check_camp(const Plan *plan, bool stands) {
    TerrellaWorld *world = plan->game->world;
    const int32_t x = plan->tree.x, z = plan->tree.z;
    char text[TERRELLA_SIGN_CHARS];
    TerrellaStack bag;
    size_t length;
    CHECK((block_at(plan->game, x - 1, SKY, z + 5) != TERRELLA_AIR) == stands);
    CHECK(block_at(plan->game, x + 2, SKY, z + 5) == TERRELLA_AIR);
    CHECK((tile_at(plan->game, x, z).feature == TERRELLA_NONE) == stands);
    CHECK(!terrella_world_sign(world, x + 1, SKY, z + 4, text, sizeof text) == stands);
    CHECK(!terrella_world_chunk_data(world, 500, 500, 2, text, sizeof text, &length) == stands);
    CHECK(!terrella_world_inventory(world, 1, &bag, 1) == stands);
    CHECK(!terrella_world_record(world, 3, text, sizeof text, &length) != stands);
    CHECK(!terrella_world_record(world, 4, text, sizeof text, &length) == stands);
}

static void a_batch_happens_whole_or_not_at_all(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    Plan plan = {game, walk_to_a_resource(game), CANCEL};
    OK(terrella_world_set_record(game->world, 3, "old", 4));
    GIVES(NULL, terrella_world_batch(game->world, NULL, NULL));
    GIVES(NULL, terrella_batch_remove_record(NULL, 3));
    GIVES(CANCELLED, terrella_world_batch(game->world, build_camp, &plan));
    check_camp(&plan, false);
    plan.ending = EDIT_FAR_AWAY;
    GIVES(NOT_RESIDENT, terrella_world_batch(game->world, build_camp, &plan));
    check_camp(&plan, false);
    plan.ending = EDIT_BELOW_THE_WORLD;
    GIVES(OUT_OF_WORLD, terrella_world_batch(game->world, build_camp, &plan));
    check_camp(&plan, false);
    CHECK(counters_of(game).edits == 0);

    plan.ending = KEEP;
    OK(terrella_world_batch(game->world, build_camp, &plan));
    OK(terrella_world_close(game->world));
    OK(game_reopen(game));
    OK(terrella_world_load_around(game->world, plan.tree.x, plan.tree.z));
    check_camp(&plan, true);
    game_free(game);
}

static void a_fill_that_reaches_too_far_changes_nothing(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    const TerrellaBlock log = block_id(game, "log");
    GIVES(NOT_RESIDENT, terrella_world_fill(game->world, 0, SKY, 0, 32, SKY, 0, log));
    CHECK(block_at(game, 0, SKY, 0) == TERRELLA_AIR);
    OK(terrella_world_fill(game->world, 20, SKY, 1, -3, SKY - 1, 0, log));
    CHECK(block_at(game, -3, SKY - 1, 0) == log && block_at(game, 20, SKY, 1) == log);
    CHECK(block_at(game, 21, SKY, 1) == TERRELLA_AIR && block_at(game, 0, SKY + 1, 0) == TERRELLA_AIR);
    game_free(game);
}

static void data_far_away_and_the_clock_survive_a_restart(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_NOR);
    static const char too_long[TERRELLA_CHUNK_DATA_BYTES + 1];
    char data[8] = "unread";
    size_t length;
    uint32_t budget = TERRELLA_BUDGET_DEFAULT;
    GIVES(DATA_TOO_LONG, terrella_world_set_chunk_data(game->world, 0, 0, 0, too_long, sizeof too_long));
    OK(terrella_world_set_chunk_data(game->world, -40, 7, 9, "turnips", 8));
    OK(terrella_world_tick(game->world, 0, 0, 1234, &budget));
    OK(terrella_world_close(game->world));

    OK(game_reopen(game));
    CHECK(info_of(game).clock_ms == 1234);
    GIVES(NOT_FOUND, terrella_world_chunk_data(game->world, -40, 7, 8, data, sizeof data, &length));
    GIVES(SHORT_BUFFER, terrella_world_chunk_data(game->world, -40, 7, 9, data, 7, &length));
    CHECK(length == 8 && !strcmp(data, "unread"));
    OK(terrella_world_chunk_data(game->world, -40, 7, 9, data, sizeof data, &length));
    CHECK(!strcmp(data, "turnips"));
    OK(terrella_world_set_chunk_data(game->world, -40, 7, 9, NULL, 0));
    GIVES(NOT_FOUND, terrella_world_chunk_data(game->world, -40, 7, 9, data, sizeof data, &length));
    game_free(game);
}

void test_batches(void) {
    a_batch_happens_whole_or_not_at_all();
    a_fill_that_reaches_too_far_changes_nothing();
    data_far_away_and_the_clock_survive_a_restart();
}
