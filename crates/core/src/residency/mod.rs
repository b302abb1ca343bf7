//! Which chunks are in memory. Viewers share one pool of chunks, and the loader fills it.

mod dimension_view;
mod eviction;
mod loader;
mod overlay;
mod pool;
mod spiral;
mod square;
mod viewer;
mod viewers;

pub use dimension_view::{ChunkState, DimensionView};
pub(crate) use loader::{Loader, LoaderState, Purpose};
pub(crate) use pool::{Queue, Stage};
pub(crate) use square::square_chunks;
pub use viewer::ViewerId;
pub(crate) use viewers::Residency;
