//! Blocks that follow from a chunk's edits and the clock, and are never saved.

use super::{Edit, Section};
use crate::built::HAS_LIFE;
use crate::{Block, LocalColumn};
use core::ops::{Range, RangeInclusive};

/// The two kinds of derived block. Each is worked out on its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Flow = Section::ALL.len() as isize,
    Growth,
}

impl Layer {
    pub const fn column_keys(self, at: LocalColumn) -> Range<u32> {
        let first = u32::from_be_bytes([self as u8, at.index() as u8, 0, 0]);
        first..first + (1 << 16)
    }

    /// Shows `block` at those of `ys` that hold `under`. So an edit shows at once, before the rules
    /// have seen it.
    #[cfg(feature = "life")]
    pub fn run(self, at: LocalColumn, ys: RangeInclusive<u8>, under: Block, block: Block) -> Edit {
        let key = self.column_keys(at).start + u32::from_be_bytes([0, 0, *ys.start(), *ys.end()]);
        Edit { key, value: u32::from(under.bits()) << 16 | u32::from(block.bits()) }
    }
}

impl Edit {
    /// The heights of a derived run.
    pub(crate) const fn derived_ys(self) -> RangeInclusive<u8> {
        (self.key >> 8) as u8..=self.key as u8
    }
}

/// One chunk's derived runs, sorted by key.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Derived<'a>([&'a [Edit]; HAS_LIFE as usize]);

impl<'a> Derived<'a> {
    pub const fn new(runs: &'a [Edit]) -> Self {
        Self([runs; _])
    }

    /// Parts a chunk's own edits from the derived runs that follow them.
    pub fn split(edits: &'a [Edit]) -> (&'a [Edit], Self) {
        let own = edits.partition_point(|edit| edit.key >> 24 < Layer::Flow as u32);
        (&edits[..own], Self::new(&edits[own..]))
    }

    #[inline]
    pub fn runs(self) -> &'a [Edit] {
        self.0.first().copied().unwrap_or_default()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.runs().is_empty()
    }

    /// Where one layer's runs in a column lie.
    #[inline(never)]
    pub fn find(self, layer: Layer, at: LocalColumn) -> Range<usize> {
        let (keys, runs) = (layer.column_keys(at), self.runs());
        let start = runs.partition_point(|run| run.key < keys.start);
        start..start + runs[start..].iter().take_while(|run| run.key < keys.end).count()
    }

    /// The highest y of a column's flow.
    pub fn flow_top(self, at: LocalColumn) -> Option<u8> {
        self.runs()[self.find(Layer::Flow, at)].iter().map(|run| *run.derived_ys().end()).max()
    }

    /// Lays a column's runs over its blocks, of which the first lies at y = `bottom`.
    #[inline]
    pub fn overlay(self, at: LocalColumn, bottom: u8, blocks: &mut [Block]) {
        if !self.is_empty() {
            [Layer::Flow, Layer::Growth]
                .into_iter()
                .for_each(|layer| draw(&self.runs()[self.find(layer, at)], bottom, blocks));
        }
    }

    /// Lays all runs over a whole chunk's blocks, whose columns are `height` long.
    pub fn overlay_chunk(self, height: usize, blocks: &mut [Block]) {
        for run in self.runs() {
            let column = blocks.chunks_mut(height).nth(usize::from((run.key >> 16) as u8));
            draw(&[*run], 0, column.unwrap_or_default());
        }
    }
}

#[inline(never)]
fn draw(runs: &[Edit], bottom: u8, blocks: &mut [Block]) {
    for run in runs {
        let [under, shown] = [run.value >> 16, run.value].map(|bits| Block::from_bits(bits as u16));
        let (first, last) = run.derived_ys().into_inner();
        let end = (usize::from(last) + 1).saturating_sub(bottom.into());
        let span = blocks.iter_mut().take(end).skip(first.saturating_sub(bottom).into());
        span.filter(|block| **block == under).for_each(|block| *block = shown);
    }
}
