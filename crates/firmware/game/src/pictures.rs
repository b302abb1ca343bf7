//! The names of the pictures. The build script in `art/` draws them in this order.

macro_rules! pictures {
    ($(#[$doc:meta])* $name:ident { $($picture:ident),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        #[repr(u8)]
        pub enum $name { $($picture),* }

        impl $name {
            #[allow(dead_code, reason = "the build script needs every list, and the game few")]
            pub const ALL: &[Self] = &[$(Self::$picture),*];
        }
    };
}

pictures! {
    /// What covers a tile. Where two meet at one height, the later one laps over the earlier.
    Ground {
        DeepWater, Water, Sand, Gravel, Dirt, Stone, DryGrass, Grass, LushGrass, ColdGrass, Snow,
        Paving, Planks, Brick, Masonry, Adobe, Roof, Shingles, Thatch,
    }
}

pictures! {
    /// Something that stands within one tile.
    Prop {
        Flowers, Bush, Rock, Ore, Cactus, Sapling, Sheep, Deer, Wolf, Torch,
        PlasterFront, TimberFront, StoneFront, AdobeFront, Window, Door, Arch, Mat, Shade, Chimney,
        Chest, Sign, Post, Fence, UprightFence, Lamp, Bed, Table, Ladder, Wheat, Pit, StairsDown,
        StairsUp,
    }
}

pictures! {
    /// Something of 32 × 64 pixels, which the player can walk behind.
    Tall { RoundTree, ConeTree, FlatTree, Tower }
}

pictures! {
    /// A sprite of 16 × 16 pixels. Each view of the player is followed by the same in mid-stride.
    Figure { Front, FrontStride, Back, BackStride, Side, SideStride, Boat, Cursor, Pin }
}

pictures! {
    /// How a ground ends within one quarter of a tile.
    Edge { InnerCorner, Upright, Level, OuterCorner }
}
