//! The figures of docs/figures.md. `--nocapture` prints them.

use crate::*;
use terrella::Face;
use terrella_harness::together::Weather;
use terrella_net::{ClientConfig, Link};

#[test]
fn joining_an_untouched_world_takes_at_most_512_bytes() {
    for (name, blueprint) in [("classic", CLASSIC), ("planet", PLANET)] {
        let mut party = Party::new(Sizes::new(HostConfig::INTERNET, 1, 8), blueprint);
        party.invite("Ada", ANY_PRESET);
        let corner = party.home.chunk().offset(8, 8).unwrap();
        party.until(|party| party.guests[0].is_ready() && party.guests[0].client.is_known(corner));
        let (client, entities) =
            (&party.guests[0].client, party.guests[0].client.entities(party.world(0)).count());
        let (down, up) = (client.traffic().received_bytes, client.traffic().sent_bytes);
        println!(
            "joining {name} at radius 8: {down} bytes down and {up} up, with {entities} creatures"
        );
        assert!(down + up <= 512 && client.fetched_bytes() == 0);
    }
}

#[test]
fn walking_over_untouched_land_takes_no_byte_of_terrain() {
    let mut party = Party::new(sizes(2), PLANET);
    party.join("Ada");
    party.lift(0);
    let before = party.server.host.traffic(party.seat(0));
    (0..40_000 / FRAME_MS).for_each(|_| party.stride(0));
    party.agree();
    let after = party.server.host.traffic(party.seat(0));
    let [down, up] =
        [after.sent_bytes - before.sent_bytes, after.received_bytes - before.received_bytes]
            .map(|bytes| bytes / 40);
    println!(
        "walking 200 blocks of planet: {} bytes of terrain; {down} bytes a second down and {up} up",
        after.terrain_bytes
    );
    assert!(party.feet(0).column().unwrap().x() >= party.home.x() + 195);
    assert_eq!(after.terrain_bytes, 0);
}

#[test]
fn a_block_edit_takes_at_most_12_bytes_with_its_packet() {
    let mut party = Party::new(Sizes::new(HostConfig::INTERNET, 1, 6), CLASSIC);
    party.join("Ada");
    let (brick, column) = (party.block("brick"), party.near(6 * 16, 0, 6 * 16).column());
    let odd = party.block("chest").with_facing(Face::East).with_waterlogged(true);
    let mut most = 0;
    let edits = (0..8).map(|y| (50 + y, brick)).chain([
        (53, odd),
        (55, Block::AIR),
        (5, Block::AIR),
        (6, brick),
    ]);
    let undoing = [5, 6, 50, 51, 52, 53, 54, 56, 57]
        .map(|y| (y, party.server.world.block(column.at(y)).unwrap()));
    for (y, block) in edits.chain(undoing) {
        party.server.world.set_block(column.at(y), block).unwrap();
        party.guests[0].down.log = Some(Vec::new());
        party.run(FRAME_MS);
        assert_eq!(party.world(0).block(column.at(y)), Some(block));
        // Now and then the clock or a check travels with it.
        let is_alone =
            |packet: &Vec<u8>| packet.len() == 5 + [7, 5, 5][usize::from(packet[5] - 11)];
        let log = party.guests[0].down.log.take().unwrap();
        let own = log.iter().filter(|packet| {
            packet.get(5).is_some_and(|tag| (11..=13).contains(tag)) && is_alone(packet)
        });
        most = own.map(Vec::len).fold(most, usize::max);
    }
    let terrain = party.server.host.traffic(party.seat(0)).terrain_bytes;
    println!(
        "21 block edits: {terrain} bytes of messages, and {most} at most with a packet's header"
    );
    assert!(most == 12 && terrain <= 21 * 7);
    assert!(!party.world(0).chunk(column.chunk()).unwrap().is_edited());
}

#[test]
fn a_fifth_lost_and_300_ms_of_delay_are_playable() {
    let mut party = Party::new(sizes(2), CLASSIC);
    ["Ada", "Bo"]
        .into_iter()
        .for_each(|name| party.invite(name, ANY_PRESET).set_weather(Weather::BAD));
    let joining_ms = party.until(|party| party.guests.iter().all(Guest::is_ready));
    party.give(0, &[("planks", 64)]);
    (0..2).for_each(|guest| party.lift(guest));
    party.guests[0].events.clear();
    let (mut waits, mut longest_stride, mut stalls) = (Vec::new(), 0, 0);
    let seen_x =
        |party: &Party| party.guests[1].client.players().next().unwrap().pose.feet.units()[0];
    for round in 0..60 {
        let pos = party.feet(0).block().unwrap().offset(0, -1, 1).unwrap();
        party.act(0, Intent::Place { pos, facing: Face::North, slot: 0 });
        let planks = Some(party.block("planks"));
        let mut waited_ms = 0;
        while party.world(1).block(pos) != planks {
            assert!(party.world(0).block(pos) == planks && waited_ms < 10_000);
            let (before, feet) = (seen_x(&party), party.feet(0));
            party.guests[1].client.survivor_mut().set_feet(feet);
            party.stride(0);
            let stride = seen_x(&party) - before;
            (longest_stride, stalls) =
                (longest_stride.max(stride), stalls + u32::from(stride == 0 && round > 0));
            waited_ms += FRAME_MS;
        }
        waits.push(waited_ms);
    }
    party.agree();
    waits.sort_unstable();
    let stalled = 100 * stalls * FRAME_MS / waits.iter().sum::<u32>();
    println!(
        "20 % loss and 300 ms each way: joined in {joining_ms} ms; another player sees an edit after {} ms (median), {} (9 in 10) and {} (worst); a walker stands still in {stalled} % of frames, and leaps {:.2} blocks at most",
        waits[30],
        waits[54],
        waits[59],
        longest_stride as f64 / f64::from(ONE),
    );
    assert!(waits[30] <= 800 && waits[54] <= 1500 && stalled <= 15);
    assert!(
        !party.guests[0]
            .events
            .iter()
            .any(|event| matches!(event, Event::Refused { .. } | Event::Moved { .. }))
    );
}

#[test]
fn a_thousand_edits_cross_the_cable_within_five_seconds() {
    let mut sizes = Sizes { budget: 500, ..Sizes::new(HostConfig::CABLE, 2, 2) };
    sizes.client = ClientConfig::CABLE;
    let mut party = Party::new(sizes, PLANET);
    let (mut rng, corner) =
        (fastrand::Rng::with_seed(1), party.home.chunk().offset(-2, -2).unwrap().corner());
    let blocks = ["planks", "brick", "stone", "log"].map(|name| party.block(name));
    while party.server.world.counters().edits < 1000 {
        let column = corner.offset(rng.i32(0..80), rng.i32(0..80)).unwrap();
        party.server.world.set_block(column.at(rng.u8(50..60)), blocks[rng.usize(..4)]).unwrap();
    }
    party.invite("guest", PLANET.into()).set_weather(Weather { delay_ms: 50, ..Weather::CALM });
    let ms = party.until(|party| party.guests[0].client.is_known(corner.chunk()));
    let traffic = party.server.host.traffic(party.seat(0));
    let memory = [HostConfig::CABLE.words(), ClientConfig::CABLE.words()].map(|words| 4 * words);
    println!(
        "1,000 scattered edits over the cable: {ms} ms, {} bytes; host and client take {memory:?} bytes",
        traffic.sent_bytes
    );
    assert!(ms <= 5000 && traffic.sent_bytes <= Link::CABLE.bytes_per_second * ms / 1000 + 200);
    assert!(party.world(0).counters().edits >= 1000 && memory.iter().all(|&bytes| bytes <= 8192));
    party.agree();
}
