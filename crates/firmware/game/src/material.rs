//! What the game makes of each block, by its name in the world's blueprint.

use crate::pictures::{Ground, Prop};
use terrella::{BlockId, World};

/// How a block fills its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Open,
    Liquid,
    Cube,
    Slab,
    Stairs,
    /// It is drawn as a thing that stands on the ground.
    Fitting(Prop),
}

#[derive(Clone, Copy)]
pub struct Material {
    pub ground: Ground,
    pub form: Form,
    /// The face of a wall that is made of it.
    pub front: Prop,
    /// How brightly it shines.
    pub lamp: u8,
    /// What is seen of it from above, beside its ground.
    pub mark: Option<Prop>,
}

impl Material {
    pub const PLAIN: Self = Self {
        ground: Ground::Stone,
        form: Form::Cube,
        front: Prop::StoneFront,
        lamp: 0,
        mark: None,
    };

    pub fn new(world: &World, id: BlockId) -> Self {
        let def = world.block_def(id);
        let form = match fitting_of(def.name) {
            Some(prop) => Form::Fitting(prop),
            None if def.liquid => Form::Liquid,
            None if !def.solid => Form::Open,
            None if def.name.ends_with("_slab") => Form::Slab,
            None if def.name.ends_with("_stairs") => Form::Stairs,
            None => Form::Cube,
        };
        let ground = ground_of(def.name);
        let front = match ground {
            Ground::Adobe if def.name == "plaster" => Prop::PlasterFront,
            Ground::Adobe => Prop::AdobeFront,
            Ground::Planks | Ground::Shingles => Prop::TimberFront,
            _ => Prop::StoneFront,
        };
        let mark = match def.name {
            "lava" => Some(Prop::Lava),
            name => name.ends_with("_ore").then_some(Prop::Ore),
        };
        Self { ground, form, front, lamp: world.palette().block_style(id).light, mark }
    }

    pub fn fitting(&self) -> Option<Prop> {
        if let Form::Fitting(prop) = self.form { Some(prop) } else { None }
    }

    /// Whether it can be stood on, and is drawn as ground.
    pub fn bears(&self) -> bool {
        matches!(self.form, Form::Cube | Form::Slab | Form::Stairs)
    }
}

fn ground_of(block: &str) -> Ground {
    match block {
        "water" => Ground::Water,
        "grass" | "leaves" => Ground::Grass,
        "lush_grass" | "mud" => Ground::LushGrass,
        "dry_grass" => Ground::DryGrass,
        "podzol" | "moss" => Ground::ColdGrass,
        "sand" => Ground::Sand,
        "snow" | "ice" => Ground::Snow,
        "dirt" | "farmland" | "red_sand" | "magma" => Ground::Dirt,
        "gravel" => Ground::Gravel,
        "cobblestone" => Ground::Paving,
        "planks" | "plank_slab" | "plank_stairs" | "log" | "chest" => Ground::Planks,
        "brick" => Ground::Brick,
        "stone_bricks" | "mossy_bricks" | "stone_slab" | "stone_stairs" => Ground::Masonry,
        "adobe" | "plaster" | "sandstone" | "sandstone_slab" => Ground::Adobe,
        "roof_tiles" | "roof_slab" | "roof_stairs" => Ground::Roof,
        "dark_planks" | "dark_stairs" => Ground::Shingles,
        "thatch" | "thatch_stairs" => Ground::Thatch,
        _ => Ground::Stone,
    }
}

fn fitting_of(block: &str) -> Option<Prop> {
    Some(match block {
        "chest" => Prop::Chest,
        "sign" => Prop::Sign,
        "fence" => Prop::Post,
        "pane" | "glass" => Prop::Window,
        "door" | "open_door" => Prop::Door,
        "torch" | "lantern" => Prop::Torch,
        "ladder" => Prop::Ladder,
        "wool" => Prop::Bed,
        "wheat_sprout" => Prop::Sprouts,
        "wheat_young" => Prop::Stalks,
        "wheat" => Prop::Wheat,
        "sapling" => Prop::Seedling,
        "furnace" => Prop::Furnace,
        "flower" => Prop::Flowers,
        "leaves" => Prop::Bush,
        _ => return None,
    })
}
