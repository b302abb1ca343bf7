#include "support.h"

#define SECTOR_BYTES 4096u

void check(bool holds, const char *code, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, code);
    exit(EXIT_FAILURE);
}

void check_status(TerrellaStatus got, TerrellaStatus wanted, const char *code, const char *file, int line) {
    if (got != wanted) fprintf(stderr, "the status was: %s\n", terrella_status_text(got));
    check(got == wanted, code, file, line);
}

static int32_t device_read(void *context, uint32_t offset, uint8_t *into, size_t length) {
    Device *device = context;
    uint32_t part = offset / TERRELLA_REPLACEMENT_OFFSET, at = offset % TERRELLA_REPLACEMENT_OFFSET;
    if (at + length > device->lengths[part]) return TERRELLA_IO_FAILED;
    memcpy(into, device->bytes[part] + at, length);
    return TERRELLA_IO_DONE;
}

static int32_t device_write(void *context, uint32_t offset, const uint8_t *bytes, size_t length) {
    Device *device = context;
    uint32_t part = offset / TERRELLA_REPLACEMENT_OFFSET, at = offset % TERRELLA_REPLACEMENT_OFFSET;
    if (device->write_answer) return device->write_answer;
    if (at + length > DEVICE_BYTES) return TERRELLA_IO_FULL;
    if (device->kind == TERRELLA_MEDIUM_KIND_NOR) {
        CHECK(at % 4 == 0 && length % 4 == 0);
        for (size_t i = 0; i < length; i++) CHECK(device->bytes[0][at + i] == 0xFF);
    }
    memcpy(device->bytes[part] + at, bytes, length);
    if (at + length > device->lengths[part]) device->lengths[part] = at + (uint32_t)length;
    return TERRELLA_IO_DONE;
}

static int32_t device_erase(void *context, uint32_t offset) {
    Device *device = context;
    if (offset == TERRELLA_REPLACEMENT_OFFSET) {
        memset(device->bytes[1], 0, DEVICE_BYTES);
        device->lengths[1] = 0;
        return TERRELLA_IO_DONE;
    }
    if (++device->erase_polls % 3) return TERRELLA_IO_PENDING;
    memset(device->bytes[0] + offset, 0xFF, SECTOR_BYTES);
    return TERRELLA_IO_DONE;
}

static int32_t device_sync(void *context) {
    (void)context;
    return TERRELLA_IO_DONE;
}

static int32_t device_length(void *context, uint32_t *length) {
    *length = ((Device *)context)->lengths[0];
    return TERRELLA_IO_DONE;
}

static int32_t device_replace(void *context) {
    Device *device = context;
    memcpy(device->bytes[0], device->bytes[1], DEVICE_BYTES);
    device->lengths[0] = device->lengths[1];
    device->replacements++;
    return TERRELLA_IO_DONE;
}

TerrellaMedium device_medium(Device *device, uint8_t kind) {
    memset(device, 0, sizeof *device);
    memset(device->bytes[0], 0xFF, DEVICE_BYTES);
    device->kind = kind;
    device->lengths[0] = kind == TERRELLA_MEDIUM_KIND_FILE ? 0 : DEVICE_BYTES;
    return (TerrellaMedium){
        .kind = kind, .bytes = DEVICE_BYTES, .sector_bytes = SECTOR_BYTES, .write_bytes = 4,
        .context = device, .read = device_read, .write = device_write, .sync = device_sync,
        .erase = device_erase, .file_bytes = device_length, .replace_file = device_replace,
    };
}

Game *game_new(uint8_t kind) {
    Game *game = malloc(sizeof *game);
    game->config = terrella_config_handheld(1);
    game->medium = device_medium(&game->device, kind);
    game->memory = NULL;
    OK(terrella_blueprint_preset("classic", &game->blueprint));
    return game;
}

static void lend_new_memory(Game *game) {
    free(game->memory);
    game->bytes = terrella_world_bytes(&game->config);
    game->memory = malloc(game->bytes);
}

TerrellaStatus game_begin(Game *game) {
    lend_new_memory(game);
    TerrellaStatus status = terrella_world_create(game->memory, game->bytes, &game->config, 7,
                                                  &game->blueprint, &game->medium, &game->world);
    return status ? status : terrella_world_load_around(game->world, 0, 0);
}

Game *game_create(uint8_t kind) {
    Game *game = game_new(kind);
    OK(game_begin(game));
    return game;
}

TerrellaStatus game_reopen(Game *game) {
    lend_new_memory(game);
    TerrellaStatus status = terrella_world_open(game->memory, game->bytes, &game->config,
                                                &game->blueprint, 1, &game->medium, &game->world);
    return status ? status : terrella_world_load_around(game->world, 0, 0);
}

void game_free(Game *game) {
    free(game->memory);
    free(game);
}

uint16_t block_id(const Game *game, const char *name) {
    uint16_t id;
    OK(terrella_blueprint_block_id(&game->blueprint, name, &id));
    return id;
}

uint16_t item_id(const Game *game, const char *name) {
    uint16_t id;
    OK(terrella_blueprint_item_id(&game->blueprint, name, &id));
    return id;
}

TerrellaBlock block_at(const Game *game, int32_t x, int32_t y, int32_t z) {
    TerrellaBlock block;
    OK(terrella_world_block(game->world, x, y, z, &block));
    return block;
}

TerrellaTile tile_at(const Game *game, int32_t x, int32_t z) {
    TerrellaTile tile;
    OK(terrella_world_tile(game->world, x, z, &tile));
    return tile;
}

TerrellaWorldInfo info_of(const Game *game) {
    TerrellaWorldInfo info;
    OK(terrella_world_info(game->world, &info));
    return info;
}

TerrellaCounters counters_of(const Game *game) {
    TerrellaCounters counters;
    OK(terrella_world_counters(game->world, &counters));
    return counters;
}

TerrellaPlace walk_to_a_resource(const Game *game) {
    TerrellaPlace at;
    OK(terrella_world_locate(game->world, TERRELLA_TARGET_SPAWN, 0, 0, 4000, &at));
    do {
        OK(terrella_world_load_around(game->world, ++at.x, at.z));
    } while (tile_at(game, at.x, at.z).feature == TERRELLA_NONE);
    return at;
}
