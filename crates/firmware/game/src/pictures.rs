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
    /// What covers a tile. Where two meet at one height, the later one laps over the earlier. Those
    /// that begin with `Own` are spares, which take a designer's colours.
    Ground {
        OwnDeepLiquid, OwnLiquid, DeepWater, Water, Sand, OwnSand, Gravel, OwnGravel, Dirt, OwnDirt, Stone,
        OwnStone, DryGrass, OwnDryGrass, Grass, OwnGrass, LushGrass, OwnLushGrass, ColdGrass, Snow,
        Paving, Planks, Brick, Masonry, Adobe, Roof, Shingles, Thatch,
    }
}

pictures! {
    /// Something that stands within one tile.
    Prop {
        Flowers, Bush, Rock, Ore, Cactus, Sapling, Seedling, Torch, Sprouts, Stalks, Furnace, Lava,
        PlasterFront, TimberFront, StoneFront, AdobeFront, Window, Door, Arch, Mat, Shade, Chimney,
        Chest, Sign, Post, Fence, UprightFence, Lamp, Bed, Table, Ladder, Wheat, Pit, StairsDown,
        StairsUp,
    }
}

pictures! {
    /// Something of 32 × 64 pixels, which the player can walk behind.
    Tall { RoundTree, ConeTree, FlatTree, Tower, OwnRoundTree, OwnConeTree, OwnFlatTree }
}

impl Tall {
    /// The same tree with a crown that takes a designer's colour.
    #[allow(dead_code, reason = "only the game needs it")]
    pub fn spare(self) -> Option<Self> {
        Self::ALL.get(self as usize + Self::OwnRoundTree as usize).copied()
    }
}

pictures! {
    /// A view of a player, in 16 × 16 pixels. Each is followed by the same in mid-stride.
    Pose { Front, FrontStride, Back, BackStride, Side, SideStride }
}

pictures! {
    /// Another sprite of 16 × 16 pixels.
    Figure { Boat, Cursor, Pin, Slot, Blow, Scratched, Cracked, Crumbling }
}

pictures! {
    /// Something that walks. It looks west, and has a second picture in mid-stride.
    Creature { Sheep, Deer, Wolf, Villager, Zombie, Skeleton }
}

pictures! {
    /// An item, in the bag or on the ground.
    Icon {
        Log, Planks, Stick, Stone, Dirt, Sand, Snow, Bricks, Glass, Wool, Iron, Gold, Coal, RawIron,
        RawGold, Coin, Gem, Bread, Wheat, Seeds, Apple, Meat, Roast, Bucket, WaterBucket, LavaBucket,
        WoodenPickaxe, StonePickaxe, IronPickaxe, Axe, Shovel, WoodenSword, StoneSword, IronSword, Torch,
        Chest, Sign, Fence, Door, Ladder, Sapling, Furnace, Sack,
    }
}

pictures! {
    /// What the survivor's bars count. A picture of 16 × 8 pixels shows from none to four halves.
    Gauge { Health, Food }
}

pictures! {
    /// How a ground ends within one quarter of a tile.
    Edge { InnerCorner, Upright, Level, OuterCorner }
}
