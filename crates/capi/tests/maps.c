// The world from above: what a walker meets, and a survey for a world map.
#include "support.h"

#define MAP_WIDTH 5
#define MAP_DEPTH 3
#define MAP_STEP 20

static void a_built_wall_blocks_the_way_and_keeps_the_ground(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    TerrellaPlace at;
    OK(terrella_world_spawn(game->world, &at));
    OK(terrella_world_load_around(game->world, at.x, at.z));
    const TerrellaTile open = tile_at(game, at.x, at.z);
    CHECK(!open.blocked && open.object == TERRELLA_AIR && open.house == TERRELLA_HOUSE_NONE);
    CHECK(open.ground == open.top && open.floor == open.height);
    OK(terrella_world_set_object(game->world, at.x, at.z, block_id(game, "planks")));
    const TerrellaTile wall = tile_at(game, at.x, at.z);
    CHECK(wall.blocked && wall.ground == open.ground && wall.floor == open.floor);
    CHECK(wall.object == block_id(game, "planks") && block_at(game, at.x, wall.floor, at.z) == wall.object);
    game_free(game);
}

static void a_door_lets_a_walker_in_and_a_wall_does_not(void) {
    Game *game = game_new(TERRELLA_MEDIUM_KIND_SRAM);
    game->blueprint = terrella_blueprint_continent();
    OK(game_begin(game));
    TerrellaPlace town;
    OK(terrella_world_locate(game->world, TERRELLA_TARGET_TOWN, 0, 0, 8000, &town));
    OK(terrella_world_load_around(game->world, town.x, town.z));
    int doors = 0, walls = 0;
    for (int i = 0; i < 32 * 32; i++) {
        const TerrellaTile tile = tile_at(game, town.x - 16 + i % 32, town.z - 16 + i / 32);
        CHECK((tile.house != TERRELLA_HOUSE_NONE) == (tile.feature == TERRELLA_FEATURE_HOUSE));
        if (tile.house == TERRELLA_HOUSE_DOOR) CHECK(++doors && !tile.blocked);
        if (tile.house == TERRELLA_HOUSE_WALL) CHECK(++walls && tile.blocked);
    }
    CHECK(doors > 0 && walls > doors);
    game_free(game);
}

typedef struct Map {
    TerrellaWorld *world;
    TerrellaTile tiles[MAP_DEPTH][MAP_WIDTH];
    int samples;
} Map;

static void draw(void *context, uint16_t column, uint16_t row, const TerrellaTile *tile) {
    Map *map = context;
    GIVES(IN_CALLBACK, terrella_world_commit(map->world));
    map->tiles[row][column] = *tile;
    map->samples++;
}

static void a_survey_shows_saved_edits_far_away(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    const int32_t x = 800, z = -800;
    OK(terrella_world_load_around(game->world, x + MAP_STEP, z + 2 * MAP_STEP));
    OK(terrella_world_set_top(game->world, x + MAP_STEP, z + 2 * MAP_STEP, block_id(game, "planks")));
    OK(terrella_world_close(game->world));
    OK(game_reopen(game));

    void *memory = malloc(TERRELLA_SURVEY_BYTES);
    TerrellaSurvey *survey;
    TerrellaSurveyProgress progress;
    Map map = {.world = game->world};
    int frames = 0;
    OK(terrella_survey_new(memory, TERRELLA_SURVEY_BYTES, x, z, MAP_WIDTH, MAP_DEPTH, MAP_STEP, &survey));
    do {
        uint32_t budget = TERRELLA_BUDGET_DEFAULT;
        OK(terrella_survey_resume(survey, game->world, draw, &map, &budget, &progress));
        CHECK(++frames < 1000 && map.samples >= progress.rows * MAP_WIDTH);
    } while (!progress.done);
    CHECK(frames > 1 && progress.rows == MAP_DEPTH && map.samples == MAP_WIDTH * MAP_DEPTH);
    CHECK(map.tiles[2][1].edited && map.tiles[2][1].top == block_id(game, "planks"));
    for (int i = 0; i < MAP_WIDTH; i++) {
        OK(terrella_world_load_around(game->world, x + i * MAP_STEP, z));
        const TerrellaTile near = tile_at(game, x + i * MAP_STEP, z), far = map.tiles[0][i];
        CHECK(far.top == near.top && far.height == near.height && far.biome == near.biome && !far.edited);
    }
    free(memory);
    game_free(game);
}

static void a_sea_has_one_name_however_it_is_asked_for(void) {
    const TerrellaBlueprint planet = terrella_blueprint_planet();
    const size_t bytes = terrella_generator_bytes(TERRELLA_CACHE_LARGE);
    void *memory = malloc(bytes);
    TerrellaGenerator *generator;
    OK(terrella_generator_new(memory, bytes, 7, &planet, &generator));
    TerrellaNaturalPlace places[64], sea;
    size_t count, counted, seas = 0;
    OK(terrella_generator_natural_places_in(generator, -5000, -5000, 5000, 5000, NULL, 0, &counted));
    OK(terrella_generator_natural_places_in(generator, -5000, -5000, 5000, 5000, places, 64, &count));
    CHECK(count == counted && count > 64);
    for (size_t i = 0; i < 64; i++) {
        const TerrellaNaturalPlace *listed = &places[i];
        if (listed->kind != TERRELLA_NAME_KIND_SEA || listed->blocks < 1500) continue;
        TerrellaName name;
        OK(terrella_generator_natural_place_at(generator, listed->kind, listed->x, listed->z, &sea));
        OK(terrella_name(&planet, 7, sea.kind, sea.id, sea.x, sea.z, &name));
        CHECK(++seas && sea.id == listed->id && name.text[0] && !strcmp(name.text, listed->name.text));
        GIVES(NOT_FOUND, terrella_generator_natural_place_at(generator, TERRELLA_NAME_KIND_RANGE, sea.x, sea.z, &sea));
    }
    CHECK(seas > 0);
    GIVES(BAD_ARGUMENT, terrella_generator_natural_place_at(generator, TERRELLA_NAME_KIND_TOWN, 0, 0, &sea));
    free(memory);
}

static void a_town_is_listed_and_knows_its_name_and_its_people(void) {
    const TerrellaBlueprint planet = terrella_blueprint_planet();
    const TerrellaConfig config = terrella_config_handheld(1);
    const size_t bytes = terrella_generator_bytes(TERRELLA_CACHE_LARGE), world_bytes = TERRELLA_HANDHELD_BYTES(1);
    void *memory = malloc(bytes), *world_memory = malloc(world_bytes);
    TerrellaGenerator *generator;
    TerrellaWorld *world;
    OK(terrella_generator_new(memory, bytes, 7, &planet, &generator));
    OK(terrella_world_new(world_memory, world_bytes, &config, 7, &planet, &world));
    uint16_t ruin;
    OK(terrella_blueprint_structure_id(&planet, "ruin", &ruin));
    GIVES(NOT_FOUND, terrella_blueprint_structure_id(&planet, "airport", &ruin));
    const uint16_t targets[] = {TERRELLA_TARGET_DUNGEON, TERRELLA_TARGET_FIRST_STRUCTURE + ruin, TERRELLA_TARGET_TOWN};
    const uint8_t kinds[] = {TERRELLA_BUILT_KIND_DUNGEON, TERRELLA_BUILT_KIND_STRUCTURE, TERRELLA_BUILT_KIND_TOWN};
    TerrellaPlace at;
    TerrellaBuiltPlace listed, here;
    size_t count, creatures = 0;
    for (size_t i = 0; i < COUNT(targets); i++) {
        TerrellaTile tile;
        OK(terrella_generator_locate(generator, targets[i], 0, 0, 8192, &at));
        OK(terrella_generator_places_in(generator, at.x, at.z, at.x, at.z, &listed, 1, &count));
        OK(terrella_world_load_around(world, at.x, at.z));
        OK(terrella_world_tile(world, at.x, at.z, &tile));
        OK(terrella_world_place_at(world, at.x, tile.height, at.z, &here));
        CHECK(count == 1 && listed.kind == kinds[i] && here.id == listed.id && !strcmp(here.name.text, listed.name.text));
    }
    GIVES(NOT_RESIDENT, terrella_world_place_at(world, at.x + 500, 60, at.z, &here));
    for (int i = 0; i < 9; i++) {
        TerrellaCreature first;
        OK(terrella_world_creatures(world, (at.x >> 4) + i % 3 - 1, (at.z >> 4) + i / 3 - 1, &first, 1, &count));
        creatures += count && !strcmp(first.name.text, "villager");
    }
    CHECK(creatures > 0);
    free(memory);
    free(world_memory);
}

static void a_search_within_budgets_ends_where_one_without_does(void) {
    Game *game = game_create(TERRELLA_MEDIUM_KIND_SRAM);
    void *memory = malloc(TERRELLA_SEARCH_BYTES);
    TerrellaSearch *search;
    TerrellaSearchProgress progress = {.done = false};
    TerrellaPlace place;
    const int32_t far = 5000;
    OK(terrella_world_locate(game->world, TERRELLA_TARGET_SPAWN, far, far, 4096, &place));
    OK(terrella_search_new(memory, TERRELLA_SEARCH_BYTES, TERRELLA_TARGET_SPAWN, far, far, 4096, &search));
    unsigned calls = 0;
    for (uint32_t budget = 50; !progress.done; budget = 50, calls++) {
        OK(terrella_search_resume(search, game->world, &budget, &progress));
    }
    CHECK(calls > 1 && progress.place.x == place.x && progress.place.z == place.z);

    uint32_t budget = TERRELLA_BUDGET_UNLIMITED;
    OK(terrella_search_new(memory, TERRELLA_SEARCH_BYTES, TERRELLA_TARGET_DUNGEON, 0, 0, 64, &search));
    GIVES(NOT_FOUND, terrella_search_resume(search, game->world, &budget, &progress));
    free(memory);
    game_free(game);
}

void test_maps(void) {
    a_search_within_budgets_ends_where_one_without_does();
    a_town_is_listed_and_knows_its_name_and_its_people();
    a_sea_has_one_name_however_it_is_asked_for();
    a_built_wall_blocks_the_way_and_keeps_the_ground();
    a_door_lets_a_walker_in_and_a_wall_does_not();
    a_survey_shows_saved_edits_far_away();
}
