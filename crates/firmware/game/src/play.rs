//! Plays in one world, and goes from its frames to its pages and back.

use crate::cartridge::Cartridge;
use crate::console::{Console, key};
use crate::goods::Goods;
use crate::hud::Hud;
use crate::party::{self, Party, Role};
use crate::pause::{self, Exit};
use crate::player::Player;
use crate::session::Session;
use crate::status::Screen;
use crate::survival::{Deed, Survival};
use crate::view::View;
use crate::{bag, external, menu};
use terrella::{ColumnPos, World};

/// All that outlasts a world.
pub struct Stage<'a> {
    pub console: &'a mut Console,
    pub cartridge: &'a Cartridge,
    pub view: &'a mut View,
    pub goods: &'a Goods,
    pub session_memory: &'a mut [u32],
    pub life_memory: &'a mut [u32],
}

/// A world that has no player's record yet takes their place from the survivor of `party`.
#[inline(never)]
pub fn run<'p>(
    stage: &mut Stage,
    world: &mut World,
    party: impl FnOnce(&mut World) -> Party<'p>,
) -> Exit {
    let Stage { console, view, goods, session_memory, life_memory, .. } = stage;
    view.adopt(world);
    let session = external::place(session_memory, move || {
        let party = party(world);
        let start = Player::at(party.survivor().block().column());
        let player = Player::load(world).unwrap_or(start);
        player.store(world);
        let (hud, was_connected) = (Hud::new(party.survivor()), party.is_connected());
        let survival = Survival::new(life_memory, world, party);
        let (friend, tools, guide, message, dusk, view_lag, crossing_ticks) = Default::default();
        Session {
            console,
            world,
            view,
            goods,
            survival,
            player,
            friend,
            tools,
            hud,
            guide,
            message,
            dusk,
            was_connected,
            view_lag,
            crossing_ticks,
        }
    });
    let exit = play(session);
    session.survival.party.hang_up(session.world);
    exit
}

/// Plays in the player's own world.
pub fn run_alone(stage: &mut Stage, world: &mut World, party_memory: &mut [u32]) -> Exit {
    menu::page("Making the world...", format_args!("seed {}", world.seed()));
    stage.console.next_frame(Screen::Loading);
    let (goods, cartridge) = (stage.goods, stage.cartridge);
    run(stage, world, move |world| {
        // A world that is all ocean has no spawn point, but the player has a boat.
        let saved = Player::load(world).map(|player| player.pos);
        let known = saved.or_else(|| Some(cartridge.slot_of(world)?.start));
        let start = known.or_else(|| world.spawn().ok()).unwrap_or(ColumnPos::ORIGIN);
        Party {
            role: Role::Alone(
                [party::load(world, party::OWN_LOCKER, &goods.kit, start)],
                party_memory,
            ),
            cable: None,
        }
    })
}

#[inline(never)]
fn play(session: &mut Session) -> Exit {
    session.load();
    session.show_world();
    session
        .message
        .say("Hold B to dig or to fight.  A uses, L and R choose.     START crafts. SELECT maps.");
    loop {
        if let Some(chest) = session.frame() {
            bag::show(session, Some(chest));
        } else if !session.survival.survivor().is_alive() {
            mourn(session);
            continue;
        } else if session.console.pressed(key::SELECT) {
            pause::show_map(session);
        } else if !session.console.pressed(key::START) {
            continue;
        } else if let Some(exit) = pause::show(session) {
            return exit;
        }
        session.show_world();
    }
}

/// Waits while the rules drop the bag, and then takes the player home.
#[inline(never)]
fn mourn(session: &mut Session) {
    let (x, z) = (session.player.pos.x(), session.player.pos.z());
    menu::page("You have died.", format_args!("Your things lie at\nx {x}, z {z}."));
    let mut choices = menu::Choices { names: &["Wake up at home"], column: 2, row: 17, marked: 0 };
    while !session.survival.survivor().is_alive() {
        session.console.next_frame(Screen::Dead);
        if choices.update(session.console).is_some() {
            let _ = session.act(Deed::Respawn).inspect_err(|why| menu::page("You have died.", why));
        } else {
            session.live();
        }
    }
    session.player.go_to(session.world, session.survival.survivor().block().column());
    session.travel("Waking up...");
}
