//! An image is refused untouched, or opens or is salvaged into a world that can be played and saved.
#![no_main]

use std::sync::LazyLock;
use terrella::{
    Block, Budget, ColumnPos, Config, Dimension, DimensionId, LocalColumn, OpenError, Opening,
    Regrowth, SLOTS, Slots, World,
    store::{self, Store},
};
use terrella_fuzz::{patch, reseal};
use terrella_harness::{
    Action::*,
    Aim, Choice, Dice, Player, Release, Session, Setup,
    media::{FaultyMedium, Hardware},
    records::Driver,
};

const MEDIA: [Hardware; 3] = [
    Hardware::File,
    Hardware::Sram(6144),
    Hardware::Nor { bytes: 7168, sector_bytes: 256, write_bytes: 4 },
];

/// Unlike `patchwork`, it has trees.
const RELEASE: Release = Release::of("classic");

fn setup(hardware: Hardware) -> Setup {
    Setup { release: RELEASE, ..Setup::small(hardware).shared() }
}

/// Saves with some history, two slots, two dimensions and records of every kind.
static EXAMPLES: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    MEDIA.map(|hardware| {
        let (mut session, dice) = (Session::new(setup(hardware)), &mut Dice::seeded(5));
        let mut player = Player::new(dice);
        session.play([Note(5), SaveNow, Menu(Choice::Copy(1), None), Update]);
        let fell = |x| [Step(ColumnPos::new(16 * x, 0).unwrap()), Settle, Fell(0), Harvest(1, 255)];
        session.play((0..8).flat_map(fell).chain([SaveNow]));
        let history = std::iter::repeat_with(|| player.act(dice));
        let is_kept = |action: &_| !matches!(action, Menu(..) | Sleep(_) | Reset(_) | Update);
        session.play(history.filter(is_kept).take(300).chain([Restart]));
        let blocks = (0..24).map(|row| Set(Aim::Near([0, 5 + row as i8, 0]), 0xFF00 | row));
        let beyond = [Jot([0, 0], 1, 9), Portal, Jot([1, 0], 2, 150), SaveNow];
        session.play([Settle].into_iter().chain(blocks).chain(beyond));
        let events = ["features cleared", "slots copied", "portals passed", "data set out of view"];
        assert!(events.iter().all(|event| session.tally().get(event) > 0), "{}", session.tally());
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
    world.largest_chunks(&mut [Default::default(); 4]).unwrap();
    for dimension in [DimensionId::FIRST, DimensionId(1)] {
        if world.enter(dimension, ColumnPos::ORIGIN).is_ok() {
            play_dimension(world);
        }
    }
    // Whatever is due comes back, or fails to load.
    let _ = world.update(u32::MAX, &mut { Budget::UNLIMITED }).and_then(|()| world.commit());
    let _ = world.regrow(&mut Regrowth::new(), &mut Budget::new(1 << 20));
}

fn play_dimension(world: &mut World) {
    let mut chunks = Vec::new();
    world.saved_chunks(&mut |chunk| chunks.push(chunk)).unwrap();
    world.inventory(0, &mut [Default::default(); 9]);
    let blocks = &mut vec![Block::AIR; world.height().chunk_blocks()];
    for (index, chunk) in chunks.into_iter().take(6).enumerate() {
        // A record that passes its checksum may still make no sense, and edits may be refused.
        let _ = world.chunk_data(chunk, 1, &mut [0; 16]);
        let _ = world.load_around(chunk.corner());
        if index == 2 {
            let _ = (world.set_chunk_data(chunk, 2, b"new"), world.reset_chunk(chunk));
        }
        let Some(view) = world.chunk(chunk) else { continue };
        view.fill(blocks);
        let mut slots = [Default::default(); 9];
        let edited: Vec<_> =
            LocalColumn::all().filter(|&at| view.tile(at).edited).take(4).collect();
        for column in edited.into_iter().flat_map(|at| chunk.column(at)) {
            let _ = world.restore_feature(column);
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

    let Setup { config, beyond, .. } = setup(MEDIA[kind]);
    let config = Config { saved_chunks: 256, ..config };
    let blueprint = Release { updates: (how >> 6).into(), ..RELEASE }.blueprint();
    let open = |salvages: bool, play: fn(&mut World)| {
        let (memory, handle) = (&mut vec![0; config.words()], &mut medium.clone());
        let others = &mut beyond.map(Dimension::new);
        let opening = Opening::new(&config, blueprint).dimensions(others.as_mut_slice());
        let opened = match salvages {
            true => opening.salvage(memory, handle, &mut |_| ()),
            false => opening.open(memory, handle),
        };
        opened.map(|mut world| play(&mut world))
    };
    let refusal = open(false, |_| ()).err();
    assert_eq!(medium.image(), image, "opening wrote to the medium");
    let read_bytes = medium.wear().read_bytes - wear.read_bytes;
    assert!(read_bytes <= 64 * image.len() as u64 + 1024, "{read_bytes} bytes were read");
    visit_menu(medium.fork(0));

    let played = open(refusal == Some(OpenError::Damaged), |world| {
        play(world);
        // A commit mark that lies about the room can make the commit fail, but never harm the save.
        let _ = world.close();
    });
    if played.is_ok() {
        open(false, |_| ()).expect("a world that was played opens again");
    }
});

/// Any of these may be refused.
fn visit_menu(mut medium: FaultyMedium) {
    let index = &mut [0; store::index_words(64)];
    let Ok(mut slots) = Slots::open(index, &mut medium) else { return };
    for slot in 0..SLOTS {
        let _ = (slots.info(slot), slots.record(slot, 1, &mut [0; 8]));
    }
    let _ = (slots.erase(1), slots.copy(0, 2));
}
