use terrella::blueprint::{presets::SOURCES, *};
use terrella::{BiomeId, BlockId};

const CONTINENT: Source = SOURCES[0];

fn refusal(source: Source) -> BlueprintError {
    source.encode(&mut vec![0; source.encoded_len()]).unwrap_err()
}

fn row_fault(source: Source) -> (u16, &'static str, RowFault) {
    match refusal(source) {
        BlueprintError::Row { row, field, fault, .. } => (row, field, fault),
        other => panic!("{other}"),
    }
}

fn changed<T: Copy>(rows: &[T], row: usize, change: impl FnOnce(&mut T)) -> Vec<T> {
    let mut rows = rows.to_vec();
    change(&mut rows[row]);
    rows
}

#[test]
fn the_kept_bytes_of_planet_are_those_of_its_source() {
    let mut bytes = vec![0; SOURCES[5].encoded_len()];
    let (fresh, kept) = (SOURCES[5].encode(&mut bytes).unwrap(), presets::PLANET.blueprint());
    if (fresh.definition(), fresh.images()) != (kept.definition(), kept.images()) {
        let folder = env!("CARGO_TARGET_TMPDIR");
        std::fs::write(format!("{folder}/planet-definition.bin"), fresh.definition()).unwrap();
        std::fs::write(format!("{folder}/planet-models.bin"), fresh.images()).unwrap();
        panic!("if the change is meant, copy {folder}/planet-*.bin to src/blueprint/presets/built");
    }
}

#[test]
fn every_preset_passes_the_check_and_reads_back_as_written() {
    for (preset, source) in presets::ALL.into_iter().zip(SOURCES) {
        let bytes = preset.blueprint().parts().concat();
        let blueprint = Blueprint::parse(&bytes).unwrap();
        assert_eq!(blueprint.settings(), source.settings);
        assert!(blueprint.blocks().iter().eq(source.blocks.iter().copied()));
        assert!(blueprint.biomes().iter().eq(source.biomes.iter().copied()));
        assert!(blueprint.zones().iter().eq(source.zones.iter().copied()));
        assert!(blueprint.resources().iter().eq(source.resources.iter().copied()));
        assert!(blueprint.items().iter().eq(source.items.iter().copied()));
        assert!(blueprint.recipes().iter().eq(source.recipes.iter().copied()));
        for name in ["air", "stone", "grass", "sand", "snow", "water", "log", "leaves"] {
            assert!(blueprint.block_id(name).is_some(), "{} lacks {name}", preset.name());
        }
    }
}

#[test]
fn any_flipped_or_missing_byte_is_refused() {
    let bytes = presets::PATCHWORK.blueprint().definition();
    for at in 0..bytes.len() {
        let flipped = changed(bytes, at, |byte| *byte ^= 0x10);
        assert!(Blueprint::parse(&flipped).is_err(), "byte {at}");
        assert!(Blueprint::parse(&bytes[..at]).is_err(), "length {at}");
    }
}

#[test]
fn a_gap_or_an_overlap_names_the_zone_beside_it() {
    let zones = changed(CONTINENT.zones, 4, |zone| zone.spans[1].from += 1);
    let (_, _, fault) = row_fault(Source { zones: &zones, ..CONTINENT });
    assert!(matches!(fault, RowFault::Gap { axis: Axis::Moisture, .. }), "{fault}");

    let zones = changed(CONTINENT.zones, 4, |zone| zone.spans[1].from -= 1);
    assert_eq!(
        row_fault(Source { zones: &zones, ..CONTINENT }),
        (5, "moisture", RowFault::Overlap(4))
    );
}

#[test]
fn faulty_rows_are_named() {
    let biomes = changed(CONTINENT.biomes, 5, |biome| biome.name = "lake");
    assert_eq!(
        row_fault(Source { biomes: &biomes, ..CONTINENT }),
        (5, "name", RowFault::Duplicate(1))
    );

    let long = "x".repeat(MAX_NAME_BYTES + 1);
    let biomes = changed(CONTINENT.biomes, 2, |biome| biome.name = &long);
    assert_eq!(row_fault(Source { biomes: &biomes, ..CONTINENT }), (2, "name", RowFault::BadName));

    let biomes = changed(CONTINENT.biomes, 0, |biome| biome.soil = BlockId::new(999).unwrap());
    let unknown = RowFault::Unknown(TableName::Blocks);
    assert_eq!(row_fault(Source { biomes: &biomes, ..CONTINENT }), (0, "soil", unknown));

    let provinces = SOURCES[2];
    let resources =
        changed(provinces.resources, 2, |iron| (iron.biome, iron.share) = (None, 3_001));
    let over = (2, "share", RowFault::SharesOverWhole);
    assert_eq!(row_fault(Source { resources: &resources, ..provinces }), over);

    let resources = changed(provinces.resources, 0, |tree| tree.biome = Some(BiomeId(7)));
    assert_eq!(row_fault(Source { resources: &resources, ..provinces }).1, "biome");
}

#[test]
fn faulty_settings_are_named() {
    for (setting, value, fault) in [
        (Setting::Height, 100, SettingFault::NotAHeight),
        (Setting::Relief, 70_000, SettingFault::OutOfRange),
        (Setting::Highest, 64, SettingFault::NotBelow(Setting::Height)),
        (Setting::StoneBlock, 0, SettingFault::NotSolid),
    ] {
        let settings = CONTINENT.settings.with(&[(setting, value)]);
        assert_eq!(
            refusal(Source { settings, ..CONTINENT }),
            BlueprintError::Setting { setting, fault }
        );
    }
}

#[test]
fn a_definition_opens_only_with_the_images_that_it_names() {
    let image = ImageDef {
        kind: ImageKind::Height8,
        x: 0,
        z: 0,
        width: 2,
        rows: 1,
        scale: 10_000,
        influence: 10_000,
        fade: 0,
        pixels: &[7, 9],
    };
    let source = Source { images: &[image], ..CONTINENT };
    let mut bytes = vec![0; source.encoded_len()];
    let built = source.encode(&mut bytes).unwrap();
    assert_eq!(built.control_images().get(0), Some(image));
    assert_eq!(Blueprint::from_parts(built.definition(), &[7, 9]), Ok(built));
    assert_eq!(
        Blueprint::from_parts(built.definition(), &[7, 8]),
        Err(BlueprintError::WrongImages)
    );
    assert_eq!(Blueprint::parse(built.definition()), Err(BlueprintError::WrongImages));
}
