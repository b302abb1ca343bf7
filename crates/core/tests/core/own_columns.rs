//! A designer's own columns, and the tagged sections that carry them.

use terrella::{
    ChunkPos, Seed,
    blueprint::{presets::SOURCES, *},
    chunk::Chunk,
    terrain::{Cache, Generator},
};

const PINS: &[PinDef] = &[
    PinDef { name: "inn", x: 0, z: 0, kind: CellKind::Keep },
    PinDef { name: "mill", x: 9, z: 9, kind: CellKind::Keep },
];
const PLAIN: Source = Source { pins: PINS, ..SOURCES[0] };
const TOLL: OwnColumnDef =
    OwnColumnDef { table: TableName::Pins, name: "toll", cells: &["-12", ""] };

fn encoded(own_columns: &[OwnColumnDef]) -> Result<Vec<u8>, BlueprintError> {
    let source = Source { own_columns, ..PLAIN };
    let mut bytes = vec![0; source.encoded_len()];
    source.encode(&mut bytes)?;
    Ok(bytes)
}

/// The plain blueprint as version 2, with these bytes for its optional sections.
fn with_tagged(sections: &[u8]) -> Vec<u8> {
    let mut bytes = encoded(&[]).unwrap();
    bytes[8] = 2;
    bytes.extend((sections.len() as u32).to_le_bytes());
    bytes.extend(sections);
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes[8..]);
    bytes[4..8].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn cells_are_read_by_table_name_and_row() {
    let names = Vec::from_iter(PLAIN.items.iter().map(|item| item.name));
    let motto = OwnColumnDef { name: "motto", cells: &["größer", "1.5"], ..TOLL };
    let of_items = OwnColumnDef { table: TableName::Items, cells: &names, ..TOLL };
    let bytes = encoded(&[of_items, TOLL, motto]).unwrap();
    let blueprint = Blueprint::parse(&bytes).unwrap();
    assert_eq!(blueprint.definition(), bytes);

    let toll = blueprint.own_column(TableName::Pins, "toll").unwrap();
    assert_eq!(
        [0, 1, 2, usize::MAX].map(|row| toll.text(row)),
        [Some("-12"), Some(""), None, None]
    );
    assert_eq!([0, 1, 2].map(|row| toll.number(row)), [Some(-12), None, None]);
    let motto = blueprint.own_column(TableName::Pins, "motto").unwrap();
    assert_eq!((motto.text(0), motto.number(1)), (Some("größer"), None));
    assert!(blueprint.own_column(TableName::Items, "toll").unwrap().texts().eq(names));
    assert_eq!(blueprint.own_column(TableName::Blocks, "toll"), None);
}

#[test]
fn the_bytes_are_those_of_the_format() {
    assert_eq!(encoded(&[]).unwrap()[8], 1);
    let section = b"\0\x1c\0\0\0\x06\x04\0\0\0toll\x08\0\0\0\x03\0\0\0\x03\0\0\0\x03\0\0\0-12";
    assert_eq!(encoded(&[TOLL]).unwrap(), with_tagged(section));
}

#[test]
fn an_unknown_tag_is_newer_and_a_broken_section_is_damage() {
    let refusal = |sections| Blueprint::parse(&with_tagged(sections)).unwrap_err();
    assert_eq!(refusal(b"\0\0\0\0\0\xc8\x01\0\0\0x"), BlueprintError::Newer);
    assert_eq!(refusal(b"\0\x02\0\0\0x"), BlueprintError::Damaged);
    assert_eq!(refusal(b"\0\0\0\0\0\0\0\0\0\0"), BlueprintError::Damaged);
    let bytes = encoded(&[TOLL]).unwrap();
    for at in bytes.len() - 40..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 0x10;
        assert_eq!(Blueprint::parse(&flipped), Err(BlueprintError::Damaged), "byte {at}");
        assert_eq!(Blueprint::parse(&bytes[..at]), Err(BlueprintError::Damaged), "length {at}");
    }
}

#[test]
fn a_column_that_would_not_read_back_is_refused() {
    let long = "x".repeat(MAX_OWN_CELL_BYTES + 1);
    let other = OwnColumnDef { name: "other", ..TOLL };
    for (column, fault) in [
        (TOLL, OwnColumnFault::Duplicate),
        (OwnColumnDef { name: "", ..TOLL }, OwnColumnFault::BadName),
        (OwnColumnDef { cells: &["1"], ..other }, OwnColumnFault::CellCount),
        (OwnColumnDef { cells: &["1", &long], ..other }, OwnColumnFault::LongCell),
    ] {
        assert_eq!(encoded(&[TOLL, column]), Err(BlueprintError::OwnColumn { index: 1, fault }));
    }
}

#[test]
fn own_columns_leave_the_terrain_as_it_is() {
    let [plain, listed] = [&[][..], &[TOLL]].map(|own_columns| {
        let bytes = encoded(own_columns).unwrap();
        let blueprint = Blueprint::parse(&bytes).unwrap();
        let workspace = &mut vec![0; Generator::workspace_words(&blueprint, Cache::Large)];
        let mut generator = Generator::new(Seed(7), blueprint, workspace).unwrap();
        let mut chunk = Chunk::EMPTY;
        [0, 9, -40].map(|at| {
            generator.generate(ChunkPos::new(at, at).unwrap(), &mut chunk);
            chunk.columns().to_vec()
        })
    });
    assert_eq!(plain, listed);
}
