// A world in the terminal: the arrows or WASD walk, B lays planks ahead, X fells a tree, and Q quits.
// It saves to game.sav as it goes. The first run grows the world from its argument.
#include "save_file.h"
#include "terminal.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define SAVE_PATH "game.sav"

enum { RADIUS = 3, FRAME_MS = 33, WIDTH = 39, DEPTH = 21, PLAYER_RECORD = 0 };

typedef struct Player {
    TerrellaPlace at, facing;
} Player;

static uint64_t memory[TERRELLA_HANDHELD_BYTES(RADIUS) / sizeof(uint64_t) + 1];

static void must(TerrellaStatus status) {
    if (status == TERRELLA_STATUS_OK) return;
    fprintf(stderr, "game: %s\n", terrella_status_text(status));
    exit(EXIT_FAILURE);
}

static TerrellaWorld *open_or_create(const TerrellaMedium *save, const char *seed_text) {
    TerrellaConfig config = terrella_config_handheld(RADIUS);
    // Closing the terminal ends the game without a last save.
    config.autosave_ms = 2000;
    TerrellaBlueprint blueprint = terrella_blueprint_planet();
    TerrellaWorld *world;
    TerrellaStatus status = terrella_world_open(memory, sizeof memory, &config, &blueprint, 1, save, &world);
    if (status == TERRELLA_STATUS_NO_SAVE) {
        int64_t seed;
        must(terrella_seed_from_text(seed_text, &seed));
        status = terrella_world_create(memory, sizeof memory, &config, seed, &blueprint, save, &world);
    }
    // On TERRELLA_STATUS_DAMAGED a game would offer terrella_world_salvage and terrella_save_erase.
    must(status);
    return world;
}

static Player load_player(TerrellaWorld *world) {
    Player player = {.facing = {.x = 1}};
    size_t length;
    TerrellaStatus status = terrella_world_record(world, PLAYER_RECORD, &player, sizeof player, &length);
    must(status == TERRELLA_STATUS_NOT_FOUND ? terrella_world_spawn(world, &player.at) : status);
    return player;
}

// Sets the colour of the text, with a `layer` of 38, or of its background, with 48.
static void paint(const TerrellaWorld *world, int layer, TerrellaBlock block, int percent) {
    TerrellaBlockInfo info = {.colour = {0, 0, 0}};
    if (block != TERRELLA_AIR) must(terrella_world_block_info(world, block, &info));
    const uint8_t *rgb = info.colour;
    printf("\033[%d;2;%d;%d;%dm", layer, rgb[0] * percent / 100, rgb[1] * percent / 100, rgb[2] * percent / 100);
}

static void draw(const TerrellaWorld *world, Player player, const char *news) {
    static TerrellaTile tiles[DEPTH * WIDTH];
    TerrellaPlace corner = {player.at.x - WIDTH / 2, player.at.z - DEPTH / 2};
    must(terrella_world_tiles(world, corner.x, corner.z, WIDTH, DEPTH, tiles, DEPTH * WIDTH));
    fputs("\033[H", stdout);
    for (int i = 0; i < DEPTH * WIDTH; i++) {
        const TerrellaTile *tile = &tiles[i];
        // Every other height is darker, which draws the contours.
        paint(world, 48, tile->ground, tile->floor % 2 ? 88 : 100);
        paint(world, 38, tile->object, 60);
        if (i == DEPTH / 2 * WIDTH + WIDTH / 2) fputs("\033[30;107m@@", stdout);
        else if (tile->object == TERRELLA_AIR) fputs(tile->edited ? "==" : "  ", stdout);
        else fputs(tile->blocked ? "##" : "''", stdout);
        if (i % WIDTH == WIDTH - 1) fputs("\033[0m\n", stdout);
    }
    printf("at %" PRId32 ",%" PRId32 "  %s\033[K\n", player.at.x, player.at.z, news);
    fflush(stdout);
}

static TerrellaStatus walk(TerrellaWorld *world, Player *player, int32_t east, int32_t south) {
    Player next = {{player->at.x + east, player->at.z + south}, {east, south}};
    TerrellaTile tile;
    if (terrella_world_tile(world, next.at.x, next.at.z, &tile) || tile.blocked) next.at = player->at;
    *player = next;
    return terrella_world_set_record(world, PLAYER_RECORD, player, sizeof *player);
}

static TerrellaStatus act(TerrellaWorld *world, Player *player, int key) {
    int32_t x = player->at.x + player->facing.x, z = player->at.z + player->facing.z;
    uint16_t planks;
    switch (key) {
    case 'w': return walk(world, player, 0, -1);
    case 'a': return walk(world, player, -1, 0);
    case 's': return walk(world, player, 0, 1);
    case 'd': return walk(world, player, 1, 0);
    case 'b':
        must(terrella_world_block_id(world, "planks", &planks));
        return terrella_world_set_top(world, x, z, planks);
    case 'x': return terrella_world_clear_feature(world, x, z);
    default: return TERRELLA_STATUS_OK;
    }
}

int main(int argc, char **argv) {
    TerrellaMedium save;
    if (!save_file_open(SAVE_PATH, &save)) {
        perror("game: " SAVE_PATH " cannot be opened, or is in use");
        return EXIT_FAILURE;
    }
    TerrellaWorld *world = open_or_create(&save, argc > 1 ? argv[1] : "hello world");
    Player player = load_player(world);
    must(terrella_world_load_around(world, player.at.x, player.at.z));

    terminal_open();
    const char *help = "arrows walk, B builds, X clears, Q quits";
    draw(world, player, help);
    for (int key; (key = terminal_key(FRAME_MS)) != KEY_END && key != 'q' && key != 'Q';) {
        // A refused edit changes nothing, and after a failed save play can go on. So both are only news.
        TerrellaStatus status = key == KEY_NONE ? TERRELLA_STATUS_OK : act(world, &player, tolower(key));
        uint32_t budget = TERRELLA_BUDGET_UNLIMITED;
        TerrellaStatus saving = terrella_world_tick(world, player.at.x, player.at.z, FRAME_MS, &budget);
        if (saving) status = saving;
        if (key != KEY_NONE || status) draw(world, player, status ? terrella_status_text(status) : help);
    }
    must(terrella_world_close(world));
    save_file_close(&save);
    return EXIT_SUCCESS;
}
