//! Writes the structures' section and the models. Like all of [`Source`], it can run at compile time.

use super::{Look, Model, ModelDef, Placement, Side, StructureDef, Voxel, VoxelKind};
use crate::blueprint::writer::{Writer, each, storable};
use crate::blueprint::{EntityKind, ResourceDef, Source, tagged::Tag};
use crate::{Block, Face};

/// The same sum as a blueprint's own, by a table, since models are long.
const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
/// The index of a symbol that is not in use, or not in the legend.
const NO_LOOK: u8 = u8::MAX;

const fn is_same(a: &str, b: &str) -> bool {
    let (a, b, mut index) = (a.as_bytes(), b.as_bytes(), 0);
    while index < a.len() && a.len() == b.len() && a[index] == b[index] {
        index += 1;
    }
    index == a.len() && index == b.len()
}

impl Writer<'_> {
    /// Writes where the next `len` bytes of a pool lie.
    const fn pooled(&mut self, pool_len: &mut usize, len: usize) {
        self.u32((*pool_len << 8 | len) as u32);
        *pool_len += len;
    }
}

impl Source<'_> {
    /// Writes the section, if there is anything for it, and returns where it says what the models are.
    pub(super) const fn write_places(&self, writer: &mut Writer<'_>) -> Option<usize> {
        let (places, mut pool_len) = (&self.places, 0);
        if places.structures.is_empty() && places.loot.is_empty() && places.pins.is_empty() {
            return None;
        }
        let (section, list) = (writer.begin_tagged(), writer.begin_counted());
        let mut has_trees = false;
        each!(row in places.structures => {
            let mut namesake = 0;
            while !is_same(places.structures[namesake].name, row.name) {
                namesake += 1;
            }
            writer.bytes(&[row.placement as u8, namesake as u8]);
            writer.pooled(&mut pool_len, row.biomes.len() as u8 as usize);
            writer.pooled(&mut pool_len, storable(row.name).len());
            writer.pooled(&mut pool_len, storable(row.loot).len());
            writer.u8(row.model);
            writer.u16(row.spacing);
            writer.bytes(&[row.weight, row.least_town as u8, row.sink]);
            has_trees |= matches!(row.placement, Placement::Tree);
        });
        let list = writer.next_counted(list);
        each!(row in places.loot => {
            writer.pooled(&mut pool_len, storable(row.name).len());
            writer.u16(row.item.0);
            writer.u16(row.chance);
            writer.bytes(&[row.min_count, row.max_count]);
        });
        let list = writer.next_counted(list);
        each!(pin in places.pins => {
            writer.u8(if let Some(row) = pin.structure { row.wrapping_add(1) } else { 0 });
            writer.u8(if let Some(side) = pin.facing { side as u8 + 1 } else { 0 });
            writer.bytes(&[pin.size as u8, pin.is_spawn as u8]);
        });
        let list = writer.next_counted(list);
        if has_trees {
            each!(resource in self.resources => { writer.u8(tree_of(places.structures, resource)) });
        }
        let list = writer.next_counted(list);
        each!(row in places.structures => {
            writer.bytes(row.biomes.split_at(row.biomes.len() as u8 as usize).0);
            writer.bytes(storable(row.name));
            writer.bytes(storable(row.loot));
        });
        each!(row in places.loot => { writer.bytes(storable(row.name)) });
        let tail = writer.next_counted(list);
        writer.u32(0);
        writer.end_tagged(section, Tag::Places);
        Some(tail)
    }

    /// Writes the models, and their length and checksum at `tail`.
    pub(super) const fn write_models(&self, writer: &mut Writer<'_>, tail: usize) {
        let (start, models) = (writer.len, self.places.models);
        writer.u32(4 * models.len() as u32);
        let mut offset_at = writer.len;
        writer.len += 4 * models.len();
        each!(model in models => {
            writer.put(offset_at, &((writer.len - start) as u32).to_le_bytes());
            offset_at += 4;
            self.write_model(writer, model);
        });
        writer.put(tail, &((writer.len - start) as u32).to_le_bytes());
        if let Some((written, _)) = writer.out.split_at_checked(writer.len) {
            let checksum = CRC.checksum(written.split_at(start).1);
            writer.put(tail + 4, &checksum.to_le_bytes());
        }
    }

    const fn write_model(&self, writer: &mut Writer<'_>, model: &ModelDef) {
        let mut is_used = [false; 256];
        each!(symbol in model.voxels => { is_used[*symbol as usize] = true });
        let (head_at, name) = (writer.len, storable(model.name));
        writer.len += Model::HEAD_BYTES;
        let (mut looks, mut kinds) = ([NO_LOOK; 256], [VoxelKind::Keep; 256]);
        let (mut count, mut texts_len) = (0, name.len());
        each!(voxel in model.legend => {
            let symbol = voxel.symbol as usize;
            if is_used[symbol] && looks[symbol] == NO_LOOK && count < NO_LOOK {
                (looks[symbol], kinds[symbol], count) = (count, voxel.kind, count + 1);
                self.write_look(writer, voxel, texts_len);
                texts_len += storable(voxel.text).len();
            }
        });
        let size @ [width, height, depth] =
            [model.size[0] as usize, model.size[1] as usize, model.size[2] as usize];
        let (voxels_at, mut door, mut connectors) = (writer.len, None, 0);
        let (layer, mut index) = (width * depth, 0);
        writer.len += layer * height;
        while index < layer * height && writer.len <= writer.out.len() {
            let (column, at) = (index % layer, voxels_at + index % layer * height + index / layer);
            if index >= model.voxels.len() {
                writer.out[at] = NO_LOOK;
            } else {
                writer.out[at] = looks[model.voxels[index] as usize];
                match kinds[model.voxels[index] as usize] {
                    VoxelKind::Door if door.is_none() => door = Some(column),
                    VoxelKind::Connector => connectors |= 1 << nearest(column, size) as u8,
                    _ => {}
                }
            }
            index += 1;
        }
        let (front, x, z) = match door {
            Some(column) => (nearest(column, size), column % width, column / width),
            None => (Side::South, width / 2, depth.saturating_sub(1)),
        };
        writer.put(head_at, &model.size);
        let rest = [front as u8, x as u8, z as u8, connectors, count, name.len() as u8];
        writer.put(head_at + model.size.len(), &rest);
        writer.bytes(name);
        let mut next = 0;
        each!(voxel in model.legend => {
            if looks[voxel.symbol as usize] == next && next < count {
                writer.bytes(storable(voxel.text));
                next += 1;
            }
        });
    }

    const fn write_look(&self, writer: &mut Writer<'_>, voxel: &Voxel, text_start: usize) {
        let (facing, mut flags) = match voxel.facing {
            Some(facing) => (facing, Look::HAS_FACING),
            None => (Face::North, 0),
        };
        if voxel.block.index() < self.blocks.len() {
            let block = &self.blocks[voxel.block.index()];
            flags |= if block.solid { Look::SOLID } else { 0 };
            flags |= if block.opaque { Look::OPAQUE } else { 0 };
            flags |= match block.entity {
                EntityKind::None => 0,
                EntityKind::Chest => Look::CHEST,
                EntityKind::Sign => Look::SIGN,
            };
        }
        writer.u16(Block::new(voxel.block).with_facing(facing).bits());
        writer.bytes(&[voxel.kind as u8, flags, voxel.symbol, storable(voxel.text).len() as u8]);
        writer.u16(text_start as u16);
    }
}

/// The side of a model that a column is nearest to.
const fn nearest(column: usize, [width, _, depth]: [usize; 3]) -> Side {
    let (x, z) = (column % width, column / width);
    let (gaps, mut best, mut side) = ([depth - 1 - z, x, z, width - 1 - x], 0, 1);
    while side < gaps.len() {
        if gaps[side] < gaps[best] {
            best = side;
        }
        side += 1;
    }
    Side::of(best as u8)
}

/// One more than the first row that gives a resource's trees a model, or else 0.
const fn tree_of(structures: &[StructureDef], resource: &ResourceDef) -> u8 {
    let mut number = 0u8;
    each!(row in structures => {
        number = number.wrapping_add(1);
        let mut is_at_home = row.biomes.is_empty();
        each!(biome in row.biomes => {
            is_at_home |= matches!(resource.biome, Some(own) if own.0 == *biome);
        });
        let is_tree = matches!(row.placement, Placement::Tree) && resource.shape.is_wide();
        if is_tree && is_at_home && is_same(row.name, resource.name) {
            return number;
        }
    });
    0
}
