#include "living.h"

static const TerrellaLocker LOCKER = {.id = 1, .state_id = 2};

static void bring_to_life(Living *it) {
    const size_t bytes = terrella_life_bytes(&it->sizes, &it->game->config);
    free(it->memory);
    it->memory = malloc(bytes);
    it->world = it->game->world;
    OK(terrella_life_new(it->memory, bytes, &it->sizes, it->world, &it->life));
}

Living *living_create(void) {
    Living *it = calloc(1, sizeof *it);
    Game *game = it->game = game_new(TERRELLA_MEDIUM_KIND_SRAM);
    game->blueprint = terrella_blueprint_planet();
    game->config.derived = 512;
    OK(terrella_config_set_viewers(&game->config, 2));
    game->config.events = 256;
    OK(game_begin(game));
    OK(terrella_world_fill(game->world, 0, STAGE - 1, 0, 15, STAGE - 1, 15, block_id(game, "dirt")));
    it->sizes = terrella_life_config_handheld();
    it->sizes.wild = it->sizes.monsters = 0;
    bring_to_life(it);
    GIVES(NOT_FOUND, terrella_survivor_load(it->world, &LOCKER, 9, &it->survivor));
    OK(terrella_survivor_new(it->world, &LOCKER, 9, 8, STAGE, 8, &it->survivor));
    living_pass(it, 0);
    return it;
}

void living_reopen(Living *it) {
    OK(terrella_survivor_store(it->world, &it->survivor));
    OK(terrella_world_close(it->world));
    OK(game_reopen(it->game));
    bring_to_life(it);
    memset(&it->survivor, 0, sizeof it->survivor);
    OK(terrella_survivor_load(it->world, &LOCKER, 9, &it->survivor));
    living_pass(it, 0);
}

void living_free(Living *it) {
    game_free(it->game);
    free(it->memory);
    free(it);
}

void living_pass(Living *it, uint32_t elapsed_ms) {
    uint32_t budget = TERRELLA_BUDGET_UNLIMITED;
    OK(terrella_world_tick(it->world, 8, 8, elapsed_ms, &budget));
    bool settled = false;
    for (int round = 0; !settled; round++) {
        CHECK(round < 1000);
        budget = 5000;
        OK(terrella_life_update(it->life, it->world, &it->survivor, 1, &budget));
        OK(terrella_life_is_settled(it->life, it->world, &settled));
    }
}

TerrellaStack stack_of(const Game *game, const char *name, uint8_t count) {
    return (TerrellaStack){.item = item_id(game, name), .count = count};
}

TerrellaPoint floor_centre(int32_t x, int32_t y, int32_t z) {
    const int64_t one = TERRELLA_ONE;
    return (TerrellaPoint){x * one + one / 2, y * one, z * one + one / 2};
}

TerrellaSurvivorInfo survivor_info(const TerrellaSurvivor *survivor) {
    TerrellaSurvivorInfo info;
    OK(terrella_survivor_info(survivor, &info));
    return info;
}

void hold(TerrellaSurvivor *survivor, size_t slot, TerrellaStack stack) {
    TerrellaBag bag;
    OK(terrella_survivor_bag(survivor, &bag));
    CHECK(slot < bag.slot_count);
    bag.slots[slot] = stack;
}

uint32_t carried(const Game *game, const TerrellaSurvivor *survivor, const char *name) {
    const TerrellaSurvivorInfo info = survivor_info(survivor);
    uint32_t count;
    OK(terrella_inventory_count(info.slots, info.slot_count, item_id(game, name), &count));
    return count;
}

uint16_t recipe_for(const Game *game, const char *name) {
    for (uint16_t row = 0;; row++) {
        TerrellaRecipeInfo recipe;
        OK(terrella_blueprint_recipe(&game->blueprint, row, &recipe));
        if (recipe.result == item_id(game, name)) return row;
    }
}
