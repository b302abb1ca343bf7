//! Why an export or a search fails.

use std::io;
use terrella::OutOfWorld;
use terrella_author::input::Problem;

/// The result of an export or a search.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an export or a search failed. What has been written by then is of no use.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Its [`Job`](crate::Job) asked it to stop.
    #[error("it was cancelled")]
    Cancelled,
    /// The writer or a spool refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The encoder of pictures refused, or passes on that the writer did.
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    /// A column lies beyond the world's edge.
    #[error(transparent)]
    OutOfWorld(#[from] OutOfWorld),
    /// An area has no columns, or a map's step is zero.
    #[error("a size or a step must be at least 1")]
    Empty,
    /// A map is too large for its step.
    #[error("a map has at most {most} samples a side")]
    TooManySamples {
        /// The limit.
        most: u32,
        /// The least step at which the area fits.
        least_step: u32,
    },
    /// A tile is empty or too large.
    #[error("a tile has 1 to {most_pixels} pixels a side, at a step of 1 to {most_step}")]
    TileSize {
        /// The limit of its side.
        most_pixels: u32,
        /// The limit of its step.
        most_step: u32,
    },
    /// An area is too large for a format.
    #[error("{what} has at most {most} columns a side")]
    TooManyColumns {
        /// The format, with its article.
        what: &'static str,
        /// The limit.
        most: u32,
    },
    /// A Tiled map has a tile for every column.
    #[error("a Tiled map needs a step of 1")]
    TiledWithStep,
    /// A mesh is too large for its format.
    #[error("the mesh is over the 4 GiB that a .glb can hold; export less")]
    MeshTooLarge,
    /// A `.vox` has too few colours for the area.
    #[error("the area has more than the 255 kinds of block that a .vox holds")]
    TooManyBlockKinds,
    /// A `.vox` cannot be empty.
    #[error("there is only air in this area, between these heights")]
    OnlyAir,
    /// The world has no place or biome of a name.
    #[error(transparent)]
    UnknownGoal(#[from] Problem),
    /// A search would take too long in this kind of world.
    #[error("expected a distance from 0 to {most} blocks{}", if *is_planet { "" } else { "; only a planet is searched farther" })]
    TooFar {
        /// The limit.
        most: u32,
        /// Whether it is a planet's, which is the highest.
        is_planet: bool,
    },
}
