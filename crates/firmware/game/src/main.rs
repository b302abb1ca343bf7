//! A Game Boy Advance game: walk an endless `planet`, dig, build, light the night, loot its towns and dungeons,
//! and find it all again.
#![no_std]
#![no_main]

mod art;
mod bag;
mod console;
mod guide;
mod look;
mod material;
mod menu;
mod message;
mod night;
mod overview;
mod painter;
mod pictures;
mod play;
mod player;
mod spot;
mod status;
mod text;
mod tools;
mod video;
mod view;

use console::Console;
use play::NewWorld;
use status::Screen;
use terrella::{
    Config, Loss, OpenError, World,
    blueprint::{Blueprint, presets},
    medium::Medium,
};
use view::View;

const BLUEPRINT: Blueprint = presets::PLANET.blueprint();
/// SRAM does not wear, so the game saves often. The index holds as many chunks as the chip can.
const CONFIG: Config = Config { autosave_ms: 5_000, saved_chunks: 640, ..Config::new(4) };

board::program!(main);

fn main() {
    let console = &mut Console::start();
    let view = View::take();
    let memory = board::static_words!(CONFIG.words());
    // SAFETY: this is a GBA, and the chip is opened only here.
    let chip = &mut unsafe { terrella_gba_save::Sram::new() };
    loop {
        let wants_erase = match play_saved(console, view, memory, chip) {
            Ok(NewWorld) => true,
            Err(OpenError::NoSave) => new_game(console, view, memory, chip),
            Err(OpenError::Damaged) => offer_salvage(console, memory, chip),
            Err(error) => offer_erase(console, error),
        };
        if wants_erase && World::erase(chip).is_err() {
            menu::notice(console, "The save chip has failed.", "It could not be erased.");
        }
    }
}

// The stack shares the internal RAM with the hot code. So a world is never moved, and each lies in
// a frame of its own.

fn play_in(
    console: &mut Console,
    view: &mut View,
    world: &mut Result<World, OpenError>,
) -> Result<NewWorld, OpenError> {
    Ok(play::run(console, view, world.as_mut().map_err(|error| *error)?))
}

#[inline(never)]
fn play_saved(
    console: &mut Console,
    view: &mut View,
    memory: &mut [u32],
    chip: &mut dyn Medium,
) -> Result<NewWorld, OpenError> {
    play_in(console, view, &mut World::open(memory, &CONFIG, BLUEPRINT, chip))
}

// Each of these returns whether the player wants the save erased.

#[inline(never)]
fn new_game(
    console: &mut Console,
    view: &mut View,
    memory: &mut [u32],
    chip: &mut dyn Medium,
) -> bool {
    let seed = menu::ask_seed(console);
    match play_in(console, view, &mut World::create(memory, &CONFIG, seed, BLUEPRINT, chip)) {
        Ok(NewWorld) => true,
        Err(error) => offer_erase(console, error),
    }
}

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
