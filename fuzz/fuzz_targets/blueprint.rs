//! Blueprint bytes are refused with a message, or generate terrain anywhere and live by their rules.
#![no_main]

use std::sync::LazyLock;
use terrella::{
    Block, ChunkPos, LocalColumn, Seed,
    blueprint::{
        Blueprint, CellKind, CreatureDef, ImageDef, ImageKind, OwnColumnDef, PinDef, PinDetails,
        PlacesDef, Source, StructureDef, TableName, TownSize, presets,
    },
    chunk::Chunk,
    names::{NameKind, Namer},
    terrain::{Cache, Generator, NaturalKind},
};
use terrella_fuzz::{CRC, patch, rules};

const PLACES: [[i32; 2]; 4] = [[0, 0], [-1, -1], [1 << 26, 1 << 26], [-(1 << 26), 12_345]];

/// The presets, one with a pin, an image and own columns, and one that is thick with structures.
static EXAMPLES: LazyLock<Vec<Blueprint>> = LazyLock::new(|| {
    let pins = &[PinDef { name: "capital", x: 4, z: 4, kind: CellKind::Town }];
    let pixels = &[0, 90, 200, 255, 0, 40];
    let kind = ImageKind::Height8;
    let image = ImageDef {
        kind,
        x: -9,
        z: -9,
        width: 3,
        rows: 2,
        scale: 80_000,
        influence: 9_000,
        fade: 16,
        pixels,
    };
    let prices = vec!["12"; presets::SOURCES[0].items.len()];
    let own_columns = &[
        OwnColumnDef { table: TableName::Pins, name: "motto", cells: &["größer"] },
        OwnColumnDef { table: TableName::Items, name: "price", cells: &prices },
    ];
    let source = Source { pins, images: &[image], own_columns, ..presets::SOURCES[0] };
    let painted = source.encode(vec![0; source.encoded_len()].leak()).unwrap();
    // A capital and a dungeon lie at the origin, and the other structures are everywhere.
    let planet = presets::SOURCES[5];
    let dense = planet.places.structures.iter().map(|row| StructureDef {
        spacing: 16,
        biomes: &[],
        ..*row
    });
    let pins = &[pins[0], PinDef { name: "deep", x: -9, z: -9, kind: CellKind::Keep }];
    let details = &[
        PinDetails { size: TownSize::Capital, ..PinDetails::PLAIN },
        PinDetails { structure: Some(0), ..PinDetails::PLAIN },
    ];
    let places = PlacesDef { structures: &Vec::from_iter(dense), pins: details, ..planet.places };
    let source = Source { pins, places, ..planet };
    let built = source.encode(vec![0; source.encoded_len()].leak()).unwrap();
    presets::ALL.iter().map(|preset| preset.blueprint()).chain([painted, built]).collect()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = Blueprint::parse(input);
    let Some((&[example, place], patches)) = input.split_first_chunk() else { return };
    let example = EXAMPLES[usize::from(example) % EXAMPLES.len()];
    let (mut definition, mut images) = (example.definition().to_vec(), example.images().to_vec());
    let places = example.places();
    if place >= 128 && !places.structures().is_empty() {
        // The models are all of these images, and the definition ends with their checksum.
        patch(&mut images, patches);
        let checksum = definition.len() - 4;
        definition[checksum..].copy_from_slice(&CRC.checksum(&images).to_le_bytes());
    } else {
        patch(&mut definition, patches);
    }
    if let Some((header, checked)) = definition.split_first_chunk_mut::<8>() {
        header[4..].copy_from_slice(&CRC.checksum(checked).to_le_bytes());
    }
    let blueprint = match Blueprint::from_parts(&definition, &images) {
        Ok(blueprint) => blueprint,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };

    for column in blueprint.own_columns() {
        assert!(blueprint.own_column(column.table(), column.name()).is_some());
        for (row, text) in column.texts().enumerate() {
            assert_eq!(column.number(row), text.parse().ok());
        }
    }

    let workspace = &mut vec![0; Generator::workspace_words(&blueprint, Cache::Large)];
    let mut generator = Generator::new(Seed(place.into()), blueprint, workspace).unwrap();
    let ([x, z], mut chunk) = (PLACES[usize::from(place) % PLACES.len()], Chunk::EMPTY);
    generator.generate(ChunkPos::new(x, z).unwrap(), &mut chunk);
    let (corner, kind) = (chunk.pos().corner(), usize::from(place / 4));
    let namer = Namer::new(Seed(place.into()), blueprint);
    assert!(!namer.name(NameKind::ALL[kind % 6], place.into(), corner).is_empty());
    if let Some(found) = generator.natural_place_at(NaturalKind::ALL[kind % 3], corner) {
        assert!(!found.name(&namer).is_empty());
    }
    for at in LocalColumn::all().step_by(37).map(|at| at.at(chunk.column(at).surface())) {
        let blocks = generator.blocks();
        assert!(blocks.place_at(&chunk, at).is_none_or(|it| blocks.place_name(&it).len() <= 64));
    }
    let blocks = &mut vec![Block::AIR; blueprint.height().chunk_blocks()];
    generator.blocks().fill_chunk(&chunk, &|_| false, blocks);
    assert!(blocks.iter().all(|block| block.id().index() < blueprint.blocks().len()));
    assert!(chunk.columns().iter().all(|column| blueprint.biome(column.biome()).is_some()));
    if example.rules().table::<CreatureDef>().iter().len() > 0 {
        rules::live(blueprint, place.into());
    }
});
