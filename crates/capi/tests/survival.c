// Survivors: their tools, their bags, the walker, and death.
#include "living.h"

static void a_tool_keeps_its_wear_through_every_call_and_the_save(Living *it) {
    const Game *game = it->game;
    TerrellaSurvivor *me = &it->survivor;
    const TerrellaBlock stone = block_id(game, "stone");
    const TerrellaStack pickaxe = stack_of(game, "pickaxe", 1);
    uint32_t by_hand, with_tool;
    OK(terrella_dig_time(it->world, stone, stack_of(game, "stick", 1), &by_hand));
    OK(terrella_dig_time(it->world, stone, pickaxe, &with_tool));
    CHECK(with_tool < by_hand);
    GIVES(WRONG_BLOCK, terrella_dig_time(it->world, TERRELLA_AIR, pickaxe, &with_tool));

    hold(me, 0, terrella_stack_with_wear(pickaxe, 6));
    OK(terrella_world_set_block(it->world, 9, STAGE, 8, stone));
    OK(terrella_life_dig(it->life, it->world, me, 0, 9, STAGE, 8));
    CHECK(block_at(game, 9, STAGE, 8) == TERRELLA_AIR && survivor_info(me).slots[1].count == 1);

    uint8_t moved;
    TerrellaStack chest[TERRELLA_CHEST_SLOTS], bag[2] = {{0, 0, 0}}, pouch[1] = {{0, 0, 0}};
    OK(terrella_world_set_block(it->world, 2, STAGE, 2, block_id(game, "chest")));
    OK(terrella_life_move(it->life, it->world, me, 0, 5, 1, &moved));
    OK(terrella_life_store(it->life, it->world, me, 5, 1, 2, STAGE, 2, &moved));
    OK(terrella_world_chest(it->world, 2, STAGE, 2, chest, COUNT(chest)));
    OK(terrella_world_set_chest(it->world, 2, STAGE, 2, chest, COUNT(chest)));
    living_reopen(it);
    OK(terrella_world_fetch(it->world, 2, STAGE, 2, 7, bag, 2, 0, 1, &moved));
    OK(terrella_inventory_move(&game->blueprint, bag, 2, 0, 1, 1, &moved));
    OK(terrella_inventory_transfer(&game->blueprint, bag, 2, 1, 1, pouch, 1, &moved));
    OK(terrella_inventory_add_stack(&game->blueprint, bag, 2, pouch[0]));
    OK(terrella_world_set_inventory(it->world, 7, bag, 2));
    living_reopen(it);
    memset(bag, 0, sizeof bag);
    OK(terrella_world_inventory(it->world, 7, bag, 2));
    OK(terrella_world_store(it->world, 2, STAGE, 2, 7, bag, 2, 0, 1, &moved));
    OK(terrella_world_dig(it->world, 2, STAGE, 2, 7, bag, 2));
    const TerrellaStack found = bag[bag[1].item == pickaxe.item];
    CHECK(found.item == pickaxe.item && terrella_stack_wear(found) == 7);
}

// A game that was written before tools wore may have left anything in `reserved`.
static void a_stray_reserved_byte_costs_no_item(Living *it) {
    const Game *game = it->game;
    const TerrellaStack logs = {.item = item_id(game, "log"), .count = 5, .reserved = 0xAA};
    TerrellaStack slots[TERRELLA_CHEST_SLOTS];
    CHECK(terrella_stack_wear(logs) == 0);
    OK(terrella_world_set_block(it->world, 3, STAGE, 2, block_id(game, "chest")));
    OK(terrella_world_set_chest(it->world, 3, STAGE, 2, &logs, 1));
    OK(terrella_world_set_inventory(it->world, 7, &logs, 1));
    living_reopen(it);
    OK(terrella_world_chest(it->world, 3, STAGE, 2, slots, COUNT(slots)));
    CHECK(slots[0].count == 5);
    OK(terrella_world_inventory(it->world, 7, slots, 1));
    CHECK(slots[0].count == 5);
}

static void a_survivor_crafts_eats_and_throws(Living *it) {
    const Game *game = it->game;
    TerrellaSurvivor *me = &it->survivor;
    const uint16_t planks = recipe_for(game, "planks");
    GIVES(NOT_ENOUGH_ITEMS, terrella_life_craft(it->life, it->world, me, planks));
    GIVES(NOT_FOUND, terrella_life_craft(it->life, it->world, me, 5000));
    hold(me, 0, stack_of(game, "log", 1));
    OK(terrella_life_craft(it->life, it->world, me, planks));
    CHECK(carried(game, me, "planks") == 4 && carried(game, me, "log") == 0);

    hold(me, 8, stack_of(game, "bread", 3));
    GIVES(WRONG_ITEM, terrella_life_eat(it->life, it->world, me, 8));
    TerrellaVitals vitals = survivor_info(me).vitals;
    vitals.food = 10;
    OK(terrella_survivor_set_vitals(me, &vitals));
    OK(terrella_life_eat(it->life, it->world, me, 8));
    CHECK(survivor_info(me).vitals.food == 16);

    OK(terrella_life_throw(it->life, it->world, me, 8, 1, 8, STAGE, 8));
    CHECK(carried(game, me, "bread") == 1);
    for (int frame = 0; frame < 24; frame++) living_pass(it, 250);
    CHECK(carried(game, me, "bread") == 2);
}

static void a_walker_falls_dies_and_comes_back_at_home(Living *it) {
    TerrellaSurvivor *me = &it->survivor;
    TerrellaWalker walker = {0};
    const TerrellaSteering east = {.east = TERRELLA_WALKER_SPEED}, still = {0};
    OK(terrella_walker_walk(&walker, it->world, me, &east, 1000));
    TerrellaSurvivorInfo info = survivor_info(me);
    CHECK(walker.on_ground && !walker.swimming && info.block.x == 12 && info.block.y == STAGE);
    TerrellaBox body;
    OK(terrella_walker_body(&info.feet, &body));
    CHECK(body.min.x + body.size.x / 2 == info.feet.x && body.size.y > TERRELLA_WALKER_EYES);
    TerrellaBlockPlace next;
    OK(terrella_walker_next_block(it->world, 12, STAGE + 3, 8, TERRELLA_FACE_WEST, &next));
    CHECK(next.x == 11 && next.y == STAGE && next.z == 8);
    GIVES(NOT_FOUND, terrella_walker_next_block(it->world, 9000, STAGE, 8, TERRELLA_FACE_WEST, &next));
    GIVES(BAD_ARGUMENT, terrella_walker_next_block(it->world, 12, STAGE, 8, TERRELLA_FACE_UP, &next));

    // The fall is spread over many calls, so the walker has to remember it.
    const TerrellaPoint aloft = floor_centre(12, STAGE + 10, 8);
    OK(terrella_survivor_set_feet(me, &aloft));
    for (int frame = 0; frame < 100; frame++) OK(terrella_walker_walk(&walker, it->world, me, &still, 16));
    CHECK(survivor_info(me).vitals.health == 13);
    memset(&walker, 1, sizeof walker);
    GIVES(BAD_HANDLE, terrella_walker_walk(&walker, it->world, me, &still, 16));

    OK(terrella_survivor_set_creative(me, true));
    OK(terrella_survivor_land(it->world, me, 50));
    CHECK(survivor_info(me).alive && survivor_info(me).creative);
    OK(terrella_survivor_set_creative(me, false));
    OK(terrella_survivor_land(it->world, me, 50));
    GIVES(DEAD, terrella_life_dig(it->life, it->world, me, 0, 8, STAGE - 1, 8));
    OK(terrella_survivor_set_home(me, 0, 5, STAGE, 6));
    OK(terrella_life_respawn(it->life, it->world, me));
    info = survivor_info(me);
    CHECK(info.alive && info.block.x == 5 && info.home.z == 6 && carried(it->game, me, "bread") == 0);
}

static bool store_a_guest(void *guest, TerrellaTransaction *batch) {
    return terrella_batch_store_survivor(batch, guest) == TERRELLA_STATUS_OK;
}

static void a_guest_is_kept_in_a_far_chunk(Living *it) {
    const TerrellaLocker far = {.id = 9, .in_chunk = true, .chunk = {5000, 3}}, doubled = {.id = 4, .state_id = 4};
    const TerrellaPoint feet = floor_centre(-3, 70, 4);
    TerrellaSurvivor guest = {{0}};
    CHECK(!survivor_info(&guest).present);
    GIVES(BAD_ARGUMENT, terrella_survivor_new(it->world, &doubled, 9, 0, STAGE, 0, &guest));
    GIVES(BAD_ARGUMENT, terrella_survivor_new(it->world, &far, TERRELLA_BAG_SLOTS + 1, 0, STAGE, 0, &guest));
    OK(terrella_survivor_new(it->world, &far, TERRELLA_BAG_SLOTS, 0, STAGE, 0, &guest));
    GIVES(NO_SUCH_DIMENSION, terrella_survivor_enter(&guest, TERRELLA_DIMENSIONS, &feet));
    OK(terrella_survivor_enter(&guest, 2, &feet));
    OK(terrella_world_batch(it->world, store_a_guest, &guest));
    living_reopen(it);
    memset(&guest, 0, sizeof guest);
    OK(terrella_survivor_load(it->world, &far, 9, &guest));
    const TerrellaSurvivorInfo info = survivor_info(&guest);
    CHECK(info.dimension == 2 && info.feet.x == feet.x && info.slot_count == TERRELLA_BAG_SLOTS);
    CHECK(info.locker.in_chunk && info.locker.chunk.x == 5000 && info.home_dimension == 0);
}

void test_survival(void) {
    Living *it = living_create();
    a_tool_keeps_its_wear_through_every_call_and_the_save(it);
    a_stray_reserved_byte_costs_no_item(it);
    a_survivor_crafts_eats_and_throws(it);
    a_walker_falls_dies_and_comes_back_at_home(it);
    a_guest_is_kept_in_a_far_chunk(it);
    living_free(it);
}
