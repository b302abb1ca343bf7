//! Joins the world of the console at the cable's other end.

use crate::cable::Cable;
use crate::console::{Console, key};
use crate::party::{self, Party, Role};
use crate::play::{self, Stage};
use crate::session::FRAME_MS;
use crate::status::{self, Screen};
use crate::{CONFIG, menu, video};
use terrella::{Blueprints, Budget, Config, World};
use terrella_net::{Client, ClientState, Denial};

const MIRROR: Config =
    Config { derived: CONFIG.derived, edits: 8_192, ..Config::new(party::GUEST.radius) };
const _: () = assert!(MIRROR.words() <= CONFIG.words());
/// The lines of the screen that a step of loading may take.
const TICK_LINES: u32 = 64;

/// Returns when the player has given up or left.
#[inline(never)]
pub fn run(stage: &mut Stage, memory: &mut [u32], party_memory: &mut [u32]) {
    menu::page(
        "Looking for a host...",
        "Your friend chooses\nHost a friend, after START.\n\n\nB gives up",
    );
    // The world then has the host's tables, so they can be compared with the game's.
    let blueprints = Blueprints { current: None, known: &stage.cartridge.blueprints };
    let client = Client::new(party_memory, &party::GUEST, blueprints, stage.console.frames);
    let mut client = client.expect("the memory is sized for it");
    // SAFETY: no session is under way, and each closes its cable.
    let mut cable = unsafe { Cable::open() };
    while client.state() != ClientState::Invited {
        if !waits(stage.console, &client, &mut cable) {
            return;
        }
        party::talk_to_host(&mut client, &mut cable, None);
    }
    let world = &mut client.open(memory, &MIRROR, &mut []);
    let Ok(world) = world else { return refuse(stage.console, Denial::OtherWorld) };
    if world.blueprint() != stage.cartridge.blueprint() {
        refuse(stage.console, Denial::OtherWorld);
    } else if enter(stage.console, &mut client, &mut cable, world) {
        play::run(stage, world, move |_| Party { role: Role::Guest(client), cable: Some(cable) });
    }
}

/// Lets a frame pass, and says whether to go on.
fn waits(console: &mut Console, client: &Client, cable: &mut Cable) -> bool {
    console.next_frame(Screen::Joining);
    cable.untold_ms += FRAME_MS;
    if let ClientState::Refused(why) = client.state() {
        refuse(console, why);
        return false;
    }
    !console.pressed(key::B)
}

fn refuse(console: &mut Console, why: Denial) {
    let cause = match why {
        Denial::Full => "The host's save is full.",
        Denial::NoRoom | Denial::OtherWorld => {
            "The host has another world.\nYou both need the same ROM."
        }
        _ => "The host has another game.",
    };
    status::set_line(cause);
    menu::notice(console, "You cannot join.", cause);
}

/// Makes the terrain around the player while the host sends what has been changed there.
#[inline(never)]
fn enter(console: &mut Console, client: &mut Client, cable: &mut Cable, world: &mut World) -> bool {
    menu::page("Joining...", format_args!("seed {}", world.seed()));
    while waits(console, client, cable) {
        party::talk_to_host(client, cable, Some(world));
        let pos = client.survivor().block().column();
        let corners =
            [[-8, -6], [8, -6], [-8, 6], [8, 6]].map(|[dx, dz]| pos.offset(dx, dz).unwrap_or(pos));
        let is_playing = client.state() == ClientState::Playing;
        if is_playing && corners.iter().all(|corner| client.is_known(corner.chunk())) {
            return true;
        }
        while is_playing && !world.is_loaded() && video::lines_left() > TICK_LINES {
            // A world without a save has nothing that could fail.
            let _ = world.tick(pos, 0, &mut Budget::default());
        }
    }
    false
}
