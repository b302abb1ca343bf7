//! The painted ground as far as it is the same for every seed, and a lattice of samples of it.

use super::Point;
#[cfg(feature = "threads")]
use rayon::prelude::*;
use terrella::blueprint::{Blueprint, ImageDef, Setting, Unit, WHOLE};
use terrella::terrain::Painting;

/// Ground counts as painted where the images decide at least this share of its height.
const LEAST_SHARE: f64 = 0.75;
/// The most samples of a lattice. With more land than that, they lie farther apart.
const MAX_CELLS: i64 = 1 << 21;
/// The blocks between samples. Land too wide for the last is left to the generator, whose cells are
/// fine enough for it.
const STEPS: [i32; 5] = [4, 8, 16, 32, 64];
/// The lattice is made of square pages of so many samples a side, so images may lie far apart.
const PAGE: i32 = 32;

pub(super) struct Land<'a> {
    pub blueprint: Blueprint<'a>,
    painting: Painting<'a>,
    /// The first y above the sea. Without a sea, no ground is below it.
    pub sea: f64,
    /// The lowest and highest ground.
    bounds: [f64; 2],
    /// The generated height that is assumed. It is low, so that an error cuts rather than dams.
    assumed: f64,
    /// Half the width and depth of the ellipse in which a finite world sinks no ground.
    safe_halves: Option<[f64; 2]>,
}

impl<'a> Land<'a> {
    pub fn new(blueprint: Blueprint<'a>) -> Self {
        let get = |setting| f64::from(blueprint.setting(setting));
        let Unit::Choice(bodies) = Setting::Bodies.info().unit else { unreachable!() };
        let has_sea = bodies[blueprint.setting(Setting::Bodies) as usize] != "none";
        Self {
            blueprint,
            painting: Painting::new(&blueprint),
            sea: if has_sea { get(Setting::WaterLevel) } else { 0.0 },
            bounds: [get(Setting::Lowest), get(Setting::Highest)],
            assumed: (get(Setting::Base) + get(Setting::WaterLevel)) / 2.0,
            safe_halves: Painting::safe_halves(&blueprint).map(|halves| halves.map(f64::from)),
        }
    }

    pub fn get(&self, setting: Setting) -> i32 {
        self.blueprint.setting(setting)
    }

    pub fn is_on(&self, setting: Setting) -> bool {
        self.get(setting) != 0
    }

    /// The y at which land begins, whether or not there is water beyond.
    pub fn shore(&self) -> f64 {
        self.get(Setting::WaterLevel).into()
    }

    /// The lowest level that water can have.
    pub fn lowest_water(&self) -> f64 {
        self.sea.max(self.bounds[0] + 1.0)
    }

    /// The least and the greatest height that the ground at a point is likely to have.
    pub fn range(&self, point: Point) -> [f64; 2] {
        let (height, share) = self.sample(point);
        [height, height + (1.0 - share) * (self.bounds[1] - self.assumed)]
    }

    /// The height at a point, if it is painted.
    pub fn height(&self, point: Point) -> Option<f64> {
        let (height, share) = self.sample(point);
        (share >= LEAST_SHARE).then_some(height)
    }

    fn sample(&self, point: Point) -> (f64, f64) {
        let is_safe = self.safe_halves.is_none_or(|[width, depth]| {
            let shares = Point { x: point.x / width, z: point.z / depth };
            shares.dot(shares) < 1.0
        });
        let [x, z] = point.block();
        let [height, share] = self.painting.height(x, z, (self.assumed * 128.0) as i32);
        let height = (f64::from(height) / 128.0).clamp(self.bounds[0], self.bounds[1]);
        if is_safe { (height, f64::from(share) / 4096.0) } else { (self.assumed, 0.0) }
    }

    pub fn height_images(&self) -> impl Iterator<Item = ImageDef<'a>> + use<'a> {
        let images = self.blueprint.control_images().iter();
        images.filter(|image| image.kind.is_height() && image.influence > 0)
    }
}

/// A sample of painted ground.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// Its x and z, in steps.
    at: [i32; 2],
    pub height: f64,
}

pub(super) struct Lattice {
    /// The blocks from one sample to the next.
    pub step: i32,
    pub cells: Vec<Cell>,
    /// In order, each page's z and x, and for each of its places the index of its cell plus one.
    pages: Vec<([i32; 2], Vec<u32>)>,
}

/// The ways to a cell's eight neighbours.
pub(super) const AROUND: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// The first and last page that an image reaches, along x and along z.
fn page_spans(image: &ImageDef, step: i32) -> [std::ops::RangeInclusive<i32>; 2] {
    [(image.x, image.width), (image.z, image.rows)].map(|(first, pixels)| {
        let blocks = (i64::from(pixels) * i64::from(image.scale) / i64::from(WHOLE)) as i32;
        let page = |block: i32| block.div_euclid(PAGE * step);
        page(first - i32::from(image.fade))..=page(first + blocks + i32::from(image.fade))
    })
}

impl Lattice {
    pub fn new(land: &Land) -> Self {
        let places = |step: i32| {
            let pages = |image| page_spans(&image, step).map(|span| span.count() as i64);
            land.height_images()
                .map(pages)
                .map(|[x, z]| x * z * i64::from(PAGE * PAGE))
                .sum::<i64>()
        };
        let step = STEPS.into_iter().find(|&step| places(step) <= MAX_CELLS);
        let mut lattice =
            Self { step: step.unwrap_or(STEPS[0]), cells: Vec::new(), pages: Vec::new() };
        let Some(step) = step else { return lattice };
        let mut keys = Vec::new();
        for [xs, zs] in land.height_images().map(|image| page_spans(&image, step)) {
            keys.extend(zs.flat_map(|z| xs.clone().map(move |x| [z, x])));
        }
        keys.sort_unstable();
        keys.dedup();
        let sample = |&[z, x]: &[i32; 2]| {
            Vec::from_iter((0..PAGE * PAGE).map(|index| {
                let at = [x * PAGE + index % PAGE, z * PAGE + index / PAGE];
                Some(Cell { at, height: land.height(Point::at(at.map(|at| at * step)))? })
            }))
        };
        #[cfg(feature = "threads")]
        let sampled: Vec<_> = keys.par_iter().map(sample).collect();
        #[cfg(not(feature = "threads"))]
        let sampled: Vec<_> = keys.iter().map(sample).collect();
        for (key, cells) in keys.into_iter().zip(sampled) {
            let indices = cells.into_iter().map(|cell| {
                lattice.cells.extend(cell);
                cell.map_or(0, |_| lattice.cells.len() as u32)
            });
            let indices = indices.collect();
            lattice.pages.push((key, indices));
        }
        lattice
    }

    pub fn place(&self, cell: usize) -> [i32; 2] {
        self.cells[cell].at
    }

    pub fn point(&self, cell: usize) -> Point {
        Point::at(self.cells[cell].at.map(|at| at * self.step))
    }

    /// The cell at a place, which is counted in steps.
    pub fn find(&self, [x, z]: [i32; 2]) -> Option<usize> {
        let key = [z, x].map(|at| at.div_euclid(PAGE));
        let page = &self.pages[self.pages.binary_search_by_key(&key, |page| page.0).ok()?].1;
        (page[(z.rem_euclid(PAGE) * PAGE + x.rem_euclid(PAGE)) as usize] as usize).checked_sub(1)
    }

    pub fn nearest(&self, point: Point) -> Option<usize> {
        self.find((point * (1.0 / f64::from(self.step))).block())
    }

    pub fn beside(&self, cell: usize, [dx, dz]: [i32; 2]) -> Option<usize> {
        let [x, z] = self.cells[cell].at;
        self.find([x + dx, z + dz])
    }

    pub fn around(&self, cell: usize) -> impl Iterator<Item = usize> {
        AROUND.into_iter().filter_map(move |way| self.beside(cell, way))
    }
}
