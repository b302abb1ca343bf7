//! Finds the nearest spawn point, town, landmark, river or biome, within a budget.

use super::{
    Blocks, Generator, Workshop,
    graph::{Built, Land, Water},
    meter::Step,
    space::{Cell, UNWARP_UNITS},
};
use crate::blueprint::Setting;
use crate::chunk::{Chunk, FEATURE_REACH};
use crate::{BiomeId, Budget, ChunkPos, ColumnPos, LocalColumn, Progress, Terrain};

/// What a [`Search`] looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Dry, open, even land with room to stand. It is the nearest such place if the search starts
    /// on land; from the sea it leaps ahead, and finds a near one quickly.
    Spawn,
    /// The centre of a town.
    Town,
    /// A landmark.
    Landmark,
    /// A column of a river.
    River,
    /// A column of this biome.
    Biome(BiomeId),
}

/// A search found nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not within {max_blocks} blocks")]
pub struct NotFound {
    /// How far it looked.
    pub max_blocks: u32,
}

/// A search outward from a place, ring by ring, that can stop and go on.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    target: Target,
    near: ColumnPos,
    max_blocks: u32,
    ring: i32,
    step: i32,
    /// Whether a search for a spawn is still trying just a few places on ever wider rings.
    leaping: bool,
    /// The chunk that is being generated, and the generator's count of jobs when it began.
    making: Option<(ChunkPos, u32)>,
    /// The square of the distance, and the place.
    best: Option<(u64, ColumnPos)>,
}

/// Places tried on each ring while leaping.
const LEAPS: i32 = 16;

impl Search {
    /// No search looks farther than this.
    pub const MAX_BLOCKS: u32 = 1 << 20;

    /// A search for places within `max_blocks` of `near`, as the crow flies.
    pub const fn new(target: Target, near: ColumnPos, max_blocks: u32) -> Self {
        let max_blocks = if max_blocks < Self::MAX_BLOCKS { max_blocks } else { Self::MAX_BLOCKS };
        let leaping = matches!(target, Target::Spawn);
        Self { target, near, max_blocks, ring: 0, step: 0, leaping, making: None, best: None }
    }

    /// Goes on searching. It generates into `scratch`, which must stay as it is between calls, and
    /// it drops whatever chunk the generator had begun.
    pub fn resume(
        &mut self,
        generator: &mut Generator,
        scratch: &mut Chunk,
        budget: &mut Budget,
    ) -> Progress<Result<ColumnPos, NotFound>> {
        self.resume_in(&mut generator.workshop, &generator.blocks, scratch, budget)
    }

    pub(crate) fn resume_in(
        &mut self,
        shop: &mut Workshop,
        blocks: &Blocks,
        scratch: &mut Chunk,
        budget: &mut Budget,
    ) -> Progress<Result<ColumnPos, NotFound>> {
        match shop.metered(budget, |shop| self.run(shop, blocks, scratch)) {
            Progress::Done(()) => Progress::Done(
                self.best.map(|best| best.1).ok_or(NotFound { max_blocks: self.max_blocks }),
            ),
            Progress::Pending => Progress::Pending,
        }
    }

    fn run(&mut self, shop: &mut Workshop, blocks: &Blocks, scratch: &mut Chunk) -> Step {
        let land = &shop.land;
        let size = land.plan.get(Setting::CellSize);
        // The blocks across one place of a ring, and how far from its place a find may lie.
        let (stride, slack) = match self.target {
            Target::Town | Target::Landmark => (size, size),
            _ => (16, 0),
        };
        if !is_possible(land, self.target) {
            return Ok(());
        }
        let centre = Cell::holding(self.near.x(), self.near.z(), stride);
        loop {
            let nearest = ((self.ring - 1) * stride - slack).max(0) as u64;
            let is_beaten = self.best.is_some_and(|(square, _)| {
                self.leaping && self.ring > 1 || square < nearest * nearest
            });
            if is_beaten || nearest > self.max_blocks.into() && !self.leaping {
                return Ok(());
            } else if nearest > self.max_blocks.into() {
                // The leaps may have missed a small island.
                (self.leaping, self.ring, self.step) = (false, 0, 0);
                continue;
            }
            let at = place_on_ring(centre, self.ring, self.step);
            match self.target {
                Target::Town | Target::Landmark => self.try_site(&mut shop.land, at)?,
                _ => self.try_chunk(shop, blocks, scratch, at)?,
            }
            self.step += if self.leaping { (8 * self.ring / LEAPS).max(1) } else { 1 };
            if self.step >= 8 * self.ring {
                (self.ring, self.step) =
                    (self.ring + 1 + if self.leaping { self.ring / 3 } else { 0 }, 0);
            }
            shop.land.meter.stepped(8)?;
        }
    }

    #[inline(never)]
    fn try_site(&mut self, land: &mut Land, at: Cell) -> Step {
        land.approach(at);
        let wanted = if self.target == Target::Town { Built::Town } else { Built::Landmark };
        if land.built(at)? == wanted {
            let site = land.site(at, at)?;
            let (x, z) = land.plan.unwarped(at, site);
            land.meter.spend(UNWARP_UNITS);
            if let Ok(place) = ColumnPos::new(x, z) {
                self.consider(place);
            }
        }
        Ok(())
    }

    fn try_chunk(
        &mut self,
        shop: &mut Workshop,
        blocks: &Blocks,
        scratch: &mut Chunk,
        at: Cell,
    ) -> Step {
        let Ok(pos) = ChunkPos::new(at.x, at.z) else { return Ok(()) };
        if self.making != Some((pos, shop.jobs)) {
            let within = |near: i32, corner: i32| near.max(corner).min(corner + 15);
            let nearest = ColumnPos::new(
                within(self.near.x(), pos.corner().x()),
                within(self.near.z(), pos.corner().z()),
            );
            if nearest.is_ok_and(|nearest| !self.is_better(nearest))
                || !self.is_promising(&mut shop.land, pos)?
            {
                return Ok(());
            }
            shop.begin(pos);
            self.making = Some((pos, shop.jobs));
        }
        shop.fill(scratch, &mut [])?;
        shop.land.meter.spend(150);
        // From the nearest column outward, so that few need the costly look for a spawn.
        let outward = |near: i32, corner: i32| {
            let first = near.saturating_sub(corner).clamp(0, 15);
            (first..16).chain((0..first).rev())
        };
        for z in outward(self.near.z(), pos.corner().z()) {
            for at in outward(self.near.x(), pos.corner().x()).map(|x| LocalColumn::wrapping(x, z))
            {
                let column = scratch.column(at);
                let may_match = match self.target {
                    Target::River => column.terrain() == Terrain::River,
                    Target::Biome(biome) => column.biome() == biome,
                    _ => column.feature().is_none() && !column.touches_water(),
                };
                if may_match
                    && let Ok(place) = pos.column(at)
                    && self.is_better(place)
                    && (self.target != Target::Spawn || is_open(blocks, scratch, at))
                {
                    self.consider(place);
                }
            }
        }
        Ok(())
    }

    /// Asks the graph whether a chunk is worth generating.
    #[inline(never)]
    fn is_promising(&self, land: &mut Land, chunk: ChunkPos) -> Step<bool> {
        if !land.has_graph() || matches!(self.target, Target::Biome(_)) {
            return Ok(true);
        }
        let (size, corner) = (land.plan.get(Setting::CellSize), chunk.corner());
        let middle = Cell::holding(corner.x() + 8, corner.z() + 8, size);
        land.approach(middle);
        land.meter.spend(20);
        if self.leaping {
            return Ok(land.elevation(middle)? >= land.plan.sea);
        }
        let reach = if self.target == Target::River { 3 } else { 1 } + 16 / size;
        for z in -reach..=reach {
            for at in (-reach..=reach).map(|x| middle.offset(x, z)) {
                let is_hit = match self.target {
                    Target::River => land.water(at)? == Water::River,
                    _ => land.elevation(at)? >= land.plan.sea,
                };
                if is_hit {
                    return Ok(true);
                }
            }
        }
        // A painted islet may lie between the sites.
        Ok(self.target == Target::Spawn
            && super::paint::any_near(&land.plan, corner.x(), corner.z(), 16))
    }

    fn square_to(&self, place: ColumnPos) -> u64 {
        let [x, z] = [place.x().abs_diff(self.near.x()), place.z().abs_diff(self.near.z())];
        if (x | z) < 1 << 15 {
            (x * x + z * z).into()
        } else {
            u64::from(x).pow(2) + u64::from(z).pow(2)
        }
    }

    fn is_better(&self, place: ColumnPos) -> bool {
        match self.best {
            Some(best) => (self.square_to(place), place) < best,
            None => self.square_to(place) <= u64::from(self.max_blocks).pow(2),
        }
    }

    fn consider(&mut self, place: ColumnPos) {
        if self.is_better(place) {
            self.best = Some((self.square_to(place), place));
        }
    }
}

/// Spares a long search for what the blueprint switches off.
fn is_possible(land: &Land, target: Target) -> bool {
    let plan = &land.plan;
    match target {
        Target::Town => plan.is_on(Setting::Towns) || !plan.blueprint.pins().is_empty(),
        Target::Landmark => plan.is_on(Setting::Landmarks),
        Target::River => plan.is_on(Setting::Rivers),
        Target::Spawn | Target::Biome(_) => true,
    }
}

/// The place so many steps along the square ring around `centre`.
fn place_on_ring(centre: Cell, ring: i32, step: i32) -> Cell {
    let side = (1..4).filter(|side| ring > 0 && step >= side * 2 * ring).count() as i32;
    let along = step - side * 2 * ring - ring;
    let (x, z) = [(along, -ring), (ring, along), (-along, ring), (-ring, -along)][side as usize];
    centre.offset(x, z)
}

/// Whether a bare column has even ground around it, headroom, and no crown above.
#[inline(never)]
fn is_open(blocks: &Blocks, chunk: &Chunk, at: LocalColumn) -> bool {
    let (x, z, height) = (i32::from(at.x()), i32::from(at.z()), chunk.column(at).height());
    let beside = [(-1, 0), (1, 0), (0, -1), (0, 1)]
        .map(|(dx, dz)| ((x + dx).clamp(0, 15), (z + dz).clamp(0, 15)));
    let around = |at: i32| (at - FEATURE_REACH).max(0)..(at + FEATURE_REACH + 1).min(16);
    let column = |x, z| chunk.column(LocalColumn::wrapping(x, z));
    usize::from(height) + 2 <= blocks.height().blocks()
        && beside.into_iter().all(|(x, z)| column(x, z).height().abs_diff(height) <= 1)
        && beside
            .into_iter()
            .any(|(x, z)| column(x, z).feature().is_none() && LocalColumn::wrapping(x, z) != at)
        && around(z).all(|z| around(x).all(|x| blocks.reach(column(x, z)) == 0))
        && chunk.overhang.iter().take_while(|tree| tree.ground() != 0).all(|tree| {
            (tree.root().x() - x).abs().max((tree.root().z() - z).abs()) > FEATURE_REACH
        })
}
