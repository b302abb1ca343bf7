//! The landforms, where they need the sites and their caches.

use super::{Neighbourhood, SiteGraph};
use crate::blueprint::{Setting, settings::Landform};
use crate::built::{HAS_CELLS, HAS_HILLS, HAS_PROVINCES, HAS_REGIONS};
use crate::fixed::{FULL, dome, root, scale};
use crate::terrain::{
    cost,
    params::BLOCK,
    salt::CellSalt,
    space::{CellPoint, GridCell},
    step_budget::Resumable,
};

impl SiteGraph<'_> {
    /// The fine height of the landform at a cell's site.
    pub fn landform_at(&mut self, at: GridCell, site: CellPoint) -> Resumable<i32> {
        let params = &self.params;
        let (x, z) = params.block_under(at, site);
        let octaves = params.get(Setting::Octaves);
        let (height, units) = match params.landform {
            Landform::Hills if HAS_HILLS => {
                (params.hills()(params.land_noise.sample(x, z)).into(), cost::value_sample(octaves))
            }
            Landform::Cells if HAS_CELLS => (params.cell_at(at, site), cost::CELL_SITE),
            Landform::Provinces if HAS_PROVINCES => {
                (params.province_at(at, x, z), cost::PROVINCE_SITE + cost::simplex_sample(octaves))
            }
            Landform::Regions if HAS_REGIONS => (self.region_ground(at)?, cost::SKIP),
            // Only a continent is left, since a planet has sites of its own.
            _ => (
                params.continent_at(at, x, z),
                cost::CONTINENT_SITE + cost::simplex_sample(octaves),
            ),
        };
        self.budget.spend(units);
        Ok(height)
    }

    /// The fine height of a flat region.
    pub fn region_ground(&mut self, region: GridCell) -> Resumable<i32> {
        let is_ocean = self.region_weight(region)? < self.params.get(Setting::OceanShare);
        Ok(self.params.shore() + if is_ocean { -3 * BLOCK } else { BLOCK })
    }

    /// Puts the cell's dome on smoothed ground, and raises a mountain's centre again.
    pub(in crate::terrain) fn crown(
        &mut self,
        kept: &mut Neighbourhood,
        home: GridCell,
        point: CellPoint,
        ground: i32,
    ) -> Resumable<i32> {
        let nearest = self.nearest(kept, home, point)?;
        let height = self.generated(nearest.cell)?;
        let params = &self.params;
        let [near, next] = nearest.squares.map(root);
        // Both cells' domes are flat and zero at the rim between them, which leaves no trench.
        let bulge = dome(2 * near * FULL / (near + next).max(1));
        let hash = params.cell_hash(CellSalt::Dome, nearest.cell.x, nearest.cell.z) as i32
            & (2 * FULL - 1);
        let factor = FULL + scale(hash - FULL, params.weight(Setting::DomeVariation));
        let mut rise =
            scale(scale((ground - params.shore()).max(0), params.weight(Setting::Dome)), factor);
        if height >= params.height_at(params.weight(Setting::HillBelow)) {
            rise += scale(params.top() - params.height_at(0), params.weight(Setting::PeakLift));
        } else if height < params.height_at(params.weight(Setting::PlainBelow)) {
            rise /= 2;
        }
        self.budget.spend(cost::DOME);
        Ok(ground + scale(rise, bulge))
    }
}
