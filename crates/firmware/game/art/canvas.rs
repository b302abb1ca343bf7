//! A small picture, and the few shapes that everything is drawn with.

use std::ops::Range;

/// 0xRRGGBB.
pub type Rgb = u32;
/// A colour in shadow, in plain light, and where the sun falls on it.
pub type Shades = [Rgb; 3];

#[derive(Clone)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    pixels: Vec<Option<Rgb>>,
}

/// A repeatable number below 100 for a pixel.
pub fn grain(x: i32, y: i32, salt: u32) -> u32 {
    let mixed = (x as u32 * 73 + y as u32 * 1009 + salt * 7919 + 1).wrapping_mul(0x9E37_79B1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 16) % 100
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, pixels: vec![None; (width * height) as usize] }
    }

    pub fn get(&self, x: i32, y: i32) -> Option<Rgb> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| self.pixels[(y * self.width + x) as usize]).flatten()
    }

    pub fn colours(&self) -> impl Iterator<Item = Rgb> {
        self.pixels.iter().flatten().copied()
    }

    /// Paints each pixel for which `colour_at` gives a colour.
    pub fn paint(mut self, colour_at: impl Fn(i32, i32) -> Option<Rgb>) -> Self {
        for (pixel, index) in self.pixels.iter_mut().zip(0..) {
            *pixel = colour_at(index % self.width, index / self.width).or(*pixel);
        }
        self
    }

    pub fn rect(self, xs: Range<i32>, ys: Range<i32>, colour: Rgb) -> Self {
        self.paint(|x, y| (xs.contains(&x) && ys.contains(&y)).then_some(colour))
    }

    pub fn dots(self, places: &[(i32, i32)], colour: Rgb) -> Self {
        self.paint(|x, y| places.contains(&(x, y)).then_some(colour))
    }

    /// All pixels within `radius` of the line between two points.
    pub fn stroke(self, from: (f32, f32), to: (f32, f32), radius: f32, colour: Rgb) -> Self {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        self.paint(|x, y| {
            let (x, y) = (x as f32 + 0.5 - from.0, y as f32 + 0.5 - from.1);
            let along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
            ((x - along * dx).hypot(y - along * dy) <= radius).then_some(colour)
        })
    }

    /// An ellipse, lit from the upper left.
    pub fn ball(self, centre: (f32, f32), radii: (f32, f32), shades: Shades) -> Self {
        self.paint(|x, y| {
            let across = (x as f32 + 0.5 - centre.0) / radii.0;
            let down = (y as f32 + 0.5 - centre.1) / radii.1;
            let from_light = (across + 0.35).hypot(down + 0.45) + grain(x, y, 1) as f32 / 500.0;
            let shade = usize::from(from_light < 1.15) + usize::from(from_light < 0.6);
            (across.hypot(down) <= 1.0).then_some(shades[shade])
        })
    }

    /// Surrounds all that is drawn with a line.
    pub fn outlined(self, colour: Rgb) -> Self {
        self.clone().paint(|x, y| {
            let beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            let touches = beside.iter().any(|&(x, y)| self.get(x, y).is_some());
            (touches && self.get(x, y).is_none()).then_some(colour)
        })
    }

    /// Puts a chequered shadow beneath what is drawn.
    pub fn shadowed(self, centre: (f32, f32), radii: (f32, f32), colour: Rgb) -> Self {
        let shadow = Self::new(self.width, self.height).ball(centre, radii, [colour; 3]);
        let drawn = self.clone();
        self.paint(|x, y| {
            shadow.get(x, y).filter(|_| (x + y) % 2 == 0 && drawn.get(x, y).is_none())
        })
    }
}
