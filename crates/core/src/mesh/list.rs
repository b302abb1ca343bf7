//! The lists that a renderer draws in different ways.

/// How a quad is drawn. A mesh gives its quads list after list, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum List {
    /// Opaque blocks, slabs and stairs. They hide what is behind them.
    Opaque,
    /// Leaves, plants and the like. Leave out the pixels where their texture is transparent.
    CutOut,
    /// Glass. Blend it after all other lists, from far to near. Its faces are never merged.
    Blended,
    /// Liquids. Blend them.
    Water,
}

impl List {
    /// All four, in the order of their discriminants.
    pub const ALL: [Self; 4] = [Self::Opaque, Self::CutOut, Self::Blended, Self::Water];
}
