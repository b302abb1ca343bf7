//! The head of a chunk's record, in each format. No chunk is longer in format 3 than in an earlier one,
//! so a full chip can migrate.

use super::wire::{Fields, Writer};
use crate::edits::Section;

/// Opens a record of format 1, which has cleared features and runs.
const FORMAT_1: u8 = 1;
/// Opens a record of format 2, which adds block entities.
const FORMAT_2: u8 = 2;
/// Opens a record of nothing but runs and a few memos, plus how many memos there are. So a field's
/// first crop costs no more than the others.
const RUNS_AND_MEMOS: u8 = 0x20;
/// Opens a record of nothing but cleared features, plus how many there are.
const ONLY_CLEARED: u8 = 0x40;
/// Opens any other record, plus a bit for each section whose count follows.
const SECTIONS: u8 = 0x80;

/// No section of a real chunk is longer, and seven such add up without overflow.
const MAX_SECTION_EDITS: u32 = 1 << 22;

/// How many edits follow in each [`Section`].
#[derive(Clone, Copy, Default)]
pub(super) struct ChunkHead(pub [u32; Section::ALL.len()]);

impl ChunkHead {
    /// Reads a head in place of an empty one, and says whether it is of format 1 or 2.
    pub fn read(&mut self, fields: &mut Fields) -> bool {
        let (first, [_, cleared, _, runs, contents, _, memos]) = (fields.byte(), &mut self.0);
        match first {
            FORMAT_1 | FORMAT_2 => {
                (*cleared, *runs) = (fields.short().into(), fields.varint());
                *contents = if first == FORMAT_2 { fields.varint() } else { 0 };
            }
            RUNS_AND_MEMOS..ONLY_CLEARED => {
                (*runs, *memos) = (fields.varint(), (first - RUNS_AND_MEMOS).into());
            }
            ONLY_CLEARED..SECTIONS => *cleared = (first - ONLY_CLEARED).into(),
            SECTIONS.. => {
                for (bit, count) in self.0.iter_mut().enumerate() {
                    *count = if first >> bit & 1 != 0 { fields.varint() } else { 0 };
                }
            }
            _ => fields.require(false),
        }
        fields.require(self.0.iter().all(|&count| count <= MAX_SECTION_EDITS));
        first <= FORMAT_2
    }

    pub fn write(&self, out: &mut Writer) {
        const CLEARED: u8 = 1 << Section::Cleared as u8;
        const RUNS_WITH_MEMOS: u8 = 1 << Section::Runs as u8 | 1 << Section::Life as u8;
        let used = self.0.iter().rfold(0, |used, &count| used << 1 | u8::from(count > 0));
        let [_, cleared, _, runs, _, _, memos] = self.0;
        match used {
            0 | CLEARED if cleared < 0x40 => _ = out.byte(ONLY_CLEARED | cleared as u8),
            RUNS_WITH_MEMOS if memos < 0x20 => {
                out.byte(RUNS_AND_MEMOS | memos as u8).varint(runs);
            }
            _ => {
                out.byte(SECTIONS | used);
                self.0.iter().filter(|&&count| count > 0).for_each(|&count| _ = out.varint(count));
            }
        }
    }
}
