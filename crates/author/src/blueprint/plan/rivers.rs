//! Rivers and lakes as shapes. A river's level never rises, and lies no higher than its banks.

use super::drainage::Drainage;
use super::land::{Land, Lattice};
use super::{DrawnLine, Point, Shape};
use terrella::blueprint::{Setting, WHOLE, plan::StrokeKind};

/// Half the width of a brook. A narrower one could come apart on a diagonal.
const LEAST_RADIUS: f64 = 1.25;
/// The cells that hold a river, for each one that `spring_share` would give a spring.
const RIVERS_A_SPRING: f64 = 1.25;
/// A brook gathers its water from at least so many cells, and from at least so many pixels.
const BROOK_CELLS: f64 = 64.0;
const BROOK_PIXELS: f64 = 32.0;
/// The widest side of a valley, cutting or embankment.
const MAX_SIDE: f64 = 96.0;
/// The steepest fall of a river. The sides of its valley are steeper, so that those downstream
/// never undercut its banks.
const FALL: f64 = 0.6;
/// The blocks between the points of a drawn river.
const DRAWN_STEP: f64 = 10.0;

/// The width of the side that makes up for so many blocks of height.
pub(super) fn side_for(blocks: f64) -> f64 {
    (3.0 + 2.0 * blocks.max(0.0)).min(MAX_SIDE)
}

/// The drawn rivers, and then those that the painted valleys gather.
pub(super) fn lay_out<'l>(
    land: &Land,
    lattice: &Lattice,
    drawn: impl Iterator<Item = &'l DrawnLine>,
) -> Vec<Shape> {
    let mut shapes = Vec::new();
    drawn.for_each(|line| draw(land, line, &mut shapes));
    if land.is_on(Setting::Rivers) {
        let mut joins = vec![None; lattice.cells.len()];
        for shape in shapes.iter().filter(|shape| shape.kind == StrokeKind::River) {
            for cell in cells_within(lattice, shape, f64::from(lattice.step) * 0.71 - shape.radius)
            {
                joins[cell] = Some(shape.nearest(lattice.point(cell)));
            }
        }
        gather(land, lattice, &joins, &mut shapes);
    }
    shapes
}

fn cells_within(lattice: &Lattice, shape: &Shape, reach: f64) -> impl Iterator<Item = usize> {
    let cells = shape.squares(reach, lattice.step).filter_map(|place| lattice.find(place));
    cells.filter(move |&cell| shape.measure(lattice.point(cell)).0 <= reach)
}

/// For each cell that is in or by a water, the water's kind.
pub(super) fn wet_cells(lattice: &Lattice, waters: &[Shape]) -> Vec<Option<StrokeKind>> {
    let mut wet = vec![None; lattice.cells.len()];
    for shape in waters {
        let reach =
            if shape.kind == StrokeKind::Lake { 0.0 } else { f64::from(lattice.step) * 0.75 + 1.0 };
        for cell in cells_within(lattice, shape, reach) {
            wet[cell] = wet[cell].max(Some(shape.kind));
        }
    }
    wet
}

/// The lowest and the highest that the ground may be across a river's course.
fn banks(land: &Land, [from, to]: [Point; 2], radius: f64) -> [f64; 2] {
    let across = (to - from).unit().across();
    let asides = [0.0, radius + 0.5, radius + 1.5, -radius - 0.5, -radius - 1.5];
    let points = [0.0, 0.5]
        .into_iter()
        .flat_map(|along| asides.map(|aside| from.towards(to, along) + across * aside));
    points.fold([f64::MAX, 0.0], |[least, most], point| {
        let [low, high] = land.range(point);
        [least.min(low), most.max(high)]
    })
}

fn reach(land: &Land, ends: [Point; 2], levels: [f64; 2], radius: f64) -> Shape {
    let side = side_for(banks(land, ends, radius)[1] - levels[1]);
    Shape { kind: StrokeKind::River, ends, levels, radius, side }
}

/// The still water in which a river ends.
fn end(land: &Land, last: &Shape) -> Shape {
    let (point, level) = (last.ends[1], last.levels[1]);
    if land.height(point).is_some_and(|height| height < land.sea) {
        Shape::disc(StrokeKind::Mouth, point, land.sea, last.radius + 1.0, last.side)
    } else {
        Shape::disc(StrokeKind::Pool, point, level, 2.0 * last.radius + 2.5, last.side + 4.0)
    }
}

/// Generated ground is not known yet, so there a drawn river lies at the level of the sea.
fn draw(land: &Land, line: &DrawnLine, shapes: &mut Vec<Shape>) {
    let (mut points, radius) = (line.curve(DRAWN_STEP), f64::from(line.width) / 2.0);
    let shore = land.shore();
    let height = |point: Point| land.height(point).unwrap_or(shore);
    if height(points[0]) < height(points[points.len() - 1]) {
        points.reverse();
    }
    let level = |from: Point, to: Point| {
        land.height(from)
            .map_or(shore, |_| banks(land, [from, to], radius)[0])
            .max(land.lowest_water())
    };
    let (earlier, mut above) = (shapes.len(), level(points[0], points[1]));
    for (index, pair) in points.windows(2).enumerate() {
        let next = points.get(index + 2).copied().unwrap_or(pair[0].towards(pair[1], 2.0));
        let below = above.min(level(pair[1], next));
        shapes.push(reach(land, [pair[0], pair[1]], [above, below], radius));
        above = below;
    }
    let last = shapes[shapes.len() - 1];
    let joins = |other: &Shape| {
        let (outside, level) = other.measure(last.ends[1]);
        outside < 0.0 && level <= above
    };
    if !shapes[..earlier].iter().any(joins) {
        shapes.push(end(land, &last));
    }
}

/// The cells that a river needs upstream of its source. It is chosen so that rivers take the same
/// share of any land, whether its valleys are long or short.
fn least_flow(land: &Land, lattice: &Lattice, drainage: &Drainage) -> f64 {
    let is_dry = |&cell: &usize| drainage.drain[cell].is_some() && !drainage.is_lake(lattice, cell);
    let mut flows =
        Vec::from_iter((0..lattice.cells.len()).filter(is_dry).map(|cell| drainage.flow[cell]));
    flows.sort_unstable_by(|a, b| b.cmp(a));
    let share = RIVERS_A_SPRING * f64::from(land.get(Setting::SpringShare)) / f64::from(WHOLE);
    let flow = flows.get((share * flows.len() as f64) as usize).copied().unwrap_or(0);
    let scale = land.height_images().map(|image| image.scale).min().unwrap_or(0);
    let pixel = (f64::from(scale) / f64::from(WHOLE * lattice.step)).min(4.0);
    f64::from(flow).max(BROOK_CELLS).max(BROOK_PIXELS * pixel * pixel)
}

/// `joins` has, for each cell by a drawn river, the nearest point of that river and its level.
fn gather(land: &Land, lattice: &Lattice, joins: &[Option<(Point, f64)>], shapes: &mut Vec<Shape>) {
    let drawn = Vec::from_iter(joins.iter().map(|join| join.map(|(_, level)| level)));
    let drainage = Drainage::solve(land, lattice, &drawn);
    let Drainage { order, drain, floor, flow } = &drainage;
    let (count, least) = (lattice.cells.len(), least_flow(land, lattice, &drainage));
    // A trickle that would reach its outlet at once is left out.
    let mut outlet_flow = flow.clone();
    for &cell in order {
        let below = drain[cell].filter(|&below| drain[below].is_some());
        outlet_flow[cell] = below.map_or(flow[cell], |below| outlet_flow[below]);
    }
    let is_river =
        |cell: usize| f64::from(flow[cell]) >= least && f64::from(outlet_flow[cell]) >= 1.3 * least;
    let links = Vec::from_iter(
        order
            .iter()
            .rev()
            .filter(|&&cell| is_river(cell))
            .filter_map(|&cell| Some((cell, drain[cell]?))),
    );

    // Each point moves towards its neighbours on the main stream, which rounds the lattice's corners.
    let mut points = Vec::from_iter(
        (0..count).map(|cell| joins[cell].map_or(lattice.point(cell), |join| join.0)),
    );
    let mut main_inflow: Vec<Option<usize>> = vec![None; count];
    for &(cell, below) in &links {
        if main_inflow[below].is_none_or(|other| flow[other] < flow[cell]) {
            main_inflow[below] = Some(cell);
        }
    }
    for &(cell, below) in &links {
        if let Some(above) = main_inflow[cell] {
            points[cell] = points[cell].towards(points[above].towards(points[below], 0.5), 0.5);
        }
    }

    let widest = (f64::from(land.get(Setting::RiverWidth)) / 2.0).max(LEAST_RADIUS);
    let radius =
        |cell: usize| (LEAST_RADIUS * (f64::from(flow[cell]) / least).sqrt().sqrt()).min(widest);
    let mut levels = vec![f64::MAX; count];
    for &(cell, below) in &links {
        let bank = banks(land, [points[cell], points[below]], radius(cell))[0];
        levels[cell] = levels[cell].min(bank).max(floor[cell]);
        let level = drawn[below].unwrap_or(lattice.cells[below].height).max(floor[below]);
        levels[below] = levels[below].min(levels[cell]).min(level);
    }
    for &(cell, below) in links.iter().rev() {
        let most = levels[below] + FALL * points[cell].distance(points[below]);
        levels[cell] = levels[cell].min(most).max(floor[cell]);
    }
    for &(cell, below) in &links {
        let ends = [points[cell], points[below]];
        let shape = reach(land, ends, [levels[cell], levels[below]], radius(cell));
        shapes.push(shape);
        if drain[below].is_none() && drawn[below].is_none() && main_inflow[below] == Some(cell) {
            shapes.push(end(land, &shape));
        }
    }
    flood_hollows(lattice, &drainage, links.iter().map(|link| link.0), shapes);
}

/// Fills the hollows that rivers run through, row by row.
fn flood_hollows(
    lattice: &Lattice,
    drainage: &Drainage,
    rivers: impl Iterator<Item = usize>,
    shapes: &mut Vec<Shape>,
) {
    /// The most cells in one stroke.
    const RUN: i32 = 4;
    let mut is_flooded = vec![false; lattice.cells.len()];
    let mut open = Vec::from_iter(rivers.filter(|&cell| drainage.is_lake(lattice, cell)));
    let is_alike =
        |a: usize, b: usize| drainage.is_lake(lattice, b) && drainage.floor[a] == drainage.floor[b];
    while let Some(cell) = open.pop() {
        if !std::mem::replace(&mut is_flooded[cell], true) {
            open.extend(lattice.around(cell).filter(|&other| is_alike(cell, other)));
        }
    }
    for first in 0..is_flooded.len() {
        if is_flooded[first] {
            let row = (0..RUN).map_while(|along| lattice.beside(first, [along, 0]));
            let row =
                Vec::from_iter(row.take_while(|&cell| is_flooded[cell] && is_alike(first, cell)));
            row.iter().for_each(|&cell| is_flooded[cell] = false);
            let radius = f64::from(lattice.step) * 1.25;
            let disc = Shape::disc(
                StrokeKind::Lake,
                lattice.point(first),
                drainage.floor[first],
                radius,
                0.0,
            );
            shapes.push(Shape {
                ends: [first, row[row.len() - 1]].map(|cell| lattice.point(cell)),
                ..disc
            });
        }
    }
}
