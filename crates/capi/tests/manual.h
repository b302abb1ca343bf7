// What the manual's samples take for granted. `cargo xtask capi` compiles them after this.
#include "terrella.h"

enum { CROPS, BAG, BAG_RECORD, STATE_RECORD, BAG_SLOTS = 36 };

typedef struct {
    int32_t x, z;
    TerrellaBlock soil;
    uint8_t crop;
    TerrellaStack bag[BAG_SLOTS];
} Field;

void must(TerrellaStatus status);
void take(const uint8_t *packet, size_t length);
void transmit(const uint8_t *packet, size_t length);
void upload(const TerrellaQuad *solid, size_t solids, const TerrellaQuad *water, size_t waters);

extern uint64_t memory[1024], world_memory[1024], life_memory[1024];
extern uint8_t packet[256], mine[8];
extern uint16_t flags, seat;
extern uint32_t budget, budget_of_the_rules, budgets[3], nonce;
extern int32_t x, y, z;
extern int64_t seed;
extern size_t length, count;
extern bool done;
extern Field field;

extern TerrellaBlueprint blueprint;
extern TerrellaConfig config;
extern TerrellaWorld *world;
extern TerrellaViewer viewers[2];
extern TerrellaPlace player, players[2], first, last;
extern TerrellaGenerator *generator;
extern TerrellaMesher *mesher;

extern TerrellaHorizon *horizon;
extern TerrellaTract tract;
extern TerrellaFacet facets[TERRELLA_ROW_FACETS];

extern TerrellaLifeConfig life_sizes;
extern TerrellaLife *life;
extern TerrellaSteering steering;
extern TerrellaSurvivor *me;
extern TerrellaSurvivorInfo info;

extern TerrellaHost *host;
extern TerrellaClient *client;
extern TerrellaClientInfo link;
