//! What the game makes of each block.
//!
//! The art is that of `planet`'s blocks. Another block is drawn like the one that has its name or its
//! colour, or else by its shape and its rules.

use crate::pictures::{Ground, Prop};
use crate::tints::{self, Tints};
use terrella::blueprint::{
    Behaviour, BlockDef, Blueprint, CropDef, EntityKind, MaterialDef, presets,
};
use terrella::{BlockId, BlockShape, World};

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
    /// Whether it is a liquid that no boat can cross.
    pub is_harmful: bool,
}

/// The block of `planet` that a block stands for.
pub struct Kin {
    /// It is empty if there is none.
    pub name: &'static str,
    /// Whether the art is in the block's colour.
    pub has_colour: bool,
}

impl Kin {
    pub fn of(id: BlockId, def: &BlockDef) -> Self {
        let all = presets::PLANET.blueprint().blocks();
        let is_renamed =
            |it: &BlockDef| (it.colour, it.solid, it.liquid) == (def.colour, def.solid, def.liquid);
        // Most blueprints begin as a preset, and keep its rows.
        let own_row = all.get(id.index());
        let kin = (own_row.filter(|it| it.name == def.name))
            .or_else(|| all.iter().find(|it| it.name == def.name))
            .or_else(|| own_row.into_iter().chain(all.iter()).find(is_renamed));
        Self {
            name: kin.map_or("", |kin| kin.name),
            has_colour: kin.is_some_and(|kin| tints::are_alike(kin.colour, def.colour)),
        }
    }
}

pub fn rules_of(blueprint: &Blueprint, id: BlockId) -> MaterialDef {
    blueprint.rules().row(id.index()).unwrap_or(MaterialDef::PLAIN)
}

impl Material {
    pub const PLAIN: Self = Self {
        ground: Ground::Stone,
        form: Form::Cube,
        front: Prop::StoneFront,
        lamp: 0,
        mark: None,
        is_harmful: false,
    };

    pub fn new(world: &World, id: BlockId) -> Self {
        let (def, style) = (world.block_def(id), world.palette().block_style(id));
        let (Kin { name, .. }, blueprint) = (Kin::of(id, &def), &world.blueprint());
        let fitting = match def.entity {
            EntityKind::Chest if rules_of(blueprint, id).behaviour == Behaviour::Furnace => {
                Some(Prop::Furnace)
            }
            EntityKind::Chest => Some(Prop::Chest),
            EntityKind::Sign => Some(Prop::Sign),
            _ if def.liquid || id == BlockId::AIR => None,
            _ if name.is_empty() => fitting_by_rules(blueprint, id, &def),
            _ => fitting_of(name),
        };
        let form = match (fitting, style.shape) {
            (Some(prop), _) => Form::Fitting(prop),
            _ if def.liquid => Form::Liquid,
            _ if !def.solid => Form::Open,
            (_, BlockShape::Slab) => Form::Slab,
            (_, BlockShape::Stairs) => Form::Stairs,
            _ => Form::Cube,
        };
        let is_harmful = def.liquid && (name == "lava" || rules_of(blueprint, id).hurts > 0);
        let is_ore = name.ends_with("_ore") || def.name.ends_with("_ore");
        let ground = match ground_of(name) {
            _ if def.liquid && !is_harmful => Ground::Water,
            Some(ground) => ground,
            None if name.is_empty() && !def.liquid && !is_ore => Tints::built(def.colour),
            None => Ground::Stone,
        };
        let front = match ground {
            Ground::Adobe if name == "plaster" => Prop::PlasterFront,
            Ground::Adobe => Prop::AdobeFront,
            Ground::Planks | Ground::Shingles => Prop::TimberFront,
            _ => Prop::StoneFront,
        };
        let mark = if is_harmful { Some(Prop::Lava) } else { is_ore.then_some(Prop::Ore) };
        Self { ground, form, front, lamp: style.light, mark, is_harmful }
    }

    /// Fits it for covering the land or filling a sea, in its own colour if the art lacks that.
    pub fn spread(&mut self, world: &World, id: BlockId, tints: &mut Tints) {
        let def = world.block_def(id);
        let Kin { name, has_colour } = Kin::of(id, &def);
        let drawn = ground_of(name);
        if def.solid {
            (self.form, self.mark) = (Form::Cube, None);
        }
        if has_colour && drawn.is_some() {
            return;
        }
        if !def.liquid {
            let texture = drawn.unwrap_or(match rules_of(&world.blueprint(), id).behaviour {
                Behaviour::Soil => Ground::Grass,
                Behaviour::Falls => Ground::Sand,
                _ => Ground::Stone,
            });
            self.ground = tints.land(def.colour, texture);
        } else if tints.liquid(def.colour) {
            (self.ground, self.mark) = (Ground::OwnLiquid, None);
        }
    }

    pub fn fitting(&self) -> Option<Prop> {
        if let Form::Fitting(prop) = self.form { Some(prop) } else { None }
    }

    /// Whether it can be stood on, and is drawn as ground.
    pub fn bears(&self) -> bool {
        matches!(self.form, Form::Cube | Form::Slab | Form::Stairs)
    }
}

fn ground_of(block: &str) -> Option<Ground> {
    Some(match block {
        "water" => Ground::Water,
        "grass" | "leaves" => Ground::Grass,
        "lush_grass" | "mud" => Ground::LushGrass,
        "dry_grass" => Ground::DryGrass,
        "podzol" | "moss" => Ground::ColdGrass,
        "sand" => Ground::Sand,
        "snow" | "ice" => Ground::Snow,
        "dirt" | "farmland" | "red_sand" => Ground::Dirt,
        "gravel" => Ground::Gravel,
        "cobblestone" => Ground::Paving,
        "planks" | "plank_slab" | "plank_stairs" | "log" | "chest" => Ground::Planks,
        "brick" => Ground::Brick,
        "stone_bricks" | "mossy_bricks" | "stone_slab" | "stone_stairs" => Ground::Masonry,
        "adobe" | "plaster" | "sandstone" | "sandstone_slab" => Ground::Adobe,
        "roof_tiles" | "roof_slab" | "roof_stairs" => Ground::Roof,
        "dark_planks" | "dark_stairs" => Ground::Shingles,
        "thatch" | "thatch_stairs" => Ground::Thatch,
        "stone" => Ground::Stone,
        _ => return None,
    })
}

fn fitting_by_rules(blueprint: &Blueprint, id: BlockId, def: &BlockDef) -> Option<Prop> {
    let (style, crops) = (blueprint.block_style(id), blueprint.rules().table::<CropDef>());
    let has_grown = crops.iter().any(|crop| crop.next == id && crop.trunk == 0);
    Some(match (style.shape, crops.iter().find(|crop| crop.block == id)) {
        (_, Some(crop)) if crop.trunk > 0 => Prop::Seedling,
        (_, Some(_)) if has_grown => Prop::Stalks,
        (_, Some(_)) => Prop::Sprouts,
        _ if has_grown => Prop::Wheat,
        _ if crops.iter().any(|crop| crop.crown == Some(id)) => Prop::Bush,
        (BlockShape::Torch | BlockShape::Lantern, _) => Prop::Torch,
        (BlockShape::Fence, _) => Prop::Post,
        (BlockShape::Door | BlockShape::OpenDoor, _) => Prop::Door,
        (BlockShape::Ladder, _) => Prop::Ladder,
        (BlockShape::Sign, _) => Prop::Sign,
        (BlockShape::Pane, _) => Prop::Window,
        _ if !def.solid && style.light > 0 => Prop::Torch,
        _ if !def.solid => Prop::Flowers,
        _ if style.blended => Prop::Window,
        _ => return None,
    })
}

fn fitting_of(block: &str) -> Option<Prop> {
    Some(match block {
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
        "flower" => Prop::Flowers,
        "leaves" => Prop::Bush,
        _ => return None,
    })
}
