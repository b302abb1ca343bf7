//! The rows of samples that a map holds at one time.

use super::{
    grid::{Detail, Grid},
    piece::{Piece, PieceRow, Standing},
    sample::{Notes, Sample},
};
use std::ops::Range;
use terrella::blueprint::Blueprint;

/// Squarish pieces of this side make good use of a generator's caches.
pub const PIECE_SIDE: usize = 256;
/// A wider piece would push its own cells out of them.
const MAX_PIECE_BLOCKS: usize = 2048;

/// One row of a map, with the samples around it.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Counted from the north.
    pub number: i32,
    band: &'a Band,
    /// Which of the band's rows it is, with those of the margin.
    place: usize,
}

impl<'a> Row<'a> {
    pub fn width(&self) -> usize {
        self.band.grid.width as usize
    }

    #[inline]
    fn place_of(&self, index: i32, down: i32) -> usize {
        let start = self.place.wrapping_add_signed(down as isize) * self.band.stride();
        (start + self.band.margin).wrapping_add_signed(index as isize)
    }

    /// The sample `index` to the east of the first and `down` rows to the south, within the margin.
    #[inline]
    pub fn at(&self, index: i32, down: i32) -> &'a Sample {
        &self.band.samples[self.place_of(index, down)]
    }

    /// The notes of that sample. Only a drawn map without lines has none.
    #[inline]
    pub fn notes(&self, index: i32, down: i32) -> &'a Notes {
        &self.band.notes[self.place_of(index, down)]
    }

    /// For each of its samples, the one that lies so far to the east and to the south.
    #[inline]
    pub fn shifted(&self, east: i32, down: i32) -> &'a [Sample] {
        &self.band.samples[self.place_of(east, down)..][..self.width()]
    }

    pub fn iter(&self) -> impl Iterator<Item = (i32, &'a Sample)> + use<'a> {
        (0..).zip(self.shifted(0, 0))
    }

    /// What stands in each piece `down` rows to the south, from west to east, with the margin.
    pub fn features(&self, down: i32) -> &'a [Vec<Standing>] {
        let (place, pieces) =
            (self.place.wrapping_add_signed(down as isize), self.band.columns.len());
        &self.band.features[place * pieces..][..pieces]
    }
}

/// Whole rows of a grid's samples, with a margin on each side.
pub struct Band {
    grid: Grid,
    margin: usize,
    has_notes: bool,
    /// By resource.
    is_wide: Vec<bool>,
    /// Those of each piece, from west to east.
    columns: Vec<Range<i32>>,
    /// The numbers of the rows that it holds. The vectors may be longer, from earlier rows.
    rows: Range<i32>,
    samples: Vec<Sample>,
    notes: Vec<Notes>,
    /// By row and piece.
    features: Vec<Vec<Standing>>,
}

impl Band {
    pub fn new(blueprint: Blueprint, grid: Grid, margin: usize) -> Self {
        let (Grid { area, step, width, .. }, border) = (grid, margin as i32);
        let length = (MAX_PIECE_BLOCKS / step as usize).clamp(16, PIECE_SIDE);
        Self {
            grid,
            margin,
            has_notes: grid.detail != Detail::Drawn || grid.has_lines(blueprint),
            is_wide: blueprint.resources().iter().map(|row| row.shape.is_wide()).collect(),
            columns: cut(-border..width as i32 + border, area.first.x(), step, length),
            rows: -border..-border,
            samples: Vec::new(),
            notes: Vec::new(),
            features: Vec::new(),
        }
    }

    #[inline]
    fn stride(&self) -> usize {
        self.grid.width as usize + 2 * self.margin
    }

    /// Into how many pieces its rows are cut.
    pub fn piece_count(&self) -> usize {
        self.columns.len()
    }

    /// The lengths in which all rows are best added, the margins' too. None is over `most`.
    pub fn batches(&self, most: usize) -> Vec<usize> {
        let (Grid { area, step, rows, .. }, border) = (self.grid, self.margin as i32);
        cut(-border..rows as i32 + border, area.first.z(), step, most)
            .iter()
            .map(Range::len)
            .collect()
    }

    /// Drops the rows that were ready and adds so many in the south. The caller fills their pieces.
    pub fn advance(&mut self, count: usize) -> Vec<Piece<'_>> {
        let (dropped, stride, pieces) = (self.ready_rows(), self.stride(), self.piece_count());
        let (kept, first) = (self.rows.len() - dropped, self.rows.end);
        self.rows = self.rows.start + dropped as i32..first + count as i32;
        let mut samples = scroll(&mut self.samples, stride, [dropped, kept, count]);
        let notes_a_row = if self.has_notes { stride } else { 0 };
        let mut notes = scroll(&mut self.notes, notes_a_row, [dropped, kept, count]);
        self.features.drain(..dropped * pieces);
        self.features.resize((kept + count) * pieces, Vec::new());
        let mut features = self.features[kept * pieces..].iter_mut();

        let piece = |columns: &Range<i32>| Piece {
            grid: self.grid,
            columns: columns.clone(),
            rows: Vec::with_capacity(count),
        };
        let mut pieces = Vec::from_iter(self.columns.iter().map(piece));
        for number in first..self.rows.end {
            for (piece, features) in pieces.iter_mut().zip(&mut features) {
                let width = ..piece.columns.len();
                piece.rows.push(PieceRow {
                    number,
                    samples: samples.split_off_mut(width).expect("the pieces add up to the row"),
                    notes: notes.split_off_mut(width).unwrap_or_default(),
                    features,
                    is_wide: &self.is_wide,
                });
            }
        }
        pieces
    }

    /// The same rows, which have no margin, with one that repeats their edge. It lists no features.
    pub fn with_repeated_edge(self) -> Self {
        let [width, rows] = [self.grid.width as i32, self.rows.len() as i32];
        let padded = |side: i32| (-1..=side).map(move |at| at.clamp(0, side - 1));
        let row = |row: i32| padded(width).map(move |index| (row * width + index) as usize);
        let places = Vec::from_iter(padded(rows).flat_map(row));
        Self {
            margin: 1,
            rows: -1..rows + 1,
            samples: places.iter().map(|&place| self.samples[place]).collect(),
            notes: places.iter().filter_map(|&place| self.notes.get(place).copied()).collect(),
            columns: Vec::new(),
            features: Vec::new(),
            ..self
        }
    }

    /// How many rows have their margins.
    pub fn ready_rows(&self) -> usize {
        self.rows.len().saturating_sub(2 * self.margin)
    }

    /// One of those, counted from the first that it still holds.
    pub fn row(&self, index: usize) -> Row<'_> {
        let place = index + self.margin;
        Row { number: self.rows.start + place as i32, band: self, place }
    }
}

/// Moves the kept rows to the front, and gives the room for the added ones, whatever it holds.
fn scroll<T: Copy + Default>(rows: &mut Vec<T>, stride: usize, counts: [usize; 3]) -> &mut [T] {
    let [dropped, kept, added] = counts.map(|count| count * stride);
    rows.copy_within(dropped..dropped + kept, 0);
    rows.resize(rows.len().max(kept + added), T::default());
    &mut rows[kept..kept + added]
}

/// Cuts a run of samples into pieces of at most `length`, along chunk borders where it can, so that
/// no chunk is generated twice.
fn cut(samples: Range<i32>, first_block: i32, step: u32, length: usize) -> Vec<Range<i32>> {
    let length = length as i32;
    let shift = if step == 1 { first_block.rem_euclid(length) } else { 0 };
    let starts = (-length - shift..samples.end).step_by(length as usize);
    let pieces = starts.map(|start| start.max(samples.start)..(start + length).min(samples.end));
    pieces.filter(|piece| !piece.is_empty()).collect()
}
