//! Pictures and exports of an area, seen from above.

mod atlas;
mod band;
mod colour;
mod grid;
mod height_mesh;
#[cfg(feature = "lettering")]
mod labels;
mod layer;
mod marks;
mod names;
mod paint;
mod palette;
mod picture;
mod piece;
mod raw_heights;
mod records;
mod sample;
mod sweep;
mod text;
pub mod tiled;

pub use atlas::{Atlas, ColumnFacts, Legend, Square, Tile};
pub use grid::Grid;
pub use height_mesh::write_glb;
#[cfg(feature = "lettering")]
pub use labels::{Font, Labels, LeftOut};
pub use layer::Layer;
pub use names::{Label, LabelKind, MAX_LABEL_STEP};
#[cfg(feature = "lettering")]
pub use picture::write_labelled_png;
pub use picture::write_png;
pub use raw_heights::{UnityImport, write_r16};
pub use records::{write_csv, write_json};
pub use text::write_text;
