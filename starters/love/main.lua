-- Draws a world, in which the arrow keys walk: love . [SEED]
local ffi = require("ffi")

ffi.cdef([[
// It carries its size, so it may end before the header's does.
typedef struct {
    uint32_t size;
    uint8_t radius;
    uint32_t edits, edited_chunks, saved_chunks, record_bytes, generator_bytes, update_bytes;
    uint32_t autosave_ms, unload_delay_ms;
} Config;
typedef struct { const void *opaque[4]; } Blueprint;
typedef struct { int32_t x, z; } Place;
typedef struct {
    uint16_t top, feature;
    uint8_t height, water, terrain, biome;
    bool edited, resident;
    uint16_t ground, object;
    uint8_t floor;
    bool blocked;
    uint8_t house;
} Tile;
typedef struct {
    char name[65];
    uint8_t colour[3];
    bool solid, opaque, liquid;
    uint8_t entity;
    uint16_t drop;
} BlockInfo;

const char *terrella_version_text(void);
const char *terrella_status_text(int32_t status);
int32_t terrella_seed_from_text(const char *text, int64_t *seed);
int32_t terrella_blueprint_preset(const char *name, Blueprint *blueprint);
int32_t terrella_config_handheld_into(uint8_t radius, Config *config);
size_t terrella_world_bytes(const Config *config);
int32_t terrella_world_new(void *memory, size_t bytes, const Config *config, int64_t seed,
                           const Blueprint *blueprint, void **world);
int32_t terrella_world_spawn(void *world, Place *spawn);
int32_t terrella_world_load_around(void *world, int32_t x, int32_t z);
int32_t terrella_world_tick(void *world, int32_t x, int32_t z, uint32_t elapsed_ms, uint32_t *budget);
int32_t terrella_world_tiles(void *world, int32_t x, int32_t z, uint16_t width, uint16_t depth,
                             Tile *tiles, size_t capacity);
int32_t terrella_world_block_info(void *world, uint16_t block, BlockInfo *info);
]])

local library = ffi.os == "Windows" and "windows/terrella.dll" or "linux/libterrella.so"
local terrella = ffi.load(love.filesystem.getSource() .. "/../../lib/" .. library)

local WIDTH, DEPTH, PIXELS, AIR = 50, 38, 16, 0
local STEPS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
local player, tiles, block = ffi.new("Place"), ffi.new("Tile[?]", WIDTH * DEPTH), ffi.new("BlockInfo")
local world

local function must(status)
    if status ~= 0 then error(ffi.string(terrella.terrella_status_text(status)), 2) end
end

function love.load(arguments)
    local seed, blueprint = ffi.new("int64_t[1]"), ffi.new("Blueprint")
    local config, opened = ffi.new("Config", { size = ffi.sizeof("Config") }), ffi.new("void *[1]")
    must(terrella.terrella_seed_from_text(arguments[1] or "hello world", seed))
    must(terrella.terrella_blueprint_preset("planet", blueprint))
    must(terrella.terrella_config_handheld_into(3, config))

    -- The world lives in this array. It is a global, since the collector frees a local that no function uses.
    WorldMemory = ffi.new("uint64_t[?]", tonumber(terrella.terrella_world_bytes(config)) / 8 + 1)
    must(terrella.terrella_world_new(WorldMemory, ffi.sizeof(WorldMemory), config, seed[0], blueprint, opened))
    world = opened[0]
    must(terrella.terrella_world_spawn(world, player))
    must(terrella.terrella_world_load_around(world, player.x, player.z))
    love.keyboard.setKeyRepeat(true)
end

function love.keypressed(key)
    local step = STEPS[key]
    if not step then return end
    local x, z = player.x + step[1], player.z + step[2]
    must(terrella.terrella_world_tiles(world, x, z, 1, 1, tiles, 1))
    if tiles[0].resident and not tiles[0].blocked then player.x, player.z = x, z end
end

function love.update(seconds)
    must(terrella.terrella_world_tick(world, player.x, player.z, seconds * 1000, ffi.new("uint32_t[1]", 50000)))
    local version = ffi.string(terrella.terrella_version_text())
    love.window.setTitle(("Terrella %s: the player is at %d,%d"):format(version, player.x, player.z))
end

function love.draw()
    must(terrella.terrella_world_tiles(world, player.x - WIDTH / 2, player.z - DEPTH / 2, WIDTH, DEPTH, tiles, WIDTH * DEPTH))
    for i = 0, WIDTH * DEPTH - 1 do
        local tile = tiles[i]
        if tile.resident then
            must(terrella.terrella_world_block_info(world, tile.object ~= AIR and tile.object or tile.ground, block))
            -- Every other height is darker, which draws the contours.
            local scale = (1 - tile.floor % 2 * 0.12) / 255
            love.graphics.setColor(block.colour[0] * scale, block.colour[1] * scale, block.colour[2] * scale)
            love.graphics.rectangle("fill", i % WIDTH * PIXELS, math.floor(i / WIDTH) * PIXELS, PIXELS, PIXELS)
        end
    end
    love.graphics.setColor(1, 1, 1)
    love.graphics.circle("fill", (WIDTH + 1) / 2 * PIXELS, (DEPTH + 1) / 2 * PIXELS, PIXELS / 2)
end
