//! Where sites lie, how high they are, and which are neighbours.

use super::{DIAGONAL, PLACE, SiteGraph};
use crate::blueprint::{CellKind, Setting, plan::Tile, settings::Scatter};
use crate::built::HAS_CELLS;
use crate::fixed::{FULL, lerp, pick, scale};
use crate::terrain::{
    cost, paint,
    params::BLOCK,
    salt::CellSalt,
    space::{CELL, CellPoint, Direction, Directions, GridCell},
    step_budget::Resumable,
};

/// Sites lie on a grid of so many steps a cell, which keeps the Delaunay test within 32 bits.
const STEPS: i32 = 64;
const STEP: i32 = CELL / STEPS;

/// Poisson-disc darts land within so many steps, and keep [`POISSON_GAP`] from each other. A cell's
/// centre is always that far from its neighbours' darts, so every cell has room for a site.
const POISSON_SPREAD: i32 = 52;
const POISSON_GAP: i32 = (STEPS - POISSON_SPREAD / 2) * STEP;
const POISSON_DARTS: u8 = 6;

/// Stands in the place of a pin's kind for a cell that is left to the plan.
const SPARED: u32 = 7;
/// The same for a cell in which one of the plan's roads ends.
const EXIT: u32 = 8;

/// A site's place within its cell, and the kind that a pin gives it.
#[derive(Clone, Copy)]
struct Place(u32);

impl Place {
    fn new(x_steps: i32, z_steps: i32, kind: CellKind) -> Self {
        Self(x_steps as u32 | (z_steps as u32) << 6 | (kind as u32) << 12)
    }

    /// The same place in a cell that is left to the plan.
    fn spared(self) -> Self {
        Self(self.0 | SPARED << 12)
    }

    fn dart(hash: u32, spread: i32) -> Self {
        let [x, z] = [hash, hash >> 8].map(|hash| (STEPS - spread) / 2 + pick(hash, spread + 1));
        Self::new(x, z, CellKind::Keep)
    }

    #[inline]
    fn point(self) -> CellPoint {
        CellPoint { x: (self.0 & 63) as i32 * STEP, z: (self.0 >> 6 & 63) as i32 * STEP }
    }
}

/// Cells throw their darts in four rounds, so that neighbours never throw at once.
fn round(at: GridCell) -> i32 {
    at.x & 1 | (at.z & 1) << 1
}

impl SiteGraph<'_> {
    /// The site of `at`, seen from the corner of `home`.
    pub fn site(&mut self, at: GridCell, home: GridCell) -> Resumable<CellPoint> {
        Ok(at.corner_from(home) + Place(self.place(at)?).point())
    }

    /// What a pin makes of the cell.
    pub fn kind(&mut self, at: GridCell) -> Resumable<CellKind> {
        let kind = self.place(at)? >> 12;
        Ok(CellKind::ALL.get(kind as usize).copied().unwrap_or(CellKind::Keep))
    }

    /// Whether the cell is left to the plan, so that no generated river or town comes to it.
    #[inline]
    pub fn is_spared(&mut self, at: GridCell) -> Resumable<bool> {
        Ok(self.params.has_images() && self.place(at)? >> 12 == SPARED)
    }

    /// Whether one of the plan's roads ends at the cell's site.
    pub(super) fn is_exit(&mut self, at: GridCell) -> Resumable<bool> {
        Ok(self.params.has_images() && self.place(at)? >> 12 == EXIT)
    }

    /// Whether the plan's tile in the middle of a cell has one of these flags.
    #[inline(never)]
    pub fn is_planned(&mut self, at: GridCell, flags: u32) -> bool {
        let (x, z) = self.params.block_under(at, CellPoint { x: CELL / 2, z: CELL / 2 });
        self.budget.spend(cost::OPEN_PLAN);
        self.params.is_planned(x, z, flags)
    }

    /// The place that a dart gives, unless the designer has a say in the cell.
    #[inline]
    fn designed_place(&mut self, at: GridCell, dart: Place) -> Place {
        match self.pinned_place(at) {
            Some(pinned) => pinned,
            None if self.params.has_images() => self.planned_place(at, dart),
            None => dart,
        }
    }

    /// The end of one of the plan's roads draws its cell's site to itself.
    #[inline(never)]
    fn planned_place(&mut self, at: GridCell, dart: Place) -> Place {
        if self.is_planned(at, Tile::SPARED) {
            return dart.spared();
        }
        self.exit_within(at, 1).map_or(dart, |point| {
            let [x, z] = [point.x, point.z].map(|at| (at / STEP).max(1));
            Place(Place::new(x, z, CellKind::Keep).0 | EXIT << 12)
        })
    }

    fn place(&mut self, at: GridCell) -> Resumable<u32> {
        self.recall(at, PLACE, |graph, at| match Scatter::of(graph.params.get(Setting::Scatter)) {
            Scatter::Poisson if HAS_CELLS => graph.poisson_place(at),
            _ => {
                let spread = scale(STEPS, graph.params.weight(Setting::Jitter));
                let dart = Place::dart(graph.params.cell_hash(CellSalt::Site, at.x, at.z), spread);
                Ok(graph.designed_place(at, dart).0)
            }
        })
    }

    /// Places the neighbours of earlier rounds first, and theirs before them.
    fn poisson_place(&mut self, target: GridCell) -> Resumable<u32> {
        let mut at = target;
        loop {
            let earlier = Direction::all()
                .map(|way| at.towards(way))
                .filter(|other| round(*other) < round(at));
            let mut rivals = heapless::Vec::<CellPoint, 8>::new();
            let mut unplaced = None;
            for other in earlier {
                match self.known(other, PLACE) {
                    Some(place) => _ = rivals.push(other.corner_from(at) + Place(place).point()),
                    None => unplaced = Some(other),
                }
            }
            self.budget.spend(cost::POISSON_RIVALS);
            if let Some(other) = unplaced {
                at = other;
                continue;
            }
            let is_clear = |dart: &Place| {
                let gaps = rivals.iter().map(|&rival| rival - dart.point());
                gaps.into_iter().all(|gap| gap.dot(gap) >= POISSON_GAP * POISSON_GAP)
            };
            let mut darts = (0..POISSON_DARTS).map(|throw| {
                Place::dart(
                    self.params.cell_hash_towards(CellSalt::Dart, throw, at.x, at.z),
                    POISSON_SPREAD,
                )
            });
            let dart = darts.find(is_clear).unwrap_or(Place::dart(0, 0));
            let place = self.designed_place(at, dart);
            self.budget.spend(cost::POISSON_DARTS);
            if at == target {
                return Ok(place.0);
            }
            self.remember(at, PLACE, place.0);
            self.budget.may_work()?;
            at = target;
        }
    }

    /// A pin with a kind draws its cell's site to itself.
    fn pinned_place(&mut self, at: GridCell) -> Option<Place> {
        if !self.params.has_pins() {
            return None;
        }
        let reach = self.params.get(Setting::CellSize) as u32;
        let (x, z) = self.params.block_under(at, CellPoint { x: CELL / 2, z: CELL / 2 });
        self.budget.spend(cost::OPEN_PINS);
        for (row, pin) in self.params.blueprint.pins().unnamed().iter().enumerate() {
            self.budget.spend(cost::PIN_ROW);
            if pin.kind != CellKind::Keep
                && pin.x.abs_diff(x).max(pin.z.abs_diff(z)) <= reach
                && !self.params.is_pin_planned(row)
            {
                self.budget.spend(cost::WARP);
                let point = self.params.warped(pin.x, pin.z, at);
                if at.under(point) == at {
                    return Some(Place::new(
                        (point.x / STEP).max(1),
                        (point.z / STEP).max(1),
                        pin.kind,
                    ));
                }
            }
        }
        None
    }

    /// The fine height that water runs by.
    #[inline]
    pub fn elevation(&mut self, at: GridCell) -> Resumable<i32> {
        Ok(self.heights(at)?[1].into())
    }

    /// The fine height before images and pins, which the ground is shaped from.
    #[inline]
    pub fn generated(&mut self, at: GridCell) -> Resumable<i32> {
        Ok(self.heights(at)?[0].into())
    }

    fn heights(&mut self, at: GridCell) -> Resumable<[i16; 2]> {
        self.budget.spend(cost::RECALL);
        self.budget.may_work()?;
        match self.cached(at) {
            Some(site) if site.elevation != 0 => Ok([site.generated, site.elevation]),
            _ => self.learn_heights(at),
        }
    }

    #[inline(never)]
    fn learn_heights(&mut self, at: GridCell) -> Resumable<[i16; 2]> {
        let (point, kind) = (self.site(at, at)?, self.kind(at)?);
        self.budget.may_work()?;
        let generated = self.landform_at(at, point)?;
        let generated = self.params.bounded(generated);
        if self.params.has_images() {
            self.budget.afford(cost::UNWARP + paint::units(&self.params))?;
        }
        let painted = self.painted(at, point, generated);
        let params = &self.params;
        let above_sea =
            |weight| lerp(params.shore(), params.top(), weight).max(params.shore() + BLOCK);
        let elevation = match kind {
            CellKind::Keep => painted,
            CellKind::Ocean => painted.min(params.shore() - 4 * BLOCK),
            CellKind::Lake | CellKind::Town => painted.max(params.shore() + 2 * BLOCK),
            CellKind::Plain => above_sea(FULL / 10),
            CellKind::Hill => above_sea(FULL / 2),
            CellKind::Mountain => above_sea(FULL),
        };
        let heights = [generated as i16, params.bounded(elevation) as i16];
        self.claim(at, |site| [site.generated, site.elevation] = heights);
        Ok(heights)
    }

    fn painted(&mut self, at: GridCell, point: CellPoint, generated: i32) -> i32 {
        let params = &self.params;
        let (x, z) = params.block_under(at, point);
        if !paint::any_near(params, x, z, params.get(Setting::CellSize)) {
            return generated;
        }
        let (x, z) = params.unwarped(at, point);
        let painted = paint::height(params, x, z, generated);
        self.budget.spend(cost::UNWARP + paint::units(params));
        // A trace of the generated slope lets water run off a painted plateau.
        let tilted = painted + ((generated - painted) >> 5);
        if (tilted < params.sea) == (painted < params.sea) { tilted } else { painted }
    }

    /// Whether the quad of sites to the south-east of `at` is split from `at` to its far corner,
    /// rather than the other way. The split is Delaunay's, so it also lies inside a dented quad.
    pub fn splits_falling(&mut self, at: GridCell) -> Resumable<bool> {
        let falling = self.recall(at, DIAGONAL, |graph, at| {
            let south = graph.site(at.offset(0, 1), at)?;
            let mut corners = [CellPoint::default(); 3];
            for (corner, (dx, dz)) in corners.iter_mut().zip([(0, 0), (1, 0), (1, 1)]) {
                let from_south = graph.site(at.offset(dx, dz), at)? - south;
                *corner = CellPoint { x: from_south.x / STEP, z: from_south.z / STEP };
            }
            let [a, b, c] = corners;
            let inside_circle =
                a.dot(a) * b.cross(c) + b.dot(b) * c.cross(a) + c.dot(c) * a.cross(b);
            graph.budget.spend(cost::DELAUNAY);
            Ok(match inside_circle {
                0 => graph.params.cell_hash(CellSalt::Diagonal, at.x, at.z) & 1,
                _ => u32::from(inside_circle < 0),
            })
        })?;
        Ok(falling != 0)
    }

    /// The ways to a site's neighbours.
    pub fn links(&mut self, at: GridCell) -> Resumable<Directions> {
        let south_east = self.splits_falling(at)?;
        let south_west = !self.splits_falling(at.offset(-1, 0))?;
        let north_west = self.splits_falling(at.offset(-1, -1))?;
        let north_east = !self.splits_falling(at.offset(0, -1))?;
        let [a, b, c, d] = [south_east, south_west, north_west, north_east].map(u8::from);
        Ok(Directions(0b0101_0101 | a << 1 | b << 3 | c << 5 | d << 7))
    }

    /// Whether the site is a mountain, and higher than all its neighbours.
    pub fn is_summit(&mut self, at: GridCell) -> Resumable<bool> {
        let elevation = self.elevation(at)?;
        if elevation < self.params.landmark_height() {
            return Ok(false);
        }
        for way in self.links(at)? {
            if !is_lower(self.elevation(at.towards(way))?, elevation, way) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Whether the neighbour in direction `way` counts as lower. Ties fall to the north and west, so
/// that no path runs in a circle.
#[inline]
pub(super) fn is_lower(there: i32, here: i32, way: Direction) -> bool {
    there < here || there == here && way.0 >= 4
}
