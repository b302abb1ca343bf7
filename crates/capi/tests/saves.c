// Saves through the game's callbacks: every kind of medium, failures, salvage and migration.
#include "support.h"

static void each_medium_keeps_the_last_commit(uint8_t kind) {
    Game *game = game_create(kind);
    uint16_t log = block_id(game, "log"), record[100] = {0};
    size_t length;
    // Enough to fill a chip several times over.
    for (record[0] = 0; record[0] < (kind == TERRELLA_MEDIUM_KIND_FILE ? 20 : 300); record[0]++) {
        OK(terrella_world_set_block(game->world, record[0] % 4, SKY, 0, log));
        OK(terrella_world_set_record(game->world, 9, record, sizeof record));
        OK(terrella_world_commit(game->world));
    }
    uint16_t last = record[0] - 1;
    OK(terrella_world_set_block(game->world, 0, SKY, 0, TERRELLA_AIR));
    OK(terrella_world_remove_record(game->world, 9));
    GIVES(NOT_FOUND, terrella_world_record(game->world, 9, record, sizeof record, &length));

    OK(game_reopen(game));
    GIVES(SHORT_BUFFER, terrella_world_record(game->world, 9, NULL, 0, &length));
    OK(terrella_world_record(game->world, 9, record, length, &length));
    CHECK(length == sizeof record && record[0] == last && block_at(game, 0, SKY, 0) == log);
    CHECK((game->device.erase_polls > 0) == (kind == TERRELLA_MEDIUM_KIND_NOR));
    CHECK((game->device.replacements > 0) == (kind == TERRELLA_MEDIUM_KIND_FILE));

    GIVES(SAVE_EXISTS, terrella_world_create(game->memory, game->bytes, &game->config, 8,
                                             &game->blueprint, &game->medium, &game->world));
    GIVES(BAD_HANDLE, terrella_world_commit(game->world));
    OK(terrella_save_erase(&game->medium));
    GIVES(NO_SAVE, game_reopen(game));
    game_free(game);
}

static void a_failed_close_keeps_the_world_open(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    OK(terrella_world_set_block(game->world, 0, SKY, 0, block_id(game, "log")));
    game->device.write_answer = TERRELLA_IO_FULL;
    GIVES(MEDIUM_FULL, terrella_world_close(game->world));
    game->device.write_answer = TERRELLA_IO_FAILED;
    GIVES(MEDIUM_WRITE, terrella_world_close(game->world));
    game->device.write_answer = TERRELLA_IO_DONE;
    OK(terrella_world_close(game->world));

    // Without a blueprint of the game's, the save's own is used.
    TerrellaWorldInfo info;
    TerrellaBlueprintInfo sizes;
    OK(terrella_world_open(game->memory, game->bytes, &game->config, NULL, 0, &game->medium, &game->world));
    OK(terrella_world_load_around(game->world, 0, 0));
    OK(terrella_world_info(game->world, &info));
    OK(terrella_blueprint_info(&info.blueprint, &sizes));
    CHECK(info.seed == 7 && info.saved && sizes.height == info.height);
    CHECK(block_at(game, 0, SKY, 0) == block_id(game, "log"));
    game_free(game);
}

static int32_t truncate_device(void *context, uint32_t length) {
    ((Device *)context)->lengths[0] = length;
    return TERRELLA_IO_DONE;
}

static int32_t refuse_replacement(void *context, uint32_t offset) {
    (void)context, (void)offset;
    return TERRELLA_IO_FAILED;
}

static void after_a_power_cut_a_file_has_to_be_cut_or_replaced(bool can_be_cut) {
    Game *game = game_new(TERRELLA_MEDIUM_KIND_FILE);
    uint16_t log = block_id(game, "log");
    if (can_be_cut) game->medium.truncate_file = truncate_device;
    OK(game_begin(game));
    OK(terrella_world_commit(game->world));
    OK(terrella_world_fill(game->world, 0, SKY, 0, 9, SKY, 9, log));
    uint32_t start = game->device.lengths[0];
    OK(terrella_world_request_commit(game->world));
    while (game->device.lengths[0] == start) {
        uint32_t budget = 1;
        OK(terrella_world_tick(game->world, 0, 0, 16, &budget));
    }

    game->medium.erase = refuse_replacement;
    OK(game_reopen(game));
    OK(terrella_world_set_block(game->world, -1, SKY, 0, log));
    CHECK(terrella_world_close(game->world) == (can_be_cut ? TERRELLA_STATUS_OK : TERRELLA_STATUS_MEDIUM_ERASE));
    OK(game_reopen(game));
    CHECK((block_at(game, -1, SKY, 0) == log) == can_be_cut && block_at(game, 0, SKY, 0) == TERRELLA_AIR);
    game_free(game);
}

static void note_loss(void *lost_chunks, const TerrellaLoss *loss) {
    if (loss->kind != TERRELLA_LOSS_KIND_CHUNK) return;
    CHECK(loss->chunk.x == -1 && loss->chunk.z == 0);
    ++*(int *)lost_chunks;
}

static void salvage_costs_only_the_damaged_chunk(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_FILE);
    uint16_t log = block_id(game, "log");
    OK(terrella_world_commit(game->world));
    uint32_t start = game->device.lengths[0];
    for (int i = 0; i < 256; i += 3) OK(terrella_world_set_block(game->world, -1 - i % 16, SKY, i / 16, log));
    OK(terrella_world_commit(game->world));
    uint32_t within_chunk = (start + game->device.lengths[0]) / 2;
    OK(terrella_world_set_block(game->world, 1, SKY, 0, log));
    OK(terrella_world_close(game->world));

    game->device.bytes[0][within_chunk] ^= 0x10;
    GIVES(DAMAGED, game_reopen(game));
    int lost_chunks = 0;
    OK(terrella_save_list_damage(game->memory, game->bytes, &game->config, &game->medium, note_loss, &lost_chunks));
    GIVES(DAMAGED, game_reopen(game));
    OK(terrella_world_salvage(game->memory, game->bytes, &game->config, &game->blueprint, 1,
                              &game->medium, note_loss, &lost_chunks, &game->world));
    OK(game_reopen(game));
    CHECK(lost_chunks == 2 && block_at(game, 1, SKY, 0) == log && block_at(game, -1, SKY, 0) != log);
    game_free(game);
}

static void keep_loss(void *kept, const TerrellaLoss *loss) {
    if (loss->kind != TERRELLA_LOSS_KIND_NOTHING) *(TerrellaLoss *)kept = *loss;
}

static void a_loss_names_its_dimension_or_its_slot(void) {
    Game *game = game_new(TERRELLA_MEDIUM_KIND_FILE);
    static const char field[400];
    game->config.slot = 3;
    game->config.dimensions = &game->blueprint;
    game->config.dimension_count = 1;
    OK(game_begin(game));
    OK(terrella_world_enter(game->world, 1, 0, 0));
    OK(terrella_world_commit(game->world));
    uint32_t start = game->device.lengths[0];
    OK(terrella_world_set_chunk_data(game->world, 4, 5, 0, field, sizeof field));
    OK(terrella_world_commit(game->world));
    uint32_t within_chunk = (start + game->device.lengths[0]) / 2;
    OK(terrella_world_set_record(game->world, 0, "later", 6));
    OK(terrella_world_close(game->world));

    TerrellaLoss loss = {.kind = TERRELLA_LOSS_KIND_NOTHING};
    game->device.bytes[0][within_chunk] ^= 0x10;
    OK(terrella_save_list_damage(game->memory, game->bytes, &game->config, &game->medium, keep_loss, &loss));
    CHECK(loss.kind == TERRELLA_LOSS_KIND_CHUNK && loss.dimension == 1 && loss.chunk.z == 5);
    game->config.slot = 0;
    OK(terrella_save_list_damage(game->memory, game->bytes, &game->config, &game->medium, keep_loss, &loss));
    CHECK(loss.kind == TERRELLA_LOSS_KIND_IN_SLOT && loss.slot == 3);
    game_free(game);
}

static bool move_record(void *succeeds, uint16_t version, const TerrellaRecords *old, TerrellaRecords *records) {
    char bytes[8];
    size_t length;
    CHECK(version == 0);
    OK(terrella_records_get(old, 1, bytes, sizeof bytes, &length));
    OK(terrella_records_set(records, 2, bytes, length));
    OK(terrella_records_remove(records, 1));
    return *(bool *)succeeds;
}

static void records_migrate_whole_or_not_at_all(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    char bytes[8];
    size_t length;
    bool succeeds = false;
    OK(terrella_world_set_record(game->world, 1, "gold", 5));
    GIVES(CANCELLED, terrella_world_update_records(game->world, 3, move_record, &succeeds));
    GIVES(NOT_FOUND, terrella_world_record(game->world, 2, bytes, sizeof bytes, &length));
    succeeds = true;
    OK(terrella_world_update_records(game->world, 3, move_record, &succeeds));
    OK(terrella_world_close(game->world));

    OK(game_reopen(game));
    GIVES(NEWER, terrella_world_update_records(game->world, 2, move_record, &succeeds));
    GIVES(NOT_FOUND, terrella_world_record(game->world, 1, bytes, sizeof bytes, &length));
    OK(terrella_world_record(game->world, 2, bytes, sizeof bytes, &length));
    CHECK(!strcmp(bytes, "gold"));
    game_free(game);
}

static void a_world_moves_to_another_blueprint_with_its_edited_chunk(void) {
    Game *old = game_create(TERRELLA_MEDIUM_KIND_SRAM), *moved = game_new(TERRELLA_MEDIUM_KIND_SRAM);
    OK(terrella_world_set_block(old->world, 1, SKY, 2, block_id(old, "stone")));
    moved->blueprint = terrella_blueprint_continent();
    moved->bytes = terrella_world_bytes(&moved->config);
    moved->memory = malloc(moved->bytes);
    OK(terrella_world_create_from(moved->memory, moved->bytes, &moved->config, old->world, &moved->blueprint,
                                  &moved->medium, &moved->world));
    GIVES(NOT_RESIDENT, terrella_world_copy_chunk(moved->world, old->world, 9, 9));
    GIVES(OVERLAP, terrella_world_copy_chunk(old->world, old->world, 0, 0));
    OK(terrella_world_load_around(moved->world, 0, 0));
    OK(terrella_world_copy_chunk(moved->world, old->world, 0, 0));
    OK(terrella_world_close(moved->world));
    OK(game_reopen(moved));
    CHECK(info_of(moved).seed == 7 && block_at(moved, 1, SKY, 2) == block_id(moved, "stone"));
    CHECK(tile_at(moved, 9, 9).height == tile_at(old, 9, 9).height);
    game_free(moved);
    game_free(old);
}

void test_saves(void) {
    a_world_moves_to_another_blueprint_with_its_edited_chunk();
    each_medium_keeps_the_last_commit(TERRELLA_MEDIUM_KIND_SRAM);
    each_medium_keeps_the_last_commit(TERRELLA_MEDIUM_KIND_NOR);
    each_medium_keeps_the_last_commit(TERRELLA_MEDIUM_KIND_FILE);
    a_failed_close_keeps_the_world_open();
    after_a_power_cut_a_file_has_to_be_cut_or_replaced(true);
    after_a_power_cut_a_file_has_to_be_cut_or_replaced(false);
    salvage_costs_only_the_damaged_chunk();
    a_loss_names_its_dimension_or_its_slot();
    records_migrate_whole_or_not_at_all();
}
