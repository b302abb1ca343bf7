// A host and a client, over a serial line in memory that loses, doubles, delays and harms packets.
#include "living.h"

#define FRAME_MS 40
#define PACKET_BYTES 96

typedef struct Wire {
    uint8_t frames[64][PACKET_BYTES + 16];
    size_t lengths[64];
    uint32_t due[64];
    void *memory;
    TerrellaFrameReader *reader;
} Wire;

typedef struct Party {
    Living *home;
    TerrellaHost *host;
    uint16_t ann, bob;
    TerrellaClient *client;
    TerrellaSurvivor *me;
    // The client's world and rules.
    Game away;
    TerrellaLife *life;
    void *host_memory, *client_memory, *life_memory;
    Wire up, down;
    uint32_t frame, luck;
    // The last event of each kind.
    TerrellaNetEvent at_host[TERRELLA_NET_EVENT_KIND_MOVED + 1], at_client[TERRELLA_NET_EVENT_KIND_MOVED + 1];
} Party;

static uint32_t roll(Party *it, uint32_t sides) {
    it->luck = it->luck * 1664525u + 1013904223u;
    return (it->luck >> 16) % sides;
}

// A fifth of the packets are lost or harmed, a tenth come twice, and each takes up to 280 ms.
static void post(Party *it, Wire *wire, const uint8_t *packet, size_t length) {
    const uint32_t fate = roll(it, 10);
    for (size_t i = 0, copies = fate == 0 ? 0 : fate == 9 ? 2 : 1; copies > 0; i++) {
        CHECK(i < COUNT(wire->lengths));
        if (wire->lengths[i]) continue;
        OK(terrella_frame_write(packet, length, wire->frames[i], sizeof wire->frames[i], &wire->lengths[i]));
        if (fate == 1) wire->frames[i][roll(it, (uint32_t)wire->lengths[i] - 1)] ^= 0x10;
        wire->due[i] = it->frame + roll(it, 8);
        copies--;
    }
}

static void deliver(Party *it, Wire *wire) {
    for (size_t i = 0; i < COUNT(wire->lengths); i++) {
        if (wire->due[i] > it->frame) continue;
        for (size_t at = 0; at < wire->lengths[i]; at++) {
            TerrellaPacket packet;
            if (terrella_frame_reader_push(wire->reader, wire->frames[i][at], &packet)) continue;
            OK(wire == &it->up ? terrella_host_receive(it->host, it->bob, packet.bytes, packet.length)
                               : terrella_client_receive(it->client, packet.bytes, packet.length));
        }
        wire->lengths[i] = 0;
    }
}

static TerrellaClientInfo client_info(const Party *it) {
    TerrellaClientInfo info;
    OK(terrella_client_info(it->client, &info));
    return info;
}

static void run_host(Party *it) {
    uint32_t budget = 1000000;
    TerrellaSurvivors survivors;
    OK(terrella_host_survivors(it->host, &survivors));
    OK(terrella_world_update(it->home->world, FRAME_MS, &budget));
    OK(terrella_life_update(it->home->life, it->home->world, survivors.seats, survivors.count, &budget));
    OK(terrella_host_update(it->host, it->home->life, it->home->world, FRAME_MS, &budget));
    TerrellaNetEvent event;
    while (terrella_host_next_event(it->host, &event) == TERRELLA_STATUS_OK) {
        it->at_host[event.kind] = event;
        if (event.kind == TERRELLA_NET_EVENT_KIND_CUSTOM && event.bytes[7] != 42) {
            OK(terrella_host_refuse(it->host, event.seat, event.number, TERRELLA_STATUS_NO_SOIL));
        }
    }
}

static void run_client(Party *it) {
    Game *away = &it->away;
    if (client_info(it).state == TERRELLA_CLIENT_STATE_INVITED) {
        OK(terrella_client_open(it->client, away->memory, away->bytes, &away->config, &away->world));
        const size_t bytes = terrella_life_bytes(&it->home->sizes, &away->config);
        it->life_memory = malloc(bytes);
        OK(terrella_life_new(it->life_memory, bytes, &it->home->sizes, away->world, &it->life));
    }
    uint32_t budget = 1000000;
    const TerrellaSurvivorInfo me = survivor_info(it->me);
    if (me.present) {
        OK(terrella_survivor_move_viewer(away->world, it->me));
        OK(terrella_world_update(away->world, FRAME_MS, &budget));
        OK(terrella_life_follow(it->life, away->world, &budget));
    }
    OK(terrella_client_update(it->client, away->world, FRAME_MS, &budget));
    TerrellaNetEvent event;
    while (terrella_client_next_event(it->client, &event) == TERRELLA_STATUS_OK) it->at_client[event.kind] = event;
}

static void play_a_frame(Party *it) {
    uint8_t packet[PACKET_BYTES];
    size_t length;
    it->frame++;
    deliver(it, &it->up);
    run_host(it);
    while (OK(terrella_host_send(it->host, it->bob, packet, sizeof packet, &length)), length) {
        post(it, &it->down, packet, length);
    }
    deliver(it, &it->down);
    run_client(it);
    while (OK(terrella_client_send(it->client, packet, sizeof packet, &length)), length) {
        post(it, &it->up, packet, length);
    }
}

#define PLAY_UNTIL(it, condition) \
    for (uint32_t end = (it)->frame + 30000 / FRAME_MS; !(condition); play_a_frame(it)) \
    check((it)->frame < end, #condition, __FILE__, __LINE__)

// Sends an intent, and gives the host's answer.
static TerrellaStatus ask(Party *it, TerrellaIntent intent) {
    uint8_t number;
    TerrellaNetEvent *refusal = &it->at_client[TERRELLA_NET_EVENT_KIND_REFUSED];
    refusal->why = TERRELLA_STATUS_OK;
    OK(terrella_client_act(it->client, it->away.world, &intent, &number));
    PLAY_UNTIL(it, client_info(it).pending == 0);
    CHECK(refusal->why == TERRELLA_STATUS_OK || refusal->number == number);
    return refusal->why;
}

static TerrellaSurvivor *at_host(const Party *it, uint16_t seat) {
    TerrellaSurvivor *survivor;
    OK(terrella_host_survivor(it->host, seat, &survivor));
    return survivor;
}

static void open_host(Party *it) {
    TerrellaHostConfig config = terrella_host_config_cable();
    config.radius = 1;
    config.is_flat = false;
    config.reach = terrella_host_config_internet().reach;
    config.link.timeout_ms = 4000;
    const size_t bytes = terrella_host_bytes(&config);
    TerrellaWorld *world = it->home->world;
    free(it->host_memory);
    it->host_memory = malloc(bytes);
    GIVES(SHORT_BUFFER, terrella_host_new(it->host_memory, bytes - 4, &config, world, 6, STAGE, 8, &it->host));
    OK(terrella_host_new(it->host_memory, bytes, &config, world, 6, STAGE, 8, &it->host));
    OK(terrella_host_seat_local(it->host, "Ann", &it->home->survivor, &it->ann));
    OK(terrella_host_connect(it->host, "Bob", &it->bob));
}

static void open_client(Party *it) {
    TerrellaClientConfig config = terrella_client_config_cable();
    const size_t bytes = terrella_client_bytes(&config, 1);
    CHECK(bytes < 8192);
    it->client_memory = malloc(bytes);
    TerrellaBlueprint known = terrella_blueprint_planet();
    config.link.packet_bytes = 95;
    GIVES(BAD_LINK, terrella_client_new(it->client_memory, bytes, &config, NULL, &known, 1, 1, &it->client));
    config.link.packet_bytes = PACKET_BYTES;
    config.link.timeout_ms = 4000;
    config.radius = 33;
    GIVES(RADIUS_TOO_LARGE, terrella_client_new(it->client_memory, bytes, &config, NULL, &known, 1, 1, &it->client));
    config.radius = 1;
    OK(terrella_client_new(it->client_memory, bytes, &config, NULL, &known, 1, 1, &it->client));
    memset(&known, 0, sizeof known);
    OK(terrella_client_survivor(it->client, &it->me));
    it->away.config = terrella_config_handheld(1);
    it->away.config.derived = 512;
    it->away.bytes = terrella_world_bytes(&it->away.config);
    it->away.memory = malloc(it->away.bytes);
}

static void misuse_is_refused_with_its_cause(Party *it) {
    uint8_t packet[PACKET_BYTES], number;
    size_t length;
    uint16_t seat;
    uint32_t budget = 100;
    TerrellaSurvivor *nobody;
    GIVES(NAME_TAKEN, terrella_host_connect(it->host, "Bob", &seat));
    GIVES(HOST_FULL, terrella_host_connect(it->host, "Cy", &seat));
    GIVES(BAD_TEXT, terrella_host_connect(it->host, "Bob\n", &seat));
    GIVES(NO_SUCH_PLAYER, terrella_host_seat_of(it->host, "Cy", &seat));
    OK(terrella_host_seat_of(it->host, "Bob", &seat));
    CHECK(seat == it->bob);
    GIVES(NO_SUCH_PLAYER, terrella_host_survivor(it->host, it->bob, &nobody));
    GIVES(NO_SUCH_PLAYER, terrella_host_send(it->host, 2, packet, sizeof packet, &length));
    GIVES(SHORT_BUFFER, terrella_host_send(it->host, it->bob, packet, sizeof packet - 1, &length));
    GIVES(SHORT_BUFFER, terrella_client_send(it->client, packet, sizeof packet - 1, &length));
    GIVES(SHORT_BUFFER, terrella_frame_write("hello", 5, packet, terrella_frame_bytes(5) - 1, &length));
    GIVES(WRONG_STATE, terrella_client_open(it->client, it->away.memory, it->away.bytes, &it->away.config, &it->away.world));
    GIVES(WRONG_WORLD, terrella_client_update(it->client, it->home->world, 0, &budget));
    GIVES(WRONG_WORLD, terrella_client_act(it->client, it->home->world, &(TerrellaIntent){0}, &number));
    GIVES(BAD_HANDLE, terrella_client_receive((TerrellaClient *)it->host, packet, 0));
}

static bool knows_the_stage(const Party *it) {
    bool known;
    OK(terrella_client_knows_chunk(it->client, 0, 0, &known));
    return known && client_info(it).state == TERRELLA_CLIENT_STATE_PLAYING && info_of(&it->away).loaded;
}

static bool sees_ann_turned(const Party *it, TerrellaPlayer *ann) {
    size_t count;
    OK(terrella_client_players(it->client, ann, 1, &count));
    return count == 1 && ann->yaw == 64;
}

static void a_client_joins_and_both_see_each_other(Party *it) {
    const Game *game = it->home->game;
    PLAY_UNTIL(it, knows_the_stage(it));
    CHECK(block_at(&it->away, 15, STAGE - 1, 15) == block_id(game, "dirt") && info_of(&it->away).seed == 7);
    CHECK(it->at_client[TERRELLA_NET_EVENT_KIND_MOVED].feet.x == floor_centre(6, STAGE, 8).x);
    CHECK(strcmp(it->at_host[TERRELLA_NET_EVENT_KIND_JOINED].name, "Bob") == 0);
    CHECK(client_info(it).seat == it->bob && client_info(it).fetched_bytes == 0);
    GIVES(WRONG_WORLD, terrella_host_store(it->host, it->away.world));
    bool is_new;
    TerrellaViewer viewer;
    OK(terrella_host_is_new(it->host, it->bob, &is_new));
    OK(terrella_host_viewer(it->host, it->bob, &viewer));
    CHECK(is_new && viewer != TERRELLA_FIRST_VIEWER);
    GIVES(NO_SUCH_PLAYER, terrella_host_viewer(it->host, it->ann, &viewer));

    TerrellaPlayer players[2];
    hold(at_host(it, it->ann), 3, stack_of(game, "sword", 1));
    OK(terrella_host_set_look(it->host, it->ann, 64, 0, 3));
    PLAY_UNTIL(it, sees_ann_turned(it, players) && players[0].held.item == item_id(game, "sword"));
    CHECK(strcmp(players[0].name, "Ann") == 0 && players[0].seat == it->ann);

    TerrellaWalker walker = {0};
    const TerrellaSteering south = {.south = TERRELLA_WALKER_SPEED};
    OK(terrella_client_set_look(it->client, 128, -5, 0));
    for (int frame = 0; frame < 12; frame++, play_a_frame(it)) {
        OK(terrella_walker_walk(&walker, it->away.world, it->me, &south, FRAME_MS));
    }
    PLAY_UNTIL(it, survivor_info(at_host(it, it->bob)).block.z == 10);
    size_t count;
    OK(terrella_host_players(it->host, players, 2, &count));
    CHECK(count == 2 && players[it->bob].yaw == 128 && players[it->bob].pitch == -5);
}

static void a_guess_shows_at_once_and_is_taken_back_if_refused(Party *it) {
    const Game *game = it->home->game;
    TerrellaIntent dig = {.kind = TERRELLA_INTENT_KIND_DIG, .at = {5, STAGE - 1, 10}};
    uint8_t number;
    OK(terrella_client_act(it->client, it->away.world, &dig, &number));
    CHECK(block_at(&it->away, 5, STAGE - 1, 10) == TERRELLA_AIR && block_at(game, 5, STAGE - 1, 10) != TERRELLA_AIR);
    PLAY_UNTIL(it, client_info(it).pending == 0 && carried(game, it->me, "dirt") == 1);
    CHECK(block_at(game, 5, STAGE - 1, 10) == TERRELLA_AIR);

    TerrellaIntent place = {.kind = TERRELLA_INTENT_KIND_PLACE, .at = {15, STAGE, 0}};
    GIVES(TOO_FAR, ask(it, place));
    PLAY_UNTIL(it, block_at(&it->away, 15, STAGE, 0) == TERRELLA_AIR && carried(game, it->me, "dirt") == 1);
    place.at = dig.at;
    OK(ask(it, place));
    CHECK(block_at(game, 5, STAGE - 1, 10) == block_id(game, "dirt"));
    GIVES(NOT_ALLOWED, ask(it, (TerrellaIntent){.kind = TERRELLA_INTENT_KIND_SET_BLOCK, .at = dig.at}));

    GIVES(BAD_ARGUMENT, terrella_client_act(it->client, it->away.world, &(TerrellaIntent){.kind = 99}, &number));
    GIVES(NULL, terrella_client_act(it->client, it->away.world, &(TerrellaIntent){.kind = TERRELLA_INTENT_KIND_SAY}, &number));
}

static bool sees_an_entity(const Party *it, TerrellaEntityInfo *entity) {
    size_t count;
    OK(terrella_client_entities(it->client, it->away.world, entity, 1, &count));
    return count > 0;
}

static void two_players_share_a_chest_a_sheep_and_words(Party *it) {
    const Game *game = it->home->game;
    TerrellaWorld *world = it->home->world;
    const TerrellaBlockPlace chest = {7, STAGE, 11};
    OK(terrella_world_set_block(world, chest.x, chest.y, chest.z, block_id(game, "chest")));
    TerrellaIntent put = {.kind = TERRELLA_INTENT_KIND_PUT, .at = chest, .slot = 3, .count = 1, .aimed = true, .to = 4};
    OK(terrella_intent_apply(&put, it->home->life, world, at_host(it, it->ann)));
    GIVES(GONE, terrella_intent_apply(&put, it->home->life, world, at_host(it, it->ann)));
    TerrellaStack slots[TERRELLA_CHEST_SLOTS];
    PLAY_UNTIL(it, !terrella_world_chest(it->away.world, chest.x, chest.y, chest.z, slots, COUNT(slots)) && slots[4].count);
    OK(ask(it, (TerrellaIntent){.kind = TERRELLA_INTENT_KIND_TAKE, .at = chest, .slot = 4, .count = 1}));
    OK(ask(it, (TerrellaIntent){.kind = TERRELLA_INTENT_KIND_MOVE, .slot = 0, .to = 2, .count = 1}));
    CHECK(survivor_info(at_host(it, it->bob)).slots[2].item == item_id(game, "sword"));

    // A wall keeps the sheep within reach.
    TerrellaEntityId id;
    TerrellaEntityInfo sheep;
    OK(terrella_world_fill(world, 2, STAGE, 9, 4, STAGE + 1, 11, block_id(game, "glass")));
    OK(terrella_world_fill(world, 3, STAGE, 10, 3, STAGE + 1, 10, TERRELLA_AIR));
    OK(terrella_life_spawn(it->home->life, world, 3, STAGE, 10, item_id(game, "sheep"), &id));
    PLAY_UNTIL(it, sees_an_entity(it, &sheep));
    CHECK(sheep.body.creature == item_id(game, "sheep"));
    OK(ask(it, (TerrellaIntent){.kind = TERRELLA_INTENT_KIND_HIT, .entity = sheep.id, .slot = 2}));
    GIVES(NO_SUCH_ENTITY, terrella_life_entity(it->home->life, world, id, &sheep));

    OK(ask(it, (TerrellaIntent){.kind = TERRELLA_INTENT_KIND_SAY, .text = "Mutton!"}));
    const TerrellaNetEvent *said = &it->at_host[TERRELLA_NET_EVENT_KIND_CHAT];
    CHECK(strcmp(said->name, "Bob") == 0 && strcmp(said->text, "Mutton!") == 0);
    OK(terrella_host_say(it->host, TERRELLA_NONE, "Good night"));
    said = &it->at_client[TERRELLA_NET_EVENT_KIND_CHAT];
    PLAY_UNTIL(it, strcmp(said->text, "Good night") == 0 && said->name[0] == 0);
    OK(ask(it, (TerrellaIntent){.kind = TERRELLA_INTENT_KIND_CUSTOM, .at = chest, .bytes = {[7] = 42}}));
    const TerrellaNetEvent *custom = &it->at_host[TERRELLA_NET_EVENT_KIND_CUSTOM];
    CHECK(custom->seat == it->bob && custom->bytes[7] == 42 && custom->block.z == chest.z);
    OK(terrella_host_set_game_data(it->host, it->bob, "rain", 4));
    GIVES(NO_SOIL, ask(it, (TerrellaIntent){.kind = TERRELLA_INTENT_KIND_CUSTOM, .at = chest}));
    GIVES(BAD_ARGUMENT, terrella_host_refuse(it->host, it->bob, 0, TERRELLA_STATUS_OK));
    char weather[TERRELLA_GAME_DATA_BYTES + 1] = {0};
    size_t length;
    OK(terrella_client_game_data(it->client, weather, sizeof weather, &length));
    CHECK(length == 4 && strcmp(weather, "rain") == 0);
    GIVES(BAD_ARGUMENT, terrella_host_set_game_data(it->host, it->bob, weather, sizeof weather));

    TerrellaTraffic traffic;
    OK(terrella_host_traffic(it->host, it->bob, &traffic));
    CHECK(traffic.resends > 0 && traffic.terrain_bytes > 0 && traffic.terrain_bytes < traffic.sent_bytes);
}

static void a_client_comes_back_with_its_bag_after_the_host_restarts(Party *it) {
    const Game *game = it->home->game;
    OK(terrella_host_store(it->host, it->home->world));
    living_reopen(it->home);
    OK(terrella_world_set_block(it->home->world, 12, STAGE, 3, block_id(game, "water")));
    open_host(it);
    // Only the source travels, and the client works out the flow.
    PLAY_UNTIL(it, terrella_block_flow(block_at(&it->away, 13, STAGE, 3)) == 7 && knows_the_stage(it));
    const TerrellaSurvivorInfo bob = survivor_info(at_host(it, it->bob));
    CHECK(bob.block.z == 10 && terrella_stack_wear(bob.slots[2]) == 1);
    PLAY_UNTIL(it, terrella_stack_wear(survivor_info(it->me).slots[2]) == 1);

    static TerrellaBlock here[TERRELLA_CHUNK_COLUMNS * 128], there[COUNT(here)];
    OK(terrella_world_chunk_blocks(it->home->world, 0, 0, here, COUNT(here)));
    OK(terrella_world_chunk_blocks(it->away.world, 0, 0, there, COUNT(there)));
    CHECK(memcmp(here, there, sizeof here) == 0);

    OK(terrella_host_disconnect(it->host, it->home->world, it->bob));
    GIVES(NO_SUCH_PLAYER, terrella_host_receive(it->host, it->bob, "?", 1));
    run_host(it);
    CHECK(strcmp(it->at_host[TERRELLA_NET_EVENT_KIND_LEFT].name, "Bob") == 0);
}

static void a_player_who_has_left_is_found_by_name(Party *it) {
    TerrellaWorld *world = it->home->world;
    TerrellaSavedPlayer player;
    OK(terrella_saved_player(world, "Bob", 9, 6, STAGE, 8, &player));
    const TerrellaSurvivorInfo bob = survivor_info(&player.survivor);
    CHECK(!player.is_new && bob.block.z == 10 && terrella_stack_wear(bob.slots[2]) == 1);
    OK(terrella_saved_player(world, "Di", 9, 6, STAGE, 8, &player));
    const TerrellaSurvivorInfo di = survivor_info(&player.survivor);
    CHECK(player.is_new && di.block.z == 8 && di.slot_count == 9);
    GIVES(BAD_TEXT, terrella_saved_player(world, "", 9, 6, STAGE, 8, &player));
    GIVES(BAD_ARGUMENT, terrella_saved_player(world, "Di", TERRELLA_BAG_SLOTS + 1, 6, STAGE, 8, &player));
}

static void a_client_without_room_for_the_blueprint_is_told_so(Party *it) {
    TerrellaClientConfig config = terrella_client_config_internet();
    config.link = terrella_client_config_cable().link;
    config.download_bytes = 1024;
    const size_t bytes = terrella_client_bytes(&config, 0);
    free(it->client_memory);
    it->client_memory = malloc(bytes);
    it->away.world = NULL;
    OK(terrella_client_new(it->client_memory, bytes, &config, NULL, NULL, 0, 2, &it->client));
    OK(terrella_client_survivor(it->client, &it->me));
    OK(terrella_host_connect(it->host, "Cy", &it->bob));
    PLAY_UNTIL(it, client_info(it).state == TERRELLA_CLIENT_STATE_REFUSED);
    GIVES(DOWNLOAD_TOO_LARGE, client_info(it).why);
}

void test_together(void) {
    Party *it = calloc(1, sizeof *it);
    Wire *wires[] = {&it->up, &it->down};
    for (size_t i = 0; i < COUNT(wires); i++) {
        const size_t bytes = terrella_frame_reader_bytes(PACKET_BYTES);
        wires[i]->memory = malloc(bytes);
        OK(terrella_frame_reader_new(wires[i]->memory, bytes, PACKET_BYTES, &wires[i]->reader));
    }
    it->home = living_create();
    open_host(it);
    open_client(it);
    misuse_is_refused_with_its_cause(it);
    a_client_joins_and_both_see_each_other(it);
    a_guess_shows_at_once_and_is_taken_back_if_refused(it);
    two_players_share_a_chest_a_sheep_and_words(it);
    a_client_comes_back_with_its_bag_after_the_host_restarts(it);
    a_player_who_has_left_is_found_by_name(it);
    a_client_without_room_for_the_blueprint_is_told_so(it);

    living_free(it->home);
    void *lent[] = {it->host_memory, it->client_memory, it->life_memory, it->away.memory, it->up.memory, it->down.memory, it};
    for (size_t i = 0; i < COUNT(lent); i++) free(lent[i]);
}
