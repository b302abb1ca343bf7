//! What a horizon's mesh is made of.

/// What a vertex shows, for a renderer that shades them differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum Surface {
    /// Ground, with the woods that are too far away to stand apart.
    #[default]
    Land,
    /// The top of a sea, lake or river. It is opaque, and has its bed's colour mixed in.
    Water,
    /// A trunk or a crown.
    Tree,
    /// A wall of a house.
    Wall,
    /// A roof.
    Roof,
}

/// A corner of a [`Facet`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Vertex {
    /// x, y and z in blocks from the tract's corner. A tree or house may reach a little past it.
    pub position: [i16; 3],
    /// The way that the surface faces, scaled so that its longest part is 127.
    pub normal: [i8; 3],
    /// Red, green and blue, from the colours of the blueprint's blocks.
    pub colour: [u8; 3],
    /// What it shows.
    pub surface: Surface,
}

/// Four corners, counter-clockwise seen from outside. They need not lie in one plane.
pub type Facet = [Vertex; 4];

/// Scales a direction so that its longest part is 127.
pub(super) fn normal(direction: [i32; 3]) -> [i8; 3] {
    let longest = direction.iter().fold(1, |longest, part| part.abs().max(longest));
    direction.map(|part| (part * 127 / longest) as i8)
}
