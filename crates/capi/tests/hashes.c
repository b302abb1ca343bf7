// The C twin of tools/src/bin/hashes.rs.
#include "hashes.h"

#define TRY(call) do { TerrellaStatus status_ = (call); if (status_) return status_; } while (0)
#define COUNT(array) (sizeof(array) / sizeof(array)[0])
#define FAR (TERRELLA_WORLD_LIMIT - 160)
#define BLANK 0x811c9dc5u

static uint64_t world_memory[TERRELLA_HANDHELD_BYTES(1) / 8 + 1];
static union {
    uint64_t mesher[104 * 1024 / 8];
    TerrellaBlock blocks[TERRELLA_CHUNK_COLUMNS * 128];
    TerrellaTile tiles[TERRELLA_CHUNK_COLUMNS];
    int16_t samples[128];
} scratch;

// FNV-1a over whole words.
static void mix(uint32_t *hash, uint32_t word) { *hash = (*hash ^ word) * 0x01000193u; }

static void mix_samples(uint32_t *hash) {
    for (size_t i = 0; i < COUNT(scratch.samples); i++) mix(hash, (uint32_t)scratch.samples[i]);
}

static TerrellaStatus hash_noise(int64_t seed, HashReport report) {
    uint32_t hash = BLANK;
    mix(&hash, terrella_hash2(seed, 1, -1, FAR));
    mix(&hash, terrella_hash3(seed, 1, -1, 2, FAR));
    for (uint8_t basis = TERRELLA_BASIS_VALUE; basis <= TERRELLA_BASIS_WORLEY; basis++) {
        TerrellaNoise plain = terrella_noise(seed, 1, basis, 50, 4);
        TRY(terrella_noise_fill(&plain, -8, FAR, 16, 8, scratch.samples, 128));
        mix_samples(&hash);
    }
    TerrellaNoise ridged = terrella_noise(seed, 1, TERRELLA_BASIS_SIMPLEX, 50, 4);
    ridged.ridged = true;
    TRY(terrella_noise_fill_warped(&ridged, &ridged, 30, -8, FAR, 16, 8, scratch.samples, 128));
    mix_samples(&hash);
    TRY(terrella_noise_fill3(&ridged, -8, 5, FAR, 16, 8, scratch.samples, 128));
    mix_samples(&hash);
    TerrellaCell cell;
    TRY(terrella_noise_cell(&ridged, -8, FAR, &cell));
    mix(&hash, cell.id);
    mix(&hash, (uint32_t)cell.nearest);
    mix(&hash, (uint32_t)cell.second);
    report("noise", hash);
    return TERRELLA_STATUS_OK;
}

static TerrellaStatus hash_terrain(int64_t seed, const char *preset, HashReport report) {
    static const TerrellaPlace chunks[] = {{-1, 0}, {FAR / 16, -FAR / 16}};
    TerrellaBlueprint blueprint;
    TerrellaBlueprintInfo info;
    TerrellaGenerator *generator;
    TRY(terrella_blueprint_preset(preset, &blueprint));
    TRY(terrella_blueprint_info(&blueprint, &info));
    TRY(terrella_generator_new(world_memory, sizeof world_memory, seed, &blueprint, &generator));
    uint32_t hash = BLANK;
    for (const TerrellaPlace *at = chunks; at < chunks + COUNT(chunks); at++) {
        TRY(terrella_generator_columns(generator, at->x, at->z, scratch.tiles, COUNT(scratch.tiles)));
        for (const TerrellaTile *it = scratch.tiles; it < scratch.tiles + COUNT(scratch.tiles); it++) {
            mix(&hash, it->height | it->water << 8 | it->terrain << 16 | (uint32_t)it->biome << 24);
        }
        TRY(terrella_generator_blocks(generator, at->x, at->z, scratch.blocks, COUNT(scratch.blocks)));
        for (int i = 0; i < TERRELLA_CHUNK_COLUMNS * info.height; i++) mix(&hash, scratch.blocks[i]);
    }
    report(preset, hash);
    return TERRELLA_STATUS_OK;
}

// Walks east from the spawn, digging and building.
static TerrellaStatus play(TerrellaWorld *world, TerrellaPlace *player) {
    static TerrellaStack bag[8];
    uint16_t log;
    TRY(terrella_world_spawn(world, player));
    TRY(terrella_world_block_id(world, "log", &log));
    for (uint8_t step = 0; step < 40; step++) {
        int32_t x = ++player->x, z = player->z;
        TerrellaWorldInfo info;
        // Time passes once a step, or the saved clock would depend on the speed of the chip.
        uint32_t elapsed_ms = 16;
        do {
            uint32_t budget = TERRELLA_BUDGET_DEFAULT;
            TRY(terrella_world_tick(world, x, z, elapsed_ms, &budget));
            elapsed_ms = 0;
            TRY(terrella_world_info(world, &info));
        } while (!info.loaded || info.saving);
        TerrellaTile tile;
        TRY(terrella_world_tile(world, x, z, &tile));
        TRY(terrella_world_set_block(world, x, tile.height - 1, z, log));
        if (step % 2 == 0) TRY(terrella_world_dig(world, x, tile.height - 1, z, 1, bag, COUNT(bag)));
        TRY(terrella_world_set_record(world, 0, &step, 1));
        if (step % 16 == 0) TRY(terrella_world_request_commit(world));
    }
    return TERRELLA_STATUS_OK;
}

static TerrellaStatus hash_reopened(TerrellaWorld *world, TerrellaPlace player, HashReport report) {
    uint32_t hash = BLANK;
    TRY(terrella_world_tiles(world, player.x - 15, player.z, 16, 1, scratch.tiles, 16));
    for (const TerrellaTile *it = scratch.tiles; it < scratch.tiles + 16; it++) {
        mix(&hash, it->top);
        mix(&hash, it->height);
        mix(&hash, it->edited);
    }
    TerrellaStack bag[8];
    uint8_t step;
    size_t length;
    TRY(terrella_world_inventory(world, 1, bag, COUNT(bag)));
    TRY(terrella_world_record(world, 0, &step, 1, &length));
    mix(&hash, bag[0].count);
    mix(&hash, step);
    report("reopened", hash);
    return TERRELLA_STATUS_OK;
}

// Meshes through a small buffer and a small budget, which must not change the quads.
static TerrellaStatus hash_mesh(TerrellaWorld *world, TerrellaPlace player, HashReport report) {
    TerrellaMesher *mesher;
    TRY(terrella_mesher_new(scratch.mesher, sizeof scratch.mesher, world, &mesher));
    uint32_t options = TERRELLA_MESH_DEFAULT | TERRELLA_MESH_OCCLUSION, sum = 0, hash = BLANK;
    TRY(terrella_mesher_begin(mesher, player.x >> 4, player.z >> 4, options));
    TerrellaBatch batch;
    do {
        TerrellaQuad quads[7];
        uint32_t budget = TERRELLA_BUDGET_DEFAULT;
        TRY(terrella_mesher_resume(mesher, world, quads, COUNT(quads), &budget, &batch));
        for (size_t i = 0; i < batch.solid + batch.water; i++) {
            TerrellaVertex corners[4];
            TRY(terrella_quad_corners(&quads[i], corners, 4));
            for (const TerrellaVertex *it = corners; it < corners + 4; it++) {
                uint32_t salt = it->block << 8 | it->face << 4 | it->occlusion << 1 | (i >= batch.solid);
                sum += terrella_hash3(0, salt, it->position[0], it->position[1], it->position[2]);
            }
        }
    } while (!batch.done);
    mix(&hash, sum);
    report("mesh", hash);
    return TERRELLA_STATUS_OK;
}

static TerrellaStatus hash_session(int64_t seed, const TerrellaMedium *chip, HashReport report) {
    uint8_t byte = 0xFF;
    for (uint32_t at = 0; at < HASHES_CHIP_BYTES; at++) {
        if (chip->write(chip->context, at, &byte, 1)) return TERRELLA_STATUS_MEDIUM_WRITE;
    }
    TerrellaConfig config = terrella_config_handheld(1);
    TerrellaBlueprint blueprint;
    TerrellaWorld *world;
    TerrellaPlace player;
    TRY(terrella_blueprint_preset("continent", &blueprint));
    TRY(terrella_world_create(world_memory, sizeof world_memory, &config, seed, &blueprint, chip, &world));
    TRY(play(world, &player));
    TRY(terrella_world_close(world));

    uint32_t hash = BLANK;
    for (uint32_t at = 0; at < HASHES_CHIP_BYTES; at++) {
        if (chip->read(chip->context, at, &byte, 1)) return TERRELLA_STATUS_MEDIUM_READ;
        mix(&hash, byte);
    }
    report("save", hash);

    TRY(terrella_world_open(world_memory, sizeof world_memory, &config, &blueprint, 1, chip, &world));
    TRY(terrella_world_load_around(world, player.x, player.z));
    TRY(hash_reopened(world, player, report));
    return hash_mesh(world, player, report);
}

TerrellaStatus check_hashes(const TerrellaMedium *chip, HashReport report) {
    static const char *const presets[] = {"continent", "classic", "provinces", "cells", "patchwork", "planet"};
    int64_t seed;
    uint32_t hash = BLANK;
    TRY(terrella_seed_from_text("hello world", &seed));
    mix(&hash, (uint32_t)seed);
    mix(&hash, (uint32_t)((uint64_t)seed >> 32));
    report("seed", hash);
    TRY(hash_noise(seed, report));
    for (size_t i = 0; i < COUNT(presets); i++) TRY(hash_terrain(seed, presets[i], report));
    return hash_session(seed, chip, report);
}
