//! Blueprints and their tables.

use crate::memory::{answer, array, c_text, text, value};
use crate::sized::{self, growing};
use crate::status::{Result, Status, TerrellaStatus};
use crate::tile::feature_of;
use core::ffi::{c_char, c_void};
use core::mem::transmute;
use terrella::blueprint::{BlockDef, Blueprint, MAX_NAME_BYTES};

/// Room for any name and its NUL.
pub const TERRELLA_NAME_CHARS: usize = 65;
/// Stands for no block, item or feature.
pub const TERRELLA_NONE: u16 = 0xFFFF;

const _: () = assert!(TERRELLA_NAME_CHARS == MAX_NAME_BYTES + 1);

/// A checked blueprint. Copy it freely; it points at the bytes that it was parsed from.
#[repr(C)]
pub struct TerrellaBlueprint {
    opaque: [*const c_void; 4],
}

impl TerrellaBlueprint {
    pub(crate) fn new(blueprint: Blueprint<'static>) -> Self {
        unsafe { transmute(blueprint) }
    }

    pub(crate) unsafe fn get(blueprint: *const Self) -> Result<Blueprint<'static>> {
        unsafe { Self::all(value(blueprint)?, 1).map(|one| one[0]) }
    }

    /// Refuses one that is still all zeros.
    pub(crate) unsafe fn all<'k>(
        first: *const Self,
        count: usize,
    ) -> Result<&'k [Blueprint<'static>]> {
        unsafe {
            let is_blank = |one: &Self| one.opaque.iter().all(|word| word.is_null());
            let has_blank = array(first, count)?.iter().any(is_blank);
            if has_blank { Err(Status::BadHandle) } else { array(first.cast(), count) }
        }
    }
}

/// A world's height and the rows of each table. Ids are rows, from 0.
#[repr(C)]
pub struct TerrellaBlueprintInfo {
    /// The size of this struct, as the game knows it.
    pub size: u32,
    pub height: u16,
    pub blocks: u16,
    pub biomes: u16,
    pub items: u16,
    pub recipes: u16,
    /// Whether a 2D game may let the player onto the ocean where there is no bridge.
    pub ocean_passable: bool,
}

growing!(TerrellaBlueprintInfo: height blocks biomes items recipes ocean_passable);

/// The data that a block keeps beside its id.
#[repr(u8)]
pub enum TerrellaEntity {
    None,
    Chest,
    Sign,
}

/// A kind of block.
#[repr(C)]
pub struct TerrellaBlockInfo {
    pub name: [c_char; TERRELLA_NAME_CHARS],
    /// Red, green and blue.
    pub colour: [u8; 3],
    pub solid: bool,
    pub opaque: bool,
    pub liquid: bool,
    /// A `TerrellaEntity`.
    pub entity: u8,
    /// The item that digging it gives, or `TERRELLA_NONE`.
    pub drop: u16,
}

impl From<BlockDef<'_>> for TerrellaBlockInfo {
    fn from(def: BlockDef<'_>) -> Self {
        let BlockDef { colour, solid, opaque, liquid, .. } = def;
        let drop = def.drop.map_or(TERRELLA_NONE, |item| item.0);
        Self {
            name: c_text(def.name),
            colour,
            solid,
            opaque,
            liquid,
            entity: def.entity as u8,
            drop,
        }
    }
}

/// A biome.
#[repr(C)]
pub struct TerrellaBiomeInfo {
    pub name: [c_char; TERRELLA_NAME_CHARS],
    /// Red, green and blue.
    pub colour: [u8; 3],
}

/// A kind of item.
#[repr(C)]
pub struct TerrellaItemInfo {
    pub name: [c_char; TERRELLA_NAME_CHARS],
    /// How many fit in a slot.
    pub stack: u8,
    /// The block that it places, or `TERRELLA_NONE`.
    pub places: u16,
}

/// A way to craft an item.
#[repr(C)]
pub struct TerrellaRecipeInfo {
    /// The ingredients row by row, with `TERRELLA_NONE` for an empty slot.
    pub grid: [u16; 9],
    pub result: u16,
    pub count: u8,
    pub shaped: bool,
}

/// A feature's name, as maps give it.
#[repr(C)]
pub struct TerrellaFeatureInfo {
    pub name: [c_char; TERRELLA_NAME_CHARS],
}

/// Looks something up in a blueprint.
pub(crate) unsafe fn look_up<T>(
    blueprint: *const TerrellaBlueprint,
    out: *mut T,
    find: impl FnOnce(Blueprint<'static>) -> Option<T>,
) -> Status {
    unsafe { answer(out, || find(TerrellaBlueprint::get(blueprint)?).ok_or(Status::NotFound)) }
}

/// Checks the bytes that `terrella blueprint build` wrote. They are read in place, so they have to
/// stay as they are while anything uses the blueprint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_parse(
    bytes: *const c_void,
    length: usize,
    blueprint: *mut TerrellaBlueprint,
) -> TerrellaStatus {
    unsafe {
        answer(blueprint, || {
            Ok(TerrellaBlueprint::new(Blueprint::parse(array(bytes.cast(), length)?)?))
        })
    }
}

/// A blueprint's height, and the rows of its tables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_info(
    blueprint: *const TerrellaBlueprint,
    info: *mut TerrellaBlueprintInfo,
) -> TerrellaStatus {
    let describe = |blueprint: Blueprint<'_>| TerrellaBlueprintInfo {
        size: size_of::<TerrellaBlueprintInfo>() as u32,
        height: blueprint.height() as u16,
        blocks: blueprint.blocks().len() as u16,
        biomes: blueprint.biomes().len() as u16,
        items: blueprint.items().len() as u16,
        recipes: blueprint.recipes().len() as u16,
        ocean_passable: blueprint.is_passable(terrella::Terrain::Ocean, None),
    };
    unsafe { sized::answer(info, || TerrellaBlueprint::get(blueprint).map(describe)) }
}

/// One kind of block.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_block(
    blueprint: *const TerrellaBlueprint,
    id: u16,
    info: *mut TerrellaBlockInfo,
) -> TerrellaStatus {
    unsafe { look_up(blueprint, info, |blueprint| Some(blueprint.blocks().get(id.into())?.into())) }
}

/// One biome.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_biome(
    blueprint: *const TerrellaBlueprint,
    id: u16,
    info: *mut TerrellaBiomeInfo,
) -> TerrellaStatus {
    let describe = |blueprint: Blueprint<'_>| {
        let def = blueprint.biomes().get(id.into())?;
        Some(TerrellaBiomeInfo { name: c_text(def.name), colour: def.colour })
    };
    unsafe { look_up(blueprint, info, describe) }
}

/// One kind of item.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_item(
    blueprint: *const TerrellaBlueprint,
    id: u16,
    info: *mut TerrellaItemInfo,
) -> TerrellaStatus {
    let describe = |blueprint: Blueprint<'_>| {
        let def = blueprint.items().get(id.into())?;
        let places = def.places.map_or(TERRELLA_NONE, |block| block.index() as u16);
        Some(TerrellaItemInfo { name: c_text(def.name), stack: def.stack, places })
    };
    unsafe { look_up(blueprint, info, describe) }
}

/// One recipe.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_recipe(
    blueprint: *const TerrellaBlueprint,
    id: u16,
    info: *mut TerrellaRecipeInfo,
) -> TerrellaStatus {
    let describe = |blueprint: Blueprint<'_>| {
        let def = blueprint.recipes().get(id.into())?;
        let grid = def.grid.map(|slot| slot.map_or(TERRELLA_NONE, |item| item.0));
        Some(TerrellaRecipeInfo {
            grid,
            result: def.result.0,
            count: def.count,
            shaped: def.shaped,
        })
    };
    unsafe { look_up(blueprint, info, describe) }
}

/// The feature of a tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_feature(
    blueprint: *const TerrellaBlueprint,
    feature: u16,
    info: *mut TerrellaFeatureInfo,
) -> TerrellaStatus {
    let describe = |blueprint: Blueprint<'_>| {
        let name = blueprint.feature_name(feature_of(feature)?);
        (!name.is_empty()).then(|| TerrellaFeatureInfo { name: c_text(name) })
    };
    unsafe { look_up(blueprint, info, describe) }
}

unsafe fn look_up_name(
    blueprint: *const TerrellaBlueprint,
    name: *const c_char,
    id: *mut u16,
    find: fn(&Blueprint<'_>, &str) -> Option<u16>,
) -> Status {
    unsafe {
        answer(id, || {
            find(&TerrellaBlueprint::get(blueprint)?, text(name)?).ok_or(Status::NotFound)
        })
    }
}

/// The block of exactly this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_block_id(
    blueprint: *const TerrellaBlueprint,
    name: *const c_char,
    id: *mut u16,
) -> TerrellaStatus {
    unsafe { look_up_name(blueprint, name, id, |it, name| Some(it.block_id(name)?.index() as u16)) }
}

/// The biome of exactly this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_biome_id(
    blueprint: *const TerrellaBlueprint,
    name: *const c_char,
    id: *mut u16,
) -> TerrellaStatus {
    unsafe { look_up_name(blueprint, name, id, |it, name| Some(it.biome_id(name)?.0.into())) }
}

/// The item of exactly this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_item_id(
    blueprint: *const TerrellaBlueprint,
    name: *const c_char,
    id: *mut u16,
) -> TerrellaStatus {
    unsafe { look_up_name(blueprint, name, id, |it, name| Some(it.item_id(name)?.0)) }
}
