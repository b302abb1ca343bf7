//! What the checking programs share.
#![no_std]

use board::Line;
use terrella::{
    Budget, ColumnPos, Progress, Seed,
    chunk::Chunk,
    terrain::{Generator, Search, Target},
};

/// The seed of every world that is compared.
pub const SEED_TEXT: &str = "hello world";

/// The seed of [`SEED_TEXT`]. A call of its own keeps the hash's buffers out of the caller's frame.
#[inline(never)]
pub fn typed_seed() -> Seed {
    Seed::from_text(core::hint::black_box(SEED_TEXT)).unwrap_or_default()
}

/// A hash of numbers, so that neither byte order nor word size enters into it.
#[derive(PartialEq, Eq)]
pub struct Digest(u32);

impl Digest {
    pub const NEW: Self = Self(0x811C_9DC5);

    pub fn add(&mut self, number: impl Into<u32>) {
        // The shift brings the high bits down, which a multiplication alone never does.
        let mixed = (self.0 ^ number.into()).wrapping_mul(0x0100_0193);
        self.0 = mixed ^ mixed >> 15;
    }

    /// Prints `KIND NAME PART VALUE`.
    #[inline(never)]
    pub fn print(self, kind: &str, name: &str, part: &str) {
        Line::new(kind).word(name).word(part).number(self.0).print();
    }
}

/// Prints `NAME VALUE`.
#[inline(never)]
pub fn figure(name: &str, value: u32) {
    Line::new(name).number(value).print();
}

/// Takes a chunk from the front of `memory`, since the stack has no room for one.
pub fn split_chunk(memory: &mut [u32]) -> (&mut Chunk, &mut [u32]) {
    let (chunk, rest) = memory.split_at_mut(size_of::<Chunk>() / size_of::<u32>());
    (&mut bytemuck::cast_slice_mut(chunk)[0], rest)
}

/// The nearest `target` within 500 blocks.
#[inline(never)]
pub fn locate(
    generator: &mut Generator,
    scratch: &mut Chunk,
    target: Target,
    near: ColumnPos,
) -> Option<ColumnPos> {
    let mut search = Search::new(target, near, 500);
    loop {
        if let Progress::Done(found) = search.resume(generator, scratch, &mut { Budget::UNLIMITED })
        {
            return found.ok();
        }
    }
}

/// Lends `work` the cartridge's save chip, which is `sram`, `flash64` or `flash128`.
#[cfg(board = "gba")]
pub fn with_chip(name: &str, work: impl FnOnce(&mut dyn terrella::medium::Medium)) {
    use terrella_gba_save::{Flash, FlashSize, Sram};
    let size = if name == "flash128" { FlashSize::Kib128 } else { FlashSize::Kib64 };
    // SAFETY: this is a GBA, and each program opens the chip once.
    let chip: &mut dyn terrella::medium::Medium = unsafe {
        match name {
            "sram" => &mut Sram::new(),
            _ => &mut Flash::new(size).expect("the cartridge has this chip"),
        }
    };
    work(chip);
}
