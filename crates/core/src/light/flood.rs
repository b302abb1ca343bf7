//! Spreads light through 3 × 3 chunks, 64 blocks at a time and without a queue.
//!
//! The blocks that have at least level n are those of level n + 1, their open neighbours, and the
//! lamps of level n. So a set of bits is grown 14 times, and each new bit learns its level.

use super::chunk_light::{ChunkLight, SKY_SHIFT};
use super::grid::{Grid, KEPT, LIT_COLUMNS, LIT_SIDE, SIDE, WideRow};
use super::masks::{Masks, Row};
use super::{Light, MOST_SLABS, NEAR_CHUNKS, SLAB};
use crate::memory::{Memory, Shortage, total_words, words_of};
use crate::{Budget, CHUNK_COLUMNS, CHUNK_SIDE, Progress};
use bytemuck::Pod;
use core::ops::Range;
use terrella_lanes::Cpu;

const START_ROW_UNITS: u32 = 40;
const GROW_ROW_UNITS: u32 = 24;
const LAMP_ROW_UNITS: u32 = 12;
const LEVEL_UNITS: u32 = 4;
/// How many blocks learn their level in one unit.
const BLOCKS_PER_UNIT: u32 = 4;

/// For each slab, a bit for each row.
type RowSet = [u64; MOST_SLABS];
/// The slabs of the nine chunks.
pub(super) type NearMasks<'m> = [&'m [Masks]; NEAR_CHUNKS];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Channel {
    Sky,
    Lamp,
}

/// What is done to the rows that are waiting.
#[derive(Clone, Copy)]
enum Pass {
    /// They get the light that the channel starts with.
    Start,
    /// They get the light of their neighbours.
    Grow,
    /// They get the lamps of the level.
    AddLamps,
}

pub(super) struct Flood<'a> {
    open: &'a mut [Grid],
    /// Two sets of lit blocks. They are equal in every row that has not `changed`.
    sets: &'a mut [Grid],
    /// Whether the second set is the newer one.
    is_swapped: bool,
    levels: &'a mut [u8],
    channel: Channel,
    level: u8,
    pass: Pass,
    waiting: RowSet,
    changed: RowSet,
    /// The waiting rows that may get light from the slab above or below, and those of the next level.
    crossing: RowSet,
    next_crossing: RowSet,
    /// A bit for each level that some lamp has.
    lamp_levels: u16,
}

impl<'a> Flood<'a> {
    pub const fn words(slabs: usize) -> usize {
        total_words(&[words_of::<Grid>(3 * slabs), words_of::<u8>(LIT_COLUMNS * SLAB * slabs)])
    }

    pub fn new(memory: &mut Memory<'a>, slabs: usize) -> Result<Self, Shortage> {
        Ok(Self {
            open: memory.take(slabs)?,
            sets: memory.take(2 * slabs)?,
            is_swapped: false,
            levels: memory.take(LIT_COLUMNS * SLAB * slabs)?,
            channel: Channel::Sky,
            level: Light::FULL,
            pass: Pass::Start,
            waiting: RowSet::default(),
            changed: RowSet::default(),
            crossing: RowSet::default(),
            next_crossing: RowSet::default(),
            lamp_levels: 0,
        })
    }

    pub fn height(&self) -> usize {
        self.open.len() * SLAB
    }

    /// Room for a chunk between two floods, with so many values for each slab of a column. Using it
    /// leaves the last result whole.
    pub fn scratch<T: Pod>(&mut self, per_slab: usize) -> &mut [T] {
        let bytes = CHUNK_COLUMNS * self.open.len() * per_slab * size_of::<T>();
        bytemuck::cast_slice_mut(&mut bytemuck::cast_slice_mut::<_, u8>(self.sets)[..bytes])
    }

    pub fn result(&self) -> ChunkLight<'_> {
        ChunkLight::new(self.levels, self.open)
    }

    pub fn begin(&mut self) {
        self.lamp_levels = 0;
        self.begin_channel(Channel::Sky, Light::FULL);
    }

    fn begin_channel(&mut self, channel: Channel, level: u8) {
        (self.channel, self.level, self.pass) = (channel, level, Pass::Start);
        self.waiting = self.in_every_slab(0..SIDE);
        (self.changed, self.next_crossing) = Default::default();
    }

    fn in_every_slab(&self, rows: Range<usize>) -> RowSet {
        let rows = (1 << rows.end) - (1 << rows.start);
        core::array::from_fn(|slab| if slab < self.open.len() { rows } else { 0 })
    }

    /// The columns along either axis from which the present level still reaches a kept one.
    #[inline(always)]
    fn reach(&self) -> Range<usize> {
        let margin = usize::from(self.level) - 1;
        KEPT.start - margin..KEPT.end + margin
    }

    pub fn resume(&mut self, masks: &NearMasks<'_>, budget: &mut Budget) -> Progress {
        Cpu::best().compiled(
            #[inline(always)]
            || self.run(masks, budget),
        )
    }

    #[inline(always)]
    fn run(&mut self, masks: &NearMasks<'_>, budget: &mut Budget) -> Progress {
        loop {
            for slab in 0..self.open.len() {
                while self.waiting[slab] != 0 {
                    if budget.is_spent() {
                        return Progress::Pending;
                    }
                    let z = self.waiting[slab].trailing_zeros() as usize;
                    self.waiting[slab] &= self.waiting[slab] - 1;
                    budget.spend(match (self.pass, self.channel) {
                        (Pass::Start, Channel::Sky) => self.start_sky(masks, slab, z),
                        (Pass::Start, Channel::Lamp) => self.start_dark(slab, z),
                        (Pass::Grow, _) => self.grow(slab, z),
                        (Pass::AddLamps, _) => self.add_lamps(masks, slab, z),
                    });
                }
            }
            budget.spend(LEVEL_UNITS);
            if self.next_pass().is_done() {
                return Progress::Done(());
            }
        }
    }

    fn next_pass(&mut self) -> Progress {
        let has_lamps = self.channel == Channel::Lamp && self.lamp_levels >> self.level & 1 != 0;
        if has_lamps && !matches!(self.pass, Pass::AddLamps) {
            (self.pass, self.waiting) = (Pass::AddLamps, self.in_every_slab(self.reach()));
        } else if self.level > 1 {
            (self.level, self.pass, self.is_swapped) =
                (self.level - 1, Pass::Grow, !self.is_swapped);
            let (changed, reach) =
                (core::mem::take(&mut self.changed), self.in_every_slab(self.reach()));
            self.crossing = core::mem::take(&mut self.next_crossing);
            self.waiting = core::array::from_fn(|slab| {
                let beside = changed[slab] << 1 | changed[slab] | changed[slab] >> 1;
                (beside | self.crossing[slab]) & reach[slab]
            });
        } else if let (Channel::Sky, Some(level)) = (self.channel, self.lamp_levels.checked_ilog2())
        {
            self.begin_channel(Channel::Lamp, level as u8);
        } else {
            return Progress::Done(());
        }
        Progress::Pending
    }

    /// The older set, the newer one, and what records the present level.
    #[inline(always)]
    fn split(&mut self) -> (&mut [Grid], &mut [Grid], Recorder<'_>, &[Grid]) {
        let (height, shift) =
            (self.height(), if self.channel == Channel::Sky { SKY_SHIFT } else { 0 });
        let recorder = Recorder { levels: self.levels, height, value: self.level << shift };
        let (first, second) = self.sets.split_at_mut(self.open.len());
        let (older, newer) = if self.is_swapped { (first, second) } else { (second, first) };
        (older, newer, recorder, self.open)
    }

    #[inline(always)]
    fn start_sky(&mut self, masks: &NearMasks<'_>, slab: usize, z: usize) -> u32 {
        let (mut sky, mut shaded) = ([0; SIDE], 0);
        for (chunk, (masks, local_z)) in along_row(masks, slab, z).enumerate() {
            self.open[slab][z].as_chunks_mut().0[chunk] = masks.open[local_z];
            sky.as_chunks_mut().0[chunk] = masks.sky[local_z];
            self.lamp_levels |= masks.lamp_levels[local_z];
        }
        let (older, newer, mut recorder, _) = self.split();
        (older[slab][z], newer[slab][z]) = (sky, sky);
        recorder.reset(slab, z, &sky);
        // Light can only go where an open block lacks it. There it may come from any side.
        self.open[slab][z].iter().zip(&sky).for_each(|(open, sky)| shaded |= open & !sky);
        self.next_crossing[slab] |= u64::from(shaded != 0) << z;
        START_ROW_UNITS
    }

    fn start_dark(&mut self, slab: usize, z: usize) -> u32 {
        let (older, newer, ..) = self.split();
        (older[slab][z], newer[slab][z]) = ([0; SIDE], [0; SIDE]);
        LAMP_ROW_UNITS
    }

    fn add_lamps(&mut self, masks: &NearMasks<'_>, slab: usize, z: usize) -> u32 {
        let (level, mut lamps) = (self.level, None::<[Row; 3]>);
        for (chunk, (masks, local_z)) in along_row(masks, slab, z).enumerate() {
            if masks.lamp_levels[local_z] >> level & 1 != 0 {
                lamps.get_or_insert_default()[chunk] = masks.lamps(local_z, level);
            }
        }
        let Some(lamps) = lamps else { return 1 };
        self.note_gain(slab, z, lamps.as_flattened().iter().fold(0, |all, lamps| all | lamps));
        let (_, newer, mut recorder, _) = self.split();
        let (row, before) = (&mut newer[slab][z], &mut [0; SIDE]);
        *before = *row;
        row.iter_mut().zip(lamps.as_flattened()).for_each(|(lit, lamps)| *lit |= lamps);
        3 * LAMP_ROW_UNITS + recorder.record(slab, z, before, row)
    }

    #[inline(always)]
    fn grow(&mut self, slab: usize, z: usize) -> u32 {
        // Light goes along one axis at a time, so its reach is narrower beyond the kept rows.
        let (reach, beyond) = (self.reach(), z.abs_diff(z.clamp(KEPT.start, KEPT.end - 1)));
        let xs = reach.start + beyond..reach.end - beyond;
        let is_crossing = self.open.len() > 1 && self.crossing[slab] >> z & 1 != 0;
        let (older, newer, mut recorder, open) = self.split();
        let (grid, out) = (&older[slab], &mut newer[slab][z]);
        let rows = [&grid[z - 1], &grid[z], &grid[z + 1], &open[slab][z]];
        let gained = if !is_crossing {
            grow_row(rows, None, xs, out)
        } else {
            let row = |slab: usize| older.get(slab).map_or(&[0; SIDE], |grid| &grid[z]);
            grow_row(rows, Some([row(slab.wrapping_sub(1)), row(slab + 1)]), xs, out)
        };
        if gained == 0 {
            return GROW_ROW_UNITS;
        }
        let units = recorder.record(slab, z, &grid[z], out);
        self.note_gain(slab, z, gained);
        GROW_ROW_UNITS + units
    }

    /// Notes that a row has gained light at these heights, for the next level.
    #[inline(always)]
    fn note_gain(&mut self, slab: usize, z: usize, heights: u64) {
        self.changed[slab] |= 1 << z;
        for (other, at_edge) in [(slab.wrapping_sub(1), heights & 1), (slab + 1, heights >> 63)] {
            if let Some(rows) = self.next_crossing.get_mut(other) {
                *rows |= at_edge << z;
            }
        }
    }
}

/// The three chunks that a row runs through, from the west, each with the row's z in it.
#[inline(always)]
fn along_row<'m>(
    masks: &NearMasks<'m>,
    slab: usize,
    z: usize,
) -> impl Iterator<Item = (&'m Masks, usize)> {
    masks.as_chunks::<3>().0[z / CHUNK_SIDE].map(|slabs| (&slabs[slab], z % CHUNK_SIDE)).into_iter()
}

/// Writes a row with its open neighbours added, and gives the heights at which there were any.
#[inline(always)]
fn grow_row(
    [north, here, south, open]: [&WideRow; 4],
    below_and_above: Option<[&WideRow; 2]>,
    xs: Range<usize>,
    out: &mut WideRow,
) -> u64 {
    let mut gained = 0;
    // The clamps never bite, but they spare the loop its checks, and so let it use vectors.
    for x in xs.start.clamp(1, SIDE)..xs.end.min(SIDE - 1) {
        let across = below_and_above.map_or(0, |[below, above]| below[x] >> 63 | above[x] << 63);
        let beside = here[x - 1] | here[x + 1] | north[x] | south[x];
        let new = (beside | here[x] << 1 | here[x] >> 1 | across) & open[x] & !here[x];
        out[x] = here[x] | new;
        gained |= new;
    }
    gained
}

/// Writes one level of one channel into the kept blocks.
struct Recorder<'r> {
    levels: &'r mut [u8],
    height: usize,
    value: u8,
}

impl Recorder<'_> {
    /// The levels of one slab for each kept column of a row, with its x.
    #[inline(always)]
    fn columns(&mut self, slab: usize, z: usize) -> impl Iterator<Item = (usize, &mut [u8; SLAB])> {
        let (slabs, kept) = (self.height / SLAB, if KEPT.contains(&z) { KEPT } else { 0..0 });
        let first = z.saturating_sub(KEPT.start) * LIT_SIDE * slabs + slab;
        kept.zip(self.levels.as_chunks_mut().0.iter_mut().skip(first).step_by(slabs))
    }

    /// Gives a row the open sky, and darkness below it.
    #[inline(always)]
    fn reset(&mut self, slab: usize, z: usize, sky: &WideRow) {
        const RISING: [u8; 2 * SLAB] = {
            let mut levels = [0; 2 * SLAB];
            let mut y = SLAB;
            while y < 2 * SLAB {
                levels[y] = Light::FULL << SKY_SHIFT;
                y += 1;
            }
            levels
        };
        for (x, levels) in self.columns(slab, z) {
            levels.copy_from_slice(&RISING[SLAB - sky[x].trailing_zeros() as usize..][..SLAB]);
        }
    }

    /// Gives the level to the blocks that a row has gained. Returns its cost in units.
    #[inline(always)]
    fn record(&mut self, slab: usize, z: usize, before: &WideRow, after: &WideRow) -> u32 {
        let (value, mut blocks) = (self.value, 0);
        for (x, levels) in self.columns(slab, z) {
            let mut new = after[x] ^ before[x];
            while new != 0 {
                levels[new.trailing_zeros() as usize] |= value;
                (new, blocks) = (new & (new - 1), blocks + 1);
            }
        }
        blocks / BLOCKS_PER_UNIT
    }
}
