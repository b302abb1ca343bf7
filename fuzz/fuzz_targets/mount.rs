//! An image is refused untouched, or opens or is salvaged into a world that can be played and saved.
#![no_main]

use std::sync::LazyLock;
use terrella::{
    Block, Config, LocalColumn, OpenError, World,
    store::{self, Store},
};
use terrella_fuzz::{patch, reseal};
use terrella_harness::{
    Action, Dice, Player, Release, Session, Setup,
    media::{FaultyMedium, Hardware},
    records::Driver,
};

const MEDIA: [Hardware; 3] = [
    Hardware::File,
    Hardware::Sram(4096),
    Hardware::Nor { bytes: 5120, sector_bytes: 256, write_bytes: 4 },
];

/// Saves with some history.
static EXAMPLES: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    MEDIA.map(|hardware| {
        let (mut session, dice) = (Session::new(Setup::small(hardware)), &mut Dice::seeded(5));
        let mut player = Player::new(dice);
        session.play([Action::SaveNow, Action::Update]);
        session.play((0..600).map(|_| player.act(dice)));
        session.calm_down();
        session.medium().image()
    })
});

/// Changes the medium's bytes, and mends the checksums or not.
fn with_patched_bytes(kind: usize, patches: &[u8], reseals: bool) -> FaultyMedium {
    let (hardware, mut image) = (MEDIA[kind], EXAMPLES[kind].clone());
    patch(&mut image, patches);
    let chip_bytes = hardware.geometry().bytes().map(|bytes| bytes as usize);
    image.resize(chip_bytes.unwrap_or(image.len()), 0xFF);
    if reseals {
        image.chunks_mut(chip_bytes.map_or(usize::MAX, |bytes| bytes / 2)).for_each(reseal);
    }
    FaultyMedium::holding(hardware, image, 1)
}

/// Changes one record, to any length, and has the store write it properly.
fn with_patched_record(kind: usize, record: u8, patches: &[u8]) -> FaultyMedium {
    let medium = FaultyMedium::holding(MEDIA[kind], EXAMPLES[kind].clone(), 1);
    let index = &mut [0; store::index_words(64)];
    let mut driver = Driver::new(&medium, &mut [], u32::MAX);
    driver.store = Store::new(index, u16::MAX);
    driver.mount().unwrap();
    let contents = driver.contents().unwrap();
    let chosen = usize::from(record) % contents.len();
    let (key, mut bytes) = contents.into_iter().nth(chosen).unwrap();
    patch(&mut bytes, patches);
    // A record that has outgrown the chip leaves the example as it is.
    let _ = driver.commit(&[(key, Some(bytes))]);
    medium
}

fn play(world: &mut World) {
    let mut chunks = Vec::new();
    world.saved_chunks(&mut |chunk| chunks.push(chunk)).unwrap();
    world.inventory(0, &mut [Default::default(); 9]);
    let blocks = &mut vec![Block::AIR; world.height().chunk_blocks()];
    for chunk in chunks.into_iter().take(6) {
        // A record that passes its checksum may still make no sense, and edits may be refused.
        let _ = world.load_around(chunk.corner());
        let Some(view) = world.chunk(chunk) else { continue };
        view.fill(blocks);
        let mut slots = [Default::default(); 9];
        let edited: Vec<_> =
            LocalColumn::all().filter(|&at| view.tile(at).edited).take(4).collect();
        for column in edited.into_iter().flat_map(|at| chunk.column(at)) {
            let top = world.tile(column).unwrap().height;
            for pos in (top.saturating_sub(2)..=top).map(|y| column.at(y)) {
                let _ = (world.sign(pos), world.dig(pos, 0, &mut slots), world.reset_block(pos));
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    store::identify(input);
    let Some((&[kind, how, record], patches)) = input.split_first_chunk() else { return };
    let kind = usize::from(kind) % MEDIA.len();
    let medium = match how % 3 {
        0 => with_patched_record(kind, record, patches),
        how => with_patched_bytes(kind, patches, how == 1),
    };
    let (image, wear) = (medium.image(), medium.wear());
    store::identify(&image);

    let config = Config { saved_chunks: 256, ..Setup::small(MEDIA[kind]).config };
    let blueprint = Release { updates: (how >> 6).into(), ..Release::of("patchwork") }.blueprint();
    let (memory, handle) = (&mut vec![0; config.words()], &mut medium.clone());
    let refusal = World::open(memory, &config, blueprint, handle).err();
    assert_eq!(medium.image(), image, "opening wrote to the medium");
    let read_bytes = medium.wear().read_bytes - wear.read_bytes;
    assert!(read_bytes <= 64 * image.len() as u64 + 1024, "{read_bytes} bytes were read");

    let opened = match refusal {
        None => World::open(memory, &config, blueprint, handle),
        Some(OpenError::Damaged) => World::salvage(memory, &config, blueprint, handle, &mut |_| ()),
        Some(_) => return,
    };
    let Ok(mut world) = opened else { return };
    play(&mut world);
    // A commit mark that lies about the room can make the commit fail, but never harm the save.
    let _ = world.close();
    World::open(memory, &config, blueprint, handle).expect("a world that was played opens again");
});
