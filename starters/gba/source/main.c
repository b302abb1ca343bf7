// Walks an endless continent, builds, saves, and shows a friend at the other end of a link cable.
#include <terrella.h>

#include "gba.h"
#include "view.h"

#define SEED "142"
enum { RADIUS = 2, FRAME_MS = 17, TILES_A_FRAME = 3, LINK_TIMER = 3, PLAYER_RECORD = 0 };

static uint64_t memory[TERRELLA_HANDHELD_BYTES(RADIUS) / 8 + 1];
static TerrellaWorld *world;
static uint16_t planks, water;
Walker player, other_player;
static uint32_t message_ends;

static void say(const char *text) {
    view_say(text);
    message_ends = frames + 150;
}

// Says what went wrong, if anything did.
static bool succeeds(TerrellaStatus status) {
    if (status != TERRELLA_STATUS_OK) say(terrella_status_text(status));
    return status == TERRELLA_STATUS_OK;
}

static void must(TerrellaStatus status) {
    if (succeeds(status)) return;
    for (;;) next_frame();
}

static void open_world(void) {
    TerrellaConfig config = terrella_config_handheld(RADIUS);
    TerrellaBlueprint blueprint = terrella_blueprint_continent();
    TerrellaMedium chip;
    must(OPEN_SAVE_CHIP(&chip));
    // Flash wears out, and SRAM does not.
    config.autosave_ms = chip.kind == TERRELLA_MEDIUM_KIND_SRAM ? 5000 : 60000;

    TerrellaStatus status = terrella_world_open(memory, sizeof memory, &config, &blueprint, 1, &chip, &world);
    if (status == TERRELLA_STATUS_DAMAGED) {
        say("The save is damaged           Press A to keep what is sound");
        while (!(pressed_keys & KEY_A)) next_frame();
        status = terrella_world_salvage(memory, sizeof memory, &config, &blueprint, 1, &chip, NULL, NULL, &world);
    } else if (status == TERRELLA_STATUS_NO_SAVE) {
        int64_t seed;
        must(terrella_seed_from_text(SEED, &seed));
        status = terrella_world_create(memory, sizeof memory, &config, seed, &blueprint, &chip, &world);
    }
    must(status);
    must(terrella_world_block_id(world, "planks", &planks));
    must(terrella_world_block_id(world, "water", &water));
}

static void place_player(void) {
    size_t length;
    if (terrella_world_record(world, PLAYER_RECORD, &player, sizeof player, &length) || length != sizeof player) {
        TerrellaPlace spawn;
        must(terrella_world_spawn(world, &spawn));
        player = (Walker){.x = spawn.x, .z = spawn.z, .south = 1};
    }
    player.frames_to_go = 0;
    must(terrella_world_load_around(world, player.x, player.z));
}

// Turns, steps, builds or fells. All that it changes between two ticks is saved together.
static void obey_keys(void) {
    if (player.frames_to_go > 0 && --player.frames_to_go > 0) return;
    int east = !!(held_keys & KEY_RIGHT) - !!(held_keys & KEY_LEFT);
    int south = east ? 0 : !!(held_keys & KEY_DOWN) - !!(held_keys & KEY_UP);
    bool steps = east || south, acts = pressed_keys & (KEY_A | KEY_B);
    if (!steps && !acts) return;
    if (steps) player.east = east, player.south = south;

    int32_t x = player.x + player.east, z = player.z + player.south;
    TerrellaTile ahead;
    if (terrella_world_tile(world, x, z, &ahead) || ahead.house) return;
    bool is_water = (ahead.ground & TERRELLA_BLOCK_ID_MASK) == water;
    if (pressed_keys & KEY_A) {
        succeeds((is_water ? terrella_world_set_object : terrella_world_set_top)(world, x, z, planks));
    } else if (pressed_keys & KEY_B) {
        if (ahead.object) succeeds(terrella_world_clear_feature(world, x, z));
    } else if (!ahead.blocked && !is_water) {
        player = (Walker){x, z, east, south, STEP_FRAMES};
    }
    succeeds(terrella_world_set_record(world, PLAYER_RECORD, &player, sizeof player));
}

// Tells the other console where the player is, and hears the same of it. Returns whether it has.
static bool talk(void) {
    static bool has_heard;
    Walker heard;
    size_t length;
    while (!terrella_gba_link_receive(&heard, sizeof heard, &length)) {
        if (length == sizeof heard) other_player = heard, has_heard = true;
    }
    if (!terrella_gba_link_is_connected()) return has_heard = false;
    if (terrella_gba_link_waiting_bytes() == 0) succeeds(terrella_gba_link_send(&player, sizeof player));
    return has_heard;
}

static void save_on_request(void) {
    static bool is_asked;
    TerrellaWorldInfo info;
    if (pressed_keys & KEY_START) is_asked = succeeds(terrella_world_request_commit(world));
    if (is_asked && !terrella_world_info(world, &info) && info.saved) {
        is_asked = false;
        say("Saved");
    }
}

int main(void) {
    view_start();
    start_interrupts();
    say("Making the world");
    open_world();
    place_player();
    view_adopt(world);
    view_draw(world, &player, INT32_MAX);
    must(terrella_gba_link_open(LINK_TIMER));
    say("A builds  B fells  START saves");

    for (bool has_company = false;;) {
        next_frame();
        view_follow(&player, has_company ? &other_player : NULL);
        if (frames == message_ends) view_say("");
        obey_keys();
        has_company = talk();
        save_on_request();
        // The world loads and saves within a quarter of the frame.
        uint32_t budget = TERRELLA_BUDGET_DEFAULT;
        succeeds(terrella_world_tick(world, player.x, player.z, FRAME_MS, &budget));
        view_draw(world, &player, TILES_A_FRAME);
    }
}
