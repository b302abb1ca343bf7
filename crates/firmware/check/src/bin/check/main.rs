//! Prints hashes of noise, terrain, saves, meshes and a living world. Every machine must print the
//! same ones.
//!
//! On the GBA, an argument names the cartridge's save chip, and only a session on that is played.
//! The desktop plays those sessions on memory of the same shapes.
#![no_std]
#![no_main]

#[cfg(not(board = "microbit"))]
mod life;
#[cfg(not(any(board = "gba", board = "microbit")))]
mod mesh;
mod noise;
mod session;
mod terrain;

use terrella::{
    blueprint::presets,
    medium::{self, Medium},
};

board::program!(main);

fn main() {
    #[cfg(board = "microbit")]
    board::stack::paint();
    let memory = board::static_words!(session::CONFIG.words());
    let seed = check::typed_seed();
    #[cfg(not(board = "microbit"))]
    let image: &mut [u8] = bytemuck::cast_slice_mut(board::static_words!(128 * 1024 / 4));

    #[cfg(any(board = "gba", board = "desktop"))]
    let mut on_chip = |name: &str, chip: &mut dyn Medium| {
        session::check(["chip", name], seed, presets::PATCHWORK.blueprint(), memory, chip);
    };
    #[cfg(board = "gba")]
    if !board::argument().is_empty() {
        return check::with_chip(board::argument(), |chip| on_chip(board::argument(), chip));
    }
    #[cfg(board = "desktop")]
    {
        on_chip("sram", &mut medium::Sram::new(&mut image[..32 * 1024]));
        on_chip("flash64", &mut medium::NorImage::new(&mut image[..64 * 1024], 4096, 1));
        on_chip("flash128", &mut medium::NorImage::new(image, 4096, 1));
    }

    #[cfg(board = "microbit")]
    let flash: &mut dyn Medium =
        &mut medium::Flash::with_range(board::Flash, board::Flash::SAVE_AREA);
    #[cfg(not(board = "microbit"))]
    let flash: &mut dyn Medium = &mut medium::NorImage::new(&mut image[..32 * 1024], 1024, 4);

    noise::check();
    for &preset in &presets::ALL {
        terrain::check(seed, preset, memory);
        session::check(["hash", preset.name()], seed, preset.blueprint(), memory, flash);
    }
    // The micro:bit has no memory for a living world.
    #[cfg(not(board = "microbit"))]
    life::check(seed, bytemuck::cast_slice_mut(image));
    // Nor has the GBA for a mesher beside all this. The C program meshes there.
    #[cfg(not(any(board = "gba", board = "microbit")))]
    mesh::check(seed, bytemuck::cast_slice_mut(image));
    #[cfg(board = "microbit")]
    check::figure("stack", board::stack::peak_bytes());
    check::figure("memory", 4 * terrella::Config::new(4).words() as u32);
    check::figure("world", size_of::<terrella::World>() as u32);
}
