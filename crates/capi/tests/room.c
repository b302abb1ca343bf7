// The room on a medium: getting it back, and sharing it between slots.
#include "support.h"

#define NAME 0

static void a_feature_comes_back_on_demand_or_in_its_time(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    TerrellaWorld *world = game->world;
    const TerrellaPlace at = walk_to_a_resource(game);
    const uint16_t feature = tile_at(game, at.x, at.z).feature;
    OK(terrella_world_clear_feature(world, at.x, at.z));
    OK(terrella_world_set_object(world, at.x, at.z, block_id(game, "planks")));
    GIVES(OCCUPIED, terrella_world_restore_feature(world, at.x, at.z));
    OK(terrella_world_set_object(world, at.x, at.z, TERRELLA_AIR));
    OK(terrella_world_restore_feature(world, at.x, at.z));
    CHECK(tile_at(game, at.x, at.z).feature == feature && counters_of(game).edits == 0);

    void *memory = malloc(TERRELLA_REGROWTH_BYTES);
    TerrellaRegrowth *regrowth;
    GIVES(SHORT_BUFFER, terrella_regrowth_new(memory, TERRELLA_REGROWTH_BYTES - 1, &regrowth));
    OK(terrella_regrowth_new(memory, TERRELLA_REGROWTH_BYTES, &regrowth));
    OK(terrella_world_clear_feature_for(world, at.x, at.z, 30));
    int seconds = 0;
    for (; tile_at(game, at.x, at.z).feature != feature && seconds < 100; seconds++) {
        uint32_t budget = TERRELLA_BUDGET_UNLIMITED;
        OK(terrella_world_tick(world, at.x, at.z, 1000, &budget));
        OK(terrella_world_regrow(world, regrowth, &budget));
    }
    CHECK(seconds == 30 && counters_of(game).edits == 0);
    free(memory);
    game_free(game);
}

static void resetting_the_largest_chunk_frees_its_bytes(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    TerrellaWorld *world = game->world;
    static const char field[600];
    OK(terrella_world_set_block(world, -1, SKY, 0, block_id(game, "log")));
    OK(terrella_world_set_chunk_data(world, 80, -3, 0, field, sizeof field));
    OK(terrella_world_commit(world));

    TerrellaChunkUse largest[3];
    size_t count;
    OK(terrella_world_largest_chunks(world, largest, COUNT(largest), &count));
    CHECK(count == 2 && largest[0].chunk.x == 80 && largest[0].chunk.z == -3 && largest[0].dimension == 0);
    CHECK(largest[0].bytes >= sizeof field && largest[1].chunk.x == -1 && largest[1].bytes < 40);
    const uint32_t left = counters_of(game).used_bytes - largest[0].bytes;
    OK(terrella_world_reset_chunk(world, 80, -3));
    OK(terrella_world_commit(world));
    OK(terrella_world_largest_chunks(world, largest, COUNT(largest), &count));
    CHECK(count == 1 && largest[0].chunk.x == -1 && counters_of(game).used_bytes == left);
    game_free(game);
}

static void slots_are_listed_copied_and_erased(uint8_t kind) {
    Game *game = game_new(kind);
    const TerrellaMedium *medium = &game->medium;
    const TerrellaBlock log = block_id(game, "log");
    uint32_t budget = TERRELLA_BUDGET_DEFAULT;
    game->config.slot = TERRELLA_SLOTS;
    GIVES(NO_SUCH_SAVE_SLOT, game_begin(game));
    game->config.slot = 2;
    OK(game_begin(game));
    OK(terrella_world_set_record(game->world, NAME, "Ada", 4));
    OK(terrella_world_set_block(game->world, 0, SKY, 0, log));
    OK(terrella_world_tick(game->world, 0, 0, 900, &budget));
    OK(terrella_world_commit(game->world));

    TerrellaSlotList list;
    char name[8];
    size_t length;
    OK(terrella_slots_copy(game->memory, game->bytes, medium, 2, 0));
    GIVES(BAD_HANDLE, terrella_world_commit(game->world));
    GIVES(SAVE_EXISTS, terrella_slots_copy(NULL, 0, medium, 2, 0));
    GIVES(NO_SAVE, terrella_slots_copy(NULL, 0, medium, 1, 3));
    OK(terrella_slots_list(NULL, 0, medium, &list));
    const TerrellaSlotInfo copy = list.slots[0];
    CHECK(copy.used && !copy.seed_lost && !list.slots[1].used && list.slots[2].used);
    CHECK(copy.seed == 7 && copy.clock_ms == 900 && copy.chunks == 1 && copy.dimensions == 1);
    GIVES(NOT_FOUND, terrella_slots_record(NULL, 0, medium, 1, NAME, name, sizeof name, &length));
    GIVES(SHORT_BUFFER, terrella_slots_record(NULL, 0, medium, 0, NAME, name, 3, &length));
    OK(terrella_slots_record(NULL, 0, medium, 0, NAME, name, sizeof name, &length));
    CHECK(length == 4 && !strcmp(name, "Ada"));

    const uint32_t room = list.room_bytes + list.slots[2].used_bytes;
    OK(terrella_slots_erase(NULL, 0, medium, 2));
    OK(terrella_slots_list(game->memory, game->bytes, medium, &list));
    CHECK(!list.slots[2].used && list.room_bytes == room);
    GIVES(NO_SAVE, game_reopen(game));

    Game *other = game_new(TERRELLA_MEDIUM_KIND_SRAM);
    GIVES(OVERLAP, terrella_slots_copy_from(NULL, 0, medium, medium, 0, 5));
    OK(terrella_slots_copy_from(game->memory, game->bytes, &other->medium, medium, 0, 5));
    other->config.slot = 5;
    OK(game_reopen(other));
    CHECK(block_at(other, 0, SKY, 0) == log);
    game_free(other);
    game_free(game);
}

void test_room(void) {
    a_feature_comes_back_on_demand_or_in_its_time();
    resetting_the_largest_chunk_frees_its_bytes();
    slots_are_listed_copied_and_erased(TERRELLA_MEDIUM_KIND_SRAM);
    slots_are_listed_copied_and_erased(TERRELLA_MEDIUM_KIND_NOR);
    slots_are_listed_copied_and_erased(TERRELLA_MEDIUM_KIND_FILE);
}
