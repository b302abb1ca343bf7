//! The table `names`: the words and patterns of each culture.

use super::{
    faults::Faults,
    files::{files_named, only_file, read_all},
    sheet,
    syllables::in_syllables,
    warnings::Warning,
};
use crate::files::Folder;
use crate::input::{InputError, Layout, Names, Place, Problem, Row, Value, csv_text, folded};
use std::path::PathBuf;
use terrella::blueprint::{
    Blueprint, Culture, CultureFault, MAX_CULTURES, MAX_NAME_BYTES, MAX_WORD_LIST_BYTES, NameKind,
};

pub(super) const STEM: &str = "names";
pub(super) const COLUMNS: [&str; 3] = ["culture", "kind", "text"];
const WORDS: &str = "words";
pub(super) const MAX_ROWS: u64 = 50_000;
const MAX_MIB: u64 = 16;
/// What may stand between the words in a cell, beside white space.
const WORD_SEPARATORS: [char; 7] = [',', ';', '、', '，', '；', '،', '\u{feff}'];
/// With fewer different names than this, neighbours will share one.
const FEW_NAMES: usize = 100;

/// A [`Culture`] that owns its text.
#[derive(Default)]
struct Lists {
    name: String,
    first_row: u64,
    words: String,
    patterns: [String; NameKind::ALL.len()],
}

#[derive(Default)]
pub(super) struct Cultures {
    lists: Vec<Lists>,
    pub warnings: Vec<Warning>,
}

/// What the column `kind` may hold.
pub(super) fn kinds() -> impl Iterator<Item = &'static str> {
    NameKind::ALL.map(NameKind::name).into_iter().chain([WORDS])
}

fn files(folder: Folder) -> Vec<PathBuf> {
    files_named(folder, STEM, &sheet::KINDS).unwrap_or_default()
}

impl Cultures {
    /// There are none in a folder without the table.
    pub fn read(folder: Folder, faults: &Faults) -> Self {
        let mut all = Self::default();
        if !files(folder).is_empty() {
            faults.keep(all.read_table(folder, faults));
        }
        all
    }

    pub fn rows(&self) -> Vec<Culture<'_>> {
        let sound = self.lists.iter().filter(|lists| !lists.words.is_empty());
        Vec::from_iter(sound.map(|Lists { name, words, patterns, .. }| Culture {
            name,
            words,
            patterns: patterns.each_ref().map(String::as_str),
        }))
    }

    fn read_table(&mut self, folder: Folder, faults: &Faults) -> Result<(), InputError> {
        let file = only_file(folder, STEM, &sheet::KINDS)?;
        let bytes = read_all(&file, folder.files.open(&file), MAX_MIB)?;
        let kinds = Names::new("kind", kinds());
        let mut is_whole = true;
        let layout = Layout { columns: &COLUMNS, optional: 0, max_rows: MAX_ROWS };
        layout.read_past_faults(&file, &bytes[..], &mut |row| {
            is_whole &= faults.keep(row.and_then(|row| self.add(row, &kinds))).is_some();
            Ok(())
        })?;
        for lists in self.lists.iter().filter(|_| is_whole) {
            let (name, place) = (&lists.name, Place::Row(lists.first_row));
            if lists.words.is_empty() {
                let problem = Problem::Missing(format!("a row of `{WORDS}` for `{name}`"));
                faults.add(InputError::new(&file, place, problem));
            } else if lists.has_few_names() {
                let text = format!(
                    "`{name}` makes so few names that many places will share one; \
                     give it 20 or more words of at least two syllables"
                );
                self.warnings.push(Warning { file: file.clone(), place, text });
            }
        }
        Ok(())
    }

    fn add(&mut self, row: Row, kinds: &Names) -> Result<(), InputError> {
        let index = row.get("culture", |name| self.index_of(name, row.number()))?;
        let kind = row.get("kind", |kind| match folded(kind.text()).as_str() {
            "word" => kinds.find(WORDS),
            _ => kinds.find(kind.text()),
        })?;
        let lists = &mut self.lists[index];
        row.get("text", |text| match lists.patterns.get_mut(kind) {
            Some(patterns) => add_pattern(patterns, text),
            None => add_words(&mut lists.words, text),
        })
    }

    fn index_of(&mut self, name: Value, row: u64) -> Result<usize, Problem> {
        let (text, key) = (name.name()?, folded(name.text()));
        if let Some(index) = self.lists.iter().position(|lists| folded(&lists.name) == key) {
            return Ok(index);
        }
        if text.len() > MAX_NAME_BYTES {
            return Err(name.invalid(format!("a name of at most {MAX_NAME_BYTES} bytes")));
        }
        if self.lists.len() == MAX_CULTURES {
            return Err(Problem::OverLimit { limit: MAX_CULTURES as u64, what: "cultures" });
        }
        self.lists.push(Lists { name: text, first_row: row, ..Lists::default() });
        Ok(self.lists.len() - 1)
    }
}

impl Lists {
    fn has_few_names(&self) -> bool {
        let count = |syllable: fn(&str) -> Option<&str>| {
            std::collections::HashSet::<&str>::from_iter(self.words.split(' ').filter_map(syllable))
                .len()
        };
        let endings = count(|word| Some(word.rsplit_once('-')?.1));
        count(|word| word.split('-').next()) * endings.max(1) < FEW_NAMES
    }
}

fn add_words(list: &mut String, cell: Value) -> Result<(), Problem> {
    cell.filled("one or more words")?;
    let text = cell.composed();
    let words = text.split(|sign: char| sign.is_whitespace() || WORD_SEPARATORS.contains(&sign));
    for typed in words.filter(|word| !word.is_empty()) {
        let word = in_syllables(typed);
        Culture::check_word(&word).map_err(|fault| refusal(typed, fault))?;
        append(list, ' ', &word)?;
    }
    Ok(())
}

fn add_pattern(list: &mut String, cell: Value) -> Result<(), Problem> {
    cell.filled("a pattern such as `{} River`")?;
    let pattern = cell.composed().replace("｛｝", "{}").replace('\u{a0}', " ");
    Culture::check_pattern(&pattern).map_err(|fault| refusal(&pattern, fault))?;
    append(list, '\n', &pattern)
}

fn append(list: &mut String, separator: char, entry: &str) -> Result<(), Problem> {
    if list.len() + 1 + entry.len() > MAX_WORD_LIST_BYTES {
        return Err(Problem::Refused(CultureFault::LongList.to_string()));
    }
    list.extend((!list.is_empty()).then_some(separator));
    list.push_str(entry);
    Ok(())
}

fn refusal(text: &str, fault: CultureFault) -> Problem {
    Problem::Refused(format!("found {:?}, but {fault}", String::from_iter(text.chars().take(80))))
}

/// The table of a blueprint as CSV, unless it has no cultures.
pub(super) fn table(blueprint: Blueprint) -> Option<String> {
    const WORDS_A_ROW: usize = 8;
    let mut text = String::new();
    for culture in blueprint.cultures() {
        let mut add = |kind: &str, cell: &str| {
            text += &format!("{},{kind},{}\n", csv_text(culture.name), csv_text(cell));
        };
        for words in Vec::from_iter(culture.words.split(' ')).chunks(WORDS_A_ROW) {
            add(WORDS, &words.join(" "));
        }
        for (kind, patterns) in NameKind::ALL.iter().zip(culture.patterns) {
            patterns.lines().for_each(|pattern| add(kind.name(), pattern));
        }
    }
    (!text.is_empty()).then(|| format!("{}\n{text}", COLUMNS.join(",")))
}
