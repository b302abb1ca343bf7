//! A Game Boy Advance game: survive on an endless `planet`. Gather, craft, farm, last the night, loot its towns
//! and dungeons, and find it all again, alone or with a friend at the other end of a link cable.
#![no_std]
#![no_main]

mod art;
mod bag;
mod cable;
mod console;
mod crafting;
mod crowd;
mod external;
mod friend;
mod goods;
mod guide;
mod hud;
mod look;
mod material;
mod menu;
mod message;
mod night;
mod overview;
mod painter;
mod party;
mod pause;
mod pictures;
mod play;
mod player;
mod session;
mod spot;
mod sprites;
mod status;
mod survival;
mod text;
mod tools;
mod video;
mod view;
mod visit;

use console::Console;
use goods::Goods;
use pause::Exit;
use play::Stage;
use status::Screen;
use terrella::{
    Config, Loss, OpenError, World,
    blueprint::{Blueprint, presets},
    life::{Life, LifeConfig},
    medium::Medium,
};
use view::View;

const BLUEPRINT: Blueprint = presets::PLANET.blueprint();
/// SRAM does not wear, so the game saves often. The index holds as many chunks as the chip can.
const CONFIG: Config = Config {
    autosave_ms: 5_000,
    saved_chunks: 640,
    record_bytes: 320,
    derived: 1_024,
    viewers: 2,
    events: 192,
    ..Config::new(4)
};
const LIFE: LifeConfig = LifeConfig::HANDHELD;

board::program!(main);

fn main() {
    let stage = &mut Stage {
        console: external::place(
            board::static_words!(external::words_for::<Console>()),
            Console::start,
        ),
        view: View::take(),
        goods: Goods::take(&BLUEPRINT),
        session_memory: board::static_words!(external::words_for::<session::Session>()),
        life_memory: board::static_words!(Life::words(&LIFE, &CONFIG)),
    };
    let memory = board::static_words!(CONFIG.words());
    let party = board::static_words!(party::WORDS);
    // SAFETY: this is a GBA, and the chip is opened only here.
    let chip = &mut unsafe { terrella_gba_save::Sram::new() };
    loop {
        let exit = match play_saved(stage, [memory, party], chip) {
            Err(OpenError::NoSave) => new_game(stage, [memory, party], chip),
            other => other,
        };
        let wants_erase = match exit {
            Ok(Exit::Join) => {
                visit::run(stage, memory, party);
                false
            }
            Ok(exit) => exit == Exit::Erase,
            Err(OpenError::Damaged) => offer_salvage(stage.console, memory, chip),
            Err(error) => offer_erase(stage.console, error),
        };
        if wants_erase && World::erase(chip).is_err() {
            menu::notice(stage.console, "The save chip has failed.", "It could not be erased.");
        }
    }
}

// The stack shares the internal RAM with the hot code. So a world is never moved, and each lies in
// a frame of its own.

fn play_in(
    stage: &mut Stage,
    world: &mut Result<World, OpenError>,
    party: &mut [u32],
) -> Result<Exit, OpenError> {
    Ok(play::run_alone(stage, world.as_mut().map_err(|error| *error)?, party))
}

#[inline(never)]
fn play_saved(
    stage: &mut Stage,
    [memory, party]: [&mut [u32]; 2],
    chip: &mut dyn Medium,
) -> Result<Exit, OpenError> {
    play_in(stage, &mut World::open(memory, &CONFIG, BLUEPRINT, chip), party)
}

#[inline(never)]
fn new_game(
    stage: &mut Stage,
    [memory, party]: [&mut [u32]; 2],
    chip: &mut dyn Medium,
) -> Result<Exit, OpenError> {
    let Some(seed) = menu::ask_seed(stage.console) else { return Ok(Exit::Join) };
    play_in(stage, &mut World::create(memory, &CONFIG, seed, BLUEPRINT, chip), party)
}

// Each of these returns whether the player wants the save erased.

#[inline(never)]
fn offer_salvage(console: &mut Console, memory: &mut [u32], chip: &mut dyn Medium) -> bool {
    menu::page("The save is damaged.", "Salvage keeps all that is\nunharmed.");
    if menu::choose(console, Screen::Damaged, &["Salvage it", "Erase it"]) == 1 {
        return menu::confirm_erase(console);
    }
    let (mut lost_chunks, mut lost_more) = (0, false);
    let mut note = |loss| match loss {
        Loss::Chunk(_) => lost_chunks += 1,
        Loss::Nothing | Loss::Blueprint => {}
        _ => lost_more = true,
    };
    if let Err(error) = World::salvage(memory, &CONFIG, BLUEPRINT, chip, &mut note) {
        return offer_erase(console, error);
    }
    let more = if lost_more { "Your place or your latest\nwork may be lost too." } else { "" };
    menu::notice(
        console,
        "The save is mended.",
        format_args!("Chunks lost: {lost_chunks}\n{more}"),
    );
    false
}

fn offer_erase(console: &mut Console, error: OpenError) -> bool {
    let cause = match error {
        OpenError::Newer => "A newer game wrote it.",
        OpenError::BeyondSalvage | OpenError::Damaged => "It is beyond salvage.",
        OpenError::Memory { .. } => "It needs more memory.",
        OpenError::MissingImages => "Its blueprint is not in\nthis game.",
        _ => "The chip has failed, or the\nsave is for another kind.",
    };
    menu::page("The save cannot be opened.", cause);
    menu::choose(console, Screen::Damaged, &["Try again", "Erase it"]) == 1
        && menu::confirm_erase(console)
}
