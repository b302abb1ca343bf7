//! Looking things up in one chunk's edits.

use super::{Edit, EditKind, KeptTile, Piece, Run, Section};
use crate::chunk::FeatureRoot;
use crate::{Block, LocalColumn, LocalPos};
use core::ops::Range;

/// A chunk's edits, sorted by key. A list that is being moved in memory lies in two pieces.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edits<'a>(pub [&'a [Edit]; 2]);

impl<'a> Edits<'a> {
    pub const fn whole(edits: &'a [Edit]) -> Self {
        Self([edits, &[]])
    }

    pub const fn len(&self) -> usize {
        self.0[0].len() + self.0[1].len()
    }

    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Edit> + use<'a> {
        self.0.into_iter().flatten().copied()
    }

    pub fn get(&self, index: usize) -> Option<Edit> {
        let [first, second] = self.0;
        first.get(index).or_else(|| second.get(index - first.len())).copied()
    }

    /// How many edits have a lower key.
    #[inline(never)]
    pub fn count_below(&self, key: u32) -> usize {
        self.0.iter().map(|piece| piece.partition_point(|edit| edit.key < key)).sum()
    }

    /// Where the edits with these keys lie.
    pub fn find(&self, keys: Range<u32>) -> Range<usize> {
        self.count_below(keys.start)..self.count_below(keys.end)
    }

    pub fn within(&self, keys: Range<u32>) -> impl Iterator<Item = Edit> {
        let from = self.count_below(keys.start);
        (from..).map_while(move |index| self.get(index).filter(|edit| edit.key < keys.end))
    }

    /// What the first edit with one of these keys says.
    #[inline(never)]
    pub fn first(&self, keys: Range<u32>) -> Option<EditKind> {
        self.within(keys).next().map(Edit::kind)
    }

    /// A column's runs, from the bottom up.
    pub fn runs(&self, at: LocalColumn) -> impl Iterator<Item = Run> {
        self.within(Section::Runs.column_keys(at)).filter_map(Edit::run)
    }

    pub fn run_at(&self, at: LocalPos) -> Option<Run> {
        let keys = Edit::run_keys(at.column, 0..=at.y);
        let edit = self.get(self.count_below(keys.end).checked_sub(1)?)?;
        edit.run().filter(|run| edit.key >= keys.start && run.covers(at.y))
    }

    pub fn is_cleared(&self, root: FeatureRoot) -> bool {
        let mark = Edit::from(EditKind::Cleared(root));
        self.get(0).is_some_and(|first| first.key <= mark.key)
            && self.get(self.count_below(mark.key)) == Some(mark)
    }

    pub fn is_opened(&self, at: LocalPos) -> bool {
        self.first(Edit::from(EditKind::Opened(at)).keys()).is_some()
    }

    pub fn kept_tile(&self, at: LocalColumn) -> Option<KeptTile> {
        match self.first(Section::KeptTiles.column_keys(at))? {
            EditKind::KeptTile(kept) => Some(kept),
            _ => None,
        }
    }

    /// Copies the game's data under an id into `into`, as far as that reaches, and gives its length.
    pub fn data(&self, id: u8, into: &mut [u8]) -> usize {
        self.within(Piece::keys(id)).fold(0, |len, edit| match edit.kind() {
            EditKind::Data(piece) => {
                piece.copy_into(into);
                piece.end()
            }
            _ => len,
        })
    }

    /// Lays a column's runs over its blocks, of which the first lies at y = `bottom`.
    #[inline(never)]
    pub fn overlay(&self, at: LocalColumn, bottom: u8, blocks: &mut [Block]) {
        for run in self.runs(at) {
            let end = (usize::from(run.last) + 1).saturating_sub(bottom.into()).min(blocks.len());
            if let Some(span) = blocks.get_mut(run.first.saturating_sub(bottom).into()..end) {
                span.fill(run.block);
            }
        }
    }
}
