//! Reads MagicaVoxel's `.vox` files: all that the first frame shows, as one grid.
//!
//! The format is small enough to read here. `dot_vox` recurses into nested chunks without a limit,
//! and passes over a broken chunk in silence, which gives the later models other numbers.

mod chunks;
mod scene;
mod transform;

use chunks::File;

/// The most bytes in a file.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The most blocks along each side of all that a file shows.
pub const MAX_SIDE: usize = 128;
/// The most nodes of the scene graph, the most models, and the most layers.
pub const MAX_NODES: usize = 65_536;
/// The most nodes on the way from the root to a model. A group takes two.
pub const MAX_DEPTH: usize = 64;
/// The most nodes that the scene shows, counting a shared one each time.
pub const MAX_INSTANCES: usize = 65_536;
/// The most voxels that the scene shows, counting those that cover each other.
pub const MAX_VOXELS: usize = 1 << 24;

/// Why a `.vox` file is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VoxError {
    /// The magic is missing.
    #[error("this is not a MagicaVoxel .vox file")]
    NotVox,
    /// A chunk reaches beyond the end of the file.
    #[error("the .vox file is cut short")]
    CutShort,
    /// A chunk does not hold what its kind should.
    #[error("the .vox file is damaged: its {kind} chunk at byte {at} is broken")]
    BrokenChunk {
        /// The chunk's four letters.
        kind: String,
        /// Where it begins in the file.
        at: usize,
    },
    /// The scene graph names a node or a model that is not there.
    #[error("the .vox file is damaged: its scene names {what} {id}, which it lacks")]
    Missing {
        /// `node` or `model`.
        what: &'static str,
        /// Its number.
        id: u32,
    },
    /// A node of the scene graph lies within itself.
    #[error("the .vox file is damaged: node {0} of its scene contains itself")]
    Cycle(u32),
    /// One of this module's limits is passed.
    #[error("the .vox file has more than {limit} {what}")]
    OverLimit {
        /// The most that is allowed.
        limit: usize,
        /// What is counted.
        what: &'static str,
    },
    /// The visible voxels lie too far apart.
    #[error(
        "the model is {} blocks wide, {} high and {} deep, but may have at most {limit} on a side",
        .size[0], .size[1], .size[2]
    )]
    TooLarge {
        /// Its size along x, y and z.
        size: [u64; 3],
        /// The most that is allowed.
        limit: usize,
    },
    /// There is nothing to see.
    #[error("the .vox file shows no voxel: it is empty, or all of it is hidden")]
    Empty,
}

/// The smallest box around a file's visible voxels, with x east, y up and z south.
///
/// MagicaVoxel's x is east, its z up and its y north, so the side that it shows as the front faces
/// south.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VoxGrid {
    size: [usize; 3],
    indices: Vec<u8>,
    colours: [[u8; 3]; 256],
}

impl VoxGrid {
    /// Reads a file whose scene has at most [`MAX_SIDE`] blocks on a side.
    pub fn parse(bytes: &[u8]) -> Result<Self, VoxError> {
        Self::parse_within(bytes, MAX_SIDE)
    }

    /// Reads a file whose scene has at most `max_side` blocks on a side. A block takes a byte.
    pub fn parse_within(bytes: &[u8], max_side: usize) -> Result<Self, VoxError> {
        within(bytes.len(), MAX_FILE_BYTES, "bytes")?;
        let file = File::parse(bytes)?;
        let instances = scene::instances(&file)?;
        let voxels = instances.iter().map(|instance| instance.model.voxels.len());
        within(voxels.fold(0, usize::saturating_add), MAX_VOXELS, "visible voxels")?;

        let corners = instances.iter().flat_map(|instance| {
            instance.model.corners.into_iter().flatten().map(|corner| instance.place(corner))
        });
        let [least, most] = corners_around(corners).ok_or(VoxError::Empty)?;
        let size = [0, 1, 2].map(|axis| most[axis].abs_diff(least[axis]) + 1);
        if size.iter().any(|&side| side > max_side as u64) {
            return Err(VoxError::TooLarge { size, limit: max_side });
        }

        let size = size.map(|side| side as usize);
        let mut grid =
            Self { size, indices: vec![0; size.iter().product()], colours: [[0; 3]; 256] };
        for (stored, &shown) in file.shown_index.iter().enumerate().skip(1) {
            grid.colours[usize::from(shown)] = file.colours[stored];
        }
        for instance in &instances {
            for &[x, y, z, stored] in instance.model.voxels.iter().filter(|voxel| voxel[3] != 0) {
                let place = instance.place([x, y, z]);
                let at = grid.offset([0, 1, 2].map(|axis| (place[axis] - least[axis]) as usize));
                grid.indices[at] = file.shown_index[usize::from(stored)];
            }
        }
        Ok(grid)
    }

    /// The blocks along x, y and z; each is at least 1.
    pub fn size(&self) -> [usize; 3] {
        self.size
    }

    /// The palette index at x, y and z, from 1 to 255 as MagicaVoxel shows it. It is 0 where there
    /// is no voxel, and outside the grid.
    pub fn get(&self, at: [usize; 3]) -> u8 {
        let inside = at.iter().zip(&self.size).all(|(at, side)| at < side);
        if inside { self.indices[self.offset(at)] } else { 0 }
    }

    /// Every palette index: x runs fastest, then z, then y.
    pub fn indices(&self) -> &[u8] {
        &self.indices
    }

    /// The red, green and blue of each palette index. That of 0 means nothing.
    pub fn colours(&self) -> &[[u8; 3]; 256] {
        &self.colours
    }

    fn offset(&self, [x, y, z]: [usize; 3]) -> usize {
        (y * self.size[2] + z) * self.size[0] + x
    }
}

fn within(count: usize, limit: usize, what: &'static str) -> Result<(), VoxError> {
    if count > limit { Err(VoxError::OverLimit { limit, what }) } else { Ok(()) }
}

/// The least and the greatest corner of the box around some points.
fn corners_around<T: Ord + Copy>(points: impl Iterator<Item = [T; 3]>) -> Option<[[T; 3]; 2]> {
    points.map(|point| [point; 2]).reduce(|[least, most], [point, _]| {
        [[0, 1, 2].map(|i| least[i].min(point[i])), [0, 1, 2].map(|i| most[i].max(point[i]))]
    })
}

#[cfg(test)]
mod tests;
