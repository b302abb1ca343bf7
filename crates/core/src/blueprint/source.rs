//! Turns tables into a blueprint's bytes. It runs at compile time for the presets, hence the
//! `while` loops.

use super::writer::{Writer, each, storable};
use super::{
    BlueprintError, CHECKED_FROM, CRC, Culture, HEADER_BYTES, MAGIC, OwnColumnDef, PLAIN_VERSION,
    PlacesDef, RulesDef, SECTIONS, Setting, Settings, StyleDef, TAGGED_VERSION, TableName,
    cultures, own_columns, rows::*, rules, styles, table::NO_ROW, tagged::Tag,
};
use md5::{Digest, Md5};

/// The contents of a blueprint, before they are encoded and checked.
///
/// It may gain fields, so end a literal with a preset's source, such as `..presets::SOURCES[0]`.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    /// The single values.
    pub settings: Settings,
    /// Kinds of block; the first is `air`.
    pub blocks: &'a [BlockDef<'a>],
    /// The light, shape and textures of the blocks that are not plain.
    pub styles: &'a [StyleDef<'a>],
    /// Biomes.
    pub biomes: &'a [BiomeDef<'a>],
    /// The conditions that choose a biome.
    pub zones: &'a [ZoneDef],
    /// What is scattered over the land.
    pub resources: &'a [ResourceDef<'a>],
    /// Kinds of item.
    pub items: &'a [ItemDef<'a>],
    /// Ways to craft.
    pub recipes: &'a [RecipeDef],
    /// Named places.
    pub pins: &'a [PinDef<'a>],
    /// Control images.
    pub images: &'a [ImageDef<'a>],
    /// Structures, with their models and loot.
    pub places: PlacesDef<'a>,
    /// The designer's own columns of these tables.
    pub own_columns: &'a [OwnColumnDef<'a>],
    /// What places are named from.
    pub cultures: &'a [Culture<'a>],
    /// The tables by which the world lives.
    pub rules: RulesDef<'a>,
}

impl Source<'_> {
    /// How many bytes [`Self::encode`] writes.
    pub const fn encoded_len(&self) -> usize {
        self.write(&mut [], [0; 16])
    }

    /// How many of those bytes come before the pixels and the models.
    #[cfg_attr(
        not(any(feature = "continent", feature = "hills", feature = "regions")),
        allow(dead_code)
    )]
    pub(super) const fn definition_len(&self) -> usize {
        self.write_definition(&mut Writer::new(&mut []), [0; 16]).0
    }

    /// Writes the blueprint to the front of `out`, and checks it as a game would.
    pub fn encode<'out>(
        &self,
        out: &'out mut [u8],
    ) -> Result<super::Blueprint<'out>, BlueprintError> {
        let mut pixels = Md5::new();
        for image in self.images {
            if image.pixels.len() != image.pixel_bytes() {
                return Err(BlueprintError::WrongImages);
            }
            pixels.update(image.pixels);
        }
        // The byte that stands for every biome must not pass for a row.
        if self.biomes.len() > TableName::Biomes.max_rows() {
            return Err(BlueprintError::RowCount(TableName::Biomes));
        }
        own_columns::check(self.own_columns, |table| self.rows_of(table))?;
        cultures::check(self.cultures, self.settings.get(Setting::Edition))?;
        let mut fault = None;
        self.check_unread(&mut |error| _ = fault.get_or_insert(error));
        fault.map_or(Ok(()), Err)?;
        let len = self.write(out, pixels.finalize().into());
        super::Blueprint::parse(out.get(..len).ok_or(BlueprintError::BufferTooSmall)?)
    }

    /// Calls `report` for every fault of the settings and rows, where [`Self::encode`] stops at the
    /// first. One fault may bring others with it. `scratch` takes [`Self::encoded_len`] bytes.
    #[doc(hidden)]
    pub fn each_fault(&self, scratch: &mut [u8], report: &mut dyn FnMut(BlueprintError)) {
        self.check_unread(report);
        let len = self.write(scratch, [0; 16]);
        let parts = scratch.get(..len).ok_or(BlueprintError::BufferTooSmall).and_then(|bytes| {
            bytes.split_at_checked(super::definition_len(bytes)?).ok_or(BlueprintError::Damaged)
        });
        match parts {
            Ok((definition, images)) => {
                _ = super::check::blueprint(&super::Blueprint { definition, images }, Some(report));
            }
            Err(error) => report(error),
        }
    }

    /// Checks the sections that a game reads without a check.
    fn check_unread(&self, report: &mut dyn FnMut(BlueprintError)) {
        styles::check(self.styles, self.blocks, report);
        rules::check(&self.rules, (self.blocks, self.items), report);
    }

    fn rows_of(&self, table: TableName) -> usize {
        match table {
            TableName::Blocks => self.blocks.len(),
            TableName::Biomes => self.biomes.len(),
            TableName::Zones => self.zones.len(),
            TableName::Resources => self.resources.len(),
            TableName::Items => self.items.len(),
            TableName::Recipes => self.recipes.len(),
            TableName::Pins => self.pins.len(),
            TableName::Images => self.images.len(),
            TableName::Structures => self.places.structures.len(),
            TableName::Loot => self.places.loot.len(),
            rule => self.rules.lens()[rule as usize - TableName::RULES[0] as usize],
        }
    }

    /// Writes as much as fits, and returns the whole length.
    pub(super) const fn write(&self, out: &mut [u8], image_hash: [u8; 16]) -> usize {
        let mut writer = Writer::new(out);
        let (definition_len, models_at) = self.write_definition(&mut writer, image_hash);
        each!(image in self.images => { writer.bytes(image.pixels) });
        if let Some(at) = models_at {
            self.write_models(&mut writer, at);
        }
        if let Some((definition, _)) = writer.out.split_at_checked(definition_len) {
            let checksum = CRC.checksum(definition.split_at(CHECKED_FROM).1);
            writer.put(MAGIC.len(), &checksum.to_le_bytes());
        }
        writer.len
    }

    /// Writes all but the checksums, and returns its length and where that of the models belongs.
    const fn write_definition(
        &self,
        writer: &mut Writer<'_>,
        image_hash: [u8; 16],
    ) -> (usize, Option<usize>) {
        writer.bytes(&MAGIC);
        writer.u32(0);
        writer.bytes(&[PLAIN_VERSION, SECTIONS as u8]);
        writer.len = HEADER_BYTES + 4 * SECTIONS;

        self.write_terrain_tables(writer);
        self.write_play_tables(writer);
        self.write_control_tables(writer, image_hash);
        each!(row in self.blocks => { writer.name_text(row.name) });
        each!(row in self.biomes => { writer.name_text(row.name) });
        each!(row in self.resources => { writer.name_text(row.name) });
        each!(row in self.items => { writer.name_text(row.name) });
        each!(row in self.pins => { writer.name_text(row.name) });
        writer.end_section();

        let tagged = writer.begin_counted();
        self.write_own_columns(writer);
        self.write_styles(writer);
        self.write_cultures(writer);
        let models_at = self.write_places(writer);
        self.rules.write(writer);
        if writer.end_counted(tagged) == 0 {
            writer.len = tagged;
        } else {
            writer.put(CHECKED_FROM, &[TAGGED_VERSION]);
        }

        (writer.len, models_at)
    }

    const fn write_terrain_tables(&self, writer: &mut Writer<'_>) {
        each!(setting in Setting::ALL => {
            if self.settings.get(*setting) != setting.default_value() {
                writer.u8(*setting as u8);
                writer.u32(self.settings.get(*setting) as u32);
            }
        });
        writer.end_section();
        each!(block in self.blocks => {
            writer.name(block.name);
            writer.bytes(&block.colour);
            writer.u8(block.solid as u8 | (block.opaque as u8) << 1 | (block.liquid as u8) << 2);
            writer.item(block.drop);
            writer.u8(block.entity as u8);
        });
        writer.end_section();
        each!(biome in self.biomes => {
            writer.name(biome.name);
            writer.bytes(&biome.colour);
            writer.block(biome.top);
            writer.block(biome.bed);
            writer.block(biome.soil);
            writer.bytes(&[biome.soil_depth, biome.lift as u8]);
        });
        writer.end_section();
        let mut biome = 0;
        while biome < self.biomes.len() {
            self.write_growth(writer, biome);
            biome += 1;
        }
        writer.end_section();
        each!(zone in self.zones => {
            writer.bytes(&[zone.biome.0, zone.terrain as u8]);
            each!(span in zone.spans => {
                writer.u16(span.from as u16);
                writer.u16(span.below as u16);
            });
        });
        writer.end_section();
        each!(resource in self.resources => {
            writer.name(resource.name);
            writer.u8(if let Some(biome) = resource.biome { biome.0 } else { NO_ROW as u8 });
            writer.u16(resource.share);
            writer.u8(resource.shape as u8);
            writer.block(resource.block);
            writer.block(resource.crown);
            writer.bytes(&[resource.min_size, resource.max_size]);
        });
        writer.end_section();
    }

    const fn write_growth(&self, writer: &mut Writer<'_>, biome: usize) {
        let (mut first_row, mut end_row, mut shares) = (0, 0, [0u16; 2]);
        let mut row = 0;
        while row < self.resources.len() {
            let resource = &self.resources[row];
            let elsewhere = matches!(resource.biome, Some(other) if other.index() != biome);
            if !elsewhere && !matches!(resource.shape, Shape::Vein) {
                if end_row == 0 {
                    first_row = row;
                }
                end_row = row + 1;
                let total = &mut shares[resource.shape.is_wide() as usize];
                *total = total.saturating_add(resource.share);
            }
            row += 1;
        }
        each!(field in [first_row as u16, end_row as u16, shares[0], shares[1]] => { writer.u16(*field) });
    }

    const fn write_play_tables(&self, writer: &mut Writer<'_>) {
        each!(item in self.items => {
            writer.name(item.name);
            writer.u8(item.stack);
            writer.u16(if let Some(block) = item.places { block.index() as u16 } else { NO_ROW });
        });
        writer.end_section();
        each!(recipe in self.recipes => {
            writer.u16(recipe.result.0);
            writer.bytes(&[recipe.count, recipe.shaped as u8]);
            each!(slot in recipe.grid => { writer.item(*slot) });
        });
        writer.end_section();
    }

    const fn write_control_tables(&self, writer: &mut Writer<'_>, image_hash: [u8; 16]) {
        each!(pin in self.pins => {
            writer.name(pin.name);
            writer.u32(pin.x as u32);
            writer.u32(pin.z as u32);
            writer.u8(pin.kind as u8);
        });
        writer.end_section();
        let mut pixels_len = 0;
        each!(image in self.images => {
            writer.u8(image.kind as u8);
            writer.u32(image.x as u32);
            writer.u32(image.z as u32);
            writer.u16(image.width);
            writer.u16(image.rows);
            writer.u32(image.scale);
            writer.u16(image.influence);
            writer.u16(image.fade);
            writer.u32(pixels_len as u32);
            pixels_len += image.pixels.len();
        });
        writer.end_section();
        if !self.images.is_empty() {
            writer.bytes(&image_hash);
        }
        writer.end_section();
    }

    const fn write_own_columns(&self, writer: &mut Writer<'_>) {
        let section = writer.begin_tagged();
        each!(column in self.own_columns => {
            writer.u8(column.table as u8);
            writer.counted_text(column.name);
            writer.u32(4 * column.cells.len() as u32);
            let mut end = 0;
            each!(cell in column.cells => {
                end += cell.len();
                writer.u32(end as u32);
            });
            writer.u32(end as u32);
            each!(cell in column.cells => { writer.bytes(cell.as_bytes()) });
        });
        writer.end_tagged(section, Tag::OwnColumns);
    }

    const fn write_cultures(&self, writer: &mut Writer<'_>) {
        let section = writer.begin_tagged();
        each!(culture in self.cultures => {
            writer.counted_text(culture.name);
            writer.counted_text(culture.words);
            each!(patterns in culture.patterns => { writer.counted_text(patterns) });
        });
        writer.end_tagged(section, Tag::Cultures);
    }

    const fn write_styles(&self, writer: &mut Writer<'_>) {
        const fn has_textures(row: &StyleDef<'_>) -> bool {
            row.textures.top.len() + row.textures.side.len() + row.textures.bottom.len() > 0
        }
        let (mut rows, mut is_needed) = (0, false);
        each!(row in self.styles => {
            if !matches!(row.style.to_row(), [0, 0, 0]) && row.block.index() >= rows {
                rows = row.block.index() + 1;
            }
            is_needed |= rows > 0 || has_textures(row);
        });
        if !is_needed {
            return;
        }
        let section = writer.begin_tagged();
        writer.u32((rows * styles::ROW_BYTES) as u32);
        let first = writer.len;
        while writer.len < first + rows * styles::ROW_BYTES {
            writer.u8(0);
        }
        each!(row in self.styles => {
            if row.block.index() < rows {
                writer.put(first + row.block.index() * styles::ROW_BYTES, &row.style.to_row());
            }
            if has_textures(row) {
                writer.block(row.block);
                each!(name in row.textures.all() => {
                    writer.u8(storable(name).len() as u8);
                    writer.name_text(name);
                });
            }
        });
        writer.end_tagged(section, Tag::Styles);
    }
}
