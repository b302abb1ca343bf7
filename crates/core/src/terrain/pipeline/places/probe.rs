//! Measures the ground of a claim, and remembers the last few.

use super::{Errand, PADDED_RECT, Pipeline, index_of};
use crate::terrain::graph::Neighbourhood;
use crate::terrain::params::BLOCK;
use crate::terrain::pipeline::grid::{APRON, Area, between};
use crate::terrain::pipeline::{ChunkJob, marks::Cover};
use crate::terrain::places::{Ground, Rect};
use crate::terrain::{cost, step_budget::Resumable};
use crate::{ChunkPos, Terrain};
use bytemuck::{Pod, Zeroable};

/// A walker meets few claims at once, and each is forgotten only after so many others.
const CLAIMS: usize = 11;
/// A town on a beach is built in the style of the land so many blocks above the sea.
const INLAND_BLOCKS: i32 = 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Claim {
    corner: [i32; 2],
    /// It is 0 in a place that is not in use.
    side: u16,
    /// How many of its chunks have been measured.
    measured: u16,
    ground: Ground,
}

impl Claim {
    fn rect(&self) -> Rect {
        Rect::square(self.corner, self.side.into())
    }

    /// The chunk in its middle comes first, since its biome ends most hopes.
    fn next_chunk(&self) -> Option<[i32; 2]> {
        let (chunks, middle) = (self.rect().squares(16), self.rect().middle().map(|at| at >> 4));
        let others = chunks.columns().filter(|&chunk| chunk != middle);
        [middle].into_iter().chain(others).nth(self.measured.into())
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Probes {
    claims: [Claim; CLAIMS],
    /// The chunk and the columns of the job that waits for a probe.
    waiting_chunk: [i32; 2],
    waiting_columns: [[u8; 2]; 2],
    /// The claim that is being measured, and the one that was begun last.
    current: u16,
    newest: u16,
}

impl Probes {
    fn claim(&mut self, rect: Rect) -> &mut Claim {
        let known = self.claims.iter().position(|claim| claim.rect() == rect);
        self.current = known.map_or((self.newest + 1) % CLAIMS as u16, |index| index as u16);
        let claim = &mut self.claims[usize::from(self.current) % CLAIMS];
        if known.is_none() {
            let (corner, side) = (rect.corner, rect.size[0] as u16);
            *claim = Claim { corner, side, measured: 0, ground: Ground::unseen() };
            self.newest = self.current;
        }
        claim
    }

    fn waiting_job(&self) -> ChunkJob {
        let ([x, z], [first, last]) = (self.waiting_chunk, self.waiting_columns);
        let job = ChunkJob::chunk(ChunkPos::new(x, z).unwrap_or(ChunkPos::ORIGIN));
        ChunkJob { wanted: Area { first, last }, errand: Errand::Build, ..job }
    }
}

impl Pipeline<'_> {
    /// The chunk that was begun last, even while a probe runs in its place.
    pub(in crate::terrain) fn begun(&self) -> ChunkPos {
        let start = self.planet.len().saturating_sub(crate::memory::words_of::<super::Works>(1));
        let works = || bytemuck::try_cast_slice::<_, super::Works>(&self.planet[start..]).ok();
        match (self.job.errand == Errand::Probe).then(works).flatten() {
            Some([works]) => works.probes.waiting_job().chunk,
            _ => self.job.chunk,
        }
    }

    /// The ground of a square claim, as far as it leaves `hope`. If that is not known yet, the job
    /// makes way for a probe.
    #[inline(never)]
    pub(super) fn probe(
        &mut self,
        rect: Rect,
        hope: &dyn Fn(&Self, &Ground) -> bool,
    ) -> Option<Ground> {
        self.graph.budget.spend(cost::RECALL_CLAIM);
        let (job, Some(works)) = (self.job, self.works()) else { return Some(Ground::unseen()) };
        let claim = *works.probes.claim(rect);
        works.probes.waiting_chunk = [job.chunk.x(), job.chunk.z()];
        works.probes.waiting_columns = [job.wanted.first, job.wanted.last];
        let next = claim.next_chunk().filter(|_| claim.measured == 0 || hope(self, &claim.ground));
        match next.map(|[x, z]| ChunkPos::new(x, z)) {
            Some(Ok(chunk)) => {
                self.job = ChunkJob { errand: Errand::Probe, ..ChunkJob::chunk(chunk) }
            }
            // It reaches beyond the end of the world.
            Some(Err(_)) => return Some(Ground { low: 0, flags: Ground::TAKEN, ..claim.ground }),
            None => return Some(claim.ground),
        }
        None
    }

    /// Adds what a probe sees to its claim, and takes up the job that waited.
    #[inline(never)]
    pub(super) fn finish_probe(&mut self) -> Resumable {
        let Some(works) = self.works() else { return Ok(()) };
        let (current, job) =
            (usize::from(works.probes.current) % CLAIMS, works.probes.waiting_job());
        let mut claim = works.probes.claims[current];
        let rect = claim.rect().seen_from(self.job.corner());
        if claim.measured == 0 && !self.job.cursor.is_prepared {
            self.measure_middle(rect, &mut claim.ground)?;
            let inland = self.graph.params.sea + INLAND_BLOCKS * BLOCK;
            let ground = i32::from(self.layers.ground[index_of(rect.middle())]).max(inland);
            claim.ground.inland_biome = self.biome_at(rect.middle(), Terrain::Land, ground)?;
        }
        claim.ground = self.measure(rect, claim.ground, true)?;
        claim.measured += 1;
        if let Some(works) = self.works() {
            works.probes.claims[current] = claim;
        }
        self.job = job;
        self.graph.budget.advanced();
        Ok(())
    }

    /// What covers a column, and the first y above its ground or bed.
    #[inline]
    pub(super) fn cover_at(&self, at: [i32; 2]) -> (Cover, u8) {
        let (index, sea) = (index_of(at), self.graph.params.sea);
        let ground = i32::from(self.layers.ground[index]);
        match self.mark(index).cover(ground, sea) {
            cover @ Cover::Cut { bed, .. } => (cover, bed),
            Cover::Sea => (Cover::Sea, (ground / BLOCK) as u8),
            Cover::Dry => (Cover::Dry, (ground.max(sea) / BLOCK) as u8),
        }
    }

    /// The level of the sea or lake on a column.
    #[inline]
    pub(super) fn still_water_at(&self, at: [i32; 2]) -> Option<u8> {
        match self.cover_at(at).0 {
            Cover::Sea => Some((self.graph.params.sea / BLOCK) as u8),
            Cover::Cut { terrain: Terrain::Lake | Terrain::Ocean, level, .. } => Some(level),
            _ => None,
        }
    }

    fn biome_at(&mut self, at: [i32; 2], terrain: Terrain, ground: i32) -> Resumable<u8> {
        let [x, z] = at.map(|at| (at + APRON as i32) as usize);
        let weather = [&self.layers.moisture, &self.layers.temperature];
        let weather = weather.map(|nodes| between(nodes, x, z) as i16);
        Ok(self.habitat(&mut Neighbourhood::default(), x, z, terrain, ground, weather)?.0.0)
    }

    /// Notes the biome and the surface in the middle of a claim, which lies in this chunk.
    #[inline(never)]
    pub(super) fn measure_middle(&mut self, claim: Rect, seen: &mut Ground) -> Resumable {
        let (at, sea) = (claim.middle(), (self.graph.params.sea / BLOCK) as u8);
        let (terrain, surface) = match self.cover_at(at) {
            (Cover::Dry, height) => (Terrain::Land, height),
            (Cover::Sea, _) => (Terrain::Ocean, sea),
            (Cover::Cut { terrain, level, .. }, _) => (terrain, level),
        };
        self.graph.budget.spend(cost::MEASURE_MIDDLE);
        let biome = self.biome_at(at, terrain, self.layers.ground[index_of(at)].into())?;
        (seen.surface, seen.biome) = (surface, biome);
        Ok(())
    }

    /// Adds to `known` what this chunk shows of a claim, and if asked of the land around it. The cursor
    /// is prepared while that is under way, and its rows count those of the claim and then the others.
    #[inline(never)]
    pub(super) fn measure(
        &mut self,
        claim: Rect,
        known: Ground,
        looks_around: bool,
    ) -> Resumable<Ground> {
        let is_resumed = core::mem::replace(&mut self.job.cursor.is_prepared, true);
        let mut seen = self.works().filter(|_| is_resumed).map_or(known, |works| works.seen);
        let inside = claim.within(Rect::CHUNK);
        let rows = inside.size[1] + if looks_around { PADDED_RECT.size[1] / 2 } else { 0 };
        while let Some(row) = (0..rows).nth(self.job.cursor.row.into()) {
            let units = match row - inside.size[1] {
                ..0 => self.measure_row(inside, inside.corner[1] + row, &mut seen),
                half => self.measure_around(claim, PADDED_RECT.corner[1] + 2 * half, &mut seen),
            };
            if let Some(works) = self.works() {
                works.seen = seen;
            }
            self.job.cursor.row += 1;
            self.graph.budget.stepped(units)?;
        }
        (self.job.cursor.is_prepared, self.job.cursor.row) = (false, 0);
        Ok(seen)
    }

    /// Notes the heights and the cover of one row of a claim, and gives what that cost.
    fn measure_row(&self, claim: Rect, z: i32, seen: &mut Ground) -> u32 {
        for x in claim.along(0) {
            let (cover, height) = self.cover_at([x, z]);
            (seen.low, seen.high) = (seen.low.min(height), seen.high.max(height));
            seen.flags |= match cover {
                _ if !self.mark(index_of([x, z])).is_blank() => Ground::TAKEN,
                Cover::Sea => Ground::SEA,
                _ => Ground::LAND,
            };
        }
        cost::MEASURE_COLUMN * (1 + claim.along(0).len() as u32)
    }

    /// Notes the highest ground and the still water at every other column of a row, likewise.
    fn measure_around(&self, claim: Rect, z: i32, seen: &mut Ground) -> u32 {
        for at in PADDED_RECT.along(0).step_by(2).map(|x| [x, z]) {
            seen.peak = seen.peak.max(self.cover_at(at).1);
            if let Some(level) = self.still_water_at(at) {
                let way = |axis: usize| (at[axis] - claim.middle()[axis]) as i16;
                seen.waterward = [0, 1].map(|axis| seen.waterward[axis].saturating_add(way(axis)));
                seen.water = seen.water.max(level);
            }
        }
        cost::MEASURE_AROUND_ROW
    }
}
