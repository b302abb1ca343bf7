//! Reads the tables of structures and loot, and what the pins build, into the core's rows.

mod huts;
mod pins;
mod row;

use super::controls::Controls;
use super::edition::Edition;
use super::faults::Faults;
use super::fraction;
use super::models::{self, Blocks, Colours, Models, OwnedModel, walk};
use super::sheet::{Cells, Sheet};
use super::tables::{Tables, choice};
use crate::files::Folder;
use crate::input::{InputError, Names, Problem, Value};
use row::Structure;
use std::collections::BTreeMap;
use std::path::PathBuf;
use terrella::blueprint::*;

/// What may part the names in a cell of several biomes.
const LIST_SEPARATORS: [char; 4] = [',', ';', '|', '+'];
/// A placement in the words of the columns `setting` and `role`.
pub(super) fn words(placement: Placement) -> [&'static str; 2] {
    match placement {
        _ if placement.is_of_town() => ["town", placement.name()],
        _ if placement.is_of_dungeon() => ["underground", placement.name()],
        _ => [placement.name(), ""],
    }
}

fn placement(row: &Cells) -> Option<Placement> {
    let mut settings = Vec::new();
    for [setting, _] in Placement::ALL.iter().copied().map(words) {
        if !settings.contains(&setting) {
            settings.push(setting);
        }
    }
    let setting = row.get("setting", |typed| {
        let typed = typed.text().to_lowercase().replace("underwater", "under_water");
        Ok(settings[Names::new("setting", &settings).find(&typed)?])
    })?;
    let all = Vec::from_iter(Placement::ALL.iter().copied().filter(|&it| words(it)[0] == setting));
    if row.is_empty("role") {
        return all.first().copied();
    }
    row.get("role", |typed| match all[..] {
        [_] => {
            Err(Problem::Refused("only the settings `town` and `underground` have roles".into()))
        }
        _ => Ok(all[Names::new("role", all.iter().map(|it| it.name())).find(typed.text())?]),
    })
}

/// The structures of a folder. The table's own rows come first.
#[derive(Default)]
pub(super) struct Structures {
    rows: Vec<Structure>,
    models: Vec<OwnedModel>,
    loot: Vec<(String, LootDef<'static>)>,
    pins: Vec<PinDetails>,
}

/// The files of the models that a folder names, as far as they can be told.
pub(super) fn model_files(folder: Folder, pinned: Vec<String>) -> Vec<PathBuf> {
    let faults = Faults::default();
    let sheet = Tables::open_optional(folder, TableName::Structures, Edition::Second, &faults);
    let typed = sheet.read(|row| row.get("model", |file| Ok(file.text().to_owned())));
    typed
        .into_iter()
        .flatten()
        .chain(pinned)
        .filter_map(|typed| models::file_of(folder, &typed))
        .collect()
}

/// The names of the rows that a pin can build, as far as they can be told.
pub(super) fn whole_names(folder: Folder) -> Vec<String> {
    let faults = Faults::default();
    let sheet = Tables::open_optional(folder, TableName::Structures, Edition::Second, &faults);
    let names =
        sheet.read(|row| placement(row).filter(|&it| row::is_whole(it)).map(|_| row.name.into()));
    names.into_iter().flatten().collect()
}

impl Structures {
    pub fn read(
        folder: Folder,
        tables: &Tables,
        source: &Source,
        controls: &Controls,
        faults: &Faults,
    ) -> Self {
        if Edition::of(&source.settings) == Edition::First {
            return Self::default();
        }
        let blocks = Blocks { names: &tables.blocks, rows: source.blocks, styles: source.styles };
        let [needed @ .., optional] = models::COLOUR_COLUMNS;
        let colours = Sheet::open_if_there(
            folder,
            models::COLOUR_STEM,
            models::MAX_COLOUR_ROWS,
            needed.into(),
            &[optional],
            faults,
        );
        let colours = Colours::read(&colours, &blocks);
        let (mut this, mut models) = (Self::default(), Models::new(folder, blocks, colours));
        this.read_loot(tables);
        this.read_rows(tables, &mut models, faults);
        if tables.sheet(TableName::Structures).is_sound() {
            this.walk_dungeons(tables.sheet(TableName::Structures), &models, faults);
        }
        this.read_pins(controls, &mut models, faults);
        if !this.rows.iter().any(|row| row.def.placement == Placement::House) {
            this.rows.extend(huts::rows(source, &mut models));
        }
        this.models = models.all;
        this.spell_loot(&models.blocks);
        this
    }

    pub fn of(places: Places) -> Self {
        let row = |row: StructureDef| {
            let StructureDef { spacing, weight, least_town, sink, .. } = row;
            let plain = Structure::plain(row.name, row.model, row.placement);
            let def = StructureDef { spacing, weight, least_town, sink, ..plain.def };
            Structure { biomes: row.biomes.into(), loot: row.loot.into(), def, ..plain }
        };
        let loot = |LootDef { name, item, chance, min_count, max_count }| {
            (String::from(name), LootDef { name: "", item, chance, min_count, max_count })
        };
        Self {
            rows: places.structures().iter().map(row).collect(),
            models: places.models().map(|model| OwnedModel::of(&model)).collect(),
            loot: places.loot().iter().map(loot).collect(),
            pins: places.pins().iter().collect(),
        }
    }

    /// Lends them to one piece of work.
    pub fn with_def<T>(&self, work: impl FnOnce(PlacesDef) -> T) -> T {
        let legends = Vec::from_iter(self.models.iter().map(OwnedModel::legend));
        let rows = self.rows.iter();
        let rows = rows.map(|it| StructureDef {
            name: &it.name,
            biomes: &it.biomes,
            loot: &it.loot,
            ..it.def
        });
        work(PlacesDef {
            structures: &Vec::from_iter(rows),
            models: &Vec::from_iter(
                self.models.iter().zip(&legends).map(|(model, legend)| model.def(legend)),
            ),
            loot: &Vec::from_iter(self.loot.iter().map(|(name, row)| LootDef { name, ..*row })),
            pins: &self.pins,
        })
    }

    /// The first pin that builds a row.
    pub fn pin_of(&self, row: usize) -> Option<usize> {
        self.pins.iter().position(|pin| pin.structure.map(usize::from) == Some(row))
    }

    fn read_loot(&mut self, tables: &Tables) {
        self.loot = tables.sheet(TableName::Loot).read(|row| {
            let count =
                |column| row.optional(column, |it| it.integer(1..=255)).map(|count| count as u8);
            let (least, most) = (count("min_count"), count("max_count"));
            let def = LootDef {
                name: "",
                item: ItemId(row.pointer("item", &tables.items).unwrap_or_default() as u16),
                chance: row.optional("chance", |it| fraction::read(it, 0..=WHOLE)).unwrap_or(WHOLE)
                    as u16,
                min_count: least.unwrap_or(1),
                max_count: most.or(least).unwrap_or(1),
            };
            (row.name.to_owned(), def)
        });
    }

    /// Spells each loot table's name in one way, since the game compares them byte by byte.
    fn spell_loot(&mut self, blocks: &Blocks) {
        let mut spellings = BTreeMap::new();
        let mut respell = |name: &mut String| {
            *name =
                spellings.entry(crate::input::folded(name)).or_insert_with(|| name.clone()).clone();
        };
        self.loot.iter_mut().for_each(|(name, _)| respell(name));
        self.rows.iter_mut().for_each(|row| respell(&mut row.loot));
        self.models.iter_mut().for_each(|model| model.loot_names(blocks).for_each(&mut respell));
    }

    fn read_rows(&mut self, tables: &Tables, models: &mut Models, faults: &Faults) {
        let biomes = |cell: Value| {
            let is_one = tables.biomes.has(cell.text()) || !cell.text().contains(LIST_SEPARATORS);
            let names = cell.text().split(|letter| !is_one && LIST_SEPARATORS.contains(&letter));
            let rows = names
                .filter(|name| !name.trim().is_empty())
                .map(|name| tables.biomes.find(Value::new(name)));
            let mut rows = Vec::from_iter(
                rows.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().map(|row| row as u8),
            );
            rows.sort_unstable();
            rows.dedup();
            Ok(rows)
        };
        let mut spellings = BTreeMap::new();
        self.rows = tables.sheet(TableName::Structures).read(|row| {
            let loaded = row.settle("model", |file| {
                Ok(faults.keep(models.load(file.filled("the name of a file")?)?))
            });
            let number = |column, most| {
                row.optional(column, |it| it.integer(i64::from(column != "sink")..=most))
            };
            let placement = placement(row).unwrap_or(Placement::Pin);
            let spacing =
                placement.is_scattered().then(|| row.get("spacing", |it| it.integer(16..=60_000)));
            let name = spellings.entry(crate::input::folded(row.name)).or_insert(row.name);
            let plain = Structure::plain(name, loaded.unwrap_or_default(), placement);
            let least_town =
                row.optional("town_size", choice("size", TownSize::ALL, TownSize::name));
            let def = StructureDef {
                spacing: spacing.flatten().unwrap_or(0) as u16,
                weight: number("weight", 255).unwrap_or(1) as u8,
                least_town: least_town.unwrap_or(TownSize::Hamlet),
                sink: number("sink", MAX_MODEL_SIDE.into()).unwrap_or(0) as u8,
                ..plain.def
            };
            let loot = row.optional("loot", Value::name).unwrap_or_default();
            Structure {
                biomes: row.optional("biome", biomes).unwrap_or_default(),
                loot,
                def,
                ..plain
            }
        });
    }

    fn walk_dungeons(&self, sheet: &Sheet, models: &Models, faults: &Faults) {
        let model = |row: &Structure| &models.all[usize::from(row.def.model)];
        for (index, row) in self.rows.iter().enumerate() {
            let part = |wanted| {
                self.rows
                    .iter()
                    .find(|it| it.name == row.name && it.def.placement == wanted)
                    .map(model)
            };
            let [width, _, depth] = model(row).size;
            // The core's check names what is wrong with the sizes.
            let is_alike = |other: &&OwnedModel| {
                [other.size[0], other.size[2], depth] == [width; 3] && width <= MAX_ROOM_SIDE
            };
            let outcome = match (
                row.def.placement,
                part(Placement::Landing).filter(is_alike),
                part(Placement::Stairs).filter(is_alike),
            ) {
                (Placement::Room | Placement::Landing, Some(landing), _) => {
                    walk::check_room(model(row), landing, &models.blocks)
                }
                (Placement::Entrance, Some(landing), Some(stairs)) => {
                    walk::check_shaft([model(row), stairs, landing], row.def.sink, &models.blocks)
                }
                _ => Ok(()),
            };
            if let Err(cause) = outcome {
                faults.add(InputError::new(
                    &sheet.file,
                    sheet.place(index, Some("model")),
                    Problem::Refused(cause),
                ));
            }
        }
    }
}
