// A game that was built against an earlier header, whose structs are shorter, goes on working.
// So this calls the library as a binding does, and sets each size itself.
#define TERRELLA_NO_INLINE
#include "support.h"

// The first bytes of a struct, in memory of exactly that size, so that valgrind sees any step beyond.
static void *shorter(const void *whole, size_t size) {
    uint32_t *copy = calloc(1, size);
    if (whole) memcpy(copy, whole, size);
    *copy = (uint32_t)size;
    return copy;
}

static void the_library_is_of_the_headers_release(void) {
    unsigned major, minor, patch;
    CHECK(terrella_version() == TERRELLA_VERSION);
    CHECK(strcmp(terrella_version_text(), TERRELLA_VERSION_TEXT) == 0);
    CHECK(sscanf(terrella_version_text(), "%u.%u.%u", &major, &minor, &patch) == 3);
    CHECK(terrella_version() == major * 1000000 + minor * 1000 + patch);
}

static void a_game_with_the_fields_of_the_first_release_plays_and_saves(void) {
    Game *game = game_new(TERRELLA_MEDIUM_KIND_FILE);
    TerrellaConfig *config = shorter(NULL, offsetof(TerrellaConfig, chunks));
    TerrellaMedium *medium = shorter(&game->medium, offsetof(TerrellaMedium, truncate_file));
    TerrellaWorldInfo *info = shorter(NULL, offsetof(TerrellaWorldInfo, clock_ms));
    TerrellaCounters *counters = shorter(NULL, offsetof(TerrellaCounters, used_bytes));
    OK(terrella_config_handheld_into(1, config));
    CHECK(config->size == offsetof(TerrellaConfig, chunks) && config->edits == game->config.edits);

    size_t bytes = terrella_world_bytes(config);
    CHECK(bytes == terrella_world_bytes(&game->config));
    game->memory = malloc(bytes);
    OK(terrella_world_create(game->memory, bytes, config, 7, &game->blueprint, medium, &game->world));
    OK(terrella_world_load_around(game->world, 0, 0));
    OK(terrella_world_set_block(game->world, 1, SKY, 2, block_id(game, "stone")));
    OK(terrella_world_commit(game->world));
    OK(terrella_world_info(game->world, info));
    OK(terrella_world_counters(game->world, counters));
    CHECK(info->size == offsetof(TerrellaWorldInfo, clock_ms) && info->seed == 7 && info->saved);
    CHECK(counters->resident == 9 && counters->commits == 1);

    OK(game_reopen(game));
    CHECK(block_at(game, 1, SKY, 2) == block_id(game, "stone"));
    free(config), free(medium), free(info), free(counters);
    game_free(game);
}

static void missing_fields_count_as_zero(void) {
    TerrellaConfig world = {.size = sizeof world};
    TerrellaLifeConfig life = {.size = sizeof life};
    TerrellaHostConfig host = {.size = sizeof host};
    TerrellaClientConfig client = {.size = sizeof client};
    OK(terrella_config_handheld_into(1, &world));
    OK(terrella_life_config_handheld_into(&life));
    OK(terrella_host_config_internet_into(&host));
    OK(terrella_client_config_internet_into(&client));
    void *short_life = shorter(&life, offsetof(TerrellaLifeConfig, monsters));
    void *short_host = shorter(&host, offsetof(TerrellaHostConfig, entities));
    void *short_client = shorter(&client, offsetof(TerrellaClientConfig, players));
    life.flow = life.radius = life.monsters = 0;
    host.entities = host.radius = host.entity_radius = 0;
    client.players = client.entities = client.radius = 0;
    CHECK(terrella_life_bytes(short_life, &world) == terrella_life_bytes(&life, &world));
    CHECK(terrella_host_bytes(short_host) == terrella_host_bytes(&host));
    CHECK(terrella_client_bytes(short_client, 0) == terrella_client_bytes(&client, 0));
    CHECK(terrella_life_bytes(&life, &world) && terrella_host_bytes(&host) && terrella_client_bytes(&client, 0));
    free(short_life), free(short_host), free(short_client);
}

static void a_size_that_is_unset_or_of_a_later_release_is_refused(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    const uint32_t sizes[] = {0, 4, 10, sizeof(TerrellaWorldInfo) + 8, UINT32_MAX};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        TerrellaWorldInfo info = {.size = sizes[i], .seed = 5};
        GIVES(WRONG_SIZE, terrella_world_info(game->world, &info));
        CHECK(info.seed == 5);
    }
    TerrellaWorld *world;
    game->medium.size = sizeof game->medium + 8;
    GIVES(WRONG_SIZE, terrella_save_erase(&game->medium));
    game->config.size += 8;
    CHECK(terrella_world_bytes(&game->config) == 0);
    GIVES(WRONG_SIZE, terrella_world_new(game->memory, game->bytes, &game->config, 1, &game->blueprint, &world));
    game_free(game);
}

// Half of a callback would be called as a whole one.
static void a_size_that_ends_within_a_field_is_refused(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    TerrellaWorldInfo info = {.size = offsetof(TerrellaWorldInfo, seed) + 4, .seed = 5};
    GIVES(WRONG_SIZE, terrella_world_info(game->world, &info));
    CHECK(info.seed == 5);
    TerrellaMedium medium = game->medium;
    medium.size = offsetof(TerrellaMedium, sync) + sizeof medium.sync / 2;
    GIVES(WRONG_SIZE, terrella_save_erase(&medium));
    TerrellaHostConfig host = {.size = offsetof(TerrellaHostConfig, link.timeout_ms)};
    GIVES(WRONG_SIZE, terrella_host_config_cable_into(&host));
    host.size = offsetof(TerrellaHostConfig, players);
    OK(terrella_host_config_cable_into(&host));
    game_free(game);
}

void test_versions(void) {
    the_library_is_of_the_headers_release();
    a_game_with_the_fields_of_the_first_release_plays_and_saves();
    missing_fields_count_as_zero();
    a_size_that_is_unset_or_of_a_later_release_is_refused();
    a_size_that_ends_within_a_field_is_refused();
}
