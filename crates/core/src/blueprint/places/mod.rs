//! The designer's structures: their models, where they stand, and what their chests hold.
//!
//! Their section holds five lists that each follow their length: the structures, the loot, the
//! pins' details, the structure row of each resource row's tree, and a pool of texts and lists of
//! biomes. Then come the length and the CRC-32 of the models. Those lie behind the control images'
//! pixels, so that they stay in ROM and out of a chip's saves.

mod model;
mod rows;

pub(crate) use model::Look;
pub use model::{MAX_MODEL_SIDE, Model, ModelDef, Voxel, VoxelKind};
pub use rows::{LootDef, PinDetails, Placement, Side, StructureDef, TownSize};

use super::table::{Row, Table};
use super::tagged::{Tag, take_counted};
use super::{Blueprint, BlueprintError, CRC, u32_at};
use crate::built::HAS_STRUCTURES;
use core::marker::PhantomData;

/// The most bytes that all models of a blueprint take, at a byte a voxel.
pub const MAX_MODEL_BYTES: usize = 16 << 20;
/// A town's buildings are at most so many blocks wide and deep.
pub const MAX_BUILDING_SIDE: u8 = 14;
/// A dungeon's pieces are squares of at most so many blocks.
pub const MAX_ROOM_SIDE: u8 = 16;

/// The structures of a blueprint, before they are encoded.
///
/// It may gain fields, so end a literal with `..PlacesDef::NONE`.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlacesDef<'a> {
    /// Where models stand.
    pub structures: &'a [StructureDef<'a>],
    /// The models that those rows name.
    pub models: &'a [ModelDef<'a>],
    /// What chests hold.
    pub loot: &'a [LootDef<'a>],
    /// One for each pin, or none at all.
    pub pins: &'a [PinDetails],
}

impl PlacesDef<'_> {
    /// No structures.
    pub const NONE: Self = Self { structures: &[], models: &[], loot: &[], pins: &[] };
}

/// The structures of a blueprint, read in place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Places<'a> {
    structures: &'a [u8],
    loot: &'a [u8],
    pins: &'a [u8],
    trees: &'a [u8],
    pool: &'a [u8],
    models: &'a [u8],
}

impl<'a> Places<'a> {
    /// Where models stand.
    pub fn structures(&self) -> Table<'a, StructureDef<'a>> {
        self.table(self.structures)
    }

    /// What chests hold.
    pub fn loot(&self) -> Table<'a, LootDef<'a>> {
        self.table(self.loot)
    }

    /// What each pin has besides its name, place and kind. It is empty if none has anything.
    pub fn pins(&self) -> Table<'a, PinDetails> {
        self.table(self.pins)
    }

    /// One model.
    pub fn model(&self, index: u8) -> Option<Model<'a>> {
        let offsets = take_counted(&mut { self.models })?;
        Model::read(self.models.get(u32_at(offsets, 4 * usize::from(index))? as usize..)?)
    }

    /// Every model, in order.
    pub fn models(&self) -> impl Iterator<Item = Model<'a>> + use<'a> {
        let places = *self;
        (0..=u8::MAX).map_while(move |index| places.model(index))
    }

    /// A structure without its texts, which is quicker to read, and its model.
    #[inline(never)]
    pub(crate) fn piece(&self, row: u8) -> Option<(StructureDef<'a>, Model<'a>)> {
        let structure = self.structures().unnamed().get(row.into())?;
        Some((structure, self.model(structure.model)?))
    }

    /// The placement of each row, with the first row that has its name. Scanning these is much
    /// quicker than reading the rows.
    #[inline]
    pub(crate) fn outline(&self) -> impl Iterator<Item = (u8, Placement, u8)> + use<'a> {
        let rows = self.structures.as_chunks::<{ StructureDef::BYTES }>().0;
        (0..=u8::MAX).zip(rows).filter_map(|(row, &[placement, namesake, ..])| {
            Some((row, *Placement::ALL.get(usize::from(placement))?, namesake))
        })
    }

    /// The rows that have a placement.
    #[inline]
    pub(crate) fn rows_of(&self, placement: Placement) -> impl Iterator<Item = u8> + use<'a> {
        let rows = self.structures.as_chunks::<{ StructureDef::BYTES }>().0.iter().enumerate();
        rows.filter_map(move |(row, bytes)| (bytes[0] == placement as u8).then_some(row as u8))
    }

    /// The placement of one row.
    pub(crate) fn placement(&self, row: u8) -> Option<Placement> {
        let placement = self.structures.get(usize::from(row) * StructureDef::BYTES)?;
        Placement::ALL.get(usize::from(*placement)).copied()
    }

    /// The first row that has the name of this one.
    pub(crate) fn namesake(&self, row: u8) -> Option<u8> {
        self.structures.get(usize::from(row) * StructureDef::BYTES + 1).copied()
    }

    /// The biomes of a row, without its texts being read.
    pub(crate) fn biomes(&self, row: u8) -> &'a [u8] {
        let place = u32_at(self.structures, usize::from(row) * StructureDef::BYTES + 2);
        place.and_then(|place| super::table::pooled(self.pool, place)).unwrap_or(&[])
    }

    /// Whether towns are built of models.
    pub(crate) fn has_houses(&self) -> bool {
        self.outline().any(|(_, placement, _)| placement == Placement::House)
    }

    pub(crate) fn has_trees(&self) -> bool {
        !self.trees.is_empty()
    }

    /// The structure row that a resource row's trees are built from.
    pub(crate) fn tree(&self, resource: u16) -> Option<u8> {
        self.trees.get(usize::from(resource))?.checked_sub(1)
    }

    pub(super) fn model_bytes(&self) -> usize {
        self.models.len()
    }

    fn table<T>(&self, rows: &'a [u8]) -> Table<'a, T> {
        Table { rows, pool: self.pool, row: PhantomData }
    }
}

impl<'a> Blueprint<'a> {
    /// Its structures, models and loot.
    #[inline(never)]
    pub fn places(&self) -> Places<'a> {
        let mut rest = self.places_section();
        let [structures, loot, pins, trees, pool] =
            [(); 5].map(|()| take_counted(&mut rest).unwrap_or(&[]));
        let start = self.images.len().saturating_sub(u32_at(rest, 0).unwrap_or(0) as usize);
        Places { structures, loot, pins, trees, pool, models: &self.images[start..] }
    }

    /// Whether it has a section of structures.
    #[inline]
    pub(crate) fn has_places(&self) -> bool {
        !self.places_section().is_empty()
    }

    #[inline]
    fn places_section(&self) -> &'a [u8] {
        if HAS_STRUCTURES { self.tagged(Tag::Places) } else { &[] }
    }

    /// Divides [`images`](Self::images) into the pixels and the models that the definition names.
    pub(super) fn split_images(
        &self,
        images: &'a [u8],
    ) -> Result<(&'a [u8], &'a [u8]), BlueprintError> {
        let Some(tail) = self.places_section().last_chunk::<8>() else {
            return Ok((images, &[]));
        };
        let start = images.len().checked_sub(u32_at(tail, 0).unwrap_or(0) as usize);
        let parts = start.map(|start| images.split_at(start));
        let parts = parts.filter(|(_, models)| Some(CRC.checksum(models)) == u32_at(tail, 4));
        parts.ok_or(BlueprintError::WrongImages)
    }
}
