use super::*;
use crate::blueprint::ItemId;
use crate::catalog::{Floor, SavedIds};
use crate::chunk::FeatureRoot;
use crate::edits::{Edit, EditKind, Edits, KeptTile, Memo, Piece, Regrowth, Run, fill_span};
use crate::item::ItemStack;
use crate::{Block, LocalColumn, Seed, WorldHeight};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn encoded(edits: &[Edit]) -> Vec<u8> {
    encode_chunk(edits, &mut vec![0; 16 + edits.len() * MAX_TOKEN_BYTES]).unwrap().to_vec()
}

fn decoded(record: &[u8]) -> Result<Vec<Edit>, Malformed> {
    let mut edits = Vec::new();
    decode_chunk(record, WorldHeight::H64, &mut |edit| edits.push(edit)).map(|()| edits)
}

fn run(column: u8, first: u8, last: u8, block: u16) -> Edit {
    Run::exact(column, first, last, Block::from_bits(block)).into()
}

/// The cleared feature and the runs of the example in docs/save-records.md, and the runs' tokens.
fn example() -> (Vec<Edit>, &'static [u8]) {
    let edits = vec![
        EditKind::Cleared(FeatureRoot::new(-1, 5).unwrap()).into(),
        run(3, 30, 30, 10),
        run(40, 4, 19, 0),
        run(41, 4, 19, 0),
        run(42, 4, 19, 0),
        run(43, 4, 19, 0),
        run(56, 4, 19, 0),
        run(56, 31, 31, 0x300b),
    ];
    #[rustfmt::skip]
    let tokens = &[
        0x0c, 0x1e, 0x0a,
        0x95, 0x01, 0x04, 0x13, 0x00,
        0x07, 0x02,
        0x36,
        0x00, 0x1f, 0x8b, 0x60,
    ];
    (edits, tokens)
}

const CONTENTS: &[u8] = &[0x03, 0x1e, 0x1a, 0xc0, 0x02, 0x38, 0x1f, 0x80, 0xc8, 0xd2, 0x01];

fn contents() -> [Edit; 2] {
    let at = |column, y| LocalColumn::from_index(column).at(y);
    [
        EditKind::Stack { at: at(3, 30), slot: 26, stack: ItemStack::new(ItemId(1), 64) }.into(),
        EditKind::Text { at: at(56, 31), index: 0, bytes: *b"Hi\0\0" }.into(),
    ]
}

fn data(id: u8, bytes: &[u8]) -> Vec<Edit> {
    (0..bytes.len().div_ceil(4))
        .map(|index| EditKind::Data(Piece::of(id, bytes, index)).into())
        .collect()
}

#[test]
fn a_chunk_has_the_documented_bytes() {
    let (mut edits, runs) = example();
    edits.extend(contents());
    edits.extend(data(7, b"wheat"));
    let record = [&[0xba, 1, 7, 2, 2, 0x8d], runs, CONTENTS, b"\x07\x05wheat"].concat();
    assert_eq!(encoded(&edits), record);
    assert_eq!(decoded(&record), Ok(edits));
}

#[test]
fn cleared_features_timers_and_kept_tiles_have_the_documented_bytes() {
    let cleared =
        [3, 4, 300].map(|index| EditKind::Cleared(FeatureRoot::from_index(index).unwrap()));
    let at = LocalColumn::from_index(17);
    let timer = EditKind::Regrowth(Regrowth { foot: at.at(30), reach: 2, due_seconds: 600 });
    let column = bytemuck::cast(0x0102_0304u32);
    let kept = EditKind::KeptTile(KeptTile { at, column, ceiling: 9, is_edited: true });
    let cases: [(&[EditKind], &[u8]); 2] = [
        (&cleared, &[0x43, 3, 0, 0xff, 40]),
        (&[timer, kept], &[0x85, 1, 1, 17, 30, 0xb1, 0x09, 17, 9, 1, 4, 3, 2, 1]),
    ];
    for (kinds, record) in cases {
        let edits: Vec<Edit> = kinds.iter().map(|&kind| kind.into()).collect();
        assert_eq!(encoded(&edits), record);
        assert!(decoded(record).unwrap().into_iter().map(Edit::kind).eq(kinds.iter().copied()));
    }
}

#[test]
fn memos_and_worn_tools_have_the_documented_bytes() {
    let at = |column| LocalColumn::from_index(column).at(30);
    let memo = |column, part, value| EditKind::Memo(Memo { at: at(column), part, value });
    let tool = ItemStack::new(ItemId(3), 1).with_wear(5);
    let sprout = EditKind::Run(Run::exact(1, 30, 30, Block::from_bits(9)));
    let cases: [(&[EditKind], &[u8]); 2] = [
        (&[sprout, memo(1, 0, 70), memo(2, 0, 69)], &[0x22, 1, 4, 30, 9, 1, 30, 0x8d, 1, 2, 30, 3]),
        (
            &[memo(1, 16, 300), memo(1, 64, tool.bits())],
            &[0xc0, 2, 1, 30, 32, 0xac, 2, 1, 30, 0x80, 1, 0x81, 0x86, 0x80, 0x28],
        ),
    ];
    for (kinds, record) in cases {
        let edits: Vec<Edit> = kinds.iter().map(|&kind| kind.into()).collect();
        assert_eq!((encoded(&edits), decoded(record)), (record.into(), Ok(edits)));
    }
}

#[test]
fn chunks_of_formats_1_and_2_read_the_same() {
    let (mut edits, runs) = example();
    assert_eq!(decoded(&[&[1, 1, 7, 0x8d, 0x01], runs].concat()).as_ref(), Ok(&edits));
    edits.extend(contents());
    assert_eq!(decoded(&[&[2, 1, 7, 2, 0x8d, 0x01], runs, CONTENTS].concat()), Ok(edits));
}

#[test]
fn the_other_records_have_the_documented_bytes() {
    let origin = [1, 0xfe, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 9, 8, 7, 6];
    assert_eq!(records::encode_origin(Seed(-2), [9, 8, 7, 6]), origin);
    assert_eq!(records::decode_origin(&origin), Ok((Seed(-2), [9, 8, 7, 6])));

    assert_eq!(records::encode_clock(0x0605_0403_0201), [1, 1, 2, 3, 4, 5, 6]);
    let floor = Floor { first_free: [40, 4096], lists_all_items: true };
    assert_eq!(records::encode_floor(floor), [1, 40, 0, 0, 0x10, 1]);
    assert_eq!(records::decode_floor(&[1, 40, 0, 0, 0x10, 1]), Ok(floor));

    let game = b"\x01\x03\x00\x07\x02hi\x09\x00";
    assert_eq!((records::check_records(game), records::records_version(game)), (Ok(()), Ok(3)));
    assert!(
        records::placed(game).map(|found| (found.id, found.payload)).eq([(7, 5..7), (9, 9..9)])
    );
    assert_eq!(records::check_records(&game[..6]), Err(Malformed));
    let stack = records::decode_slot(&[0x02, 0x01, 0x40], &SavedIds::unchanged());
    assert_eq!(stack, ItemStack::new(ItemId(0x102), 64));
}

#[test]
fn records_that_make_no_sense_are_refused() {
    let cases: [(&str, &[u8]); 16] = [
        ("a newer layout", &[3, 0, 1, 0, 0, 5, 1]),
        ("bytes after the end", &[2, 0, 1, 0, 0, 5, 1, 0]),
        ("too few runs", &[2, 0, 2, 0, 0, 5, 1]),
        ("above the top", &[2, 0, 1, 0, 0, 64, 1]),
        ("upside down", &[2, 0, 1, 0, 1, 6, 5, 1]),
        ("overlapping", &[2, 0, 2, 0, 1, 5, 9, 1, 0, 9, 2]),
        ("a repeat of nothing", &[2, 0, 1, 0, 6]),
        ("a row past the last column", &[2, 0, 4, 0, 0xf8, 0x07, 5, 1, 7, 2]),
        ("a row longer than its count", &[2, 0, 2, 0, 0, 5, 1, 7, 2]),
        ("a root twice", &[2, 2, 0, 0, 9, 9]),
        ("a root beyond the last", &[0x41, 0xff, 200]),
        ("data that is cut short", &[0xa0, 1, 7, 5, 1, 2, 3, 4]),
        ("data under one id twice", &[0xa0, 2, 7, 1, 1, 7, 2, 1, 2]),
        ("two timers on a column", &[0x81, 2, 5, 1, 0, 5, 2, 0]),
        ("an empty stack", &[2, 0, 0, 1, 0, 0, 0, 0]),
        ("a slot that no chest has", &[2, 0, 0, 1, 0, 0, 27, 1]),
    ];
    for (fault, record) in cases {
        assert_eq!(decoded(record), Err(Malformed), "{fault}");
    }
}

/// Slopes, and caves at heights that differ from column to column.
fn terrain(column: u8) -> Vec<Block> {
    let is_air = |y: u8| y > 8 + column % 5 || column % 3 == 1 && y / 2 == column % 7;
    (0..64)
        .map(|y| Block::from_bits(if is_air(y) { 0 } else { 1 + u16::from(y % 4 == 0) }))
        .collect()
}

fn blocks_of(edits: &[Edit], column: u8) -> Vec<Block> {
    let mut blocks = terrain(column);
    Edits::whole(edits).overlay(LocalColumn::from_index(column), 0, &mut blocks);
    blocks
}

/// Replaces edits, and keeps the record's length up to date as a transaction does.
fn replace(edits: &mut Vec<Edit>, bytes: &mut u32, keys: core::ops::Range<u32>, new: &[Edit]) {
    let (old, ids) = (Edits::whole(edits).find(keys), &SavedIds::unchanged());
    let stretch = Stretch::around(&Edits::whole(edits), old.clone());
    *bytes -= stretch.bytes(&Edits::whole(edits), ids);
    edits.splice(old, new.iter().copied());
    *bytes += stretch.bytes(&Edits::whole(edits), ids);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, cases: 48, ..Default::default() })]

    #[test]
    fn edited_columns_and_record_lengths_stay_exact_through_saving_and_loading(
        boxes in prop::collection::vec((0..200u8, 1..90u8, 0..14u8, 1..6u8, 0..6u16, any::<bool>()), 1..12),
    ) {
        let mut model: Vec<_> = (0..=255).map(terrain).collect();
        let mut edits = Vec::new();
        for (from, columns, bottom, layers, kind, reloads) in boxes {
            let mut bytes = encoded(&edits).len() as u32;
            for column in from..from.saturating_add(columns) {
                for y in bottom..bottom + layers {
                    let generated = terrain(column);
                    let block = match kind {
                        0..3 => Block::AIR,
                        3 => generated[usize::from(y)],
                        _ => Block::from_bits(kind - 3),
                    };
                    model[usize::from(column)][usize::from(y)] = block;
                    let at = LocalColumn::from_index(column);
                    if let Some(patch) = fill_span(&Edits::whole(&edits), &generated, &mut [Block::AIR; 64], at, y..=y, block) {
                        replace(&mut edits, &mut bytes, patch.keys, &patch.runs);
                    }
                }
            }
            replace(&mut edits, &mut bytes, Piece::keys(layers), &data(layers, &vec![bottom; from.into()]));
            let mark = Edit::from(EditKind::Cleared(FeatureRoot::from_index(2 * usize::from(from)).unwrap()));
            replace(&mut edits, &mut bytes, mark.keys(), &[mark]);
            let record = encoded(&edits);
            prop_assert_eq!(bytes as usize, record.len());
            let loaded = decoded(&record).unwrap();
            for column in 0..=255 {
                prop_assert_eq!(&blocks_of(&edits, column), &model[usize::from(column)]);
                prop_assert_eq!(&blocks_of(&loaded, column), &model[usize::from(column)]);
                let runs = Edits::whole(&edits).runs(LocalColumn::from_index(column)).count();
                prop_assert_eq!(runs == 0, model[usize::from(column)] == terrain(column));
            }
            prop_assert!(encoded(&loaded).len() <= record.len());
            if reloads {
                edits = loaded;
            }
        }
    }

    #[test]
    fn whatever_a_changed_record_decodes_to_is_saved_faithfully(place in 0..21usize, byte: u8) {
        let mut record = [&[2, 1, 7, 0, 0x8d, 0x01], example().1].concat();
        record[place] = byte;
        if let Ok(edits) = decoded(&record) {
            prop_assert_eq!(decoded(&encoded(&edits)), Ok(edits));
        }
    }
}
