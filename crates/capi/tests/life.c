// The rules of a living world: their tables, liquids, crops, furnaces, timers and entities.
#include "living.h"

static void the_rule_tables_are_read_by_block_and_item(const Game *game) {
    const TerrellaBlueprint *planet = &game->blueprint;
    TerrellaSurvivalInfo survival;
    OK(terrella_blueprint_survival(planet, &survival));
    CHECK(survival.health == 20 && survival.safe_fall == 3 && survival.breath_seconds == 10);

    TerrellaMaterialInfo material;
    OK(terrella_blueprint_material(planet, block_id(game, "iron_ore"), &material));
    CHECK(material.tool == TERRELLA_TOOL_PICKAXE && material.tier == 2 && material.hardness == 360);
    OK(terrella_blueprint_material(planet, block_id(game, "furnace"), &material));
    CHECK(material.behaviour == TERRELLA_BEHAVIOUR_FURNACE);
    OK(terrella_blueprint_material(planet, block_id(game, "glass"), &material));
    CHECK(material.tool == TERRELLA_TOOL_HAND && material.hardness == 50);
    GIVES(NOT_FOUND, terrella_blueprint_material(planet, 4000, &material));

    TerrellaLiquidInfo liquid;
    OK(terrella_blueprint_liquid(planet, block_id(game, "lava"), &liquid));
    CHECK(liquid.reach == 3 && liquid.hardens_to == block_id(game, "stone"));
    CHECK(liquid.full == item_id(game, "lava_bucket") && liquid.empty == item_id(game, "bucket"));
    GIVES(NOT_FOUND, terrella_blueprint_liquid(planet, block_id(game, "stone"), &liquid));

    TerrellaCropInfo crop;
    OK(terrella_blueprint_crop(planet, block_id(game, "sapling"), &crop));
    CHECK(crop.next == block_id(game, "log") && crop.crown == block_id(game, "leaves") && crop.trunk == 5);

    TerrellaGearInfo gear;
    OK(terrella_blueprint_gear(planet, item_id(game, "sword"), &gear));
    CHECK(gear.tool == TERRELLA_TOOL_SWORD && gear.tier == 3 && gear.uses == 250 && gear.damage == 6);
    OK(terrella_blueprint_gear(planet, item_id(game, "dirt"), &gear));
    CHECK(gear.damage == 1 && gear.food == 0 && gear.fuel == 0);

    TerrellaSmeltingInfo smelting;
    OK(terrella_blueprint_smelting(planet, item_id(game, "meat"), &smelting));
    CHECK(smelting.result == item_id(game, "roast") && smelting.seconds == 4);

    TerrellaCreatureInfo creature;
    OK(terrella_blueprint_creature(planet, item_id(game, "zombie"), &creature));
    CHECK(creature.temper == TERRELLA_TEMPER_HOSTILE && creature.height == 2 && creature.dark > 0);
    GIVES(NOT_FOUND, terrella_blueprint_creature(planet, item_id(game, "meat"), &creature));

    TerrellaDropInfo drop;
    unsigned of_a_sheep = 0;
    for (uint16_t row = 0; terrella_blueprint_drop(planet, row, &drop) == TERRELLA_STATUS_OK; row++) {
        CHECK((drop.block == TERRELLA_NONE) != (drop.creature == TERRELLA_NONE));
        of_a_sheep += drop.creature == item_id(game, "sheep");
    }
    CHECK(of_a_sheep == 2);

    uint16_t row;
    OK(terrella_blueprint_rule_row(planet, TERRELLA_TABLE_LIQUIDS, block_id(game, "lava"), &row));
    CHECK(row == 1);
    GIVES(NOT_FOUND, terrella_blueprint_rule_row(planet, TERRELLA_TABLE_GEAR, item_id(game, "dirt"), &row));
    GIVES(BAD_ARGUMENT, terrella_blueprint_rule_row(planet, TERRELLA_TABLE_BLOCKS, 1, &row));
}

static void setting_up_names_what_is_wrong(Living *it) {
    const TerrellaLifeConfig sizes = terrella_life_config_handheld(), large = terrella_life_config_desktop();
    for (unsigned radius = 0; radius <= 127; radius++) {
        const TerrellaConfig config = terrella_config_handheld((uint8_t)radius);
        const size_t needed = terrella_life_bytes(&sizes, &config);
        CHECK(needed <= TERRELLA_LIFE_HANDHELD_BYTES(radius));
        CHECK(TERRELLA_LIFE_HANDHELD_BYTES(radius) <= needed + needed / 16);
        CHECK(needed < terrella_life_bytes(&large, &config));
    }
    CHECK(terrella_life_bytes(&sizes, NULL) == 0);

    Game *other = game_new(TERRELLA_MEDIUM_KIND_SRAM);
    other->blueprint = it->game->blueprint;
    other->config.radius = 0;
    OK(game_begin(other));
    const size_t bytes = terrella_life_bytes(&sizes, &it->game->config);
    void *memory = malloc(bytes);
    TerrellaLife *life;
    GIVES(NO_DERIVED_BLOCKS, terrella_life_new(memory, bytes, &sizes, other->world, &life));
    GIVES(SHORT_BUFFER, terrella_life_new(memory, bytes - 4, &sizes, it->world, &life));
    GIVES(NULL, terrella_life_new(memory, bytes, NULL, it->world, &life));
    uint32_t budget = 100;
    GIVES(WRONG_WORLD, terrella_life_update(it->life, other->world, NULL, 0, &budget));
    GIVES(BAD_HANDLE, terrella_life_follow((TerrellaLife *)it->world, it->world, &budget));
    GIVES(NULL, terrella_life_update(it->life, it->world, NULL, 1, &budget));
    free(memory);
    game_free(other);
}

static void a_bucket_floods_the_floor_and_takes_it_back(Living *it) {
    const Game *game = it->game;
    hold(&it->survivor, 0, stack_of(game, "water_bucket", 1));
    OK(terrella_life_use_item(it->life, it->world, &it->survivor, 0, 7, STAGE, 7));
    CHECK(block_at(game, 10, STAGE, 7) == TERRELLA_AIR);
    uint32_t budget = 1000000;
    OK(terrella_life_follow(it->life, it->world, &budget));
    CHECK(budget < 1000000);
    CHECK(terrella_block_flow(block_at(game, 7, STAGE, 7)) == 0);
    CHECK(terrella_block_flow(block_at(game, 8, STAGE, 7)) == 7);

    TerrellaBlock column[3];
    OK(terrella_world_column_blocks(it->world, 10, STAGE - 1, 7, column, 3));
    CHECK(column[0] == block_id(game, "dirt") && column[2] == TERRELLA_AIR);
    CHECK((column[1] & TERRELLA_BLOCK_ID_MASK) == block_id(game, "water"));
    CHECK(terrella_block_flow(column[1]) == 5);
    OK(terrella_world_column_blocks(it->world, 10, 253, 7, column, 3));
    CHECK(column[0] == TERRELLA_AIR && column[1] == TERRELLA_AIR);
    GIVES(OUT_OF_WORLD, terrella_world_column_blocks(it->world, 10, 254, 7, column, 3));
    GIVES(NOT_RESIDENT, terrella_world_column_blocks(it->world, 1000, 0, 7, column, 3));

    OK(terrella_life_use_item(it->life, it->world, &it->survivor, 0, 7, STAGE, 7));
    living_pass(it, 0);
    CHECK(block_at(game, 10, STAGE, 7) == TERRELLA_AIR && carried(game, &it->survivor, "water_bucket") == 1);
}

static void crops_furnaces_and_timers_go_by_the_saved_clock(Living *it) {
    const Game *game = it->game;
    TerrellaSurvivor *me = &it->survivor;
    hold(me, 0, stack_of(game, "seeds", 2));
    hold(me, 1, stack_of(game, "meat", 3));
    hold(me, 2, stack_of(game, "coal", 1));
    GIVES(NO_SOIL, terrella_life_place(it->life, it->world, me, 0, 2, STAGE + 1, 2, TERRELLA_FACE_UP));
    OK(terrella_life_place(it->life, it->world, me, 0, 2, STAGE, 2, TERRELLA_FACE_UP));

    uint8_t moved, progress;
    OK(terrella_world_set_block(it->world, 4, STAGE, 2, block_id(game, "furnace")));
    GIVES(NOT_FOUND, terrella_furnace_progress(it->world, 4, STAGE, 2, &progress));
    OK(terrella_life_store(it->life, it->world, me, 1, 255, 4, STAGE, 2, &moved));
    CHECK(moved == 3);
    OK(terrella_life_store(it->life, it->world, me, 2, 1, 4, STAGE, 2, &moved));
    GIVES(NO_SUCH_SLOT, terrella_life_store(it->life, it->world, me, 9, 1, 4, STAGE, 2, &moved));

    TerrellaTimer timer;
    OK(terrella_life_set_timer(it->life, it->world, 4, STAGE - 1, 5, 3, 60));
    OK(terrella_life_set_timer(it->life, it->world, 4, STAGE - 1, 5, 4, 30));
    OK(terrella_life_clear_timer(it->life, it->world, 4, STAGE - 1, 5, 4));
    GIVES(NO_SUCH_TIMER, terrella_life_set_timer(it->life, it->world, 4, STAGE, 5, TERRELLA_TIMER_TAGS, 1));
    living_pass(it, 0);
    living_pass(it, 2000);
    OK(terrella_furnace_progress(it->world, 4, STAGE, 2, &progress));
    CHECK(progress == 128);
    GIVES(NOT_FOUND, terrella_life_take_timer(it->life, it->world, &timer));

    living_reopen(it);
    living_pass(it, 150000);
    CHECK((block_at(game, 2, STAGE, 2) & TERRELLA_BLOCK_ID_MASK) == block_id(game, "wheat"));
    OK(terrella_life_take_timer(it->life, it->world, &timer));
    CHECK(timer.tag == 3 && timer.due_seconds == 60 && timer.block.x == 4 && timer.block.z == 5);
    GIVES(NOT_FOUND, terrella_life_take_timer(it->life, it->world, &timer));
    for (size_t slot = 0; slot < TERRELLA_CHEST_SLOTS; slot++) {
        OK(terrella_life_fetch(it->life, it->world, me, slot, 255, 4, STAGE, 2, &moved));
    }
    CHECK(carried(game, me, "roast") == 3 && carried(game, me, "coal") == 0);

    TerrellaSurvivalInfo survival;
    TerrellaSky sky;
    OK(terrella_blueprint_survival(&game->blueprint, &survival));
    OK(terrella_life_sky(it->life, it->world, &sky));
    CHECK(!sky.night && sky.daylight == 15 && sky.phase == 152 * 65536 / survival.day_seconds);
    sky = terrella_sky_at(1000000, 600);
    CHECK(sky.night && sky.day == 1 && sky.daylight == TERRELLA_MOONLIGHT && sky.phase > TERRELLA_SUNSET);
}

static void entities_are_made_moved_saved_and_killed(Living *it) {
    const Game *game = it->game;
    const uint16_t sheep = item_id(game, "sheep");
    TerrellaEntityId lamb, gems, more;
    GIVES(WRONG_ITEM, terrella_life_spawn(it->life, it->world, 3, STAGE, 12, item_id(game, "gem"), &lamb));
    OK(terrella_life_spawn(it->life, it->world, 3, STAGE, 12, sheep, &lamb));
    OK(terrella_life_drop_items(it->life, it->world, 13, STAGE, 13, stack_of(game, "gem", 2), &gems));
    OK(terrella_life_drop_items(it->life, it->world, 13, STAGE, 13, stack_of(game, "gem", 3), &more));
    CHECK(more.index == gems.index);
    TerrellaBody body;
    OK(terrella_life_remove(it->life, it->world, gems, &body));
    CHECK(body.creature == TERRELLA_NONE && body.stack.item == item_id(game, "gem") && body.stack.count == 5);
    TerrellaEntityInfo all[4];
    GIVES(NO_SUCH_ENTITY, terrella_life_entity(it->life, it->world, gems, all));

    bool killed;
    char name[TERRELLA_ENTITY_DATA_BYTES];
    OK(terrella_life_set_entity_data(it->life, it->world, lamb, "Dolly", 5));
    GIVES(BAD_ARGUMENT, terrella_life_set_entity_data(it->life, it->world, lamb, "Wensleydale", 11));
    OK(terrella_life_hurt(it->life, it->world, lamb, 1, &killed));
    GIVES(NO_SUCH_DIMENSION, terrella_life_teleport(it->life, it->world, lamb, 1, 12, STAGE, 12));
    OK(terrella_life_teleport(it->life, it->world, lamb, 0, 12, STAGE, 12));
    OK(terrella_life_entity(it->life, it->world, lamb, all));
    CHECK(!killed && all[0].to.x == 12 && all[0].body.health == 5 && !all[0].wild);

    // Halfway through a step to the east, it is on the border between the two blocks.
    TerrellaPoint feet;
    all[0].from.x = 11, all[0].started_ms = 1000, all[0].duration_ms = 400;
    OK(terrella_entity_position(all, 1200, &feet));
    CHECK(feet.x == 12 * TERRELLA_ONE && feet.y == STAGE * TERRELLA_ONE);

    living_reopen(it);
    size_t count;
    OK(terrella_life_entities_in(it->life, it->world, 0, 1, 0, NULL, 0, &count));
    CHECK(count == 0);
    OK(terrella_life_entities_in(it->life, it->world, 0, 0, 0, all, COUNT(all), &count));
    CHECK(count == 1 && all[0].body.creature == sheep && all[0].body.health == 5);
    GIVES(SHORT_BUFFER, terrella_life_entity_data(it->life, it->world, all[0].id, name, 7));
    OK(terrella_life_entity_data(it->life, it->world, all[0].id, name, sizeof name));
    CHECK(strcmp(name, "Dolly") == 0);

    hold(&it->survivor, 0, stack_of(game, "sword", 1));
    OK(terrella_life_hit(it->life, it->world, &it->survivor, 0, all[0].id, &killed));
    OK(terrella_life_entities(it->life, it->world, all, 1, &count));
    CHECK(killed && count == 2 && all[0].body.stack.count > 0);
    CHECK(terrella_stack_wear(survivor_info(&it->survivor).slots[0]) == 1);

    for (int more = 0; count < it->sizes.entities; count++, more++) {
        OK(terrella_life_spawn(it->life, it->world, more % 16, STAGE, 4 + more / 16, sheep, &lamb));
    }
    GIVES(POOL_FULL, terrella_life_spawn(it->life, it->world, 1, STAGE, 1, sheep, &lamb));
}

void test_life(void) {
    Living *it = living_create();
    the_rule_tables_are_read_by_block_and_item(it->game);
    setting_up_names_what_is_wrong(it);
    a_bucket_floods_the_floor_and_takes_it_back(it);
    crops_furnaces_and_timers_go_by_the_saved_clock(it);
    entities_are_made_moved_saved_and_killed(it);
    living_free(it);
}
