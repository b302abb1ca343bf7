// Seeds, blueprints, tiles, items, meshes and physics, as a game uses them.
#include "support.h"

#define BAG 1

static void seeds_and_noise(void) {
    int64_t seed;
    OK(terrella_seed_from_text(" -7 ", &seed));
    CHECK(seed == -7);
    OK(terrella_seed_hashed("hello world", TERRELLA_HASH_FNV1A, &seed));
    CHECK(seed == 8618312879776256743);
    OK(terrella_seed_hashed("hello world", TERRELLA_HASH_MURMUR3, &seed));
    CHECK(seed == 5998619086395760910);

    for (uint32_t wavelength = 0; wavelength < 300; wavelength++) {
        uint64_t frequency = wavelength < 2 ? UINT32_MAX : (UINT64_C(1) << 32) / wavelength;
        CHECK(terrella_noise(seed, 0, TERRELLA_BASIS_VALUE, wavelength, 1).frequency == frequency);
    }

    int16_t samples[6], sample;
    TerrellaNoise noise = terrella_noise(seed, 0, TERRELLA_BASIS_SIMPLEX, 20, 3);
    OK(terrella_noise_fill(&noise, -5, 9, 3, 2, samples, 6));
    OK(terrella_noise_sample(&noise, -3, 10, &sample));
    CHECK(sample == samples[5] && sample != samples[0]);
}

static void own_columns_are_read_by_name(const TerrellaBlueprint *blueprint) {
    const uint8_t blocks = TERRELLA_TABLE_BLOCKS, items = TERRELLA_TABLE_ITEMS;
    uint16_t stone, chest;
    OK(terrella_blueprint_block_id(blueprint, "stone", &stone));
    OK(terrella_blueprint_item_id(blueprint, "chest", &chest));

    char text[sizeof "stone.png"];
    size_t length = 0;
    GIVES(SHORT_BUFFER, terrella_blueprint_own_text(blueprint, blocks, "texture", stone, text, 9, &length));
    CHECK(length == 9);
    OK(terrella_blueprint_own_text(blueprint, blocks, "texture", stone, text, sizeof text, &length));
    CHECK(strcmp(text, "stone.png") == 0);
    OK(terrella_blueprint_own_text(blueprint, blocks, "texture", 0, text, sizeof text, &length));
    CHECK(length == 0 && text[0] == 0);
    GIVES(NOT_FOUND, terrella_blueprint_own_text(blueprint, blocks, "texture", 999, text, sizeof text, &length));

    int32_t price;
    OK(terrella_blueprint_own_number(blueprint, items, "price", chest, &price));
    GIVES(NOT_FOUND, terrella_blueprint_own_number(blueprint, blocks, "texture", stone, &price));
    GIVES(NOT_FOUND, terrella_blueprint_own_number(blueprint, blocks, "price", stone, &price));
    GIVES(BAD_ARGUMENT, terrella_blueprint_own_number(blueprint, 99, "price", chest, &price));
    GIVES(NULL, terrella_blueprint_own_number(blueprint, items, NULL, chest, &price));
    CHECK(chest > 0 && price == 10 * chest);
}

static void a_built_blueprint_is_read_and_searched(const char *path) {
    static uint8_t bytes[16384];
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL);
    size_t length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    TerrellaBlueprint blueprint;
    GIVES(NOT_A_BLUEPRINT, terrella_blueprint_parse(bytes + 1, length - 1, &blueprint));
    GIVES(BAD_BLUEPRINT, terrella_blueprint_parse(bytes, length - 1, &blueprint));
    GIVES(NOT_FOUND, terrella_blueprint_preset("moon", &blueprint));
    OK(terrella_blueprint_parse(bytes, length, &blueprint));
    own_columns_are_read_by_name(&blueprint);

    uint16_t id;
    TerrellaBlockInfo block;
    TerrellaItemInfo item;
    TerrellaBiomeInfo biome;
    OK(terrella_blueprint_block_id(&blueprint, "chest", &id));
    OK(terrella_blueprint_block(&blueprint, id, &block));
    OK(terrella_blueprint_item(&blueprint, block.drop, &item));
    CHECK(block.entity == TERRELLA_ENTITY_CHEST && !strcmp(item.name, "chest") && item.places == id);
    OK(terrella_blueprint_biome_id(&blueprint, "grassland", &id));
    OK(terrella_blueprint_biome(&blueprint, id, &biome));
    CHECK(!strcmp(biome.name, "grassland"));
    GIVES(NOT_FOUND, terrella_blueprint_item(&blueprint, TERRELLA_NONE, &item));

    size_t size = terrella_generator_bytes(TERRELLA_CACHE_LARGE);
    void *memory = malloc(size);
    TerrellaGenerator *generator;
    OK(terrella_generator_new(memory, size, 7, &blueprint, &generator));
    const uint16_t targets[] = {TERRELLA_TARGET_RIVER, TERRELLA_TARGET_FIRST_BIOME + id};
    TerrellaTile tiles[TERRELLA_CHUNK_COLUMNS], found[2];
    for (int i = 0; i < 2; i++) {
        TerrellaPlace at;
        OK(terrella_generator_locate(generator, targets[i], 0, 0, 4000, &at));
        OK(terrella_generator_columns(generator, at.x >> 4, at.z >> 4, tiles, COUNT(tiles)));
        found[i] = tiles[(at.z & 15) * TERRELLA_CHUNK_SIDE + (at.x & 15)];
    }
    OK(terrella_blueprint_block(&blueprint, found[0].top, &block));
    CHECK(found[0].terrain == TERRELLA_TERRAIN_RIVER && block.liquid && found[1].biome == id);

    TerrellaPlace town;
    TerrellaLines lines;
    OK(terrella_generator_lines_near(generator, 0, 0, 256, &lines));
    CHECK(!lines.river.width && !lines.road.width && !lines.town.width);
    blueprint = terrella_blueprint_planet();
    OK(terrella_generator_new(memory, size, 7, &blueprint, &generator));
    OK(terrella_generator_locate(generator, TERRELLA_TARGET_TOWN, 0, 0, 4000, &town));
    OK(terrella_generator_lines_near(generator, town.x, town.z, 100, &lines));
    CHECK(lines.town.width > lines.road.width && lines.road.width && lines.town.distance < 8 * 16);
    free(memory);
}

static void each_preset_call_gives_the_preset_of_its_name(void) {
    const char *names[] = {"continent", "classic", "provinces", "cells", "patchwork", "planet"};
    const TerrellaBlueprint direct[] = {
        terrella_blueprint_continent(), terrella_blueprint_classic(), terrella_blueprint_provinces(),
        terrella_blueprint_cells(), terrella_blueprint_patchwork(), terrella_blueprint_planet(),
    };
    for (size_t i = 0; i < COUNT(names); i++) {
        TerrellaBlueprint named;
        OK(terrella_blueprint_preset(names[i], &named));
        CHECK(!memcmp(&named, &direct[i], sizeof named));
    }
}

static bool is_edited(void *calls, const TerrellaTile *tile, const TerrellaTile *neighbour) {
    ++*(int *)calls;
    return tile->edited && neighbour->edited;
}

static void tiles_are_edited_and_reported(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    TerrellaWorld *world = game->world;
    TerrellaRect rect;
    int arrivals = 0, calls = 0;
    while (terrella_world_take_changed_tiles(world, &rect) == TERRELLA_STATUS_OK) arrivals++;
    OK(terrella_world_set_top(world, -3, 5, block_id(game, "planks")));
    OK(terrella_world_set_top(world, -2, 5, block_id(game, "planks")));
    OK(terrella_world_take_changed_tiles(world, &rect));
    CHECK(arrivals == 9 && rect.x == -3 && rect.z == 5 && rect.width == 2 && rect.depth == 1);
    uint8_t by_top, by_callback;
    OK(terrella_world_transition_mask(world, -3, 5, NULL, NULL, &by_top));
    OK(terrella_world_transition_mask(world, -3, 5, is_edited, &calls, &by_callback));
    CHECK(by_top == 1 << 2 && by_callback == by_top && calls == 8);

    TerrellaPlace at = walk_to_a_resource(game);
    TerrellaTile tile = tile_at(game, at.x, at.z);
    TerrellaFeatureInfo feature;
    OK(terrella_blueprint_feature(&game->blueprint, tile.feature, &feature));
    CHECK(tile.feature >= TERRELLA_FEATURE_FIRST_RESOURCE && feature.name[0]);
    OK(terrella_world_clear_feature(world, at.x, at.z));
    OK(terrella_world_tile(world, at.x, at.z, &tile));
    CHECK(tile.feature == TERRELLA_NONE && tile.edited);
    game_free(game);
}

static void logs_become_a_chest_that_survives_a_restart(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    const TerrellaBlueprint *rules = &game->blueprint;
    uint16_t log = item_id(game, "log"), planks = item_id(game, "planks");
    TerrellaStack bag[4] = {{0, 0, 0}}, grid[TERRELLA_GRID_SLOTS] = {{0, 0, 0}}, made;
    TerrellaRecipeInfo recipe = {.result = TERRELLA_NONE};
    uint8_t moved;
    uint32_t count;
    OK(terrella_inventory_add(rules, bag, 4, log, 4));
    OK(terrella_inventory_remove(rules, bag, 4, log, 1));
    GIVES(NOT_ENOUGH_ITEMS, terrella_inventory_remove(rules, bag, 4, log, 4));
    OK(terrella_inventory_transfer(rules, bag, 4, 0, 64, grid + 4, 1, &moved));
    OK(terrella_inventory_preview(rules, grid, &made));
    CHECK(moved == 3 && made.item == planks && made.count == 4);
    for (int i = 0; i < 3; i++) OK(terrella_inventory_craft(rules, bag, 4, grid));
    uint16_t row = 0;
    for (; recipe.result != item_id(game, "chest"); row++) OK(terrella_blueprint_recipe(rules, row, &recipe));
    CHECK(recipe.shaped && recipe.grid[0] == planks && recipe.grid[4] == TERRELLA_NONE);
    OK(terrella_inventory_craft_recipe(rules, bag, 4, row - 1));
    OK(terrella_inventory_move(rules, bag, 4, 1, 3, 1, &moved));

    OK(terrella_world_place(game->world, 1, SKY, 1, TERRELLA_FACE_EAST, BAG, bag, 4, 3));
    CHECK(block_at(game, 1, SKY, 1) == block_id(game, "chest") + TERRELLA_FACE_EAST * TERRELLA_BLOCK_FACING);
    OK(terrella_world_store(game->world, 1, SKY, 1, BAG, bag, 4, 0, 64, &moved));
    OK(terrella_world_fetch(game->world, 1, SKY, 1, BAG, bag, 4, 0, 1, &moved));
    GIVES(CHEST_NOT_EMPTY, terrella_world_reset_block(game->world, 1, SKY, 1));
    OK(terrella_world_set_block(game->world, 2, SKY, 1, block_id(game, "sign")));
    OK(terrella_world_set_sign(game->world, 2, SKY, 1, "Gr\xC3\xBC\xC3\x9F Gott"));
    OK(terrella_world_close(game->world));

    OK(game_reopen(game));
    TerrellaStack chest[TERRELLA_CHEST_SLOTS];
    char text[TERRELLA_SIGN_CHARS];
    GIVES(SHORT_BUFFER, terrella_world_inventory(game->world, BAG, bag, 3));
    OK(terrella_world_inventory(game->world, BAG, bag, 4));
    OK(terrella_inventory_count(bag, 4, planks, &count));
    OK(terrella_world_chest(game->world, 1, SKY, 1, chest, COUNT(chest)));
    CHECK(count == 1 && chest[0].item == planks && chest[0].count == 3);
    GIVES(SHORT_BUFFER, terrella_world_sign(game->world, 2, SKY, 1, text, 11));
    GIVES(WRONG_BLOCK, terrella_world_sign(game->world, 1, SKY, 1, text, sizeof text));
    OK(terrella_world_sign(game->world, 2, SKY, 1, text, sizeof text));
    CHECK(!strcmp(text, "Gr\xC3\xBC\xC3\x9F Gott"));

    OK(terrella_world_set_chest(game->world, 1, SKY, 1, NULL, 0));
    OK(terrella_world_reset_block(game->world, 1, SKY, 1));
    OK(terrella_world_set_inventory(game->world, BAG, chest, 1));
    OK(terrella_world_inventory(game->world, BAG, bag, 4));
    CHECK(bag[0].count == 3);
    game_free(game);
}

static void an_edit_on_a_border_makes_two_meshes_stale(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    TerrellaPlace chunk;
    int stale = 0;
    while (!terrella_world_take_stale_mesh(game->world, &chunk)) stale++;
    OK(terrella_world_set_block(game->world, 0, SKY, 8, block_id(game, "planks")));
    while (!terrella_world_take_stale_mesh(game->world, &chunk)) stale++;
    CHECK(stale == 9 + 2 && chunk.x == -1 && chunk.z == 0);
    OK(terrella_world_mark_all_meshes_stale(game->world));
    bool has_stale = false;
    OK(terrella_world_has_stale_meshes(game->world, &has_stale));
    CHECK(has_stale);
    OK(terrella_world_take_stale_mesh(game->world, &chunk));

    static TerrellaBlock blocks[TERRELLA_CHUNK_COLUMNS * 64];
    TerrellaBlockInfo info;
    OK(terrella_world_chunk_blocks(game->world, 0, 0, blocks, COUNT(blocks)));
    OK(terrella_world_block_info(game->world, blocks[8 * 16 * 64 + SKY], &info));
    CHECK(!strcmp(info.name, "planks"));

    void *memory = malloc(terrella_mesher_bytes(64));
    TerrellaMesher *mesher;
    TerrellaQuad quads[4096];
    TerrellaBatch batch;
    TerrellaCounters counters;
    uint32_t budget = TERRELLA_BUDGET_UNLIMITED;
    OK(terrella_mesher_new(memory, terrella_mesher_bytes(64), game->world, &mesher));
    OK(terrella_mesher_begin(mesher, chunk.x, chunk.z, TERRELLA_MESH_DEFAULT));
    GIVES(SHORT_BUFFER, terrella_mesher_resume(mesher, game->world, quads, 0, &budget, &batch));
    OK(terrella_mesher_resume(mesher, game->world, quads, COUNT(quads), &budget, &batch));
    OK(terrella_world_counters(game->world, &counters));
    CHECK(batch.done && batch.solid > 6 && counters.quads == batch.solid + batch.water);
    OK(terrella_mesher_begin(mesher, 9, 9, TERRELLA_MESH_DEFAULT));
    GIVES(NOT_RESIDENT, terrella_mesher_resume(mesher, game->world, quads, 1, &budget, &batch));
    free(memory);
    game_free(game);
}

static void a_box_lands_where_a_ray_points_at_the_edge_of_the_world(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    const int32_t x = -TERRELLA_WORLD_LIMIT, chunk_x = x / 16;
    TerrellaChunkState state;
    uint32_t budget = 1;
    OK(terrella_world_tick(game->world, x, 0, 16, &budget));
    OK(terrella_world_chunk_state(game->world, chunk_x, 1, &state));
    CHECK(budget == 0 && state == TERRELLA_CHUNK_STATE_QUEUED);
    OK(terrella_world_load_around(game->world, x, 0));
    OK(terrella_world_set_block(game->world, x, 63, 0, block_id(game, "planks")));

    TerrellaBox body = {{(int64_t)x * TERRELLA_ONE, 80 * TERRELLA_ONE, 0}, {100, 100, 100}};
    TerrellaVector fall = {0, -50 * TERRELLA_ONE, 0};
    TerrellaHit hit;
    uint8_t contacts;
    OK(terrella_world_pick(game->world, &body.min, &fall, &hit));
    CHECK(hit.x == x && hit.y == 63 && hit.face == TERRELLA_FACE_UP && !hit.began_inside);
    OK(terrella_world_move_box(game->world, &body, &fall, &contacts));
    CHECK(contacts == 1 << TERRELLA_FACE_DOWN && body.min.y == 64 * TERRELLA_ONE);

    const float looking_north[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2f, 0};
    bool ahead, behind;
    OK(terrella_world_sees_chunk(game->world, &body.min, looking_north, chunk_x, -2, &ahead));
    OK(terrella_world_sees_chunk(game->world, &body.min, looking_north, chunk_x, 2, &behind));
    CHECK(ahead && !behind);
    game_free(game);
}

void test_playing(const char *blueprint_path) {
    seeds_and_noise();
    a_built_blueprint_is_read_and_searched(blueprint_path);
    each_preset_call_gives_the_preset_of_its_name();
    tiles_are_edited_and_reported();
    logs_become_a_chest_that_survives_a_restart();
    an_edit_on_a_border_makes_two_meshes_stale();
    a_box_lands_where_a_ray_points_at_the_edge_of_the_world();
}
