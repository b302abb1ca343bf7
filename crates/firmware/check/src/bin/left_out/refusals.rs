//! Whatever needs a missing part is refused by that part's name. Each case prints `refused PART`.

use crate::session::{CONFIG, digest_of_bytes, make_blank};
use board::Line;
use terrella::blueprint::{
    Blueprint, BlueprintError, CellKind, ImageDef, ImageKind, ItemId, LootDef, PinDef, PlacesDef,
    RulesDef, Setting, SmeltDef, Source, presets,
};
use terrella::store::{Key, Store, index_words};
use terrella::terrain::{Cache, Generator};
use terrella::{
    Budget, ChunkPos, ColumnPos, Config, Dimension, EditError, EnginePart, OpenError, Opening,
    SAVE_FORMAT, Seed, Slots, World,
    medium::{Geometry, Medium, MediumError},
};

const GAME: Blueprint = presets::ALL[0].blueprint();
const SOURCE: Source = presets::SOURCES[0];

/// Holds a refusal to the part, unless this build has that.
fn expect(part: EnginePart, refused_for: impl FnOnce() -> Option<EnginePart>) {
    if !part.is_built() {
        assert!(refused_for() == Some(part));
        Line::new("refused").word(part.feature()).print();
    }
}

const fn with(setting: Setting, value: i32) -> Source<'static> {
    Source { settings: SOURCE.settings.with(&[(setting, value)]), ..SOURCE }
}

const IMAGE: ImageDef = ImageDef {
    kind: ImageKind::Height8,
    x: 0,
    z: 0,
    width: 1,
    rows: 1,
    scale: 10_000,
    influence: 10_000,
    fade: 0,
    pixels: &[9],
};
const LOOT: LootDef =
    LootDef { name: "cellar", item: ItemId(0), chance: 1, min_count: 1, max_count: 1 };
const SMELT: SmeltDef = SmeltDef { item: ItemId(0), result: ItemId(1), seconds: 5 };

static BLUEPRINTS: [(EnginePart, Source); 14] = [
    (EnginePart::Continent, with(Setting::Rivers, 1)),
    (EnginePart::Hills, with(Setting::Landform, 1)),
    (EnginePart::Cells, with(Setting::Landform, 2)),
    (EnginePart::Cells, with(Setting::MoistureFrom, 2)),
    (EnginePart::Provinces, with(Setting::Landform, 3)),
    (EnginePart::Regions, with(Setting::Landform, 4)),
    (EnginePart::Planet, with(Setting::Landform, 5)),
    (EnginePart::Slopes, with(Setting::PatchFrom, 3)),
    (EnginePart::Finite, with(Setting::WorldWidth, 500)),
    (EnginePart::Caves, with(Setting::CaveShare, 100)),
    (EnginePart::Images, Source { images: &[IMAGE], ..SOURCE }),
    (
        EnginePart::Pins,
        Source { pins: &[PinDef { name: "home", x: 0, z: 0, kind: CellKind::Keep }], ..SOURCE },
    ),
    (
        EnginePart::Structures,
        Source { places: PlacesDef { loot: &[LOOT], ..PlacesDef::NONE }, ..SOURCE },
    ),
    (
        EnginePart::Life,
        Source {
            rules: RulesDef { smelting: &[SMELT], ..RulesDef::NONE },
            ..with(Setting::Edition, 2)
        },
    ),
];

#[inline(never)]
pub fn of_blueprints(scratch: &mut [u8]) {
    for (part, source) in &BLUEPRINTS {
        expect(*part, || match source.encode(scratch) {
            Err(BlueprintError::MissingPart(part)) => Some(part),
            _ => None,
        });
    }
}

/// Records that a game with more parts would have saved, as docs/save-records.md has them.
const RECORDS: [(EnginePart, Key, &[u8]); 4] = [
    // The origins of worlds that name `patchwork` and `provinces`.
    (EnginePart::Regions, Key::new(0, 0), &[1, 7, 0, 0, 0, 0, 0, 0, 0, 149, 43, 58, 11]),
    (EnginePart::Provinces, Key::new(0, 0), &[1, 7, 0, 0, 0, 0, 0, 0, 0, 21, 209, 97, 220]),
    // A block that came with an update.
    (EnginePart::Updates, Key::new(0, 2), b"\x01\x03tnt"),
    // One byte of the game's data in a chunk.
    (EnginePart::Contents, Key::of_chunk(1, ChunkPos::ORIGIN), CHUNK_WITH_DATA),
];
const CHUNK_WITH_DATA: &[u8] = &[0xA0, 1, 0, 1, 7];
/// Its head does not tell it from a chunk of cleared features.
const CHUNK_WITH_OPENED_CHEST: &[u8] = &[0x41, 0xFF, 0xFF, 0, 10];

/// Neither opening nor salvaging such a save changes a byte of it.
#[inline(never)]
pub fn of_saves(memory: &mut [u32], chip: &mut dyn Medium) {
    for (part, key, record) in RECORDS {
        let chip_bytes = make_blank(chip);
        create(memory, chip);
        put(chip, key, record);
        let before = digest_of_bytes(chip, chip_bytes);
        for salvages in [false, true] {
            expect(part, || {
                let opening = Opening::new(&CONFIG, GAME);
                missing_part(&match salvages {
                    false => opening.open_or_create(memory, Seed(7), chip),
                    true => opening.salvage(memory, chip, &mut |_| panic!("nothing is lost")),
                })
            });
        }
        assert!(digest_of_bytes(chip, chip_bytes) == before);
    }
}

/// A salvage leaves alone the chunks that it cannot decode, in other dimensions and slots too.
#[inline(never)]
pub fn of_salvages(memory: &mut [u32], chip: &mut dyn Medium) {
    const SECOND_DIMENSION: u8 = 1 << 1;
    const SECOND_SLOT: u8 = 1 << 5;
    const NAMES: &[u8] = b"\x01\x0egunpowder keg.";
    let chip_bytes = make_blank(chip);
    create(memory, chip);
    put(chip, Key::of_chunk(SECOND_DIMENSION | 1, ChunkPos::ORIGIN), CHUNK_WITH_OPENED_CHEST);
    let before = digest_of_bytes(chip, chip_bytes);
    assert!(salvage(memory, chip).is_ok() && digest_of_bytes(chip, chip_bytes) == before);

    // After a loss of names, the ids in every chunk of that slot have to be known.
    for chunk in [CHUNK_WITH_DATA, CHUNK_WITH_OPENED_CHEST] {
        make_blank(chip);
        create(memory, chip);
        put(chip, Key::new(SECOND_SLOT, 2), NAMES);
        put(chip, Key::of_chunk(SECOND_SLOT | 1, ChunkPos::ORIGIN), chunk);
        spoil(chip, chip_bytes, NAMES);
        let before = digest_of_bytes(chip, chip_bytes);
        expect(EnginePart::Contents, || salvage(memory, chip).err().flatten());
        assert!(digest_of_bytes(chip, chip_bytes) == before);
    }
}

/// An error is the part that the salvage asks for, if that is its cause.
#[inline(never)]
fn salvage(memory: &mut [u32], chip: &mut dyn Medium) -> Result<(), Option<EnginePart>> {
    let opened = &Opening::new(&CONFIG, GAME).salvage(memory, chip, &mut |_| {});
    if opened.is_ok() { Ok(()) } else { Err(missing_part(opened)) }
}

/// Clears a word in the middle of a record.
fn spoil(chip: &mut dyn Medium, chip_bytes: u32, record: &[u8]) {
    let word = (0..chip_bytes).step_by(4).find(|&at| {
        let word = &mut [0; 4];
        chip.read(at, word).is_ok() && record[2..].windows(4).any(|part| part == word)
    });
    assert!(word.is_some_and(|at| chip.write(at, &[0; 4]).is_ok()));
}

#[inline(never)]
fn create(memory: &mut [u32], chip: &mut dyn Medium) {
    let world = &mut World::create(memory, &CONFIG, Seed(7), GAME, chip);
    assert!(world.as_mut().is_ok_and(|world| world.commit().is_ok()));
}

#[inline(never)]
fn put(chip: &mut dyn Medium, key: Key, record: &[u8]) {
    let (index, budget) = (&mut [0; index_words(4)], &mut { Budget::UNLIMITED });
    let mut store = Store::new(index, SAVE_FORMAT);
    assert!(
        store.mount(chip, budget).is_ok() && store.begin_commit(1, record.len() as u32).is_ok()
    );
    assert!(store.put(chip, key, record).is_ok() && store.commit(chip, budget).is_ok());
}

fn missing_part(opened: &Result<World, OpenError>) -> Option<EnginePart> {
    if let Err(OpenError::MissingPart(part)) = *opened { Some(part) } else { None }
}

/// A file that must not be touched.
struct File;

impl Medium for File {
    fn geometry(&self) -> Geometry {
        Geometry::File
    }

    fn read(&mut self, _: u32, _: &mut [u8]) -> Result<(), MediumError> {
        panic!("the file is read")
    }

    fn write(&mut self, _: u32, _: &[u8]) -> Result<(), MediumError> {
        panic!("the file is written")
    }
}

#[inline(never)]
pub fn of_calls(memory: &mut [u32]) {
    expect(EnginePart::Files, || missing_part(&World::open(memory, &CONFIG, GAME, &mut File)));
    expect(EnginePart::Files, || match Slots::open(memory, &mut File) {
        Err(OpenError::MissingPart(part)) => Some(part),
        _ => None,
    });
    expect(EnginePart::Dimensions, || {
        let others = &mut [Dimension::new(GAME)];
        missing_part(&Opening::new(&CONFIG, GAME).dimensions(others).unsaved(memory, Seed(7)))
    });
    expect(EnginePart::Contents, || {
        let Ok(world) = &mut World::new(memory, &CONFIG, Seed(7), GAME) else { return None };
        world.load_around(ColumnPos::ORIGIN).ok()?;
        match world.set_chunk_data(ChunkPos::ORIGIN, 0, b"7") {
            Err(EditError::MissingPart(part)) => Some(part),
            _ => None,
        }
    });
}

#[inline(never)]
pub fn of_moves(memory: &mut [u32]) {
    let generator_bytes = Generator::workspace_words(&GAME, Cache::Small) as u32 * 4;
    let config = &Config { generator_bytes, ..Config::tiny(0) };
    expect(EnginePart::Updates, || {
        let (first, second) = memory.split_at_mut(config.words());
        let Ok(old) = &World::new(first, config, Seed(7), GAME) else { return None };
        let Ok(new) = &mut World::new(second, config, Seed(7), GAME) else { return None };
        match new.copy_chunk(old, ChunkPos::ORIGIN) {
            Err(EditError::MissingPart(part)) => Some(part),
            _ => None,
        }
    });
}
