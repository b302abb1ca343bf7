//! What a host's game needs for rules of its own, such as a shop.

use crate::*;
use terrella::{DimensionId, Face};
use terrella_harness::together::Weather;
use terrella_net::{GAME_DATA_BYTES, GameDataTooLong, Link};

fn rejoin(party: &mut Party) {
    let seat = party.guests[0].seat.take().unwrap();
    party.server.host.disconnect(seat, &mut party.server.world);
    assert_eq!((party.server.host.is_new(seat), party.server.host.viewer(seat)), (false, None));
    party.run(3000);
    party.agree();
}

#[test]
fn a_player_is_new_only_once_and_has_a_viewer_while_in_the_world() {
    let mut party = Party::playing(2);
    rejoin(&mut party);
    assert_eq!([0, 1].map(|guest| party.server.host.is_new(party.seat(guest))), [false, true]);

    let far = party.near(500, 0, 0);
    party.server.host.teleport(party.seat(1), DimensionId::FIRST, Point::floor_centre(far));
    party.agree();
    let viewer = party.server.host.viewer(party.seat(1)).unwrap();
    assert_eq!(party.server.world.select(viewer).unwrap().centre(), far.chunk());
}

#[test]
fn each_client_gets_the_latest_of_its_own_game_data_also_after_a_timeout() {
    let link = Link { timeout_ms: 3000, ..Link::CABLE };
    let mut party = Party::new(Sizes::new(HostConfig { link, ..HostConfig::CABLE }, 2, 1), CLASSIC);
    ["Ada", "Bo"].into_iter().for_each(|name| party.join(name));
    let (seat, longest) = (party.seat(0), [7; GAME_DATA_BYTES]);
    party.server.host.set_game_data(seat, b"12 gold").unwrap();
    party.server.host.set_game_data(seat, &longest).unwrap();
    assert_eq!(party.server.host.set_game_data(seat, &[0; 65]), Err(GameDataTooLong));
    party.agree();
    assert_eq!([0, 1].map(|guest| party.guests[guest].client.game_data()), [&longest[..], &[]]);

    for weather in [Weather::PARTED, Weather::CALM] {
        party.guests[0].set_weather(weather);
        party.run(5000);
    }
    assert_eq!(party.guests[0].client.game_data(), longest);
    rejoin(&mut party);
    assert_eq!(party.guests[0].client.game_data(), []);
}

#[test]
fn game_data_that_changes_in_every_frame_leaves_room_for_the_rest() {
    let mut party = Party::new(Sizes::new(HostConfig::CABLE, 2, 1), CLASSIC);
    party.join("Ada");
    let (pos, planks) = (party.near(3, 4, 0), party.block("planks"));
    for frame in 0..200 {
        party.server.host.set_game_data(party.seat(0), &[frame; GAME_DATA_BYTES]).unwrap();
        if frame == 150 {
            party.server.world.set_block(pos, planks).unwrap();
        }
        party.run(FRAME_MS);
    }
    assert_eq!(party.world(0).block(pos), Some(planks));
    assert!(party.guests[0].client.game_data()[0] >= 185);
}

#[test]
fn the_hosts_game_refuses_one_of_its_own_intents_until_that_is_answered() {
    let mut party = Party::playing(1);
    let (pos, seat) = (party.home, party.seat(0));
    let numbers = [1, 2].map(|price| party.act(0, Intent::Custom { pos, bytes: [price; 8] }));
    let asked = Event::Custom { from: seat, pos, bytes: [2; 8], number: numbers[1] };
    party.until(|party| party.server.events.contains(&asked));
    party.server.host.refuse(seat, numbers[1], Refusal::NotAllowed);
    // A number that shares its place among the verdicts is of no intent.
    party.server.host.refuse(seat, numbers[1].wrapping_sub(16), Refusal::Gone);
    party.guests[0].events.clear();
    party.agree();
    assert_eq!(
        party.guests[0].events,
        [Event::Refused { number: numbers[1], why: Refusal::NotAllowed }]
    );
}

#[test]
fn the_game_carries_out_its_own_intent_before_the_next_that_came_with_it() {
    let mut party = Party::new(sizes(1), PLANET);
    party.join("Ada");
    party.give(0, &[("seeds", 1)]);
    let (field, crop) = (party.near(1, 3, 0), party.near(1, 4, 0));
    party.act(0, Intent::Custom { pos: field, bytes: *b"till it!" });
    party.act(0, Intent::Place { pos: crop, facing: Face::North, slot: 0 });
    party.until(|party| party.server.events.iter().any(|it| matches!(it, Event::Custom { .. })));
    party.server.world.set_block(field, party.block("farmland")).unwrap();
    party.agree();
    assert_eq!(party.refusals(0), []);
    assert_eq!(party.server.world.block(crop), Some(party.block("wheat_sprout")));
}

#[test]
fn a_refusal_names_its_cause() {
    let mut party = Party::new(sizes(1), PLANET);
    party.join("Ada");
    party.give(0, &[("seeds", 1), ("door", 1), ("coin", 1), ("planks", 1)]);
    let (air, chest) = (party.near(1, 4, 0), party.near(1, 2, 0));
    party.server.world.set_block(chest, party.block("chest")).unwrap();
    party.server.world.set_chest(chest, &[party.stack("gem", 1)]).unwrap();
    party.agree();
    for (pos, slot) in [(air, 0), (air, 1), (air, 2), (chest, 3)] {
        party.act(0, Intent::Place { pos, facing: Face::North, slot });
    }
    party.act(0, Intent::Take { pos: chest, slot: 0, count: 1, to: Some(0) });
    party.agree();
    use Refusal::*;
    assert_eq!(party.refusals(0), [NoSoil, NoSupport, WrongItem, Occupied, NoRoomForItems]);
}
