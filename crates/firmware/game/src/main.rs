//! A Game Boy Advance game: survive on an endless `planet`, or in the world that was put into its ROM. Gather,
//! craft, farm, last the night, loot its towns and dungeons, and find it all again, alone or with a friend at
//! the other end of a link cable.
#![no_std]
#![no_main]

mod art;
mod bag;
mod cable;
mod cartridge;
mod console;
#[path = "../../../export/src/rom/contract.rs"]
mod contract;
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
mod tints;
mod tools;
mod video;
mod view;
mod visit;

use cartridge::Cartridge;
use console::Console;
use contract::CONFIG;
use goods::Goods;
use pause::Exit;
use play::Stage;
use status::Screen;
use terrella::{
    Loss, OpenError, World,
    blueprint::BlueprintError,
    life::{Life, LifeConfig},
    medium::Medium,
};
use view::View;

const LIFE: LifeConfig = LifeConfig::HANDHELD;

board::program!(main);

fn main() {
    let console =
        external::place(board::static_words!(external::words_for::<Console>()), Console::start);
    let cartridge = read_cartridge(console);
    let stage = &mut Stage {
        console,
        cartridge,
        view: View::take(),
        goods: Goods::take(&cartridge.blueprint()),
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
            Err(OpenError::Damaged) => offer_salvage(stage, memory, chip),
            Err(error) => offer_erase(stage.console, error),
        };
        if wants_erase && World::erase(chip).is_err() {
            menu::notice(stage.console, "The save chip has failed.", "It could not be erased.");
        }
    }
}

/// Stops at a page if the ROM is damaged, since a world with wrong tables would spoil the save.
#[inline(never)]
fn read_cartridge(console: &mut Console) -> &'static Cartridge {
    if cartridge::slot().is_some() {
        menu::page("Reading the world...", "");
        console.next_frame(Screen::Loading);
    }
    let words = board::static_words!(external::words_for::<Result<Cartridge, BlueprintError>>());
    let Ok(cartridge) = external::place(words, Cartridge::read) else {
        menu::page("This ROM is damaged.", "Copy it again. Your save\nhas not been touched.");
        loop {
            console.next_frame(Screen::Notice);
        }
    };
    cartridge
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
    let world = &mut World::open(memory, &CONFIG, stage.cartridge.blueprint(), chip);
    if world.as_ref().is_ok_and(|world| offer_own_world(stage, world)) {
        return Ok(Exit::Erase);
    }
    play_in(stage, world, party)
}

#[inline(never)]
fn new_game(
    stage: &mut Stage,
    [memory, party]: [&mut [u32]; 2],
    chip: &mut dyn Medium,
) -> Result<Exit, OpenError> {
    let (seed, blueprint) = (stage.cartridge.world.map(|it| it.seed), stage.cartridge.blueprint());
    let Some(seed) = seed.or_else(|| menu::ask_seed(stage.console)) else { return Ok(Exit::Join) };
    play_in(stage, &mut World::create(memory, &CONFIG, seed, blueprint, chip), party)
}

// Each of these returns whether the player wants the save erased.

/// Asks only if the cartridge has a world, and the save is of another.
#[inline(never)]
fn offer_own_world(Stage { console, cartridge, .. }: &mut Stage, saved: &World) -> bool {
    if cartridge.world.is_none() || cartridge.slot_of(saved).is_some() {
        return false;
    }
    let kind =
        if saved.terrain_blueprint() == cartridge.blueprint() { "the same" } else { "another" };
    loop {
        menu::page(
            "The save is another world.",
            format_args!("It has {kind} blueprint,\nand this seed:\n{}", saved.seed()),
        );
        let choices = ["Play the saved world", "Erase it for the ROM's"];
        if menu::choose(console, Screen::OtherWorld, &choices) == 0 {
            return false;
        } else if menu::confirm_erase(console) {
            return true;
        }
    }
}

#[inline(never)]
fn offer_salvage(stage: &mut Stage, memory: &mut [u32], chip: &mut dyn Medium) -> bool {
    let (console, blueprint) = (&mut *stage.console, stage.cartridge.blueprint());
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
    if let Err(error) = World::salvage(memory, &CONFIG, blueprint, chip, &mut note) {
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
        OpenError::MissingImages => "It is of a world that is\nnot in this ROM.",
        _ => "The chip has failed, or the\nsave is for another kind.",
    };
    menu::page("The save cannot be opened.", cause);
    menu::choose(console, Screen::Damaged, &["Try again", "Erase it"]) == 1
        && menu::confirm_erase(console)
}
