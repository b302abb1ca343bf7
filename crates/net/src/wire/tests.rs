use super::*;
use terrella::item::ItemId;
use terrella::mirror::Shared;
use terrella::{Block, BlockPos, Face};

const SPEC: &str = include_str!("../../../../docs/wire-format.md");

fn bytes_of(message: &impl Serialize) -> Vec<u8> {
    postcard::to_slice(message, &mut [0; MAX_MESSAGE_BYTES]).unwrap().to_vec()
}

fn assert_documented(bytes: &[u8]) {
    let hex = Vec::from_iter(bytes.iter().map(|byte| format!("{byte:02x}"))).join(" ");
    assert!(SPEC.contains(&format!("`{hex}`")), "{hex}");
}

fn name_of(value: &impl core::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

#[test]
fn the_examples_of_the_spec_are_what_is_written() {
    let intent =
        Intent::Place { pos: BlockPos::new(3, 40, -1).unwrap(), facing: Face::North, slot: 2 };
    assert_documented(&bytes_of(&Up::Act { item: 3, intent }));
    assert_documented(&bytes_of(&Down::Block { chunk: 4, column: 33, y: 40, block: [9, 0] }));
    let runs = [2, 3].map(|column| Shared::Run {
        column,
        first: 40,
        last: 40,
        block: Block::from_bits(9),
    });
    let mut bytes = [0; 16];
    let (len, _) = edits::write(&mut runs.into_iter(), &mut bytes);
    assert_documented(&bytes[..len]);
}

/// Zeros are a sound value of every field, so a number and zeros read as each message in turn.
#[test]
fn every_message_has_the_number_that_the_spec_gives_it() {
    let mut counts = [0; 4];
    for number in 0..32 {
        let bytes = [&[number][..], &[0; 32]].concat();
        let rows = [
            read::<Down<'_>>(&bytes)
                .map(|(it, _)| format!("| host | {number} | {} |", name_of(&it))),
            read::<Up<'_>>(&bytes)
                .map(|(it, _)| format!("| client | {number} | {} |", name_of(&it))),
            read::<Intent<'_>>(&bytes).map(|(it, _)| format!("| {number} {} |", name_of(&it))),
            read::<Sight<'_>>(&bytes).map(|(it, _)| format!("| {number} | {} |", name_of(&it))),
        ];
        for (count, row) in counts.iter_mut().zip(rows) {
            *count += row.map_or(0, |row| {
                assert!(SPEC.contains(&row), "{row}");
                1
            });
        }
    }
    assert_eq!(counts, [24, 7, 15, 6]);
}

#[test]
fn edits_read_back_as_they_were_written_in_any_room() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..2000 {
        let mut all = Vec::from_iter((0..rng.usize(..50)).map(|_| {
            let (column, first) = (rng.u8(..) >> rng.u8(..4), rng.u8(20..23));
            match rng.u8(..4) {
                0 => Shared::Plain(5 << 24 | rng.u32(..600), rng.u32(..)),
                1 => Shared::Stack(
                    4 << 24 | rng.u32(..9) << 8 | rng.u32(..27),
                    ItemStack::new(ItemId(rng.u16(..)), 1).with_wear(9),
                ),
                _ => Shared::Run {
                    column,
                    first,
                    last: first + rng.u8(..2),
                    block: Block::from_bits(rng.u16(..3) * 30_000),
                },
            }
        }));
        all.sort_by_key(|edit| edit.key());
        let mut bytes = vec![0; rng.usize(..=edits::MAX_BYTES)];
        let (len, rest) = edits::write(&mut all.iter().copied(), &mut bytes);
        let read = Vec::from_iter(edits::read(&mut &bytes[..len]));
        assert_eq!(
            (&read[..], rest),
            (&all[..read.len()], all.get(read.len()).map(|edit| edit.key()))
        );
    }
}
