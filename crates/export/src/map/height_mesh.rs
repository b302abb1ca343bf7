//! The ground as one smooth mesh in the biomes' colours, with sheets of water over it.

use super::{band::Row, grid::Grid, palette::Palette, sweep::sweep};
use crate::{
    error::Result,
    gltf::{self, Finish, Material, Model, Paint, Vertex},
    job::Job,
    world::World,
};
use std::io::Write;

const UP: [f32; 3] = [0.0, 1.0, 0.0];

/// The ground and the water as a smooth glTF model.
pub fn write_glb(world: &World, grid: Grid, job: &dyn Job, out: &mut dyn Write) -> Result<()> {
    let (width, rows) = (grid.width, grid.rows);
    gltf::ensure_fits(
        u64::from(width + 1) * u64::from(rows + 1),
        6 * u64::from(width) * u64::from(rows),
    )?;
    let palette = Palette::new(world.blueprint);
    let biomes: Vec<_> =
        palette.biomes.iter().map(|colour| Paint::colour(colour.levels())).collect();
    let step = grid.step as f32;

    // The north-western corner of a sample, where it meets three others.
    let corner = |row: Row, index: i32, down: i32| {
        let [nw, ne, sw, se] = [(-1, -1), (0, -1), (-1, 0), (0, 0)]
            .map(|(east, south)| row.at(index + east, down + south).height_blocks());
        let normal = [nw + sw - ne - se, 2.0 * step, nw + ne - sw - se];
        let length = normal.iter().map(|part| part * part).sum::<f32>().sqrt();
        let sample = row.at(index.min(width as i32 - 1), 0);
        Vertex {
            position: [
                index as f32 * step,
                (nw + ne + sw + se) / 4.0,
                (row.number + down) as f32 * step,
            ],
            normal: normal.map(|part| part / length),
            paint: sample.built_top.map_or(biomes[sample.biome.index()], Paint::colour),
        }
    };
    let render = |row: Row| {
        let edges = if row.number == rows as i32 - 1 { 0..2 } else { 0..1 };
        let ground =
            edges.flat_map(|down| (0..=width as i32).map(move |index| corner(row, index, down)));
        (ground.collect::<Vec<_>>(), water_strips(&palette, row, step))
    };

    let mut model = Model::new(job)?;
    let [ground_part, water_part] = [("ground", false), ("water", true)].map(|(name, is_water)| {
        let (name, finish) = (name.to_owned(), Finish::VertexColours);
        model.add_part(Material { name, is_water, is_blended: is_water, finish })
    });
    let mut north_west = 0;
    sweep(world, grid.without_lines(), 1, job, render, |(ground, water)| {
        ground.into_iter().try_for_each(|vertex| model.push_vertex(ground_part, vertex))?;
        for first in north_west..north_west + width {
            model.join(ground_part, [first, first + width + 1, first + width + 2, first + 1])?;
        }
        north_west += width + 1;
        water.into_iter().try_for_each(|strip| model.push_polygon(water_part, &strip))
    })?;
    model.write(grid.area.first, out)
}

/// A quad for each run of level water in the row.
fn water_strips(palette: &Palette, row: Row, step: f32) -> Vec<[Vertex; 4]> {
    let samples: Vec<_> = row.iter().collect();
    let runs = samples
        .chunk_by(|(_, one), (_, next)| (one.water(), one.terrain) == (next.water(), next.terrain));
    let strips = runs.filter_map(|run| {
        let (west, sample) = run[0];
        let (east, north, level) =
            (west + run.len() as i32, row.number, f32::from(sample.water()?));
        let paint = Paint::colour(palette.water_of(sample.terrain).levels());
        Some([(west, north), (west, north + 1), (east, north + 1), (east, north)].map(|(x, z)| {
            Vertex { position: [x as f32 * step, level, z as f32 * step], normal: UP, paint }
        }))
    });
    strips.collect()
}
