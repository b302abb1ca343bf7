//! The pause menu, and the map.

use crate::console::key;
use crate::menu::{self, Choices};
use crate::overview::Overview;
use crate::session::Session;
use crate::status::Screen;
use crate::text::{self, COLUMNS, Ink, ROWS};
use crate::video::{self, Scene};
use crate::{bag, cartridge, crafting};

/// Why the player leaves a world.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Erase,
    Join,
    GoHome,
}

const ALONE: &[&str] = &["Craft", "Bag", "Play on", "Host a friend", "Join a friend", "New world"];
/// A cartridge that has a world has no other.
const ALONE_IN_ONE_WORLD: &[&str] =
    &["Craft", "Bag", "Play on", "Host a friend", "Join a friend", "Start over"];
const AS_HOST: &[&str] = &["Craft", "Bag", "Play on", "Stop hosting"];
const AS_GUEST: &[&str] = &["Craft", "Bag", "Play on", "Leave"];

/// Opening this menu saves.
#[inline(never)]
pub fn show(session: &mut Session) -> Option<Exit> {
    session.console.next_frame(Screen::Loading);
    session.survival.store(session.world);
    session.world.request_commit();
    let (is_guest, is_alone) =
        (session.survival.party.is_guest(), session.survival.party.cable.is_none());
    let names = match (is_guest, is_alone) {
        (true, _) => AS_GUEST,
        (_, true) if cartridge::slot().is_some() => ALONE_IN_ONE_WORLD,
        (_, true) => ALONE,
        _ => AS_HOST,
    };
    text::paper(6..25, 2..6 + 2 * names.len());
    video::show(Scene::Paused { darkness: session.darkness() });
    let mut choices = Choices { names, column: 8, row: 6, marked: 0 };
    let commits = session.world.counters().commits;
    loop {
        session.add_sprites();
        session.idle();
        session.console.next_frame(Screen::Menu);
        let state = match session.world.is_saved()
            || !is_alone && session.world.counters().commits > commits
        {
            _ if is_guest => "The host saves.",
            true => "All is saved.",
            false => "Saving...    ",
        };
        text::put(8, 3, Ink::Dim, state.as_bytes());
        let is_hurt =
            session.hud.follow_vitals(session.survival.survivor().vitals, &mut session.message);
        match choices.update(session.console) {
            Some(0) => crafting::show(session),
            Some(1) => bag::show(session, None),
            Some(3) if is_guest => return Some(Exit::GoHome),
            Some(3) if is_alone => {
                session.survival.party.host(session.world);
                session.message.say("Your friend can join now.");
            }
            Some(3) => session.survival.party.hang_up(session.world),
            Some(4) if session.world.commit().is_ok() => return Some(Exit::Join),
            Some(4) => session.message.say("The save chip has failed."),
            Some(5) => return menu::confirm_erase(session.console).then_some(Exit::Erase),
            None if !is_hurt && !session.console.pressed(key::B | key::START) => continue,
            _ => {}
        }
        return None;
    }
}

#[inline(never)]
pub fn show_map(session: &mut Session) {
    let mut overview = Overview::open(session.world, session.player.pos);
    video::show(Scene::Overview);
    loop {
        session.console.next_frame(Screen::Map);
        let is_hurt =
            session.hud.follow_vitals(session.survival.survivor().vitals, &mut session.message);
        if is_hurt || session.console.pressed(key::B | key::SELECT | key::START) {
            return text::paper(0..COLUMNS, 0..ROWS);
        }
        overview.add_pin(session.player.pos, &mut session.console.sprites);
        if !overview.draw_next(session.world, &session.view.looks) {
            session.idle();
        }
    }
}
