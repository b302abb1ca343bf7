#include "art.h"

#include "gba.h"

// A letter in a picture stands for the colour at its place here.
static const char INKS[] = ".kgGlbBtsSwrypuU";
static const int COLOURS[16] = {
    0,        0x202838, 0x286040, 0x388848, 0x70b850, 0x604030, 0x987048, 0xf0e0b8,
    0x686880, 0xa0a0b0, 0xf8f8f8, 0xd84848, 0xf0c850, 0xf8c8a0, 0x3868c8, 0x90d0f0,
};
enum { INK = 1, DARK, PLAIN, LIGHT, WHITE = 10, RED, COAT = 14 };

// A ground's g, G and l are the shades of its own colour.
static const char *const SHEET[] = {
    // TREE             FIR              BUSH             ROCK             FLOWERS
    ".....kkkkkk..... .......kk....... ................ ................ ................",
    "...kkllllGGkk... ......kwwk...... ................ ................ ................",
    "..klllllGGGGGk.. .....kwwwgk..... ................ ................ ....w...........",
    ".klllGllGGlGGgk. .....kwGggk..... ................ ................ ...wyw..........",
    ".kllllGGGllGGgk. ....kwGGgwgk.... ......kkkk...... ......kkkk...... ....w......r....",
    "klllGGGGGGGGgggk ...kwwGGggggk... ....kklllGkk.... ....kkwwSSkk.... ....g.g...ryr...",
    "klGlGGllGGGGgGgk ....kkGggggk.... ...kllrlGGGgk... ...kwwSSSSSsk... ....gg.....r....",
    "kGGGGllGGGgGgggk ...kwwwGgwwgk... ..klllGGGrGggk.. ..kwSSSSSSSssk.. .........g.g....",
    "kgGGGGGGGggGgggk ..kwwGGGGggggk.. ..klGGGGGGGggk.. ..kwSSSSsSSssk.. ..........gg....",
    ".kgGgGGgGgggggk. .kwGGgGGggggggk. .klGrGGlGGgGggk. .kwSSSSSSsssssk. ......w.........",
    ".kggggGgggggggk. ..kkwwGGgggwkk.. .kGGGGGGGggrggk. .kSSSsSSSSssssk. .....wyw........",
    "..kkggggggggkk.. .kwwwGGGGggwwgk. .kgGGgGgGgggggk. .kSSSSssssssssk. ......w.........",
    "....kkkBbkkk.... kwGGGgGGgggggggk ..kggggggggggk.. ..kssssssssssk.. ....g.g.........",
    ".....gkBbkgg.... .kkkkkkBbkkkkkk. ...kkkkkkkkkk... ...kkkkkkkkkk... .....gg.........",
    "....gkBBbbkgg... ......kBbk...... ................ ................ ................",
    ".....gkkkkgg.... .......kk....... ................ ................ ................",
    // CACTUS           WINDOW           DOOR             SIDES            BANKS
    "................ kkkkkkkkkkkkkkkk kkkkkkkkkkkkkkkk b..............b bbbbbbbbbbbbbbbb",
    ".......kk....... BBBBBBBBBBBBBBBB BBBBBBBBBBBBBBBB b..............b ................",
    "......klGk...... BttttttttttttttB BttttttttttttttB b..............b ................",
    "......klGk..k... BtttbbbbbbbbtttB BttttbbbbbbttttB b..............b ................",
    "...k..klGk.kGk.. BtttbwUbbwUbtttB BtttbBBbBBBbtttB b..............b ................",
    "..klk.klgk.kGk.. BtttbUUbbUUbtttB BtttbBBbBBBbtttB b..............b ................",
    "..klk.klGkkkGk.. BtttbbbbbbbbtttB BtttbBBbBBBbtttB b..............b ................",
    "..klkkklGGGGgk.. BtttbUUbbUUbtttB BtttbBBbBBBbtttB b..............b ................",
    "..klGGGlgggkk... BtttbUUbbUUbtttB BtttbBBbBBBbtttB b..............b ................",
    "...kkgglGkk..... BtttbbbbbbbbtttB BtttbBBbBBybtttB b..............b ................",
    ".....kklGk...... BttttBBBBBBttttB BtttbBBbBBBbtttB b..............b ................",
    "......klgk...... BttttttttttttttB BtttbBBbBBBbtttB b..............b ................",
    "......klGk...... BttttttttttttttB BtttbBBbBBBbtttB b..............b ..BB.....BB...B.",
    "......klgk...... SSSsSSSSsSSSSsSS SSSsbBBbBBBbSsSS b..............b BBBBBBBBBBBBBBBB",
    ".......kk....... ssssssssssssssss ssssbBBbBBBbssss b..............b BbBBBbbBBBbBBBbB",
    "................ kkkkkkkkkkkkkkkk kkkkkkkkkkkkkkkk b..............b bbbbbbbbbbbbbbbb",
    // CORNERS          TUFTS            SPECKS           WAVES            BOARDS
    "bbbbbbbbbbbbbbbb GGGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG lllgllllllllllll",
    "bb............bb GGGGGGGGGGGGGGGG GGGllGGGGGGGGGGG GGGGGGGGGGGGGGGG GGGgGGGGGGGGGGGG",
    "b..............b GGgGgGGGGGGGGGGG GGGggGGGGGGGgGGG GGGGGGGGGGGGGGGG GGGgGGGGGGGGGGGG",
    "b..............b GGGgGGGGGGGlGGGG GGGGGGGGGGGGGGGG GGGllGGGGGGGGGGG gggggggggggggggg",
    "b..............b GGGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG GGlGGllGGGGGGGGG lllllllllllgllll",
    "b..............b GGGGGGGGGGGGGGGG GGGGGGGGlGGGGGGG GGGGGGGGGGGGGGGG GGGGGGGGGGGgGGGG",
    "b..............b GGGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG GGGGGGGGGGGgGGGG",
    "b..............b GGGGGGGGGgGgGGGG GgGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG gggggggggggggggg",
    "b..............b GGlGGGGGGGgGGGGG GGGGGGGGGGGllGGG GGGGGGGGGGGGGGGG lllgllllllllllll",
    "b..............b GGGGGGGGGGGGGGGG GGGGGGGGGGGggGGG GGGGGGGGGGGGGGGG GGGgGGGGGGGGGGGG",
    "b..............b GGGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG GGGGGGGGGGggGGGG GGGgGGGGGGGGGGGG",
    "bB............Bb GGGGGGGGGGGGGGGG GGGGGgGGGGGGGGGG GGGGGGGGGgGGggGG gggggggggggggggg",
    "bBBB.....BB..BBb GGGGgGgGGGGGGGlG GGGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG lllllllllllgllll",
    "bBBBBBBBBBBBBBBb GGGGGgGGGGGGGGGG GGlGGGGGGGgGGGGG GGGGGGGGGGGGGGGG GGGGGGGGGGGgGGGG",
    "bbBBBbbBBBbBBBbb GGGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG GGGGGGGGGGGgGGGG",
    "bbbbbbbbbbbbbbbb GGGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG GGGGGGGGGGGGGGGG gggggggggggggggg",
    // SHINGLES         FRONT            BACK             SIDE             STRIDE
    "gllGgllGgllGgllG .....kkkkkk..... .....kkkkkk..... .....kkkkkk..... .....kkkkkk.....",
    "gGGGgGGGgGGGgGGG ....kyyyyyyk.... ....kyyyyyyk.... ....kyyyyyyk.... ....kyyyyyyk....",
    "gGGGgGGGgGGGgGGG ....kyyyyyyk.... ....kyyyyyyk.... ....kyyyyyyk.... ....kyyyyyyk....",
    "gggggggggggggggg ..kkkrrrrrrkkk.. ..kkkrrrrrrkkk.. ..kkkrrrrrrkkk.. ..kkkrrrrrrkkk..",
    "lGgllGgllGgllGgl .kyyyyyyyyyyyyk. .kyyyyyyyyyyyyk. .kyyyyyyyyyyyyk. .kyyyyyyyyyyyyk.",
    "GGgGGGgGGGgGGGgG ..kkbppppppbkk.. ..kkbbbbbbbbkk.. ..kkbbbppppkkk.. ..kkbbbppppkkk..",
    "GGgGGGgGGGgGGGgG ...kbpkppkpbk... ...kbbbbbbbbk... ...kbbpppkpk.... ...kbbpppkpk....",
    "gggggggggggggggg ....kppppppk.... ....kbbbbbbk.... ....kbppppppk... ....kbppppppk...",
    "gllGgllGgllGgllG ...kkkppppkkk... ...kkkBBBBkkk... ...kkkkpppkk.... ...kkkkpppkk....",
    "gGGGgGGGgGGGgGGG ..kuuuuwwuuuuk.. ..kuuBttttBuuk.. ..kBtkuuuuuk.... ..kBtkuuuuuk....",
    "gGGGgGGGgGGGgGGG ..kpkuuuuuukpk.. ..kpkBtBBtBkpk.. ..kBtkuupuuk.... ..kBtkuuuupk....",
    "gggggggggggggggg ...kkbbyybbkk... ...kkBBBBBBkk... ..kBBkbbbbbk.... ..kBBkbbbbbk....",
    "lGgllGgllGgllGgl ....kuuuuuuk.... ....kuuuuuuk.... ...kkkuuuuk..... ...kkuuuuuuk....",
    "GGgGGGgGGGgGGGgG ....kbbkkbbk.... ....kbbkkbbk.... .....kbbbk...... ...kbbkkkbbbk...",
    "GGgGGGgGGGgGGGgG ....kbbk.kk..... ....kbbk.kk..... .....kbbbbk..... ...kbbk..kkk....",
    "gggggggggggggggg .....kk......... .....kk......... ......kkkk...... ....kk..........",
};

// From A to Z. An octal digit is a row of three dots.
static const uint16_t LETTERS[BLANK + 1] = {
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227,
    011152, 055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655,
    034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247,
};

// Red, green and blue at so many 16ths of their strength, in the console's five bits each.
static uint16_t shade(int colour, int sixteenths) {
    int result = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int level = (colour >> shift & 255) * sixteenths >> 7;
        result = result << 5 | (level < 31 ? level : 31);
    }
    return result;
}

static uint32_t ink_of(char letter) {
    uint32_t ink = 15;
    while (ink > 0 && INKS[ink] != letter) ink--;
    return ink;
}

void load_art(void) {
    for (int ink = 0; ink < 16; ink++) {
        LAYER_COLOURS[ink] = SPRITE_COLOURS[16 * OWN_COAT + ink] = shade(COLOURS[ink], 16);
        SPRITE_COLOURS[16 * FRIENDS_COAT + ink] = shade(COLOURS[ink == COAT ? RED : ink], 16);
    }
    // A tile is eight words, each a row of eight pixels.
    for (int word = 0; word < 32 * (PICTURES - 1); word++) {
        int picture = word / 32, x = word & 8, y = (word & 16) / 2 + word % 8;
        const char *row = SHEET[picture / 5 * 16 + y] + picture % 5 * 17 + x;
        uint32_t pixels = 0;
        for (int at = 0; at < 8; at++) pixels |= ink_of(row[at]) << 4 * at;
        LAYER_TILES[32 + word] = SPRITE_TILES[32 + word] = pixels;
    }
    for (int word = 0; word < 8 * (BLANK + 1); word++) {
        int y = word % 8, dots = y >= 2 && y < 7 ? LETTERS[word / 8] >> 3 * (6 - y) : 0;
        uint32_t pixels = 0;
        for (int x = 0; x < 8; x++) pixels |= (x < 6 && dots & 4 >> x / 2 ? WHITE : INK) << 4 * x;
        LAYER_TILES[8 * FIRST_LETTER + word] = pixels;
    }
}

void load_ground_colour(int palette, int colour) {
    LAYER_COLOURS[16 * palette + DARK] = shade(colour, 13);
    LAYER_COLOURS[16 * palette + PLAIN] = shade(colour, 16);
    LAYER_COLOURS[16 * palette + LIGHT] = shade(colour, 19);
}
