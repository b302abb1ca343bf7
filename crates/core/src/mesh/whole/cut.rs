//! Sweeps opaque faces that merge and have no occlusion.

use super::search::{Search, X, Z, lowest_bit};
use crate::mesh::{
    List, Options, Quad,
    looks::SLAB,
    plane::{FACE_UNITS, QUAD_UNITS},
    sweep::MARK_ROW_UNITS,
    volume::{SIDE, Volume},
};
use crate::{Budget, CHUNK_SIDE, Face, LocalColumn};
use terrella_lanes::{Job, Lanes};

/// The rows whose columns share a word of bits.
const WORD_ROWS: usize = 4;

/// Makes one slab's sweeps from `first` on, for as long as each fits `out` whole.
pub(in crate::mesh) struct Cut<'j> {
    pub volume: &'j Volume<'j>,
    pub slab: usize,
    pub first: Face,
    pub options: Options,
    pub out: &'j mut [Quad],
    pub written: &'j mut usize,
    pub budget: &'j mut Budget,
}

impl Job for Cut<'_> {
    /// How many sweeps it made.
    type Output = usize;

    #[inline(always)]
    fn run<V: Lanes>(mut self) -> usize {
        let mut search = Search::EMPTY;
        search.compare::<V>(self.volume, self.slab, self.exposed_heights());
        let faces = &Face::ALL[self.first as usize..];
        for (done, &face) in faces.iter().enumerate() {
            let is_whole = match face {
                Face::North | Face::South => {
                    self.sweep::<V>(&mut search, face, Search::take_upright::<X>)
                }
                Face::West | Face::East => {
                    self.sweep::<V>(&mut search, face, Search::take_upright::<Z>)
                }
                Face::Down | Face::Up => self.sweep::<V>(&mut search, face, Search::take_level),
            };
            if !is_whole {
                return done;
            }
        }
        faces.len()
    }
}

impl Cut<'_> {
    /// The heights that may have a face: not those in the open sky, nor those deep in solid ground.
    #[inline(always)]
    fn exposed_heights(&self) -> u64 {
        let (mut any, mut all) = (0, u64::MAX);
        for opaque in &self.volume.slabs[self.slab].opaque {
            (any, all) = (any | opaque, all & opaque);
        }
        let floor = u64::from(self.slab == 0 && !self.options.underside);
        if self.options.cull { any & !(all & all >> 1 & (all << 1 | floor)) } else { any }
    }

    /// Says whether the sweep's quads fit. If they do not, none of them counts as written.
    #[inline(always)]
    fn sweep<V: Lanes>(
        &mut self,
        search: &mut Search,
        face: Face,
        take: impl Fn(&mut Search, u8, u64) -> [u8; 2],
    ) -> bool {
        let (volume, bottom, height) = (self.volume, self.slab * SLAB, self.volume.height());
        let (mut written, mut units) = (*self.written, 0);
        for (z, faces) in search.faces.as_chunks_mut::<CHUNK_SIDE>().0.iter_mut().enumerate() {
            if volume.contents[self.slab].opaque_rows >> z & 1 != 0 {
                *faces = volume.visible(
                    (List::Opaque, self.slab, face),
                    self.options,
                    (z + 1) * SIDE + 1,
                );
                units += MARK_ROW_UNITS;
            }
        }

        let blocks = &volume.blocks[(SIDE + 1) * height + bottom..];
        for first_row in (0..CHUNK_SIDE).step_by(WORD_ROWS) {
            for row in 0..WORD_ROWS {
                let faces = &search.faces.as_chunks().0[first_row + row];
                search.occupied |= u64::from(V::nonzero(faces)) << (row * CHUNK_SIDE);
            }
            while search.occupied != 0 {
                let Some(slot) = self.out.get_mut(written) else { return false };
                let column =
                    (first_row * CHUNK_SIDE) as u8 + search.occupied.trailing_zeros() as u8;
                let (faces, local) =
                    (search.faces[usize::from(column)], LocalColumn::from_index(column));
                let [x, y, z] =
                    [local.x(), faces.trailing_zeros() as u8, local.z()].map(usize::from);
                let block = blocks[(z * SIDE + x) * height + y];
                let [width, rows] = take(search, column, lowest_bit(faces));
                *slot = Quad::new(
                    block,
                    local.at((bottom + y) as u8),
                    [width, rows],
                    face,
                    List::Opaque,
                    0,
                );
                units += QUAD_UNITS + FACE_UNITS * (u32::from(width) * u32::from(rows) + 2);
                written += 1;
            }
        }
        *self.written = written;
        self.budget.spend(units);
        true
    }
}
