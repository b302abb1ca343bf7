//! What the command line's own tests cannot see: tiles, jobs, and exports into memory.

use std::{cell::RefCell, io::Cursor, ops::ControlFlow};
use terrella::{ColumnPos, Seed, WORLD_LIMIT, blueprint::presets};
use terrella_export::blocks::{self, Heights};
use terrella_export::map::tiled::{TiledMap, Tiles};
use terrella_export::map::{self, Atlas, Grid, LabelKind, Layer, Legend, Square};
use terrella_export::{Area, Error, Job, Quiet, Result, World};

fn planet() -> World<'static> {
    World::new(Seed::from_text("salt and snow").unwrap(), presets::PLANET.blueprint())
}

fn area(x: i32, z: i32, size: [u32; 2]) -> Area {
    Area::new(ColumnPos::new(x, z).unwrap(), size).unwrap()
}

fn pixels(
    atlas: &mut Atlas,
    corner: [i64; 2],
    step: u32,
    side: u32,
    layer: Option<Layer>,
) -> Vec<[u8; 4]> {
    atlas.tile(Square::new(corner, step, side).unwrap(), layer).pixels
}

#[test]
fn a_tile_has_the_pixels_of_the_png() {
    let workspace = &mut Vec::new();
    let atlas = &mut Atlas::new(planet(), workspace);
    for step in [1, 3, 16, 200] {
        let (grid, mut file) =
            (Grid::new(area(-70, 33, [40 * step; 2]), step).unwrap(), Vec::new());
        map::write_png(atlas.world(), grid, None, &Quiet, &mut file).unwrap();
        let mut drawn = vec![0; 3 * 40 * 40];
        png::Decoder::new(Cursor::new(file)).read_info().unwrap().next_frame(&mut drawn).unwrap();
        let tile = pixels(atlas, [-70, 33], step, 40, None);
        assert!(tile.iter().flat_map(|pixel| &pixel[..3]).eq(&drawn), "at step {step}");
    }
}

#[test]
fn four_tiles_join_into_the_one_that_covers_them() {
    let workspace = &mut Vec::new();
    let atlas = &mut Atlas::new(planet(), workspace);
    let layers = [Layer::Height, Layer::Temperature, Layer::Moisture, Layer::Biome, Layer::Cells];
    for (layer, step) in
        layers.map(Some).into_iter().chain([None; 3]).zip([1, 4, 32].into_iter().cycle())
    {
        let whole = pixels(atlas, [-16 * i64::from(step); 2], step, 32, layer);
        for [left, top] in [[0, 0], [16, 0], [0, 16], [16, 16]] {
            let corner = [left, top].map(|at| (at as i64 - 16) * i64::from(step));
            let part = whole.chunks(32).skip(top).take(16).flat_map(|row| &row[left..][..16]);
            assert!(part.eq(&pixels(atlas, corner, step, 16, layer)), "{layer:?} at step {step}");
        }
    }
}

#[test]
fn only_what_lies_past_the_edge_is_transparent() {
    let workspace = &mut Vec::new();
    let (atlas, edge) = (&mut Atlas::new(planet(), workspace), i64::from(WORLD_LIMIT));
    let mut opaque =
        |corner| Vec::from_iter(pixels(atlas, corner, 8, 3, None).iter().map(|it| it[3] / 255));
    assert_eq!(opaque([-edge - 7, edge - 8]), [0, 1, 1, 0, 1, 1, 0, 0, 0]);
    assert_eq!(opaque([edge + 1, 0]), [0; 9]);
    assert_eq!(opaque([i64::MIN, i64::MAX]), [0; 9]);
    assert_eq!(opaque([-edge - 24, 0]), [0; 9]);
}

#[test]
fn a_coarse_tile_samples_the_same_ground_in_the_colours_of_the_legend() {
    let workspace = &mut Vec::new();
    let atlas = &mut Atlas::new(planet(), workspace);
    let (square, layer) = (Square::new([-2048; 2], 64, 64).unwrap(), Some(Layer::Biome));
    let (coarse, sharp) = (atlas.coarse_tile(square, layer), atlas.tile(square, layer));
    let (side, factor) = (coarse.side_pixels as usize, 64 / coarse.side_pixels as usize);
    assert!(factor >= 8);
    let legend = Legend::of(presets::PLANET.blueprint(), layer);
    for (index, pixel) in coarse.pixels.iter().enumerate() {
        let [x, y] = [index % side, index / side].map(|at| at * factor + factor / 2);
        assert_eq!(*pixel, sharp.pixels[64 * y + x]);
        assert!(legend.swatches.iter().any(|(_, colour)| colour[..] == pixel[..3]));
    }
}

#[test]
fn the_labels_of_two_halves_are_those_of_the_whole() {
    let workspace = &mut Vec::new();
    let atlas = &mut Atlas::new(planet(), workspace);
    let mut labels = |x, width| atlas.labels(Grid::new(area(x, -2048, [width, 4096]), 8).unwrap());
    let (whole, halves) = (labels(-2048, 4096), [labels(-2048, 2048), labels(0, 2048)].concat());
    assert!(whole.len() == halves.len() && whole.iter().all(|label| halves.contains(label)));
    assert!(whole.is_sorted_by_key(|label| label.kind));
    assert!(whole.iter().any(|label| label.kind == LabelKind::River));
    let town = whole.iter().find(|label| label.kind == LabelKind::Town).unwrap();
    assert_eq!(atlas.column(town.at).place, Some(("town", town.name.clone())));
}

#[test]
fn every_export_reports_its_progress_and_stops_when_asked() {
    let (world, area) = (&World::new(Seed(7), presets::CLASSIC.blueprint()), area(3, 5, [4, 600]));
    let (grid, all) = (Grid::new(area, 1).unwrap(), Heights::ALL);
    type Export<'e> = &'e dyn Fn(&dyn Job, &mut Vec<u8>) -> Result<()>;
    let exports: [Export; 10] = [
        &|job, out| map::write_png(world, grid, None, job, out),
        &|job, out| map::write_text(world, grid, false, job, out).map(drop),
        &|job, out| map::write_csv(world, grid, job, out),
        &|job, out| map::write_json(world, grid, job, out),
        &|job, out| map::write_r16(world, grid, job, out),
        &|job, out| map::write_glb(world, grid, job, out),
        &|job, out| TiledMap::new(world, grid, Tiles::Drawn(8), None, job)?.write(None, out),
        &|job, out| blocks::write_csv(world, area, all, false, job, out),
        &|job, out| blocks::write_glb(world, area, all, job, out),
        &|job, out| blocks::write_vox(world, area, all, job, out),
    ];
    for (index, export) in exports.into_iter().enumerate() {
        let run = |most_calls: usize| {
            let shares = RefCell::new(Vec::new());
            let job = |done: u64, total: u64| {
                shares.borrow_mut().push(done as f64 / total as f64);
                if shares.borrow().len() < most_calls {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            (export(&job, &mut Vec::new()), shares.into_inner())
        };
        let (result, shares) = run(usize::MAX);
        assert!(result.is_ok() && shares.len() > 2 && shares.is_sorted(), "{index}: {shares:?}");
        assert_eq!([shares[0], shares[shares.len() - 1]], [0.0, 1.0], "{index}");
        let (result, shares) = run(2);
        assert!(matches!(result, Err(Error::Cancelled)) && shares.len() == 2, "{index}");
    }
}

#[test]
fn a_large_png_has_the_pixels_of_its_tiles_and_reports_a_full_disk() {
    let world = World::new(Seed(1), presets::CLASSIC.blueprint());
    let (grid, mut file) = (Grid::new(area(-7, 5, [2100, 500]), 1).unwrap(), Vec::new());
    map::write_png(&world, grid, None, &Quiet, &mut file).unwrap();
    let refused = map::write_png(&world, grid, None, &Quiet, &mut &mut [0; 1000][..]);
    assert!(matches!(refused, Err(Error::Io(_))));

    let mut drawn = vec![0; 3 * 2100 * 500];
    png::Decoder::new(Cursor::new(file)).read_info().unwrap().next_frame(&mut drawn).unwrap();
    // This square lies across the borders of bands and of strips.
    let tile = pixels(&mut Atlas::new(world, &mut Vec::new()), [693, 105], 1, 300, None);
    let part =
        drawn.chunks(3 * 2100).skip(100).take(300).flat_map(|row| &row[3 * 700..][..3 * 300]);
    assert!(tile.iter().flat_map(|pixel| &pixel[..3]).eq(part));
}

#[test]
fn the_margin_at_the_edge_of_the_world_is_the_same_for_tiles_of_any_size() {
    let workspace = &mut Vec::new();
    let (atlas, edge) = (&mut Atlas::new(planet(), workspace), i64::from(WORLD_LIMIT));
    for corner in [[-edge; 2], [edge - 31; 2]] {
        let whole = pixels(atlas, corner, 1, 32, None);
        for side in [9, 10, 13] {
            let part = whole.chunks(32).take(side).flat_map(|row| &row[..side]);
            assert!(part.eq(&pixels(atlas, corner, 1, side as u32, None)), "{side} at {corner:?}");
        }
    }
}

#[test]
fn a_map_and_a_game_start_at_the_same_place_where_land_is_far_away() {
    use terrella::blueprint::{ImageDef, ImageKind, Setting, Source};
    use terrella_export::search::{self, Wish};
    let (kind, x, z, scale, pixels) = (ImageKind::Height8, 6_000, -3_000, 10_240_000, &[150; 24]);
    let island =
        ImageDef { kind, x, z, width: 4, rows: 6, scale, influence: 10_000, fade: 0, pixels };
    let settings = presets::SOURCES[0].settings.with(&[(Setting::OceanShare, 10_000)]);
    let source = Source { settings, images: &[island], ..presets::SOURCES[0] };
    let bytes = &mut vec![0; source.encoded_len()];
    let blueprint = source.encode(bytes).unwrap();

    let config = terrella::Config::new(1);
    let (memory, chip) = (&mut vec![0; config.words()], &mut vec![0xff; 32 << 10]);
    let chip = &mut terrella::medium::Sram::new(chip);
    let mut game = terrella::World::create(memory, &config, Seed(1), blueprint, chip).unwrap();
    let start = game.spawn().unwrap();
    assert!(start.x() > 5_000);
    World::new(Seed(1), blueprint).with_generator(|generator| {
        let wish = Wish::new(blueprint, "spawn", None).unwrap();
        assert_eq!(search::spawn(generator), Some(start));
        assert_eq!(wish.find(generator, ColumnPos::ORIGIN), Some(start));
    });
}
