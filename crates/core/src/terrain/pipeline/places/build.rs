//! Clears and levels the ground for what is built in a chunk, and notes the pieces in it.

use super::{Detour, Errand, PADDED_RECT, Pipeline, Works, index_of, plots::Scale};
use crate::blueprint::{Look, Placement, Places, VoxelKind};
use crate::chunk::{FEATURE_REACH, Placed, Tree};
use crate::terrain::params::BLOCK;
use crate::terrain::pipeline::grid::APRON;
use crate::terrain::pipeline::marks::{Cover, Mark};
use crate::terrain::pipeline::{HousePart, stage::Cursor};
use crate::terrain::places::{Dungeon, Ground, Piece, Rect, Site, Town};
use crate::terrain::{cost, step_budget::Resumable};
use crate::{Block, Column, Feature};
use bytemuck::{Pod, Zeroable};

/// A chunk takes no small structure once it has so many pieces, so that their notes leave room for
/// those of its neighbours' trees.
const PIECES_AMONG_TREES: usize = 2;

/// What is still to be done for the piece that was added last. It comes before any other work.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sequel {
    is_unlevelled: u8,
    /// The columns of the path from its door that are not paved yet.
    path_left: u8,
    /// The last column before those, and the way that they run.
    path_at: [i8; 2],
    path_step: [i8; 2],
    padding: u16,
}

impl Sequel {
    /// Adds a path of so many steps from a column of the chunk.
    pub fn with_path(self, from: [i32; 2], step: [i32; 2], steps: i32) -> Self {
        let [path_at, path_step] = [from, step].map(|pair| pair.map(|at| at as i8));
        Self { path_left: steps as u8, path_at, path_step, ..self }
    }
}

impl<'a> Pipeline<'a> {
    /// The cursor's rounds are the four kinds of work.
    #[inline(never)]
    pub(super) fn build_places(&mut self) -> Resumable<Detour> {
        match self.job.errand {
            Errand::Bare => return Ok(Detour::NotNeeded),
            Errand::Probe => return self.finish_probe().map(|()| Detour::Taken),
            Errand::Build => {}
        }
        let places = self.graph.params.blueprint.places();
        loop {
            self.finish_building(&places)?;
            let round = self.job.cursor.round;
            match round {
                0 => self.clear_towns()?,
                1 => self.level_found(&places)?,
                2 => self.build_town(&places)?,
                3 => self.build_small(&places)?,
                _ => return Ok(Detour::NotNeeded),
            }
            self.job.cursor = Cursor { round: round + 1, ..Cursor::default() };
        }
    }

    /// Sets a flag on a column, given its x and z from the chunk's corner.
    #[inline]
    pub(super) fn set_mark(&mut self, at: [i32; 2], flag: u8) {
        if let Some(overlay) = self.overlay.as_deref_mut() {
            if !self.job.marked {
                self.graph.budget.spend(overlay.start_marks(&mut self.job));
            }
            overlay.marks[index_of(at)].set(flag);
            let [x, z] = at.map(|at| (at + APRON as i32) as usize);
            overlay.marked_columns[z] |= 1 << x;
        }
    }

    /// Takes a column from the town's open ground, unless a street runs over it.
    fn take_lot(&mut self, at: [i32; 2]) {
        let mark = self.overlay.as_deref_mut().map(|overlay| &mut overlay.marks[index_of(at)]);
        if let Some(mark) = mark.filter(|mark| !mark.has(Mark::ROAD)) {
            mark.clear(Mark::TOWN);
        }
        if let Some(works) = self.works() {
            works.take_lot(at);
        }
    }

    /// Clears the ground of the towns and a little around them, and finds where they may build.
    #[inline(never)]
    fn clear_towns(&mut self) -> Resumable {
        let [west, north] = self.job.corner();
        let Some(works) = self.works().filter(|works| works.town_count > 0) else { return Ok(()) };
        let (towns, count) = (works.towns, works.towns().len());
        while let Some(z) = PADDED_RECT.along(1).nth(self.job.cursor.row.into()) {
            let (mut cleared, mut inside) = (0, 0);
            for town in towns.iter().take(count) {
                let row = [west + PADDED_RECT.corner[0], north + z];
                cleared |= town.columns_within(Town::CLEARING_BLOCKS, row, PADDED_RECT.size[0]);
                inside |= town.columns_within(0, row, PADDED_RECT.size[0]);
            }
            let lots = if cleared == 0 { 0 } else { self.clear_row(z, cleared) & inside };
            if let Some(row) = self.works().and_then(|works| works.lots.get_mut(z as usize)) {
                *row = (lots >> APRON) as u16;
            }
            self.job.cursor.row += 1;
            self.graph.budget.stepped(cost::TOWN_ROW * count as u32)?;
        }
        Ok(())
    }

    /// Clears those of a row's columns that are dry and have their bit set. Gives the bits of those
    /// that nothing else has taken.
    #[inline(never)]
    fn clear_row(&mut self, z: i32, columns: u32) -> u32 {
        let Some(overlay) = self.overlay.as_deref_mut() else { return 0 };
        self.graph.budget.spend(overlay.start_marks(&mut self.job) + cost::CLEAR_ROW);
        let (first, sea) = (index_of([PADDED_RECT.corner[0], z]), self.graph.params.sea);
        let row = overlay.marks[first..].iter_mut().zip(&self.layers.ground[first..]);
        let (mut cleared, mut free) = (0, 0);
        for ((mark, &ground), x) in row.zip(0..PADDED_RECT.size[0]) {
            if columns >> x & 1 != 0 && matches!(mark.cover(ground.into(), sea), Cover::Dry) {
                free |= u32::from(mark.is_blank() || mark.is_building_land()) << x;
                cleared |= 1 << x;
                mark.set(Mark::BUILT);
            }
        }
        overlay.marked_columns[(z + APRON as i32) as usize] |= cleared;
        free
    }

    /// Levels the ground for the structures that were found. The one that wins comes last.
    #[inline(never)]
    fn level_found(&mut self, places: &Places<'a>) -> Resumable {
        loop {
            let done = usize::from(self.job.cursor.entry);
            let next =
                self.works().and_then(|works| works.pieces().iter().rev().nth(done).copied());
            let Some(placed) = next else { return Ok(()) };
            self.level(places, placed, PADDED_RECT)?;
            self.job.cursor.next_entry();
        }
    }

    /// Brings the ground within `part` to a piece's floor, and around it to within easy steps of that.
    /// The cursor counts the rows.
    #[inline(never)]
    fn level(&mut self, places: &Places<'a>, placed: Placed, part: Rect) -> Resumable {
        self.graph.budget.spend(cost::OPEN_PIECE);
        let Some(piece) = Piece::new(places, placed) else { return Ok(()) };
        let (placement, rect) = (piece.structure.placement, piece.rect());
        let is_pinned = placed.pin().is_some();
        let margin = Site::margin(placed, placement, &piece.model);
        let (floor, area) = (i32::from(placed.y) * BLOCK, rect.grown(margin).within(part));
        if placement == Placement::Underground && !is_pinned {
            return Ok(());
        }
        while let Some(z) = area.along(1).nth(self.job.cursor.row.into()) {
            for at in area.along(0).map(|x| [x, z]) {
                let (gap, cover) = (rect.gap(at), self.cover_at(at).0);
                let is_moved = match cover {
                    Cover::Dry => placement != Placement::Wall,
                    Cover::Sea => placement == Placement::UnderWater && !is_pinned,
                    Cover::Cut { .. } => false,
                };
                if is_moved {
                    let (ground, slack) = (&mut self.layers.ground[index_of(at)], gap * BLOCK);
                    let most = (floor + slack + BLOCK - 1).min(i16::MAX.into());
                    // Land stays land, even under a structure that had to be lowered to fit the world.
                    let most = if matches!(cover, Cover::Dry) {
                        most.max(self.graph.params.sea)
                    } else {
                        most
                    };
                    *ground = i32::from(*ground).max(floor - slack).min(most) as i16;
                }
                if gap <= FEATURE_REACH {
                    self.set_mark(at, Mark::BUILT);
                    self.take_lot(at);
                }
            }
            self.job.cursor.row += 1;
            self.graph.budget.stepped(cost::LEVEL_COLUMN * area.along(0).len() as u32)?;
        }
        self.job.cursor.row = 0;
        Ok(())
    }

    /// Adds a piece that lies wholly in this chunk, if there is room for its note.
    /// [`finish_building`](Self::finish_building) has to follow before the ground is looked at again.
    pub(super) fn build(&mut self, placed: Placed) -> bool {
        self.works().is_some_and(|works| {
            debug_assert!(works.sequel.is_unlevelled == 0 && works.sequel.path_left == 0);
            let is_added = works.add(placed);
            works.sequel.is_unlevelled = is_added.into();
            is_added
        })
    }

    /// Levels the ground for the piece that was added last and paves its path, unless that is done.
    #[inline(never)]
    pub(super) fn finish_building(&mut self, places: &Places<'a>) -> Resumable {
        let unlevelled = self.works().filter(|works| works.sequel.is_unlevelled != 0);
        if let Some(placed) = unlevelled.and_then(|works| works.pieces().last().copied()) {
            self.level(places, placed, Rect::CHUNK)?;
        }
        while let Some(works) = self.works() {
            let sequel = &mut works.sequel;
            sequel.is_unlevelled = 0;
            let Some(left) = sequel.path_left.checked_sub(1) else { break };
            sequel.path_at = [0, 1].map(|axis| sequel.path_at[axis] + sequel.path_step[axis]);
            sequel.path_left = left;
            let at = sequel.path_at.map(i32::from);
            works.take_lot(at);
            self.pave(at);
            self.graph.budget.stepped(cost::SKIP)?;
        }
        Ok(())
    }

    /// Builds the structures that only this chunk has to know of. The cursor's entries are the rows.
    #[inline(never)]
    fn build_small(&mut self, places: &Places<'a>) -> Resumable {
        let chunk = Rect::square(self.job.corner(), 16);
        while let Some(grid) = self.next_grid(places, Scale::Local, &chunk, self.job.cursor.entry) {
            let site = self.site_in(&grid, chunk.squares(grid.side).corner);
            let pieces = self.works().map_or(0, |works| works.pieces().len());
            if site.claim.meets(chunk) && pieces < PIECES_AMONG_TREES {
                self.try_small(places, &site)?;
            }
            self.job.cursor.entry = u16::from(grid.row) + 1;
            self.graph.budget.stepped(cost::SKIP)?;
            self.finish_building(places)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn try_small(&mut self, places: &Places<'a>, site: &Site) -> Resumable {
        let (corner, mut ground) = (self.job.corner(), Ground::unseen());
        let claim = site.claim.seen_from(corner);
        if !self.job.cursor.is_prepared {
            self.measure_middle(claim, &mut ground)?;
            if !site.is_at_home(places, ground.biome) {
                return Ok(());
            }
        }
        let looks_around = matches!(site.placement(), Placement::Shore | Placement::Summit);
        let ground = self.measure(claim, ground, looks_around)?;
        if let Some(stand) = site.stand(&self.graph.params, places, &ground) {
            self.build(site.placed(stand, corner));
        }
        Ok(())
    }

    /// A column of the padded chunk with the feature of the piece that stands on it, if any does.
    #[inline(never)]
    pub(in crate::terrain::pipeline) fn with_piece(
        &mut self,
        column: Column,
        x: usize,
        z: usize,
    ) -> Option<Column> {
        let at = [x, z].map(|at| at as i32 - APRON as i32);
        let (is_road, works) = (self.mark(index_of(at)).has(Mark::ROAD), Works::of(self.planet)?);
        let mut near = works.pieces().iter().filter(|placed| placed.may_cover(at)).peekable();
        self.graph.budget.spend(if near.peek().is_some() {
            cost::BUILT_COLUMN
        } else {
            cost::YARD_COLUMN
        });
        let places = near.peek().map(|_| self.graph.params.blueprint.places())?;
        let pieces = near.filter_map(|&placed| Piece::new(&places, placed));
        let mut standing = pieces.filter(|piece| match piece.structure.placement {
            Placement::Wall => !is_road && column.is_land() && piece.rect().gap(at) == 0,
            placement => placement != Placement::Underground && piece.rect().gap(at) == 0,
        });
        standing.find_map(|piece| {
            if piece.structure.placement == Placement::House && column.is_land() {
                return house_part(&piece, at)
                    .map(|part| column.with_feature(Feature::House, part as u8));
            }
            let is_block =
                |look: &Look| piece.block(look, at).is_some_and(|block| block != Block::AIR);
            piece
                .looks(at)
                .flatten()
                .any(is_block)
                .then(|| column.with_feature(Feature::Structure, 0))
        })
    }

    /// Writes the notes of the pieces that reach into the chunk to the end of its list.
    #[inline(never)]
    pub(in crate::terrain::pipeline) fn note_pieces(&mut self, list: &mut [Tree]) {
        let places = self.graph.params.blueprint.places();
        let Some(works) = self.works() else { return };
        let reaches_in = |&&placed: &&Placed| {
            Piece::new(&places, placed).is_none_or(|piece| match piece.structure.placement {
                Placement::Entrance => Dungeon::extent(piece.rect()).meets(Rect::CHUNK),
                _ => piece.rect().meets(Rect::CHUNK),
            })
        };
        let pairs = list.as_rchunks_mut().1.iter_mut().rev();
        let noted = pairs.zip(works.pieces().iter().filter(reaches_in));
        let count = noted.map(|(pair, placed)| *pair = placed.to_words()).count();
        self.graph.budget.spend(count as u32 * cost::OPEN_PIECE);
    }
}

/// What a walker meets on a column of a house. Under the eaves it is nothing.
fn house_part(piece: &Piece, at: [i32; 2]) -> Option<HousePart> {
    let mut looks = piece.looks(at).skip(piece.structure.sink.into());
    let mut next = || looks.next().flatten().filter(|look| look.kind() != VoxelKind::Keep);
    let (feet, head) = (next()?, next());
    Some(match head {
        _ if feet.kind() == VoxelKind::Door => HousePart::Door,
        _ if !feet.has(Look::SOLID) => HousePart::Room,
        Some(head) if head.has(Look::OPAQUE) => HousePart::Wall,
        Some(head) if head.has(Look::SOLID) => HousePart::Window,
        _ => HousePart::Room,
    })
}
