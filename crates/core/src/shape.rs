//! The forms that a block can have.

/// The form of a kind of block. A block's [facing](crate::Block::facing) turns it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum BlockShape {
    /// The whole space.
    #[default]
    Cube,
    /// The lower half, or the upper one if it faces up.
    Slab,
    /// Two steps, which rise the way that it faces.
    Stairs,
    /// Two crossed sheets.
    Plant,
    /// A stick on the floor if it faces up, and otherwise on the wall behind it.
    Torch,
    /// A post, with rails to the fences and the solid cubes beside it.
    Fence,
    /// A thin wall, which reaches to the panes and the solid cubes beside it.
    Pane,
    /// A sheet on the wall behind it, which can be climbed.
    Ladder,
    /// A leaf across the way that it faces. Two, one above the other, are a door.
    Door,
    /// The same leaf, swung to the left of one who walks the way that it faces.
    OpenDoor,
    /// A small box under a chain.
    Lantern,
    /// A board on a post.
    Sign,
}

impl BlockShape {
    /// Every shape, in the order of their discriminants.
    pub const ALL: &'static [Self] = &[
        Self::Cube,
        Self::Slab,
        Self::Stairs,
        Self::Plant,
        Self::Torch,
        Self::Fence,
        Self::Pane,
        Self::Ladder,
        Self::Door,
        Self::OpenDoor,
        Self::Lantern,
        Self::Sign,
    ];

    /// Its name in a blueprint's files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cube => "cube",
            Self::Slab => "slab",
            Self::Stairs => "stairs",
            Self::Plant => "plant",
            Self::Torch => "torch",
            Self::Fence => "fence",
            Self::Pane => "pane",
            Self::Ladder => "ladder",
            Self::Door => "door",
            Self::OpenDoor => "open_door",
            Self::Lantern => "lantern",
            Self::Sign => "sign",
        }
    }

    /// Whether it is half of a door, open or closed.
    pub const fn is_door(self) -> bool {
        self.swung().is_some()
    }

    /// The shape of a door after it has swung.
    pub(crate) const fn swung(self) -> Option<Self> {
        match self {
            Self::Door => Some(Self::OpenDoor),
            Self::OpenDoor => Some(Self::Door),
            _ => None,
        }
    }
}
