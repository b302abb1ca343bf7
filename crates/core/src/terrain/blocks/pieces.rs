//! The blocks of structures, and what their chests, signs and marks say.

use super::{Blocks, Canvas, Cleared, Draw, block_of};
use crate::blueprint::{ItemId, Look, Placement, VoxelKind};
use crate::chunk::{Chunk, Placed, Tree};
use crate::edits::CHEST_SLOTS;
use crate::names::{Name, Namer};
use crate::terrain::places::{self, Chance, Piece, Place, Rect, each_piece, footprint};
use crate::terrain::salt::Salt;
use crate::{Block, Column, LocalColumn, LocalPos};
use core::ops::Range;

/// A chest or a sign that was generated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fitting<'a> {
    pub block: Block,
    pub is_chest: bool,
    /// A chest's loot table, or a sign's text.
    pub text: &'a str,
}

impl<'a> Blocks<'a> {
    /// Visits the voxels within `ys` of a column, each with its y and its block. A later one wins.
    #[inline]
    fn each_voxel(
        &self,
        chunk: &Chunk,
        at: LocalColumn,
        ys: Range<i32>,
        mut visit: impl FnMut(&Piece<'a>, i32, &'a Look, Block),
    ) {
        let here = [at.x(), at.z()].map(i32::from);
        if !chunk.placed().any(|placed| placed.may_cover(here)) {
            return;
        }
        let places = self.blueprint.places();
        // The bottom layer of the world stays.
        each_piece(&places, self.trees, chunk, at, ys.start.max(1)..ys.end, &mut |piece, ys| {
            let first = ys.start.max(piece.bottom);
            let looks = piece.looks(here).skip((first - piece.bottom) as usize);
            for (y, look) in (first..ys.end).zip(looks) {
                if let Some((look, block)) =
                    look.and_then(|look| Some((look, piece.block(look, here)?)))
                {
                    visit(piece, y, look, block);
                }
            }
        });
    }

    /// The first y from which a column has no structure, since the player has cleared it.
    fn cleared_from(chunk: &Chunk, at: LocalColumn, cleared: Cleared) -> i32 {
        let column = chunk.column(at);
        let is_cleared = column.feature().is_some() && cleared(at.into());
        if is_cleared { column.surface().into() } else { i32::MAX }
    }

    #[inline(never)]
    pub(super) fn draw_pieces(
        &self,
        chunk: &Chunk,
        at: LocalColumn,
        cleared: Cleared,
        canvas: &mut Canvas,
    ) {
        let (column, here) = (chunk.column(at), [at.x(), at.z()].map(i32::from));
        let end = (canvas.bottom + canvas.blocks.len() as i32)
            .min(Self::cleared_from(chunk, at, cleared));
        let (ground, water) = (i32::from(column.height()), column.water().map_or(0, i32::from));
        // Dry ground was levelled, so only what stands in water needs a foundation.
        if canvas.bottom < water {
            each_piece(
                &self.blueprint.places(),
                self.trees,
                chunk,
                at,
                0..end,
                &mut |piece, ys| {
                    let lowest =
                        piece.looks(here).next().flatten().filter(|look| look.has(Look::SOLID));
                    if let Some(block) =
                        lowest.and_then(|look| piece.block(look, here)).filter(|_| ys.start == 0)
                    {
                        canvas.fill(ground, piece.bottom.min(end), block);
                    }
                },
            );
        }
        let liquid = self.liquid(column);
        self.each_voxel(chunk, at, canvas.bottom..end, |piece, y, look, block| {
            let block = match block {
                _ if y >= water || piece.is_sealed() || look.has(Look::OPAQUE) => block,
                Block::AIR => liquid,
                _ => block.with_waterlogged(true),
            };
            canvas.fill(y, y + 1, block);
        });
    }

    /// Draws a wide tree over one column from its model, if it has one. It takes only open air.
    #[inline(never)]
    pub(super) fn draw_tree_model(
        &self,
        chunk: &Chunk,
        tree: Tree,
        at: LocalColumn,
        canvas: &mut impl Draw,
    ) -> Option<()> {
        let places = self.blueprint.places();
        let (row, root) = (places.tree(tree.resource())?, [tree.root().x(), tree.root().z()]);
        let (x, z) = block_of(chunk, LocalColumn::wrapping(0, 0));
        let turns = Chance::TreeTurn.at(self.trees, 0, [x + root[0], z + root[1]]) as u8 & 3;
        let corner = Rect::around(root, footprint(&places.piece(row)?.1, turns)).corner;
        let piece = Piece::new(&places, Placed::structure(row, turns, corner, tree.ground()))?;
        debug_assert!(piece.structure.placement == Placement::Tree);
        let (here, surface) = ([at.x(), at.z()].map(i32::from), chunk.column(at).surface());
        for (y, look) in
            (piece.bottom..).zip(piece.looks(here)).filter(|(y, _)| *y >= surface.into())
        {
            let block = look.and_then(|look| piece.block(look, here)).unwrap_or(Block::AIR);
            canvas.fill_air(y, y + 1, block);
        }
        Some(())
    }

    /// Whether a column's feature is a tree that is built from a model.
    pub(super) fn has_tree_model(&self, column: Column) -> bool {
        self.wide_tree(column).is_some_and(|row| self.blueprint.places().tree(row).is_some())
    }

    /// The lowest chest or sign that was generated within `ys` of a column, with its y.
    #[inline(never)]
    pub(crate) fn first_fitting(
        &self,
        chunk: &Chunk,
        at: LocalColumn,
        ys: Range<i32>,
        cleared: Cleared,
    ) -> Option<(u8, Fitting<'a>)> {
        let end =
            ys.end.min(Self::cleared_from(chunk, at, cleared)).min(self.height.blocks() as i32);
        let mut from = ys.start;
        loop {
            let mut lowest = None::<i32>;
            self.each_voxel(chunk, at, from..end, |_, y, look, _| {
                if look.has(Look::CHEST | Look::SIGN) && lowest.is_none_or(|other| y < other) {
                    lowest = Some(y);
                }
            });
            // Another piece may lie over it.
            let (y, mut fitting) = (lowest?, None);
            self.each_voxel(chunk, at, y..y + 1, |piece, _, look, block| {
                let (is_chest, own) = (look.has(Look::CHEST), piece.model.text_of(look));
                let row = || self.blueprint.places().structures().get(piece.row.into());
                let text =
                    if is_chest && own.is_empty() { row().map_or("", |row| row.loot) } else { own };
                let is_fitting = look.has(Look::CHEST | Look::SIGN) && block != Block::AIR;
                fitting = is_fitting.then_some(Fitting { block, is_chest, text });
            });
            match fitting {
                Some(fitting) => return Some((y as u8, fitting)),
                None => from = y + 1,
            }
        }
    }

    /// Hands over each stack of a loot table for a chest, with its slot. The item is a row of the
    /// terrain's blueprint.
    pub(crate) fn roll_loot(
        &self,
        chunk: &Chunk,
        at: LocalPos,
        table: &str,
        put: &mut dyn FnMut(usize, ItemId, u8),
    ) {
        if let Ok(column) = chunk.pos().column(at.column) {
            let (places, pos) = (self.blueprint.places(), column.at(at.y));
            places::roll_loot(&places, self.trees, table, pos, CHEST_SLOTS, put);
        }
    }

    /// Visits the places in a chunk where its structures ask for a creature, each with its name.
    pub fn each_creature(&self, chunk: &Chunk, visit: &mut dyn FnMut(LocalPos, &'a str)) {
        for at in LocalColumn::all().filter(|_| chunk.has_pieces()) {
            self.each_creature_in(chunk, at, &mut |y, name| visit(at.at(y), name));
        }
    }

    /// The same for one column. It says whether a structure may lie there.
    pub(crate) fn each_creature_in(
        &self,
        chunk: &Chunk,
        at: LocalColumn,
        visit: &mut dyn FnMut(u8, &'a str),
    ) -> bool {
        let mut is_built = false;
        self.each_voxel(chunk, at, 0..self.height.blocks() as i32, |piece, y, look, _| {
            is_built = true;
            if look.kind() == VoxelKind::Creature {
                visit(y as u8, piece.model.text_of(look));
            }
        });
        is_built
    }

    /// A place's name: that of its pin, or else one in the culture of its region.
    pub fn place_name(&self, place: &Place) -> Name {
        let pin = place.pin.and_then(|row| self.blueprint.pins().get(row.into()));
        pin.and_then(|pin| pin.name.try_into().ok()).unwrap_or_else(|| {
            let (kind, id, pos) = place.naming();
            let namer = Namer::new(self.trees.seed(Salt::Trees as u32), self.blueprint);
            namer.name(kind, id.0, pos)
        })
    }

    /// The town, dungeon or structure that a block lies in.
    pub fn place_at(&self, chunk: &Chunk, at: LocalPos) -> Option<Place> {
        chunk.has_pieces().then(|| places::place_at(&self.blueprint, chunk, at))?
    }
}
