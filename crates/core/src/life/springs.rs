//! Where an edit lets a liquid out. Generated water is not at rest, so nothing else does.

use super::scene::{READ_UNITS, Scene, Spot};
use super::traits::{TraitTable, Traits};
use crate::{Block, BlockId, Face};
use core::ops::Range;

const TALLEST: usize = 256;

/// The part of a column that the player has changed, with one more block at each end.
pub(super) struct Cut {
    /// The foot of the column.
    pub spot: Spot,
    pub ys: Range<usize>,
    /// Both are indexed by y.
    pub own: [Block; TALLEST],
    generated: [Block; TALLEST],
}

/// A liquid that has somewhere to go.
#[derive(Clone, Copy)]
pub(super) struct Spring {
    pub liquid: BlockId,
    pub source: Spot,
    /// Where it goes. A placed source also names itself, since it may harden where it is.
    pub into: Spot,
    pub is_placed: bool,
}

impl Cut {
    pub const fn new(spot: Spot) -> Self {
        Self { spot, ys: 0..0, own: [Block::AIR; _], generated: [Block::AIR; _] }
    }

    /// Reads it, and says whether the player has changed anything. It is filled in place to spare the stack.
    pub fn read(&mut self, scene: &mut Scene<'_, '_, '_>) -> bool {
        let (at, height) = (self.spot.pos.local().column, scene.height(self.spot.dimension));
        // The runs of a column that was moved from another terrain are not the player's.
        let view = scene
            .view(self.spot.key())
            .filter(|view| view.kept_tile(at).is_none_or(|kept| kept.is_edited));
        let Some(view) = view else { return false };
        let Some((first, last)) = view.edits.runs(at).next().zip(view.edits.runs(at).last()) else {
            return false;
        };
        let bottom = first.first.saturating_sub(1);
        self.ys = bottom.into()..height.min(usize::from(last.last) + 2);
        view.fill_unedited(at.at(bottom), &mut self.generated[self.ys.clone()]);
        self.own[self.ys.clone()].copy_from_slice(&self.generated[self.ys.clone()]);
        view.edits.overlay(at, bottom, &mut self.own[self.ys.clone()]);
        scene.budget.spend(READ_UNITS * 3 / 2 + self.ys.len() as u32);
        true
    }

    /// Reads the same heights of the column on one side.
    pub fn read_beside(
        &self,
        scene: &mut Scene<'_, '_, '_>,
        side: Face,
        near: &mut [Block; TALLEST],
    ) -> Option<Spot> {
        let spot = self.spot.offset(side.normal())?;
        scene.read_saved(spot.at(self.ys.start as u8), &mut near[self.ys.clone()]).map(|()| spot)
    }

    /// Unlike the runs, this does not depend on how the save has packed them.
    pub fn is_changed(&self, y: usize) -> bool {
        self.own[y] != self.generated[y]
    }

    fn is_dug(&self, y: usize) -> bool {
        self.own[y] == Block::AIR && self.is_changed(y)
    }

    /// Visits the springs within the column.
    pub fn each_spring(&self, traits: TraitTable<'_>, visit: &mut dyn FnMut(Spring)) {
        for y in self.ys.clone().filter(|&y| traits.of(self.own[y]).has(Traits::FLOWS)) {
            let (source, is_placed) = (self.spot.at(y as u8), self.is_changed(y));
            let spring = |into| Spring { liquid: self.own[y].id(), source, into, is_placed };
            if is_placed {
                visit(spring(source));
            }
            if y > self.ys.start
                && (self.is_dug(y - 1)
                    || is_placed && is_open(traits, self.own[y], self.own[y - 1]))
            {
                visit(spring(source.at(y as u8 - 1)));
            }
        }
    }

    /// Visits those between it and the column beside it, which has these blocks.
    pub fn each_spring_beside(
        &self,
        traits: TraitTable<'_>,
        (beside, near): (Spot, &[Block; TALLEST]),
        visit: &mut dyn FnMut(Spring),
    ) {
        for y in self.ys.clone().filter(|&y| self.is_changed(y)) {
            let (own, other) = (self.spot.at(y as u8), beside.at(y as u8));
            if self.is_dug(y) && traits.of(near[y]).has(Traits::FLOWS) {
                visit(Spring { liquid: near[y].id(), source: other, into: own, is_placed: false });
            } else if traits.of(self.own[y]).has(Traits::FLOWS)
                && is_open(traits, self.own[y], near[y])
            {
                visit(Spring {
                    liquid: self.own[y].id(),
                    source: own,
                    into: other,
                    is_placed: true,
                });
            }
        }
    }
}

/// Whether a liquid could flow into a block, or harden it.
fn is_open(traits: TraitTable<'_>, liquid: Block, block: Block) -> bool {
    block == Block::AIR || traits.of(block).has(Traits::FLOWS) && block.id() != liquid.id()
}
