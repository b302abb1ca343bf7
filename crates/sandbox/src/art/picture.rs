//! Small pictures, and the noise that they are painted with.

use terrella::{Seed, hash::Key};

/// Pixels along the side of a texture.
pub const SIDE: i32 = 16;

pub type Pixel = [u8; 4];
pub const CLEAR: Pixel = [0; 4];

/// A square of pixels, row by row from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub side: i32,
    pub pixels: Vec<Pixel>,
}

impl Picture {
    pub fn new(side: i32, paint: impl Fn(i32, i32) -> Pixel) -> Self {
        Self { side, pixels: (0..side * side).map(|at| paint(at % side, at / side)).collect() }
    }

    /// The picture repeats beyond its edges.
    pub fn get(&self, x: i32, y: i32) -> Pixel {
        self.pixels[(y.rem_euclid(self.side) * self.side + x.rem_euclid(self.side)) as usize]
    }

    /// What falls outside the picture is dropped.
    pub fn set(&mut self, x: i32, y: i32, pixel: Pixel) {
        if (0..self.side).contains(&x) && (0..self.side).contains(&y) {
            self.pixels[(y * self.side + x) as usize] = pixel;
        }
    }

    /// Half as wide. Clear pixels lend no colour, so leaves get no dark fringe.
    pub fn halved(&self) -> Self {
        Self::new(self.side / 2, |x, y| {
            let four = [0, 1, 2, 3].map(|n| self.get(2 * x + n % 2, 2 * y + n / 2).map(u32::from));
            let alpha: u32 = four.iter().map(|pixel| pixel[3]).sum();
            let part =
                |part: usize| four.iter().map(|it| it[part] * it[3]).sum::<u32>() / alpha.max(1);
            [part(0), part(1), part(2), alpha / 4].map(|part| part as u8)
        })
    }
}

pub const fn rgb(colour: u32) -> Pixel {
    (colour << 8 | 0xff).to_be_bytes()
}

/// Brighter or darker. Lights lean to yellow and shadows to blue, as a painter's do.
pub fn tone([red, green, blue, alpha]: Pixel, by: f32) -> Pixel {
    let part = |part: u8, lean: f32| (f32::from(part) * (1.0 + by * lean)) as u8;
    [part(red, 1.1), part(green, 1.0), part(blue, 0.75), alpha]
}

/// From −1 to 1, and unrelated to its neighbours.
pub fn grain(salt: i32, x: i32, y: i32) -> f32 {
    (Key::new(Seed(salt.into()), 0).hash2(x, y) >> 16) as f32 / 32_768.0 - 1.0
}

/// From −1 to 1, smooth over so many pixels along x and y. It repeats with the texture.
pub fn cloud(salt: i32, [width, height]: [i32; 2], x: i32, y: i32) -> f32 {
    let corner = |east, south| {
        grain(salt, (x / width + east) % (SIDE / width), (y / height + south) % (SIDE / height))
    };
    let blend = |from: f32, to: f32, at: i32, span: i32| {
        from + (to - from) * (at % span) as f32 / span as f32
    };
    let row = |south| blend(corner(0, south), corner(1, south), x, width);
    blend(row(0), row(1), y, height)
}

/// Which of nine stones a pixel lies on, and whether it is in the joint between two.
pub fn stone_at(salt: i32, x: i32, y: i32) -> (i32, bool) {
    let mut stones: [(f32, i32); 9] = std::array::from_fn(|stone| {
        let (stone, side) = (stone as i32, SIDE as f32);
        let away = |at: i32, cell: f32, axis: i32| {
            let centre = (cell + 0.3 * grain(salt, stone, axis)) * side / 3.0;
            (at as f32 - centre + side / 2.0).rem_euclid(side) - side / 2.0
        };
        let (column, row) = ((stone % 3) as f32, (stone / 3) as f32);
        (away(x, column + 0.4 * row, 0).hypot(away(y, row, 1)), stone)
    });
    stones.sort_by(|a, b| a.0.total_cmp(&b.0));
    (stones[0].1, stones[1].0 - stones[0].0 < 1.1)
}
