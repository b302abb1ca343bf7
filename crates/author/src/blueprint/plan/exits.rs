//! Where the plan's roads and rivers leave its land, to be taken on by the generator.

use super::land::Land;
use super::roads::{Road, way_out};
use super::tiles::Tiles;
use super::{Point, Shape};
use terrella::blueprint::Setting;
use terrella::blueprint::plan::{Exit, StrokeKind};

/// The exits of the trails, and then on a planet those of the largest rivers that end in a pool.
pub(super) fn list(land: &Land, tiles: &Tiles, waters: &[Shape], roads: &[Road]) -> Vec<Exit> {
    let trails = roads.iter().filter(|road| road.kind == StrokeKind::Trail);
    let mut exits = Vec::from_iter(trails.filter_map(|road| {
        Some(Exit {
            at: road.points.last()?.block(),
            back: [0; 2],
            knee: [0; 2],
            level: 0,
            flow: 0,
        })
    }));
    if !land.blueprint.is_planet() || !land.is_on(Setting::Rivers) {
        return exits;
    }
    // Each pool follows the river that ends in it. A drawn one ends where the designer has it end.
    let pairs = waters.windows(2).filter(|pair| pair[1].kind == StrokeKind::Pool);
    let mut rivers =
        Vec::from_iter(pairs.map(|pair| pair[0]).filter(|it| land.height(it.ends[1]).is_some()));
    rivers.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    let widest = f64::from(land.get(Setting::RiverWidth)) / 2.0;
    // Each way out is its knee and its end.
    let mut ways: Vec<[Point; 2]> = Vec::new();
    let outflows = rivers.into_iter().filter_map(|river| {
        let (source, size) = (river.ends[1], river.radius / widest);
        let can_join = |[knee, end]: &[Point; 2]| {
            let is_clear =
                |eighths| land.height(source.towards(*knee, f64::from(eighths) / 8.0)).is_none();
            source.distance(*knee) < i8::MAX.into()
                && source.distance(*end) < Exit::MAX_BACK_BLOCKS.into()
                && (2..8).all(is_clear)
        };
        let [knee, end] = ways.iter().copied().find(can_join).or_else(|| {
            let end = way_out(land, tiles, source)?;
            ways.push([Point::at(source.towards(end, 0.25).block()), end]);
            ways.last().copied()
        })?;
        let source = Point::at(source.block());
        Some(Exit {
            at: end.block(),
            back: (source - end).block().map(|blocks| blocks as i16),
            knee: (knee - source).block().map(|blocks| blocks as i8),
            level: river.levels[1] as u8,
            flow: ((255.0 * size * size) as u8).max(1),
        })
    });
    exits.extend(outflows.take(Exit::MAX - exits.len()));
    exits
}
