//! Reads a whole folder, past its faults.

use super::{
    controls::{self, Controls},
    cultures::Cultures,
    document::{self, Document},
    drawn,
    edition::{Edition, unread_tables},
    faults::Faults,
    files::{only_file, refusal},
    own_columns,
    plan::{self, DrawnLine},
    rules::{Breach, Rules},
    settings::{self, Typed},
    structures::Structures,
    tables::{STYLE_COLUMNS, TABLES, Tables},
    warnings::{self, Subject, Warning},
};
use crate::files::Folder;
use crate::input::{InputError, Problem};
use std::{cell::Cell, path::Path};
use terrella::blueprint::{
    Blueprint, BlueprintError, ImageDef, ImageKind, OwnColumnDef, PlacesDef, Setting, Source,
    TableName, Unit, WHOLE,
};

/// All that there is to say of a folder.
#[derive(Debug)]
#[non_exhaustive]
pub struct Review {
    /// The bytes for [`Blueprint::parse`](terrella::blueprint::Blueprint::parse), or else the
    /// faults: at least one and at most [`MAX_FAULTS`](super::MAX_FAULTS), file by file.
    pub outcome: Result<Vec<u8>, Vec<InputError>>,
    /// What does not keep it from building, but will not come out as it reads.
    pub warnings: Vec<Warning>,
}

/// Reads and checks a folder, and finds all of its faults and warnings.
pub fn review(folder: Folder) -> Review {
    review_in(folder, Detail::Whole).0
}

/// Whether painted land and drawn lines get their plan, which takes most of a build's time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Draft,
    Whole,
}

/// Also tells whether a plan was left out.
pub(super) fn review_in(folder: Folder, detail: Detail) -> (Review, bool) {
    let planner = Planner { detail, has_skipped: Cell::new(false) };
    (review_styled(folder, &planner), planner.has_skipped.get())
}

fn review_styled(folder: Folder, planner: &Planner) -> Review {
    let styled = review_with(folder, &STYLE_COLUMNS, planner);
    let Err(faults) = &styled.outcome else { return styled };
    // 0.1 ignored every column that it did not know, so one of its folders may use those names otherwise.
    let mut plain = review_with(folder, &[], planner);
    let blueprint = plain.outcome.as_deref().ok().and_then(|bytes| Blueprint::parse(bytes).ok());
    if blueprint.is_none_or(|blueprint| blueprint.setting(Setting::Edition) > 1) {
        return styled;
    }
    plain.warnings.extend(faults.iter().map(|fault| Warning {
        file: fault.file.clone(),
        place: fault.place.clone(),
        text: format!(
            "{}; so the columns of light, shapes and textures are all ignored",
            fault.problem
        ),
    }));
    plain
}

fn review_with(
    folder: Folder,
    style_columns: &'static [&'static str],
    planner: &Planner,
) -> Review {
    let (faults, mut warnings) = (Faults::default(), Vec::new());
    let bytes = match folder.files.names_in(folder.path) {
        Ok(_) => read(folder, style_columns, planner, &faults, &mut warnings),
        Err(error) => faults.keep(Err(refusal(
            folder.path,
            format!("cannot read the blueprint's folder: {error}"),
        ))),
    };
    Review { outcome: bytes.ok_or_else(|| faults.into_sorted()), warnings }
}

fn read(
    folder: Folder,
    style_columns: &'static [&'static str],
    planner: &Planner,
    faults: &Faults,
    warnings: &mut Vec<Warning>,
) -> Option<Vec<u8>> {
    let file = faults.keep(only_file(folder, "blueprint", &["toml"]));
    let text = document::read(folder, file.as_deref(), faults);
    let document = Document::new(file, &text, faults);
    let sections = settings::by_section()
        .map(|(name, members)| if name.is_empty() { members[0].info().key } else { name })
        .chain(controls::SECTIONS)
        .chain(drawn::SECTIONS);
    document.expect_sections(&Vec::from_iter(sections.chain(own_columns::SECTIONS)));

    let listed = own_columns::listed(&document, &TABLES.map(|(table, _)| table));
    let mut tables = Tables::open(folder, &listed, style_columns, faults);
    let typed = Typed::read(&document, &tables.blocks);
    let is_first = typed.settings.get(Setting::Edition) == 1 && !typed.doubts(Setting::Edition);
    let edition = if is_first { Edition::First } else { Edition::Second };
    tables.open_later(folder, Edition::of(&typed.settings), faults);
    let biomes = tables.biomes();
    let controls = Controls::read(&document, folder, &biomes, edition);
    let lines = drawn::read(&document, edition);
    let cultures = if is_first { Cultures::default() } else { Cultures::read(folder, faults) };
    let texts = Vec::from_iter(listed.iter().map(|column| tables.own_cells(column)));
    let cells =
        Vec::from_iter(texts.iter().map(|all| Vec::from_iter(all.iter().map(String::as_str))));
    let own_columns = listed.iter().zip(&cells).map(|(own, cells)| OwnColumnDef {
        table: own.table,
        name: &own.name,
        cells,
    });
    let textures = (!style_columns.is_empty()).then(|| tables.texture_names());
    let rules = tables.rules.read(&tables.blocks, &tables.items);
    let source = Source {
        rules: rules.def(),
        settings: typed.settings,
        blocks: &tables.block_rows(),
        styles: &textures.as_ref().map_or(Vec::new(), |names| tables.styles(names)),
        biomes: &biomes,
        zones: &tables.zones(),
        resources: &tables.resources(),
        items: &tables.item_rows(),
        recipes: &tables.recipes(),
        pins: &controls.pins(),
        images: &controls.images(),
        places: PlacesDef::NONE,
        own_columns: &Vec::from_iter(own_columns),
        cultures: &cultures.rows(),
    };
    let structures = Structures::read(folder, &tables, &source, &controls, faults);
    if faults.is_full() {
        return None;
    }
    let (document, tables, controls, structures) = (&document, &tables, &controls, &structures);
    let origins = Origins { path: folder.path, document, typed, tables, controls, structures };
    structures.with_def(|places| {
        let source = Source { places, ..source };
        *warnings = origins.warnings(&source);
        warnings.extend_from_slice(&cultures.warnings);
        if is_first {
            warnings.extend(unread_tables(folder));
        }
        origins.build(&source, &lines, planner)
    })
}

pub(super) fn encode(source: &Source) -> Result<Vec<u8>, BlueprintError> {
    let mut bytes = vec![0; source.encoded_len()];
    source.encode(&mut bytes)?;
    Ok(bytes)
}

struct Planner {
    detail: Detail,
    has_skipped: Cell<bool>,
}

impl Planner {
    fn encode(&self, source: &Source, lines: &[DrawnLine]) -> Result<Vec<u8>, BlueprintError> {
        let bytes = encode(source)?;
        if source.settings.get(Setting::Edition) < 2 {
            return Ok(bytes);
        }
        if self.detail == Detail::Draft {
            self.has_skipped
                .set(!lines.is_empty() || source.images.iter().any(|it| it.kind.is_height()));
            return Ok(bytes);
        }
        let Some(pixels) = &plan::make(Blueprint::parse(&bytes)?, lines) else { return Ok(bytes) };
        let (kind, scale) = (ImageKind::Plan, WHOLE as u32);
        let plan =
            ImageDef { kind, x: 0, z: 0, width: 1, rows: 1, scale, influence: 0, fade: 0, pixels };
        encode(&Source { images: &[source.images, &[plan]].concat(), ..*source })
    }
}

/// Knows where each part of a [`Source`] came from.
struct Origins<'a> {
    path: &'a Path,
    document: &'a Document<'a>,
    typed: Typed<'a>,
    tables: &'a Tables<'a>,
    controls: &'a Controls<'a>,
    structures: &'a Structures,
}

impl Origins<'_> {
    fn build(&self, source: &Source, lines: &[DrawnLine], planner: &Planner) -> Option<Vec<u8>> {
        let faults = self.document.faults;
        let built = faults.is_empty().then(|| planner.encode(source, lines));
        if let Some(Ok(bytes)) = built {
            return Some(bytes);
        }
        self.list_breaches(source);
        if let Some(Err(error)) = built.filter(|_| faults.is_empty()) {
            faults.add(refusal(self.path, error));
        }
        None
    }

    fn list_breaches(&self, source: &Source) {
        let faults = self.document.faults;
        let mut rules = Rules::new(self.tables, source.zones, faults);
        source.each_fault(&mut vec![0; source.encoded_len()], &mut |error| match error {
            BlueprintError::Setting { setting, fault } => self.typed.refuse(setting, fault),
            BlueprintError::Row { table: TableName::Pins, row, fault, .. } => {
                self.controls.refuse_pin(row.into(), fault)
            }
            // The rows beyond the table's own are those of pins.
            BlueprintError::Row { table: TableName::Structures, row, field, fault }
                if usize::from(row) >= self.tables.sheet(TableName::Structures).len() =>
            {
                if let Some(pin) = self.structures.pin_of(row.into()) {
                    let section = &self.controls.pins[pin].section;
                    let key = if section.has(field) { field } else { "structure" };
                    section.refuse(key, Problem::Refused(fault.to_string()));
                }
            }
            // Each value of an image was held to its range when it was read.
            BlueprintError::Row { table: TableName::Images, .. } => {}
            // With no zone at all, the core reports the gap at a row that is not there.
            BlueprintError::Row { table: TableName::Zones, .. } if source.zones.is_empty() => {}
            BlueprintError::Row { table, row, field, fault } => {
                rules.refuse(Breach { table, index: row.into(), field, fault })
            }
            BlueprintError::RowCount(table) => rules.refuse_empty(table),
            _ => faults.add(refusal(self.path, error)),
        });
    }

    /// Those that do not rest on a stand-in for something that could not be read.
    fn warnings(&self, source: &Source) -> Vec<Warning> {
        let has_settings =
            Setting::ALL.iter().all(|&it| it.info().unit == Unit::Block || !self.typed.doubts(it));
        let is_sound = |table| self.tables.sheet(table).is_sound();
        let in_toml = |place, text| Warning { file: self.document.file.clone(), place, text };
        let in_table = |table, index, column, text| {
            let sheet = self.tables.sheet(table);
            Warning { file: sheet.file.clone(), place: sheet.place(index, Some(column)), text }
        };
        let (has_biomes, has_zones) = (is_sound(TableName::Biomes), is_sound(TableName::Zones));
        let placed =
            warnings::all(source).into_iter().filter_map(|(subject, text)| match subject {
                Subject::Setting(setting) => {
                    has_settings.then(|| in_toml(self.typed.place(setting), text))
                }
                Subject::HeightImage(index) => {
                    has_settings.then(|| in_toml(self.controls.image_place(index), text))
                }
                Subject::BiomeColour(index) => {
                    has_biomes.then(|| in_table(TableName::Biomes, index, "colour", text))
                }
                Subject::ResourceName(index) => {
                    Some(in_table(TableName::Resources, index, "name", text))
                }
                Subject::LootName(index) => (self.document.faults.is_empty())
                    .then(|| in_table(TableName::Loot, index, "name", text)),
                Subject::ResourceBiome(index) => {
                    (has_settings && has_biomes && has_zones && self.controls.has_all_images())
                        .then(|| in_table(TableName::Resources, index, "biome", text))
                }
            });
        let of_paint = self.controls.paint_warnings().filter(|_| has_biomes);
        placed.chain(of_paint.map(|(place, text)| in_toml(place, text))).collect()
    }
}
