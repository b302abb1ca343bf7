//! How a search goes about a planet, whose regions are far too wide to look into every chunk.

use super::{Search, Target, generate};
use crate::blueprint::{Axis, CellKind, ImageDef, ImageKind, ZoneDef};
use crate::chunk::Chunk;
use crate::terrain::params::{BLOCK, Params};
use crate::terrain::pipeline::{STEEPEST, chill};
use crate::terrain::planet::{Planet, cell_of, landmark_spot};
use crate::terrain::{Blocks, Pipeline, cost, paint, space::GridCell, step_budget::Resumable};
use crate::{BiomeId, ChunkPos, ColumnPos, Feature, Terrain, fixed::WHOLE};

/// How much the nodes may add to the slow moisture and temperature, or take from them.
const MOISTURE_SLACK: [i32; 2] = [700, 2_000];
const TEMPERATURE_SLACK: i32 = 350;
/// A volcano reaches so many chunks from its middle.
const VOLCANO_CHUNKS: u8 = 8;
const PIXELS_A_STEP: u16 = 256;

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
    !params.has_images() && zones.peek().is_some() && zones.all(|zone| is_on_volcano(&zone))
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
fn likely_landmark(planet: &mut Planet, cell: GridCell) -> Resumable<Option<(i32, i32)>> {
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

impl Search {
    #[inline(never)]
    pub(super) fn try_planet_town(&mut self, pipeline: &mut Pipeline, at: GridCell) -> Resumable {
        if let Some(mut planet) = pipeline.planet() {
            planet.start()?;
            if let Some(Ok(place)) = planet.town(at)?.map(|(x, z)| ColumnPos::new(x, z)) {
                self.consider(place);
            }
            let pins = planet.params.blueprint.pins().unnamed().iter();
            pins.filter(|pin| pin.kind == CellKind::Town && cell_of(pin.x, pin.z) == at)
                .filter_map(|pin| ColumnPos::new(pin.x, pin.z).ok())
                .for_each(|place| self.consider(place));
            planet.budget.spend(planet.params.pin_count() * cost::PIN_ROW);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn try_planet_landmark(
        &mut self,
        pipeline: &mut Pipeline,
        scratch: &mut Chunk,
        at: GridCell,
    ) -> Resumable {
        let Some(mut planet) = pipeline.planet() else { return Ok(()) };
        if let Some(Ok(place)) =
            likely_landmark(&mut planet, at)?.map(|(x, z)| ColumnPos::new(x, z))
            && self.is_better(place)
        {
            generate(&mut self.making, pipeline, place.chunk(), scratch)?;
            if scratch.column(place.local()).feature() == Some(Feature::Landmark) {
                self.consider(place);
            }
        }
        Ok(())
    }

    /// Looks into the chunks on a line from a volcano's crater to its foot.
    #[inline(never)]
    pub(super) fn try_volcano(
        &mut self,
        pipeline: &mut Pipeline,
        blocks: &Blocks,
        scratch: &mut Chunk,
        at: GridCell,
    ) -> Resumable {
        let Some(mut planet) = pipeline.planet() else { return Ok(()) };
        planet.start()?;
        if let Some((x, z)) = planet.volcano(at)? {
            while self.flank_chunks < VOLCANO_CHUNKS {
                let chunk = GridCell { x: (x >> 4) + i32::from(self.flank_chunks), z: z >> 4 };
                self.try_chunk(pipeline, blocks, scratch, chunk)?;
                self.flank_chunks += 1;
                pipeline.graph.budget.advanced();
            }
        }
        self.flank_chunks = 0;
        Ok(())
    }

    /// Looks wherever an image paints a biome, since the rings may have passed a small patch by.
    #[inline(never)]
    pub(super) fn try_painted(
        &mut self,
        pipeline: &mut Pipeline,
        blocks: &Blocks,
        scratch: &mut Chunk,
        biome: BiomeId,
    ) -> Resumable {
        let images = pipeline.graph.params.blueprint.control_images();
        while let Some(image) = images.get(self.entries.into()) {
            while image.kind == ImageKind::Biome && self.pixels[0] < image.rows {
                let [z, x] = self.pixels;
                let row = image.pixels.chunks(image.width.max(1).into()).nth(z.into());
                let stretch = row.unwrap_or(&[]).iter().skip(x.into()).take(PIXELS_A_STEP.into());
                let found = stretch.clone().position(|&code| code.checked_sub(1) == Some(biome.0));
                let end = x + found.map_or(stretch.len(), |before| before + 1) as u16;
                if found.is_some() {
                    self.try_chunk(pipeline, blocks, scratch, chunk_under(&image, end - 1, z))?;
                }
                self.pixels = if end == x { [z + 1, 0] } else { [z, end] };
                pipeline.graph.budget.stepped(cost::SCAN_PIXELS)?;
            }
            (self.entries, self.pixels) = (self.entries + 1, [0; 2]);
        }
        Ok(())
    }
}

/// The chunk under the middle of a pixel.
fn chunk_under(image: &ImageDef, x: u16, z: u16) -> GridCell {
    let blocks =
        |pixel: u16| (2 * u64::from(pixel) + 1) * u64::from(image.scale) / (2 * WHOLE as u64);
    let chunk = |corner: i32, pixel| corner.saturating_add(blocks(pixel) as i32) >> 4;
    GridCell { x: chunk(image.x, x), z: chunk(image.z, z) }
}
