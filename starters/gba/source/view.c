#include "view.h"

#include "art.h"
#include "gba.h"

// The blocks of the layers' maps. Each of the world's has two, for 32 x 16 tiles that wrap around.
enum { TEXT_MAP = 8, OBJECT_MAP = 10, LEDGE_MAP = 12, GROUND_MAP = 14 };
// Tiles from the player's to the farthest that are drawn.
enum { REACH_X = 9, REACH_Z = 7 };

// How each block is drawn underfoot, and where it stands on the ground. Others are drawn like the first.
static const struct Look {
    const char *block;
    Picture ground;
    int colour;
    Picture object;
} LOOKS[] = {
    {"stone", SPECKS, 0x9898a0, ROCK},    {"water", WAVES, 0x4890d8, NOTHING},
    {"brick", SHINGLES, 0xc05040, ROCK},  {"grass", TUFTS, 0x78c050, ROCK},
    {"sand", SPECKS, 0xe8d8a0, ROCK},     {"snow", SPECKS, 0xe0e8f8, ROCK},
    {"dirt", SPECKS, 0xb08860, ROCK},     {"gravel", SPECKS, 0xc8b898, ROCK},
    {"planks", BOARDS, 0xc89050, ROCK},   {"log", BOARDS, 0x987048, TREE},
    {"leaves", TUFTS, 0x58a048, BUSH},    {"needles", TUFTS, 0x488860, BUSH},
    {"flower", TUFTS, 0x78c050, FLOWERS}, {"cactus", TUFTS, 0x58a048, CACTUS},
};
enum { WATER = 1, ROOF = 2, SNOW = 5, LOOK_COUNT = sizeof LOOKS / sizeof *LOOKS };
// Palette 0 is the pictures' own, and each look has the next.
enum { DEEP_WATER_PALETTE = 15 };

static uint8_t look_of_block[TERRELLA_BLOCK_ID_MASK + 1];
// The tile that each place of the maps shows.
static struct Shown { int32_t x, z; bool is_current; } shown[16][32];

static int look_of(TerrellaBlock block) { return look_of_block[block & TERRELLA_BLOCK_ID_MASK]; }

// Ground that ranks higher than its neighbour gets a ledge.
static int rank(const TerrellaTile *tile) { return 2 * tile->floor + (look_of(tile->ground) != WATER); }

static void put(int map, int32_t x, int32_t z, int quarter, Picture picture, int palette) {
    int entry = (2 * (z & 15) + quarter / 2) * 32 + 2 * (x & 15) + quarter % 2;
    MAP(map + (x >> 4 & 1))[entry] = palette << 12 | (4 * picture + quarter);
}

// Returns false while the tile or a neighbour has not been loaded.
static bool draw_tile(const TerrellaWorld *world, int32_t x, int32_t z) {
    TerrellaTile tile, beside[2], beyond[2];
    if (terrella_world_tile(world, x, z, &tile)) return false;
    for (int side = 0; side < 2; side++) {
        if (terrella_world_tile(world, x + 2 * side - 1, z, &beside[side])) return false;
        if (terrella_world_tile(world, x, z + 2 * side - 1, &beyond[side])) return false;
    }
    int look = tile.house ? ROOF : look_of(tile.ground);
    int palette = look == WATER && tile.water >= tile.height + 3 ? DEEP_WATER_PALETTE : 1 + look;
    Picture object = tile.object ? LOOKS[look_of(tile.object)].object : NOTHING;
    if (object == TREE && look == SNOW) object = FIR;
    // A house is a roof, with its southern wall below.
    if (tile.house) object = beyond[1].house ? NOTHING : tile.house == TERRELLA_HOUSE_DOOR ? DOOR : WINDOW;

    for (int quarter = 0; quarter < 4; quarter++) {
        static const Picture LEDGES[2][2] = {{NOTHING, BANKS}, {SIDES, CORNERS}};
        bool drops_beside = look != WATER && rank(&beside[quarter % 2]) < rank(&tile);
        bool drops_beyond = look != WATER && rank(&beyond[quarter / 2]) < rank(&tile);
        put(GROUND_MAP, x, z, quarter, LOOKS[look].ground, palette);
        put(LEDGE_MAP, x, z, quarter, LEDGES[drops_beside][drops_beyond], 0);
        put(OBJECT_MAP, x, z, quarter, object, 0);
    }
    return true;
}

void view_draw(TerrellaWorld *world, const Walker *player, int tiles) {
    TerrellaRect changed;
    while (!terrella_world_take_changed_tiles(world, &changed)) {
        // The ledges around them may have changed too.
        for (int32_t z = changed.z - 1; z <= changed.z + changed.depth; z++) {
            for (int32_t x = changed.x - 1; x <= changed.x + changed.width; x++) {
                struct Shown *place = &shown[z & 15][x & 31];
                if (place->x == x && place->z == z) place->is_current = false;
            }
        }
    }
    for (int32_t z = player->z - REACH_Z; z <= player->z + REACH_Z; z++) {
        for (int32_t x = player->x - REACH_X; x <= player->x + REACH_X; x++) {
            struct Shown *place = &shown[z & 15][x & 31];
            if (place->x == x && place->z == z && place->is_current) continue;
            *place = (struct Shown){x, z, draw_tile(world, x, z)};
            if (--tiles == 0) return;
        }
    }
}

// The pixel at which a walker is, along one axis. It wraps around far from the origin.
static uint32_t pixel(int32_t tile, int way, const Walker *walker) {
    return 16 * (uint32_t)tile - way * walker->frames_to_go * (16 / STEP_FRAMES);
}

static void show_walker(int coat, const Walker *walker, uint32_t left, uint32_t top) {
    enum { HIDDEN = 1 << 9, MIRRORED = 1 << 12, SQUARE_OF_16 = 1 << 14, UNDER_THE_TEXT = 1 << 10 };
    volatile uint16_t *sprite = &SPRITES[4 * coat];
    sprite[0] = HIDDEN;
    if (!walker) return;
    uint32_t x = pixel(walker->x, walker->east, walker) - left;
    uint32_t y = pixel(walker->z, walker->south, walker) - top - 3;
    if (x + 16 >= 240 + 16 || y + 16 >= 160 + 16) return;
    bool strides = walker->frames_to_go > STEP_FRAMES / 2;
    Picture picture = walker->east ? strides ? STRIDE : SIDE : walker->south < 0 ? BACK : FRONT;
    sprite[0] = y & 255;
    sprite[1] = (x & 511) | SQUARE_OF_16 | (walker->east < 0 || (walker->south && strides) ? MIRRORED : 0);
    sprite[2] = coat << 12 | UNDER_THE_TEXT | 4 * picture;
}

void view_follow(const Walker *player, const Walker *other) {
    enum { ALL_LAYERS_AND_SPRITES = 0x1F00, SPRITES_IN_A_ROW = 1 << 6 };
    DISPLAY_CONTROL = ALL_LAYERS_AND_SPRITES | SPRITES_IN_A_ROW;
    uint32_t left = pixel(player->x, player->east, player) - 112;
    uint32_t top = pixel(player->z, player->south, player) - 72;
    for (int layer = 1; layer < 4; layer++) {
        LAYER_SCROLL[2 * layer] = left;
        LAYER_SCROLL[2 * layer + 1] = top;
    }
    show_walker(OWN_COAT, player, left, top);
    show_walker(FRIENDS_COAT, other, left, top);
}

void view_say(const char *text) {
    int length = 0;
    while (text[length] && length < 600) length++;
    int first = 20 * 32 - (length + 29) / 30 * 32;
    for (int entry = 0; entry < 20 * 32; entry++) {
        unsigned letter = entry >= first && entry % 32 < 30 && *text ? (*text++ | 32) - 'a' : BLANK;
        MAP(TEXT_MAP)[entry] = entry < first ? NOTHING : FIRST_LETTER + (letter < BLANK ? letter : BLANK);
    }
}

void view_start(void) {
    enum { WIDE = 1 << 14, BEHIND_THE_TEXT = 1, TEXT_LAYER = 1 << 8 };
    load_art();
    for (int sprite = 0; sprite < 128; sprite++) SPRITES[4 * sprite] = 1 << 9;
    LAYER_CONTROL[0] = TEXT_MAP << 8;
    LAYER_CONTROL[1] = OBJECT_MAP << 8 | WIDE | BEHIND_THE_TEXT;
    LAYER_CONTROL[2] = LEDGE_MAP << 8 | WIDE | BEHIND_THE_TEXT;
    LAYER_CONTROL[3] = GROUND_MAP << 8 | WIDE | BEHIND_THE_TEXT;
    DISPLAY_CONTROL = TEXT_LAYER;
}

void view_adopt(const TerrellaWorld *world) {
    for (int look = 0; look < LOOK_COUNT; look++) {
        uint16_t id;
        if (!terrella_world_block_id(world, LOOKS[look].block, &id)) look_of_block[id] = look;
        load_ground_colour(1 + look, LOOKS[look].colour);
    }
    load_ground_colour(DEEP_WATER_PALETTE, 0x3870c0);
}
