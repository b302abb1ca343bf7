//! Coming into a world, and coming back.

use crate::*;
use terrella::blueprint::{BlockDef, ItemDef, Source};
use terrella::{Dimension, DimensionId, Face, Opening};
use terrella_harness::media::{FaultyMedium, Hardware};
use terrella_harness::together::Weather;
use terrella_net::{ClientState, ConnectError, Denial, Name, PROTOCOL, SavedPlayer};

/// `classic` with a block and an item of this name after its own.
fn classic_with(names: &[&'static str]) -> Blueprint<'static> {
    let source =
        presets::SOURCES[presets::ALL.iter().position(|it| it.name() == "classic").unwrap()];
    let (mut blocks, mut items) = (source.blocks.to_vec(), source.items.to_vec());
    for &name in names {
        items.push(ItemDef { name, stack: 64, places: terrella::BlockId::new(blocks.len()) });
        blocks.push(BlockDef {
            name,
            drop: Some(terrella::item::ItemId(items.len() as u16 - 1)),
            ..blocks[9]
        });
    }
    Source { blocks: &blocks, items: &items, ..source }.encode(vec![0; 1 << 16].leak()).unwrap()
}

fn denial(party: &mut Party, guest: usize) -> Denial {
    let denial = |party: &Party| {
        if let ClientState::Refused(why) = party.guests[guest].client.state() {
            Some(why)
        } else {
            None
        }
    };
    party.until(|party| denial(party).is_some());
    denial(party).unwrap()
}

#[test]
fn a_client_fetches_the_blueprint_that_it_lacks_if_it_has_room() {
    let mut party = Party::new(sizes(1), PLANET);
    party.invite("Ada", CLASSIC.into()).set_weather(Weather::BAD);
    party.invite("Bo", Blueprints::default());
    party.agree();
    assert_eq!([0, 1].map(|guest| party.world(guest).blueprint()), [CLASSIC, PLANET]);
    assert_eq!(
        party.guests[1].client.fetched_bytes() as usize,
        PLANET.definition().len() + PLANET.images().len()
    );
    party.sizes.client.download_bytes = 1000;
    party.invite("Cy", Blueprints::default());
    assert_eq!(denial(&mut party, 2), Denial::NoRoom);
}

#[test]
fn blocks_and_items_are_matched_by_name() {
    let mut party = Party::new(sizes(1), classic_with(&["jade", "amber", "opal"]));
    party.invite("Ada", classic_with(&["ruby", "opal", "jade"]).into());
    party.agree();
    party.give(0, &[("jade", 2), ("amber", 2)]);
    party.server.world.set_block(party.near(0, 4, 0), party.block("opal")).unwrap();
    for (slot, name) in [(0, "jade"), (1, "amber")] {
        let pos = party.near(1, 3, slot.into());
        party.act(0, Intent::Place { pos, facing: Face::North, slot });
        party.agree();
        assert_eq!(party.server.world.block(pos), Some(party.block(name)));
        assert_ne!(party.world(0).block(pos), Some(party.block(name)));
    }
    // The checks for drift are in the host's ids too.
    party.run(3000);
    assert_eq!(party.guests[0].client.traffic().mends, 0);
}

#[test]
fn a_client_of_another_version_is_told_so() {
    let mut party = Party::playing(0);
    let (seat, mut packet) = (party.server.host.connect("Ada").unwrap(), [0; 1400]);
    party.server.host.receive(seat, &[1, b'T', b'N', PROTOCOL + 1, 0xff]);
    let len = party.server.host.send(seat, &mut packet);
    assert_eq!(packet[..len], [2, b'T', b'N', PROTOCOL]);
    let client = &mut party.invite("Bo", ANY_PRESET).client;
    client.receive(&[2, b'T', b'N', PROTOCOL + 1]);
    assert_eq!(client.state(), ClientState::Refused(Denial::OtherVersion(PROTOCOL + 1)));
}

#[test]
fn seats_names_and_viewers_run_out_with_a_reason() {
    let mut sizes = sizes(1);
    sizes.host_world.viewers = 2;
    let mut party = Party::new(sizes, CLASSIC);
    party.join("Ada");
    party.invite("Bo", ANY_PRESET);
    assert_eq!(denial(&mut party, 1), Denial::Full);
    let host = &mut party.server.host;
    assert_eq!(host.connect("Ada"), Err(ConnectError::NameTaken(PlayerId(0))));
    for name in ["", "seventeen letters", "a\u{1b}[2J", "a\u{202e}b"] {
        assert!(matches!(host.connect(name), Err(ConnectError::BadName(_))), "{name:?}");
    }
    assert_eq!(
        [host.connect("Cy"), host.connect("Di")],
        [Ok(PlayerId(2)), Err(ConnectError::Full)]
    );
}

#[test]
fn a_player_comes_back_with_bag_health_and_place_after_the_host_has_started_again() {
    let (sizes, medium) = (sizes(1), FaultyMedium::new(Hardware::File, 0));
    let open = |arena: &mut Arena<'static>| {
        let (memory, medium) =
            (arena.take(sizes.host_world.words()), Box::leak(Box::new(medium.clone())));
        World::open_or_create(memory, &sizes.host_world, Seed(7), CLASSIC, medium).unwrap()
    };
    let mut party = Party::of(sizes, open);
    ["Ada", "Bo"].into_iter().for_each(|name| party.join(name));
    party.give(0, &[("gold", 5), ("planks", 2)]);
    party.lift(0);
    (0..300).for_each(|_| party.stride(0));
    party.guests[0].client.survivor_mut().vitals.hurt(7);
    party.agree();
    party.server.host.store(&mut party.server.world).unwrap();
    party.server.world.close().unwrap();
    let saved = *party.guests[0].client.survivor();
    assert!(saved.vitals.health < saved.vitals.full - 5);

    // This block is never saved, so it has to go from the client's world again.
    let pos = saved.block().offset(1, 0, 0).unwrap();
    party.act(0, Intent::Place { pos, facing: Face::North, slot: 1 });
    party.agree();
    let world = open(&mut party.arena);
    party.server = Server::new(&mut party.arena, &sizes, world, party.home);
    party.guests.reverse();
    party.guests.iter_mut().for_each(|guest| guest.seat = None);
    party.agree();
    let back = party.guests[1].client.survivor();
    assert_eq!(
        (back.slots(), back.block(), back.vitals.health),
        (saved.slots(), saved.block(), saved.vitals.health)
    );
    assert_eq!(party.world(1).block(pos), Some(Block::AIR));
    assert!(party.guests[0].client.survivor().slot(0).is_empty());
}

#[test]
fn a_player_goes_from_the_hosts_screen_to_a_client_and_back_with_the_same_bag() {
    let (mut party, name) = (Party::playing(0), Name::new("Ada").unwrap());
    let (home, gold) = (party.home, party.stack("gold", 5));
    let load = |party: &mut Party| {
        SavedPlayer::load_or_create(&mut party.server.world, &name, 9, home).unwrap()
    };
    let SavedPlayer { mut survivor, is_new, .. } = load(&mut party);
    assert!(is_new);
    survivor.slots_mut()[8] = gold;
    survivor.store(&mut party.server.world).unwrap();

    party.join("Ada");
    party.agree();
    assert!(!party.server.host.is_new(party.seat(0)));
    assert_eq!(party.guests[0].client.survivor().slot(8), gold);
    party.give(0, &[("planks", 2)]);
    party.server.host.disconnect(party.seat(0), &mut party.server.world);

    let SavedPlayer { survivor, is_new, .. } = load(&mut party);
    let planks = party.stack("planks", 2);
    assert_eq!((is_new, survivor.slot(0), survivor.slot(8)), (false, planks, gold));
}

#[test]
fn a_host_that_comes_back_with_another_world_is_not_mistaken_for_the_first() {
    let mut party = Party::playing(1);
    party.server = Party::new(sizes(1), presets::CELLS.blueprint()).server;
    party.guests[0].seat = None;
    assert_eq!(denial(&mut party, 0), Denial::OtherWorld);
}

#[test]
fn a_pulled_cable_loses_nothing_and_a_timeout_takes_the_player_out() {
    let mut party = Party::new(Sizes::new(HostConfig::CABLE, 2, 1), CLASSIC);
    party.join("guest");
    party.give(0, &[("planks", 9)]);
    party.guests[0].set_weather(Weather::PARTED);
    let pos = party.near(1, 3, 0);
    party.act(0, Intent::Place { pos, facing: Face::North, slot: 0 });
    party.server.world.set_block(party.near(0, 5, 0), party.block("brick")).unwrap();
    (0..30_000 / FRAME_MS).for_each(|_| party.stride(0));
    let feet = party.feet(0);
    party.guests[0].set_weather(Weather::CALM);
    party.agree();
    assert_eq!((party.server.world.block(pos), party.feet(0)), (Some(party.block("planks")), feet));

    let mut party = Party::playing(2);
    party.guests[0].set_weather(Weather::PARTED);
    let has_left = |event: &Event| matches!(event, Event::Left(_, name) if &**name == "Ada");
    assert!(
        (14_000..16_000)
            .contains(&party.until(|party| party.guests[1].events.iter().any(has_left)))
    );
    party.guests[0].set_weather(Weather::CALM);
    party.agree();
}

#[test]
fn a_player_is_taken_through_a_portal_and_sees_only_that_dimension() {
    let sizes = sizes(1);
    let mut party = Party::of(sizes, |arena| {
        let others = arena.take_dimensions(1);
        others[0] = Dimension::new(classic_with(&["jade"]));
        let opening = Opening::new(&sizes.host_world, CLASSIC).dimensions(others);
        opening.unsaved(arena.take(sizes.host_world.words()), Seed(7)).unwrap()
    });
    ["Ada", "Bo"].into_iter().for_each(|name| party.join(name));
    let (pos, jade) = (party.home.column().at(60), party.block("jade"));
    party.server.world.set_block(pos, party.block("brick")).unwrap();
    party.server.host.teleport(party.seat(0), DimensionId(1), Point::floor_centre(pos));
    party.server.equip(party.seat(0), |survivor| survivor.set_creative(true));
    party.agree();
    assert_eq!(
        (party.world(0).dimension_id(), party.world(0).block(pos)),
        (DimensionId(1), Some(Block::AIR))
    );
    party.act(0, Intent::SetBlock { pos, block: jade });
    party.agree();
    assert_eq!(party.server.world.dimension(DimensionId(1)).unwrap().block(pos), Some(jade));
    assert_eq!((party.world(0).counters().edits, party.guests[1].client.players().count()), (1, 0));
}
