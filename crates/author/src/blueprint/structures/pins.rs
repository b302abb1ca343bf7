//! What the pins build.

use super::{Structure, Structures};
use crate::blueprint::{controls::Controls, faults::Faults, models::Models};
use crate::input::{Names, Problem};
use std::collections::BTreeMap;
use terrella::blueprint::{MAX_MODEL_SIDE, PinDetails, Placement, StructureDef, TableName};

/// A chunk has room for the notes of a few more, which its town may need.
const MAX_PINNED_IN_CHUNK: usize = 6;

impl Structures {
    /// The row that a pin's `structure` stands for: a file, or the name of a row.
    fn row_for(
        &mut self,
        typed: &str,
        sink: Option<u8>,
        loot: Option<String>,
        models: &mut Models,
        faults: &Faults,
    ) -> Result<Option<u8>, Problem> {
        let is_whole = |row: &&Structure| super::row::is_whole(row.def.placement);
        let named = self
            .rows
            .iter()
            .filter(is_whole)
            .find(|row| Names::new("structure", [&row.name]).contains(typed));
        let like = match named.filter(|_| !models.has_file(typed)) {
            Some(row) => row.clone(),
            None => {
                let Some(model) = faults.keep(models.load(typed)?) else { return Ok(None) };
                let listed =
                    self.rows.iter().filter(is_whole).find(|row| row.def.model == model).cloned();
                listed.unwrap_or_else(|| {
                    Structure::plain(models.all[usize::from(model)].name(), model, Placement::Pin)
                })
            }
        };
        let placement = if like.def.placement == Placement::Entrance {
            Placement::Entrance
        } else {
            Placement::Pin
        };
        let own_sink = sink.filter(|_| placement == Placement::Pin);
        let wanted = Structure {
            loot: loot.unwrap_or(like.loot),
            def: StructureDef { placement, sink: own_sink.unwrap_or(like.def.sink), ..like.def },
            ..like
        };
        let is_same = |row: &Structure| {
            row.def == wanted.def
                && row.name == wanted.name
                && (row.loot == wanted.loot || placement == Placement::Entrance)
        };
        let row = self.rows.iter().position(is_same).unwrap_or_else(|| {
            self.rows.push(wanted.clone());
            self.rows.len() - 1
        });
        let limit = TableName::Structures.max_rows();
        if row < limit {
            Ok(Some(row as u8))
        } else {
            Err(Problem::OverLimit { limit: limit as u64, what: "structures" })
        }
    }

    pub(super) fn read_pins(&mut self, controls: &Controls, models: &mut Models, faults: &Faults) {
        let mut crowding = BTreeMap::<[i32; 2], usize>::new();
        for pin in &controls.pins {
            let (section, mut details) = (&pin.section, pin.details);
            let sink = section
                .get("sink", |it| it.integer(0..=MAX_MODEL_SIDE.into()))
                .map(|sink| sink as u8);
            let row = section.path("structure").map(|typed| {
                self.row_for(&typed, sink, section.get("loot", |it| it.name()), models, faults)
            });
            details.structure = row
                .transpose()
                .map_err(|problem| section.refuse("structure", problem))
                .ok()
                .flatten()
                .flatten();
            let model = details
                .structure
                .and_then(|row| models.all.get(usize::from(self.rows[usize::from(row)].def.model)));
            let reach =
                model.map_or(-1, |model| i32::from(model.size[0].max(model.size[2])) / 2 + 10);
            let chunks =
                |at: i32| ((at - reach) >> 4..=(at + reach) >> 4).filter(move |_| reach >= 0);
            let counts = chunks(pin.at[0]).flat_map(|x| chunks(pin.at[1]).map(move |z| [x, z]));
            let most = counts
                .map(|chunk| *crowding.entry(chunk).and_modify(|count| *count += 1).or_insert(1))
                .max();
            if most > Some(MAX_PINNED_IN_CHUNK) {
                let cause = format!(
                    "more than {MAX_PINNED_IN_CHUNK} pinned structures lie close together here; join some into one model"
                );
                section.refuse("at", Problem::Refused(cause));
            }
            self.pins.push(details);
        }
        if self.pins.iter().all(|pin| *pin == PinDetails::PLAIN) {
            self.pins.clear();
        }
    }
}
