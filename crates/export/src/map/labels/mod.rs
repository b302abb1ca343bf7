//! The names on a PNG map. The more important places come first, and one that finds no room is left out.

mod lettering;
mod subjects;

pub use lettering::Font;

use super::{colour::Colour, grid::Grid, names::LabelKind};
use crate::world::World;
use lettering::{Lettering, Style, Typesetter};
use std::collections::{BTreeSet, HashMap};
use subjects::Subject;

/// Labels are found by the squares of this side that they touch.
const SQUARE_PIXELS: i32 = 64;
/// The room that a place's dot takes to each side, and that labels keep from each other.
const GAP_PIXELS: i32 = 4;
const PAPER: Colour = Colour::new([252.0, 248.0, 236.0]);

/// The labels that a map lacks, since no font has their letters.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LeftOut {
    /// Their texts.
    pub names: Vec<String>,
    /// Those letters.
    pub letters: BTreeSet<char>,
}

/// A rectangle of pixels: its top left corner, and the one beyond its bottom right.
#[derive(Clone, Copy)]
struct Frame([[i32; 2]; 2]);

impl Frame {
    fn new(corner: [i32; 2], size: [i32; 2]) -> Self {
        Self([corner, [0, 1].map(|axis| corner[axis] + size[axis])])
    }

    fn around([x, y]: [i32; 2], radius: i32) -> Self {
        Self::new([x - radius, y - radius], [2 * radius + 1; 2])
    }

    fn overlaps(self, Self([low, high]): Self) -> bool {
        (0..2).all(|axis| self.0[0][axis] < high[axis] && low[axis] < self.0[1][axis])
    }

    fn squares(self) -> impl Iterator<Item = [i32; 2]> {
        let [low, high] = self.0.map(|corner| corner.map(|at| at.div_euclid(SQUARE_PIXELS)));
        (low[1]..=high[1]).flat_map(move |y| (low[0]..=high[0]).map(move |x| [x, y]))
    }
}

/// A text or a dot, at its place on the map.
struct Stamp {
    frame: Frame,
    lettering: Lettering,
    /// The colours of the ink and of the halo.
    colours: [Colour; 2],
}

/// The names of one map, set in type and placed.
#[derive(Default)]
pub struct Labels {
    stamps: Vec<Stamp>,
    by_square: HashMap<[i32; 2], Vec<usize>>,
}

impl LabelKind {
    fn style(self) -> (Style, [Colour; 2]) {
        let (pixels, is_slanted, weight, ink) = match self {
            Self::Pin => (14.0, false, 0.2, [120, 20, 24]),
            Self::Ocean => (18.0, true, 0.2, [228, 241, 252]),
            Self::Sea => (13.0, true, 0.2, [228, 241, 252]),
            Self::City => (14.0, false, 0.2, [28, 24, 22]),
            Self::Town => (12.0, false, 0.2, [28, 24, 22]),
            Self::Range => (13.0, true, 0.3, [84, 46, 20]),
            Self::River => (11.0, true, 0.15, [16, 66, 140]),
            Self::Dungeon => (11.0, false, 0.15, [88, 28, 104]),
            Self::Structure => (11.0, false, 0.1, [58, 54, 50]),
        };
        let halo = if matches!(self, Self::Ocean | Self::Sea) {
            Colour::new([24.0, 58.0, 104.0])
        } else {
            PAPER
        };
        (Style { pixels, is_slanted, weight }, [Colour::from(ink), halo])
    }

    /// The radius of its dot. A sea or a range has none, and a pin has its marker.
    fn dot_pixels(self) -> Option<f32> {
        match self {
            Self::Pin | Self::Ocean | Self::Sea | Self::Range => None,
            Self::City => Some(3.0),
            Self::Town => Some(2.3),
            Self::River | Self::Dungeon | Self::Structure => Some(1.6),
        }
    }
}

impl Labels {
    /// Each letter comes from the first of the fonts that has it, or else from DejaVu Sans. A map
    /// beyond [`MAX_LABEL_STEP`](super::MAX_LABEL_STEP) names only its pins.
    pub fn new(world: &World, grid: Grid, fonts: &[Font]) -> (Self, LeftOut) {
        let (mut labels, mut left_out) = (Self::default(), LeftOut::default());
        let mut typesetter = Typesetter::new(fonts);
        for subject in subjects::on(world, grid) {
            let letters = typesetter.lacking(&subject.name);
            if !letters.is_empty() {
                left_out.letters.extend(letters);
                left_out.names.push(subject.name);
            } else if let Some(lettering) = typesetter.set(&subject.name, subject.kind.style().0) {
                labels.place(&subject, lettering, [grid.width, grid.rows].map(|side| side as i32));
            }
        }
        (labels, left_out)
    }

    /// Takes the first of a subject's spots that has room for its label, and for its dot.
    fn place(&mut self, subject: &Subject, lettering: Lettering, map_size: [i32; 2]) {
        let ([width, height], gap) = (lettering.size, GAP_PIXELS + 1);
        let is_area = matches!(subject.kind, LabelKind::Ocean | LabelKind::Sea | LabelKind::Range);
        let beside = [
            [gap, -height / 2],
            [-GAP_PIXELS - width, -height / 2],
            [-width / 2, -GAP_PIXELS - height],
            [-width / 2, gap],
        ];
        let over = [0, -height, height].map(|down| [-width / 2, down - height / 2]);
        let offsets = if is_area { &over[..] } else { &beside[..] };
        let spots =
            subject.spots.iter().filter(|&&at| is_area || self.is_free(Frame::around(at, 2)));
        let mut choices = spots.flat_map(|&[x, y]| {
            offsets.iter().map(move |[east, south]| {
                ([x, y], Frame::new([x + east, y + south], [width, height]))
            })
        });
        let found = choices.find(|(_, frame @ Frame([low, high]))| {
            (0..2).all(|axis| low[axis] >= 0 && high[axis] <= map_size[axis])
                && self.is_free(*frame)
        });
        let Some((spot, frame)) = found else { return };
        let colours = subject.kind.style().1;
        self.add(Stamp { frame, lettering, colours });
        if !is_area {
            let lettering = dot(subject.kind.dot_pixels());
            self.add(Stamp { frame: Frame::around(spot, GAP_PIXELS), lettering, colours });
        }
    }

    fn is_free(&self, frame: Frame) -> bool {
        let mut near = frame.squares().filter_map(|square| self.by_square.get(&square)).flatten();
        near.all(|&stamp| !self.stamps[stamp].frame.overlaps(frame))
    }

    fn add(&mut self, stamp: Stamp) {
        for square in stamp.frame.squares() {
            self.by_square.entry(square).or_default().push(self.stamps.len());
        }
        self.stamps.push(stamp);
    }

    /// Draws over one row of the map.
    pub(super) fn draw(&self, y: i32, pixels: &mut [[u8; 3]]) {
        let squares = Frame::new([0, y], [pixels.len() as i32, 0]).squares();
        let near = squares.filter_map(|square| self.by_square.get(&square)).flatten();
        for &stamp in BTreeSet::from_iter(near) {
            let Stamp { frame: Frame([[left, top], _]), lettering, colours } = &self.stamps[stamp];
            let mut rows = lettering.cover.chunks(lettering.size[0] as usize);
            let row = usize::try_from(y - top).ok().and_then(|row| rows.nth(row));
            for (x, cover) in (*left..).zip(row.unwrap_or_default()) {
                if let Some(pixel) = usize::try_from(x).ok().and_then(|x| pixels.get_mut(x)) {
                    let [ink, halo] = cover.map(|cover| f32::from(cover) / 255.0);
                    *pixel = Colour::from(*pixel)
                        .mix(colours[1], 0.8 * halo)
                        .mix(colours[0], ink)
                        .levels();
                }
            }
        }
    }
}

/// Without a radius, it only keeps the room.
fn dot(radius: Option<f32>) -> Lettering {
    let along = -GAP_PIXELS..=GAP_PIXELS;
    let distances =
        along.clone().flat_map(|y| along.clone().map(move |x| (x as f32).hypot(y as f32)));
    let cover = distances.map(|distance| {
        [0.5, 1.6].map(|rim| radius.map_or(0, |radius| (255.0 * (radius + rim - distance)) as u8))
    });
    Lettering { size: [2 * GAP_PIXELS + 1; 2], cover: cover.collect() }
}
