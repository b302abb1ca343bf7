//! Finds the towns, the pinned structures and the large ones that reach into a chunk.

use super::{Errand, MAX_TOWNS, PADDED_RECT, Pipeline, plots::Scale};
use crate::blueprint::{Placement, Places};
use crate::terrain::pipeline::{ChunkJob, grid::Area};
use crate::terrain::places::{Rect, Site, Stand, Town};
use crate::terrain::step_budget::{Paused, Resumable};
use crate::{BiomeId, terrain::cost};
use bytemuck::{Pod, Zeroable};

/// Whether the job has made way for another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::terrain::pipeline) enum Detour {
    Taken,
    NotNeeded,
}

/// Why the search stopped short.
enum Halt {
    Paused,
    Detour,
}

impl From<Paused> for Halt {
    fn from(_: Paused) -> Self {
        Self::Paused
    }
}

/// How far the search has come. It outlives the job's own cursor, which a probe takes over.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Finder {
    /// The towns whose style is known, and the pins that have been looked at.
    towns: u8,
    pins: u8,
    /// The row at hand and its square, and the same for the rival of its site.
    site: [u16; 2],
    rival: [u16; 2],
    /// How the site at hand would stand, if `is_judged`.
    stand: Stand,
    is_judged: u8,
    has_towns: u16,
}

impl<'a> Pipeline<'a> {
    #[inline(never)]
    pub(super) fn find_places(&mut self) -> Resumable<Detour> {
        let places = self.graph.params.blueprint.places();
        let found = match self.job.errand {
            Errand::Probe => Ok(()),
            _ if self.job.nodes != Area::ALL_NODES => self.widen_if_built_on(&places),
            _ => self.find_all(&places),
        };
        match found {
            Ok(()) => Ok(Detour::NotNeeded),
            Err(Halt::Detour) => Ok(Detour::Taken),
            Err(Halt::Paused) => Err(Paused),
        }
    }

    /// A single column takes its whole chunk if anything may be built on it.
    #[inline(never)]
    fn widen_if_built_on(&mut self, places: &Places<'a>) -> Result<(), Halt> {
        let [x, z] = self.job.wanted.first.map(usize::from);
        let column = Rect::square(self.job.block(x, z).into(), 1);
        let mut is_built_on = false;
        if self.graph.params.has_houses() {
            // A harbour may lie anywhere in a chunk that comes near enough.
            let chunk = Rect::square(self.job.corner(), 16);
            self.each_town_in(chunk.grown(Town::REACH_BLOCKS), &mut |town| {
                is_built_on |= town.gap_to(chunk) < Town::HARBOUR_BLOCKS;
            })?;
        }
        let params = &self.graph.params;
        let pins = params.blueprint.pins().unnamed().iter().take(places.pins().len());
        let mut pinned = pins.enumerate().filter_map(|(row, pin)| Site::pinned(places, row, &pin));
        is_built_on = is_built_on || pinned.any(|site| site.claim.meets(column));
        self.graph.budget.spend(params.pin_count() * cost::PIN_ROW);
        let mut row = 0;
        while !is_built_on && let Some(grid) = self.next_grid(places, Scale::Any, &column, row) {
            is_built_on = self.site_in(&grid, column.squares(grid.side).corner).claim.meets(column);
            row = u16::from(grid.row) + 1;
        }
        if is_built_on {
            self.job = ChunkJob { wanted: self.job.wanted, ..ChunkJob::chunk(self.job.chunk) };
            return Err(Halt::Detour);
        }
        Ok(())
    }

    fn find_all(&mut self, places: &Places<'a>) -> Result<(), Halt> {
        let is_new = core::mem::replace(&mut self.job.errand, Errand::Build) == Errand::Bare;
        let Some(works) = self.works() else { return Ok(()) };
        if is_new {
            (works.finder, works.town_count, works.piece_count) = (Finder::zeroed(), 0, 0);
            works.sequel = Zeroable::zeroed();
        }
        let mut finder = works.finder;
        let area = PADDED_RECT.seen_from(self.job.corner().map(|at| -at));
        let found = self
            .find_towns(area, &mut finder)
            .and_then(|()| self.find_pinned(places, area, &mut finder))
            .and_then(|()| self.find_scattered(places, area, &mut finder));
        if let Some(works) = self.works() {
            works.finder = finder;
        }
        found
    }

    #[inline(never)]
    fn find_towns(&mut self, area: Rect, finder: &mut Finder) -> Result<(), Halt> {
        if finder.has_towns == 0 && self.graph.params.has_houses() {
            self.graph.budget.afford(cost::FIND_TOWNS_AT_MOST)?;
            let mut towns = heapless::Vec::<Town, MAX_TOWNS>::new();
            self.each_town_in(area.grown(Town::REACH_BLOCKS), &mut |town| {
                if town.gap_to(area) < Town::HARBOUR_BLOCKS {
                    _ = towns.push(town);
                }
            })?;
            if let Some(works) = self.works() {
                works.towns[..towns.len()].copy_from_slice(&towns);
                works.town_count = towns.len() as u16;
            }
            finder.has_towns = 1;
            self.graph.budget.stepped(cost::SKIP)?;
        }
        while let Some(&town) =
            self.works().and_then(|it| it.towns().get(usize::from(finder.towns)))
        {
            let ground =
                self.probe(Rect::square(town.centre, 1), &|_, _| true).ok_or(Halt::Detour)?;
            if let Some(works) = self.works() {
                works.towns[usize::from(finder.towns)].set_style(BiomeId(ground.inland_biome));
            }
            finder.towns += 1;
        }
        Ok(())
    }

    #[inline(never)]
    fn find_pinned(
        &mut self,
        places: &Places,
        area: Rect,
        finder: &mut Finder,
    ) -> Result<(), Halt> {
        let pins = self.graph.params.blueprint.pins().unnamed();
        while let Some(pin) = pins.get(finder.pins.into()).filter(|_| !places.pins().is_empty()) {
            let site = Site::pinned(places, finder.pins.into(), &pin);
            if let Some(site) = site.filter(|site| site.extent().meets(area)) {
                let ground = self.probe(Rect::square([pin.x, pin.z], 1), &|_, _| true);
                let stand = site.stand(&self.graph.params, places, &ground.ok_or(Halt::Detour)?);
                self.keep(&site, stand);
            }
            finder.pins += 1;
            self.graph.budget.stepped(cost::PINNED_SITE)?;
        }
        Ok(())
    }

    fn keep(&mut self, site: &Site, stand: Option<Stand>) {
        let corner = self.job.corner();
        if let Some((works, stand)) = self.works().zip(stand) {
            works.add(site.placed(stand, corner));
        }
    }

    /// The next large site that meets an area, among the rows before `end`. The cursor is left on it.
    #[inline(never)]
    fn next_site(
        &mut self,
        places: &Places<'a>,
        area: Rect,
        end: u16,
        [row, square]: &mut [u16; 2],
    ) -> Resumable<Option<Site<'a>>> {
        while let Some(grid) =
            self.next_grid(places, Scale::Large, &area, *row).filter(|it| u16::from(it.row) < end)
        {
            if *row != grid.row.into() {
                (*row, *square) = (grid.row.into(), 0);
            }
            let squares = area.squares(grid.side);
            while let Some(at) = squares.nth((*square).into()) {
                let site = self.site_in(&grid, at);
                if site.extent().meets(area) {
                    return Ok(Some(site));
                }
                *square += 1;
                self.graph.budget.stepped(cost::SKIP)?;
            }
            (*row, *square) = (*row + 1, 0);
            self.graph.budget.stepped(cost::SKIP)?;
        }
        Ok(None)
    }

    #[inline(never)]
    fn find_scattered(
        &mut self,
        places: &Places<'a>,
        area: Rect,
        finder: &mut Finder,
    ) -> Result<(), Halt> {
        while let Some(site) = self.next_site(places, area, u16::MAX, &mut finder.site)? {
            if finder.is_judged == 0
                && let Some(stand) = self.judge(places, &site)?
            {
                (finder.stand, finder.is_judged, finder.rival) = (stand, 1, [0; 2]);
            }
            // It gives way to what an earlier row would build there, whether or not that is built.
            while finder.is_judged != 0
                && let Some(rival) =
                    self.next_site(places, site.extent(), finder.site[0], &mut finder.rival)?
            {
                finder.is_judged = self.judge(places, &rival)?.is_none().into();
                finder.rival[1] += 1;
                self.graph.budget.advanced();
            }
            self.keep(&site, (finder.is_judged != 0).then_some(finder.stand));
            (finder.is_judged, finder.site[1]) = (0, finder.site[1] + 1);
            self.graph.budget.stepped(cost::SKIP)?;
        }
        Ok(())
    }

    /// How a large structure would stand if no other scattered one were in its way.
    #[inline(never)]
    fn judge(&mut self, places: &Places<'a>, site: &Site) -> Result<Option<Stand>, Halt> {
        let hope = &|this: &Self, ground: &_| site.may_stand(&this.graph.params, places, ground);
        let ground = self.probe(site.claim, hope).ok_or(Halt::Detour)?;
        self.graph.budget.afford(cost::JUDGE_SITE + cost::FIND_TOWNS_AT_MOST)?;
        self.graph.budget.spend(cost::JUDGE_SITE);
        let Some(stand) = site.stand(&self.graph.params, places, &ground) else { return Ok(None) };
        let pins = self.graph.params.blueprint.pins().unnamed().iter().take(places.pins().len());
        let mut pinned = pins.enumerate().filter_map(|(row, pin)| Site::pinned(places, row, &pin));
        let mut is_free = !pinned.any(|pinned| pinned.extent().meets(site.extent()));
        if is_free && site.placement() != Placement::Underground && self.graph.params.has_houses() {
            self.each_town_in(site.claim.grown(Town::REACH_BLOCKS), &mut |town| {
                is_free &= town.gap_to(site.claim) >= Town::HARBOUR_BLOCKS + 16;
            })?;
        }
        Ok(is_free.then_some(stand))
    }
}
