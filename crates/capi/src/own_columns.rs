//! The designer's own columns of a blueprint's tables.

use crate::blueprint::TerrellaBlueprint;
use crate::memory::{answer, buffer, call, one_of, text, value_mut};
use crate::status::{Result, Status, TerrellaStatus};
use core::ffi::c_char;
use terrella::blueprint::{OwnColumn, TableName};

/// A table that can have own columns. A row of blocks, biomes, items or recipes is its id, and a
/// row of resources is a tile's feature less `TERRELLA_FEATURE_FIRST_RESOURCE`. From the materials on,
/// `terrella_blueprint_rule_row` finds the row.
#[repr(u8)]
pub enum TerrellaTable {
    Blocks,
    Biomes,
    Zones,
    Resources,
    Items,
    Recipes,
    Materials = 10,
    Liquids,
    Crops,
    Gear,
    Drops,
    Smelting,
    Creatures,
}

const _: () = assert!(TerrellaTable::Materials as u8 == TableName::Materials as u8);
const _: () = assert!(TerrellaTable::Creatures as u8 == TableName::Creatures as u8);

unsafe fn own_column(
    blueprint: *const TerrellaBlueprint,
    table: u8,
    name: *const c_char,
) -> Result<OwnColumn<'static>> {
    let (blueprint, name) = unsafe { (TerrellaBlueprint::get(blueprint)?, text(name)?) };
    blueprint.own_column(one_of(TableName::ALL, table)?, name).ok_or(Status::NotFound)
}

/// Copies out the text in a designer's own column, with a NUL. `table` is a `TerrellaTable`.
/// `*length` counts the text without its NUL, and is set for a buffer that is too short as well.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_own_text(
    blueprint: *const TerrellaBlueprint,
    table: u8,
    column: *const c_char,
    row: u16,
    into: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> TerrellaStatus {
    call(|| unsafe {
        let cell =
            own_column(blueprint, table, column)?.text(row.into()).ok_or(Status::NotFound)?;
        *value_mut(length)? = cell.len();
        let out = buffer(into.cast::<u8>(), capacity, cell.len() + 1)?;
        out.iter_mut().zip(cell.bytes().chain([0])).for_each(|(to, byte)| *to = byte);
        Ok(())
    })
}

/// The whole number in a designer's own column. A cell without one is `TERRELLA_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn terrella_blueprint_own_number(
    blueprint: *const TerrellaBlueprint,
    table: u8,
    column: *const c_char,
    row: u16,
    number: *mut i32,
) -> TerrellaStatus {
    unsafe {
        answer(number, || {
            own_column(blueprint, table, column)?.number(row.into()).ok_or(Status::NotFound)
        })
    }
}
