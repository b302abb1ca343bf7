// Runs the tests, and prints the hashes that Rust has to match.
#include "hashes.h"
#include "support.h"

#include <inttypes.h>

static void print_hash(const char *name, uint32_t hash) { printf("%s %08" PRIx32 "\n", name, hash); }

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: tests BUILT_CONTINENT_BLUEPRINT\n", stderr);
        return EXIT_FAILURE;
    }
    test_refusals();
    test_versions();
    test_playing(argv[1]);
    test_saves();
    test_players();
    test_batches();
    test_horizon();
    test_room();
    test_maps();
    test_light();
    test_shapes();
    test_life();
    test_survival();
    test_together();

    static Device device;
    TerrellaMedium chip = device_medium(&device, TERRELLA_MEDIUM_KIND_SRAM);
    OK(check_hashes(&chip, print_hash));
    return EXIT_SUCCESS;
}
