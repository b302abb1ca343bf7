//! Intents, their guesses and refusals, and what else travels during play.

use crate::*;
use terrella::life::{Body, Locker, Survivor};
use terrella::{Config, DimensionId, Face, WORLD_LIMIT};
use terrella_harness::together::Weather;
use terrella_net::{ActError, MAX_PENDING};

const SLOW: Weather = Weather { delay_ms: 200, ..Weather::CALM };

fn place(pos: BlockPos, slot: u8) -> Intent<'static> {
    Intent::Place { pos, facing: Face::North, slot }
}

fn count(party: &Party, guest: usize, name: &str) -> u32 {
    let of_kind = party.guests[guest]
        .client
        .survivor()
        .slots()
        .iter()
        .filter(|it| it.item() == party.stack(name, 1).item());
    of_kind.map(|stack| u32::from(stack.count())).sum()
}

#[test]
fn a_guess_shows_at_once_and_a_refused_one_is_taken_back() {
    let mut party = Party::playing(1);
    party.give(0, &[("planks", 5)]);
    let (near, far, deep) = (party.near(1, 3, 0), party.near(9, 9, 0), party.near(0, -9, 0));
    let rock = party.world(0).block(deep);
    party.act(0, place(near, 0));
    party.act(0, place(far, 0));
    party.act(0, Intent::Dig { pos: deep, slot: 0 });
    party.act(0, Intent::SetBlock { pos: near, block: Block::AIR });
    let (planks, air) = (Some(party.block("planks")), Some(Block::AIR));
    assert_eq!(
        ([near, far, deep].map(|pos| party.world(0).block(pos)), count(&party, 0, "planks")),
        ([planks, planks, air], 3)
    );
    party.agree();
    assert_eq!(
        ([near, far, deep].map(|pos| party.world(0).block(pos)), count(&party, 0, "planks")),
        ([planks, air, rock], 4)
    );
    assert_eq!(party.refusals(0), [Refusal::TooFar, Refusal::TooFar, Refusal::NotAllowed]);
}

#[test]
fn a_block_that_is_placed_and_dug_again_does_not_flicker() {
    let mut party = Party::playing(1);
    party.give(0, &[("planks", 5)]);
    party.guests[0].set_weather(SLOW);
    let pos = party.near(1, 3, 0);
    party.act(0, place(pos, 0));
    party.run(200);
    party.act(0, Intent::Dig { pos, slot: 0 });
    for _ in 0..50 {
        party.run(FRAME_MS);
        assert_eq!(party.world(0).block(pos), Some(Block::AIR));
    }
    assert_eq!(count(&party, 0, "planks"), 5);
}

#[test]
fn two_players_at_one_chest_and_a_chest_that_is_broken_while_open_keep_every_item() {
    let mut party = Party::playing(2);
    let (pos, stacks) = (party.near(1, 2, 0), [party.stack("gold", 10), party.stack("coal", 7)]);
    party.server.world.set_block(pos, party.block("chest")).unwrap();
    party.server.world.set_chest(pos, &stacks).unwrap();
    party.agree();
    (0..2)
        .for_each(|guest| _ = party.act(guest, Intent::Take { pos, slot: 0, count: 10, to: None }));
    assert_eq!([0, 1].map(|guest| count(&party, guest, "gold")), [10, 10]);
    party.agree();
    assert_eq!(count(&party, 0, "gold") + count(&party, 1, "gold"), 10);
    assert_eq!([party.refusals(0), party.refusals(1)].concat(), [Refusal::Gone]);

    party.guests[1].set_weather(SLOW);
    party.act(1, Intent::Take { pos, slot: 1, count: 7, to: Some(5) });
    party.act(0, Intent::Dig { pos, slot: 0 });
    party.run(3000);
    party.agree();
    let lying = party.guests[1]
        .client
        .entities(party.world(1))
        .filter(|it| it.body == Body::Item(stacks[1]))
        .count();
    assert_eq!(count(&party, 0, "coal") + count(&party, 1, "coal") + 7 * lying as u32, 7);
    assert_eq!((party.refusals(1), party.world(1).chest(pos)), (vec![Refusal::Impossible], None));
}

#[test]
fn crafting_and_rearranging_show_at_once() {
    let mut party = Party::playing(1);
    party.give(0, &[("log", 1)]);
    let recipe = CLASSIC
        .recipes()
        .iter()
        .position(|row| Some(row.result) == CLASSIC.item_id("planks"))
        .unwrap() as u16;
    party.act(0, Intent::Craft { recipe });
    party.act(0, Intent::Craft { recipe });
    party.act(0, Intent::Move { from: 0, to: 9, count: 3 });
    let guessed = party.guests[0].client.survivor().slots().to_vec();
    party.agree();
    assert_eq!(
        (party.guests[0].client.survivor().slots(), guessed[9]),
        (&guessed[..], party.stack("planks", 3))
    );
    assert_eq!(party.refusals(0), [Refusal::Impossible]);
}

#[test]
fn the_host_holds_a_client_to_its_speed_its_walls_and_its_rate() {
    let mut party = Party::playing(1);
    party
        .server
        .world
        .fill(party.near(1, 0, 0), party.near(1, 2, 0), party.block("brick"))
        .unwrap();
    for by in [Vector::new(100 * ONE, 0, 0), Vector::new(0, 100 * ONE, 0), Vector::new(ONE, 0, 0)] {
        let feet = party.feet(0);
        party.guests[0].events.clear();
        party.guests[0].client.survivor_mut().set_feet(feet.offset(by));
        party.agree();
        assert_eq!(party.guests[0].events, [Event::Moved { dimension: DimensionId::FIRST, feet }]);
    }

    party.give(0, &[("planks", 1)]);
    for _ in 0..20 {
        (0..MAX_PENDING).for_each(|_| _ = party.act(0, Intent::Move { from: 0, to: 0, count: 1 }));
        let Guest { client, world, .. } = &mut party.guests[0];
        assert_eq!(client.act(world.as_mut().unwrap(), Intent::Respawn), Err(ActError::Busy));
        party.run(5 * FRAME_MS);
    }
    // Two seconds' intents at 20 a second, and what was saved up in three and in a silence.
    let refusals = party.refusals(0);
    assert!(
        (95..=110).contains(&(20 * MAX_PENDING - refusals.len()))
            && refusals.iter().all(|&why| why == Refusal::TooFast)
    );
}

#[test]
fn drift_is_noticed_and_mended_in_edited_and_in_untouched_chunks() {
    let mut party = Party::playing(1);
    let (built, brick) = (party.near(0, 5, 0), party.block("brick"));
    party.server.world.set_block(built, brick).unwrap();
    party.agree();
    for (pos, block) in
        [(built, Block::AIR), (party.near(0, -3, 0), Block::AIR), (party.near(16, 9, 0), brick)]
    {
        let before = party.guests[0].client.traffic().mends;
        party.guests[0].world.as_mut().unwrap().set_block(pos, block).unwrap();
        assert!(
            party.until(|party| party.world(0).block(pos) == party.server.world.block(pos)) <= 1000
        );
        assert_eq!(party.guests[0].client.traffic().mends, before + 1);
    }
}

#[test]
fn water_crops_doors_felled_trees_and_creatures_are_the_same_for_all() {
    let mut party = Party::new(sizes(2), PLANET);
    ["Ada", "Bo"].into_iter().for_each(|name| party.join(name));
    party.server.world.fill(party.near(-4, 0, -4), party.near(4, 6, 4), Block::AIR).unwrap();
    party
        .server
        .world
        .fill(party.near(-4, -1, -4), party.near(4, -1, 4), party.block("dirt"))
        .unwrap();
    party.give(0, &[("seeds", 1), ("water_bucket", 1), ("door", 1)]);
    let (crop, door) = (party.near(3, 0, 3), party.near(0, 0, 3));
    party.act(0, place(crop, 0));
    party.act(0, Intent::UseItem { pos: party.near(-4, 0, -4), slot: 1 });
    party.act(0, place(door, 2));
    party.act(0, Intent::Swing { pos: door });
    party.act(0, Intent::Dig { pos: party.near(0, 9, 0), slot: 0 });
    let corner = party.home.chunk().corner();
    (0..256).for_each(|at| {
        _ = party.server.world.clear_feature(corner.offset(at % 16, at / 16).unwrap())
    });
    party.agree();
    assert_eq!(party.refusals(0), [Refusal::TooFar]);
    let sown = party.world(1).block(crop);
    party.server.world.update(600_000, &mut terrella::Budget::default()).unwrap();
    party.agree();
    assert_ne!(party.world(1).block(crop), sown);
    assert!(
        party.world(1).block_def(party.world(1).block(party.near(-3, 0, -4)).unwrap().id()).liquid
    );

    let (pen, sheep) = (party.near(2, 0, 0), PLANET.item_id("sheep").unwrap());
    let id = party.server.life.spawn(&mut party.server.world, pen, sheep).unwrap();
    let seen =
        |party: &Party| party.guests[1].client.entities(party.world(1)).find(|it| it.id == id);
    party.until(|party| seen(party).is_some());
    let (whole, start) = seen(&party).map(|it| (it.body, it.to)).unwrap();
    party.act(0, Intent::Hit { id, slot: 9 });
    party.until(|party| seen(party).is_some_and(|it| it.body != whole && it.to != start));
    party.server.life.remove(&mut party.server.world, id).unwrap();
    party.until(|party| seen(party).is_none());
    party.run(10_000);
    assert!(party.guests.iter().all(|guest| guest.client.traffic().mends == 0));
}

#[test]
fn a_dead_player_can_only_talk_and_respawn() {
    let mut party = Party::playing(1);
    party.lift(0);
    party.guests[0].client.survivor_mut().vitals.hurt(u8::MAX);
    party.agree();
    party.act(0, Intent::Move { from: 0, to: 1, count: 1 });
    party.act(0, Intent::Say("ouch"));
    party.act(0, Intent::Respawn);
    party.agree();
    assert_eq!(
        (party.refusals(0), party.feet(0)),
        (vec![Refusal::Dead], Point::floor_centre(party.home))
    );
    assert!(party.guests[0].client.survivor().is_alive());
}

#[test]
fn chat_local_players_and_the_games_own_intents_get_through() {
    let mut party = Party::playing(2);
    let own =
        Survivor::new(&party.server.world, Locker::Records { bag: 1, state: 2 }, 9, party.home);
    let id = party.server.host.seat_local("Host", own).unwrap();
    party.server.host.set_look(id, 77, 0, 0);
    party.server.host.say(Some(id), "hello").unwrap();
    party.act(0, Intent::Say("grüß dich"));
    let (pos, brick) = (party.near(0, 3, 0), party.block("brick"));
    let number = party.act(0, Intent::Custom { pos, bytes: *b"sprinkle" });
    party.guests[0]
        .world
        .as_mut()
        .unwrap()
        .set_block(pos.offset(-2, 9, 2).unwrap(), brick)
        .unwrap();
    party.agree();
    let line = |event: &Event| {
        if let Event::Chat { from, text } = event { Some(format!("{from}: {text}")) } else { None }
    };
    for events in [&party.server.events, &party.guests[1].events] {
        assert_eq!(
            Vec::from_iter(events.iter().filter_map(line)),
            ["Host: hello", "Ada: grüß dich"]
        );
    }
    assert!(party.server.events.contains(&Event::Custom {
        from: party.seat(0),
        pos,
        bytes: *b"sprinkle",
        number,
    }));
    assert!(
        party.guests[1]
            .client
            .players()
            .any(|player| (&*player.name, player.pose.yaw) == ("Host", 77))
    );
    let Guest { client, world, .. } = &mut party.guests[0];
    assert_eq!(client.say(world.as_mut().unwrap(), "\u{1b}[2J"), Err(ActError::BadText));
}

#[test]
fn a_slow_client_holds_nobody_up_and_catches_up() {
    let mut party = Party::playing(2);
    party.guests[0].down.weather = Weather::PARTED;
    for edit in 0..500 {
        let (pos, brick) = (party.near(edit % 20 - 10, 12, edit / 20 - 12), party.block("brick"));
        party.server.world.set_block(pos, brick).unwrap();
        party.run(FRAME_MS);
        assert_eq!(party.world(1).block(pos), Some(brick));
    }
    party.guests[0].set_weather(Weather::CALM);
    party.agree();
}

#[test]
fn a_chunk_that_does_not_fit_a_client_is_not_known_until_it_does() {
    let mut sizes = sizes(1);
    sizes.client_world = Config { edits: 64, update_bytes: 0, ..sizes.client_world };
    let mut party = Party::new(sizes, CLASSIC);
    party.join("Ada");
    let chunk = party.home.chunk();
    let (low, high) = (chunk.corner().at(60), chunk.corner().offset(15, 15).unwrap().at(60));
    party.server.world.fill(low, high, party.block("brick")).unwrap();
    party.run(3000);
    assert!(!party.guests[0].client.is_known(chunk));
    party.server.world.fill(low.offset(0, 0, 1).unwrap(), high, Block::AIR).unwrap();
    party.until(|party| party.guests[0].client.is_known(chunk));
    party.agree();
}

#[test]
fn the_players_lockers_are_not_shared_with_one_who_stands_on_them() {
    let mut party = Party::playing(2);
    let Locker::Chunk { chunk, id } = party.server.equip(party.seat(1), |_| {}) else {
        panic!("it is in records")
    };
    assert_eq!(chunk.corner().z(), WORLD_LIMIT);
    party.server.host.teleport(
        party.seat(0),
        DimensionId::FIRST,
        Point::floor_centre(chunk.corner().at(60)),
    );
    party.until(|party| party.guests[0].client.is_known(chunk));
    party.give(1, &[("gold", 1)]);
    assert!(party.server.world.chunk(chunk).unwrap().data(id, &mut []) > 0);
    assert!(!party.world(0).chunk(chunk).unwrap().is_edited());
}
