// The far horizon: made within a budget, and drawn around the near chunks.
#include "support.h"

#define REACH 100
#define DETAIL 1
// Five tracts of 16 cells along each side.
#define CELLS (80 * 80)

// Meshes the stale slots, and keeps for each how many cells of ground it has.
static size_t remesh(TerrellaHorizon *horizon, size_t *cells, size_t slots) {
    static TerrellaFacet facets[TERRELLA_ROW_FACETS];
    TerrellaTract tract;
    while (terrella_horizon_take_stale(horizon, &tract) == TERRELLA_STATUS_OK) {
        CHECK(tract.slot < slots);
        cells[tract.slot] = 0;
        for (uint8_t row = 0; row < TERRELLA_TRACT_ROWS; row++) {
            size_t count;
            OK(terrella_horizon_mesh_row(horizon, tract.slot, row, facets, COUNT(facets), &count));
            CHECK(count == 0 || (tract.side == 64 && tract.x % 64 == 0));
            for (size_t i = 0; i < count; i++) {
                const TerrellaFarVertex *corner = &facets[i].corners[1];
                cells[tract.slot] += corner->surface <= TERRELLA_SURFACE_WATER && corner->position[1] > 0;
            }
        }
    }
    size_t total = 0;
    for (size_t slot = 0; slot < slots; slot++) total += cells[slot];
    return total;
}

void test_horizon(void) {
    const TerrellaBlueprint blueprint = terrella_blueprint_classic();
    const size_t bytes = terrella_horizon_bytes(REACH, DETAIL), slots = terrella_horizon_slots(REACH, DETAIL);
    const size_t workspace_bytes = terrella_generator_bytes(TERRELLA_CACHE_SMALL);
    void *memory = malloc(bytes), *workspace = malloc(workspace_bytes);
    size_t *cells = calloc(slots, sizeof *cells), count;
    TerrellaGenerator *generator;
    TerrellaHorizon *horizon;
    OK(terrella_generator_new(workspace, workspace_bytes, 7, &blueprint, &generator));
    GIVES(SHORT_BUFFER, terrella_horizon_new(memory, bytes - 1, REACH, DETAIL, 7, &blueprint, &horizon));
    GIVES(BAD_ARGUMENT, terrella_horizon_new(memory, bytes, REACH, 0, 7, &blueprint, &horizon));
    OK(terrella_horizon_new(memory, bytes, REACH, DETAIL, 7, &blueprint, &horizon));

    for (int32_t x = 0; x <= 64; x += 64) {
        int frames = 0;
        for (bool done = false; !done; frames++) {
            uint32_t budget = TERRELLA_BUDGET_DEFAULT;
            OK(terrella_horizon_tick(horizon, generator, x, 0, &budget, &done));
        }
        CHECK(frames > 1 && remesh(horizon, cells, slots) == CELLS);
    }
    OK(terrella_horizon_set_near(horizon, 3, -1, 5, 1));
    CHECK(remesh(horizon, cells, slots) == CELLS - 12 * 12);
    OK(terrella_horizon_set_near(horizon, 0, 0, -1, -1));
    CHECK(remesh(horizon, cells, slots) == CELLS);

    TerrellaFacet one;
    GIVES(SHORT_BUFFER, terrella_horizon_mesh_row(horizon, 0, 0, &one, 1, &count));
    GIVES(BAD_ARGUMENT, terrella_horizon_mesh_row(horizon, 0, TERRELLA_TRACT_ROWS, &one, 1, &count));
    free(cells);
    free(workspace);
    free(memory);
}
