//! Two players, on two consoles with a link cable between them.

use super::gamer::{Arcade, Gamer, Heading, Screen, Watch, key};
use super::saves::CommandLine;
use super::scout::Scout;
use crate::targets::report::Report;
use anyhow::Result;

const HOST: usize = 0;
const GUEST: usize = 1;
const JOINING_FRAMES: u32 = 5 * 60 - 2;
/// As in the game's `status.rs`.
const ON_THE_SCREEN: u32 = 2;

/// Lets `play` at one console. The other keeps its keys as they are.
fn on<'a, T>(
    pair: &mut Gamer<'a>,
    side: usize,
    play: impl FnOnce(&mut Gamer<'a>) -> Result<T>,
) -> Result<T> {
    pair.console.turn_to(side)?;
    play(pair)
}

/// Takes the fourth choice of the pause menu: to host, to stop, or to leave.
fn switch_company(gamer: &mut Gamer) -> Result<()> {
    gamer.tap(key::START)?;
    gamer.await_screen(Screen::Menu)?;
    [key::DOWN, key::DOWN, key::DOWN, key::A].into_iter().try_for_each(|key| gamer.tap(key))
}

/// Returns the frames from the guest's key press until it plays.
fn join(pair: &mut Gamer) -> Result<u32> {
    pair.console.turn_to(GUEST)?;
    pair.await_screen(Screen::Seed)?;
    pair.console.hold(0, 2)?;
    pair.console.hold(key::SELECT, 2)?;
    Ok(2 + pair.await_screen(Screen::World)?)
}

fn start<'a>(arcade: &'a Arcade, save: &[u8]) -> Result<Gamer<'a>> {
    let mut pair = arcade.start_all(&[save, &[]], Screen::World)?;
    pair.console.plug()?;
    switch_company(&mut pair)?;
    pair.await_screen(Screen::World)?;
    Ok(pair)
}

/// Whether the two, who stand on one tile, see the same ground.
fn agree(pair: &mut Gamer) -> Result<bool> {
    let [host, guest] =
        [HOST, GUEST].map(|side| on(pair, side, |it| Ok((it.status()?.pos, it.sight()?))));
    let (host, guest) = (host?, guest?);
    Ok(host.0 == guest.0 && host.1.differing_squares(&guest.1) == 0)
}

fn screenshots(pair: &mut Gamer, name: &str) -> Result<()> {
    on(pair, HOST, |host| host.screenshot(&format!("{name}-host")))?;
    on(pair, GUEST, |guest| guest.screenshot(&format!("{name}-guest")))
}

/// Holds both consoles to no dropped frame and no missing ground.
fn smoothly<T>(
    pair: &mut Gamer,
    what: &str,
    report: &mut Report,
    play: impl FnOnce(&mut Gamer) -> Result<T>,
) -> Result<T> {
    let watches = [on(pair, HOST, Watch::start)?, on(pair, GUEST, Watch::start)?];
    let result = play(pair)?;
    for ((side, watch), who) in watches.into_iter().enumerate().zip(["host", "guest"]) {
        on(pair, side, |it| watch.stop(it, &format!("link: {what}, {who}"), report))?;
    }
    Ok(result)
}

fn dig(gamer: &mut Gamer, heading: Heading) -> Result<()> {
    gamer.face(heading)?;
    gamer.dig()
}

pub fn share_a_world(arcade: &Arcade, cli: &CommandLine, report: &mut Report) -> Result<()> {
    let mut pair = start(arcade, &cli.paved_save()?)?;
    let pair = &mut pair;
    let watch = on(pair, HOST, Watch::start)?;
    let frames = join(pair)?;
    on(pair, HOST, |host| watch.stop(host, "link: a guest joins, host", report))?;
    report.at_most("link: frames until a world of 1,000 edits is playable", frames, JOINING_FRAMES);
    report.holds("link: the guest sees what the host sees", agree(pair)?);

    let [is_shared, is_mended, is_far] = smoothly(pair, "building and walking", report, |pair| {
        on(pair, HOST, |host| dig(host, Heading::WEST).and_then(|()| host.build("torch")))?;
        let items = on(pair, GUEST, Gamer::status)?.items;
        dig(pair, Heading::NORTH)?;
        let is_shared = agree(pair)? && pair.status()?.items > items;
        Ok([is_shared, pull_the_cable(pair)?, part_and_meet(pair)?])
    })?;
    report.holds("link: each sees what the other digs and builds", is_shared);
    report
        .holds("link: what both do while the cable is pulled is there once it is back", is_mended);
    report.holds("link: they part by 90 blocks, and meet again", is_far);

    // The host saves, and loses its power. The guest finds its way back by itself.
    let guest = on(pair, GUEST, Gamer::status)?;
    on(pair, HOST, |host| {
        host.save()?;
        host.console.reset()?;
        host.await_boot(Screen::World)?;
        switch_company(host)?;
        host.wait("the guest's return", |status| status.friend == ON_THE_SCREEN)
    })?;
    let is_kept = |pair: &mut Gamer| -> Result<bool> {
        let now = on(pair, GUEST, Gamer::status)?;
        Ok((now.pos, now.items) == (guest.pos, guest.items))
    };
    pair.console.hold(0, 30)?;
    let outlasts_reset = is_kept(pair)?;
    switch_company(pair)?;
    join(pair)?;
    report.holds(
        "link: the guest's bag and place outlast the host's reset, and its own leaving",
        outlasts_reset && is_kept(pair)?,
    );
    Ok(())
}

/// The cable goes out just before the guest has dug a block, and comes back the other way round.
fn pull_the_cable(pair: &mut Gamer) -> Result<bool> {
    let before = on(pair, GUEST, Gamer::status)?;
    // Dirt takes 36 frames, and the guest notices after 15 that it is alone.
    pair.console.hold(key::B, 30)?;
    pair.console.pull()?;
    pair.console.hold(key::B, 12)?;
    pair.console.hold(0, 20)?;
    let is_pending =
        pair.status()?.edits == before.edits + 1 && pair.status()?.items == before.items;
    screenshots(pair, "pulled")?;
    on(pair, HOST, |host| dig(host, Heading::EAST))?;
    let has_drifted = !agree(pair)?;
    pair.console.plug()?;
    pair.console.hold(0, 90)?;
    Ok(is_pending && has_drifted && agree(pair)? && pair.status()?.items == before.items + 1)
}

fn part_and_meet(pair: &mut Gamer) -> Result<bool> {
    let [x, z] = pair.status()?.pos;
    let mut farthest = 0;
    for ways in [[Heading::WEST, Heading::EAST], [Heading::EAST, Heading::WEST]] {
        for _ in 0..75 {
            on(pair, HOST, |host| host.steer(ways[HOST]))?;
            on(pair, GUEST, |guest| guest.steer(ways[GUEST]))?;
        }
        let apart = on(pair, GUEST, Gamer::status)?.pos[0] - on(pair, HOST, Gamer::status)?.pos[0];
        farthest = farthest.max(apart);
    }
    on(pair, HOST, |host| host.console.hold(0, 0))?;
    on(pair, GUEST, |guest| Scout::default().approach(guest, [x + 2, z - 2]))?;
    on(pair, HOST, |host| Scout::default().approach(host, [x - 2, z - 2]))?;
    pair.console.hold(0, 20)?;
    screenshots(pair, "met")?;
    let sees = |side| on(pair, side, |it| Ok(it.status()?.friend == ON_THE_SCREEN));
    Ok(farthest >= 90
        && [HOST, GUEST].map(sees).into_iter().collect::<Result<Vec<_>>>()? == [true; 2])
}

/// The host runs from the zombies while the guest joins, and then both do.
pub fn share_a_farm(arcade: &Arcade, cli: &CommandLine, report: &mut Report) -> Result<()> {
    let mut pair = start(arcade, &cli.homestead()?)?;
    let pair = &mut pair;
    on(pair, GUEST, |guest| guest.tap(key::SELECT))?;
    let lap = |pair: &mut Gamer, sides: &[usize]| {
        for heading in [Heading::WEST, Heading::NORTH, Heading::EAST, Heading::SOUTH] {
            for _ in 0..10 / sides.len() {
                sides
                    .iter()
                    .try_for_each(|&side| on(pair, side, |it| it.steer(heading)).map(drop))?;
            }
        }
        anyhow::Ok(())
    };
    for _ in 0..2 {
        lap(pair, &[HOST])?;
    }
    on(pair, GUEST, |guest| guest.await_screen(Screen::World))?;
    let seen = smoothly(pair, "on the crowded farm", report, |pair| {
        (0..4).try_for_each(|_| lap(pair, &[HOST, GUEST]))?;
        screenshots(pair, "shared-farm")?;
        Ok(pair.status()?.creatures)
    })?;
    report.holds(&format!("link: the guest is told of the farm's {seen} creatures"), seen >= 16);
    Ok(())
}
