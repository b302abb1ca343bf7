//! Reads a table's rows in place. `source.rs` writes what this file reads.

use super::rows::*;
use crate::{BiomeId, BlockId, Terrain};
use core::marker::PhantomData;

/// Stands for `None` in a field that points at a row.
pub(super) const NO_ROW: u16 = u16::MAX;

/// A table of a blueprint, read in place.
#[derive(Clone, Copy, Debug)]
pub struct Table<'a, T> {
    pub(super) rows: &'a [u8],
    /// The names, or for images the pixels.
    pub(super) pool: &'a [u8],
    pub(super) row: PhantomData<T>,
}

impl<'a, T: Row<'a>> Table<'a, T> {
    /// How many rows it has.
    pub fn len(&self) -> usize {
        self.rows.len() / T::BYTES
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// One row.
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        // No table is this long, and `checked_mul` is a slow call on Thumb.
        let start = usize::from(u16::try_from(index).ok()?) * T::BYTES;
        let bytes = self.rows.get(start..start + T::BYTES)?;
        T::read(&mut Fields { bytes, pool: self.pool })
    }

    /// Every row, in order.
    pub fn iter(&self) -> impl Iterator<Item = T> + Clone + use<'a, T> {
        let table = Self { ..*self };
        (0..).map_while(move |index| table.get(index))
    }

    /// The same table with every name empty, which is quicker to read in an inner loop.
    #[inline]
    pub fn unnamed(self) -> Self {
        Self { pool: &[], ..self }
    }
}

/// A table without its names, in half the memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rows<'a, T>(&'a [u8], PhantomData<T>);

impl<'a, T> Rows<'a, T> {
    pub fn of(table: Table<'a, T>) -> Self {
        Self(table.rows, PhantomData)
    }

    #[inline]
    pub fn table(&self) -> Table<'a, T> {
        Table { rows: self.0, pool: &[], row: PhantomData }
    }
}

/// A row's bytes, taken from the front.
#[expect(unnameable_types, reason = "only the sealed trait `Row` takes it")]
pub struct Fields<'a> {
    bytes: &'a [u8],
    pool: &'a [u8],
}

impl<'a> Fields<'a> {
    #[inline(always)]
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (field, rest) = self.bytes.split_first_chunk()?;
        self.bytes = rest;
        Some(*field)
    }

    #[inline(always)]
    pub(super) fn u8(&mut self) -> Option<u8> {
        self.take().map(u8::from_le_bytes)
    }

    #[inline(always)]
    pub(super) fn u16(&mut self) -> Option<u16> {
        self.take().map(u16::from_le_bytes)
    }

    #[inline(always)]
    fn u32(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    #[inline(always)]
    fn optional(&mut self) -> Option<Option<u16>> {
        self.u16().map(|row| (row != NO_ROW).then_some(row))
    }

    #[inline(always)]
    fn block(&mut self) -> Option<BlockId> {
        BlockId::new(self.u16()?.into())
    }

    #[inline(always)]
    pub(super) fn one_of<T: Copy>(&mut self, all: &[T]) -> Option<T> {
        all.get(usize::from(self.u8()?)).copied()
    }

    /// Like names, these are empty in an [`unnamed`](Table::unnamed) table.
    #[inline(always)]
    pub(super) fn pooled(&mut self) -> Option<&'a [u8]> {
        Some(pooled(self.pool, self.u32()?).unwrap_or(&[]))
    }

    /// A name that cannot be read is empty, which the check refuses.
    #[inline(always)]
    pub(super) fn name(&mut self) -> Option<&'a str> {
        let place = self.u32()?;
        Some(if self.pool.is_empty() { "" } else { name_at(self.pool, place).unwrap_or("") })
    }
}

#[inline(never)]
fn name_at(pool: &[u8], place: u32) -> Option<&str> {
    core::str::from_utf8(pooled(pool, place)?).ok()
}

/// The bytes of a pool whose start and length share a `u32`.
#[inline]
pub(super) fn pooled(pool: &[u8], place: u32) -> Option<&[u8]> {
    pool.get((place >> 8) as usize..)?.get(..(place & 0xff) as usize)
}

/// A type that a [`Table`] holds.
#[expect(unnameable_types, reason = "it is sealed")]
pub trait Row<'a>: Copy {
    /// The size of a row.
    const BYTES: usize;

    /// Reads one row.
    fn read(fields: &mut Fields<'a>) -> Option<Self>;
}

impl<'a> Row<'a> for BlockDef<'a> {
    const BYTES: usize = 11;

    #[inline]
    fn read(fields: &mut Fields<'a>) -> Option<Self> {
        let (name, colour, flags) = (fields.name()?, fields.take()?, fields.u8()?);
        Some(Self {
            name,
            colour,
            solid: flags & 1 != 0,
            opaque: flags & 2 != 0,
            liquid: flags & 4 != 0,
            drop: fields.optional()?.map(ItemId),
            entity: fields.one_of(EntityKind::ALL)?,
        })
    }
}

impl<'a> Row<'a> for BiomeDef<'a> {
    const BYTES: usize = 15;

    #[inline]
    fn read(fields: &mut Fields<'a>) -> Option<Self> {
        Some(Self {
            name: fields.name()?,
            colour: fields.take()?,
            top: fields.block()?,
            bed: fields.block()?,
            soil: fields.block()?,
            soil_depth: fields.u8()?,
            lift: fields.u8()? as i8,
        })
    }
}

/// What a biome's surface resources add up to, so that most columns need not read them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Growth {
    /// The biome's surface resources all lie in the rows from here...
    pub first_row: u16,
    /// ...up to here.
    pub end_row: u16,
    pub slim_share: u16,
    pub wide_share: u16,
}

impl Row<'_> for Growth {
    const BYTES: usize = 8;

    #[inline]
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        Some(Self {
            first_row: fields.u16()?,
            end_row: fields.u16()?,
            slim_share: fields.u16()?,
            wide_share: fields.u16()?,
        })
    }
}

impl Row<'_> for ZoneDef {
    const BYTES: usize = 18;

    #[inline]
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (biome, terrain) = (BiomeId(fields.u8()?), fields.one_of(&Terrain::ALL)?);
        let mut spans = [Span::ANY; 4];
        for span in &mut spans {
            *span = Span { from: fields.u16()? as i16, below: fields.u16()? as i16 };
        }
        Some(Self { biome, terrain, spans })
    }
}

impl<'a> Row<'a> for ResourceDef<'a> {
    const BYTES: usize = 14;

    #[inline]
    fn read(fields: &mut Fields<'a>) -> Option<Self> {
        Some(Self {
            name: fields.name()?,
            biome: fields.u8().map(|row| (row != NO_ROW as u8).then_some(BiomeId(row)))?,
            share: fields.u16()?,
            shape: fields.one_of(Shape::ALL)?,
            block: fields.block()?,
            crown: fields.block()?,
            min_size: fields.u8()?,
            max_size: fields.u8()?,
        })
    }
}

impl<'a> Row<'a> for ItemDef<'a> {
    const BYTES: usize = 7;

    #[inline]
    fn read(fields: &mut Fields<'a>) -> Option<Self> {
        let (name, stack) = (fields.name()?, fields.u8()?);
        let places = match fields.optional()? {
            Some(row) => Some(BlockId::new(row.into())?),
            None => None,
        };
        Some(Self { name, stack, places })
    }
}

impl Row<'_> for RecipeDef {
    const BYTES: usize = 22;

    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (result, count, shaped) = (ItemId(fields.u16()?), fields.u8()?, fields.u8()? != 0);
        let mut grid = [None; 9];
        for slot in &mut grid {
            *slot = fields.optional()?.map(ItemId);
        }
        Some(Self { result, count, shaped, grid })
    }
}

impl<'a> Row<'a> for PinDef<'a> {
    const BYTES: usize = 13;

    fn read(fields: &mut Fields<'a>) -> Option<Self> {
        Some(Self {
            name: fields.name()?,
            x: fields.u32()? as i32,
            z: fields.u32()? as i32,
            kind: fields.one_of(CellKind::ALL)?,
        })
    }
}

impl<'a> Row<'a> for ImageDef<'a> {
    const BYTES: usize = 25;

    fn read(fields: &mut Fields<'a>) -> Option<Self> {
        let mut image = Self {
            kind: fields.one_of(ImageKind::ALL)?,
            x: fields.u32()? as i32,
            z: fields.u32()? as i32,
            width: fields.u16()?,
            rows: fields.u16()?,
            scale: fields.u32()?,
            influence: fields.u16()?,
            fade: fields.u16()?,
            pixels: &[],
        };
        image.pixels = fields.pool.get(fields.u32()? as usize..)?;
        image.pixels = image.pixels.get(..image.pixel_bytes())?;
        Some(image)
    }
}
