//! How a search goes about a planet, whose regions are far too wide to look into every chunk.

use super::Target;
use crate::blueprint::{Axis, ZoneDef};
use crate::terrain::params::{BLOCK, Params};
use crate::terrain::pipeline::{STEEPEST, chill};
use crate::terrain::planet::{Planet, landmark_spot};
use crate::terrain::{cost, paint, space::GridCell, step_budget::Resumable};
use crate::{ChunkPos, Terrain, fixed::WHOLE};

/// How much the nodes may add to the slow moisture and temperature, or take from them.
const MOISTURE_SLACK: [i32; 2] = [700, 2_000];
const TEMPERATURE_SLACK: i32 = 350;

fn is_on_volcano(zone: &ZoneDef) -> bool {
    i32::from(zone.spans[Axis::Patch as usize].from) > STEEPEST
}

/// Whether the target is a biome that only volcanoes have.
pub(super) fn is_volcanic(params: &Params, target: Target) -> bool {
    let mut zones = params
        .blueprint
        .zones()
        .iter()
        .filter(|zone| Target::Biome(zone.biome) == target)
        .peekable();
    !params.has_images && zones.peek().is_some() && zones.all(|zone| is_on_volcano(&zone))
}

/// Asks the slow fields whether a chunk is worth generating.
#[inline(never)]
pub(super) fn is_promising(
    planet: &mut Planet,
    target: Target,
    chunk: ChunkPos,
) -> Resumable<bool> {
    let (x, z) = (chunk.corner().x() + 8, chunk.corner().z() + 8);
    planet.start()?;
    if paint::any_near(planet.params, x, z, 8) {
        return Ok(true);
    }
    let ([height, moisture, temperature], params) = (planet.outlook(x, z)?, &*planet.params);
    let Target::Biome(biome) = target else {
        // A river's mouth may be pushed a little way out to sea.
        return Ok(
            height >= params.sea - if target == Target::River { 3 * BLOCK } else { BLOCK / 2 }
        );
    };
    planet.budget.spend(params.blueprint.zones().len() as u32 * cost::ZONE_ROW);
    let overlaps = |zone: &ZoneDef, axis: Axis, [least, most]: [i32; 2]| {
        let span = zone.spans[axis as usize];
        i32::from(span.from) <= most.max(0) && least.min(WHOLE - 1) < span.below.into()
    };
    // Valleys make the ground lower and warmer than it would be.
    let highest = height + (height - params.shore()).max(0) / 4 + 2 * BLOCK;
    Ok(params.blueprint.zones().iter().filter(|zone| zone.biome == biome).any(|zone| {
        is_on_volcano(&zone)
            || (zone.terrain == Terrain::Ocean || highest >= params.sea)
                && overlaps(&zone, Axis::Height, [0, params.height_share(highest)])
                && overlaps(
                    &zone,
                    Axis::Moisture,
                    [moisture - MOISTURE_SLACK[0], moisture + MOISTURE_SLACK[1]],
                )
                && overlaps(
                    &zone,
                    Axis::Temperature,
                    [
                        temperature - TEMPERATURE_SLACK - chill(params, highest),
                        temperature + TEMPERATURE_SLACK,
                    ],
                )
    }))
}

/// The block of a cell at which there may be a landmark.
pub(super) fn likely_landmark(
    planet: &mut Planet,
    cell: GridCell,
) -> Resumable<Option<(i32, i32)>> {
    planet.start()?;
    let Some((x, z)) = landmark_spot(planet.params, cell) else { return Ok(None) };
    let [height, ..] = planet.outlook(x, z)?;
    Ok(may_be_high(planet.params, x, z, height).then_some((x, z)))
}

fn may_be_high(params: &Params, x: i32, z: i32, height: i32) -> bool {
    params.has_lift
        || paint::any_near(params, x, z, 8)
        || height + (height - params.shore()) / 4 >= params.landmark_height()
}
