//! `blueprint.toml` as sections of values that know their lines.
//!
//! What cannot be read is listed among the faults, and then counts as absent.

mod section;

pub(super) use section::Section;

use super::{
    faults::Faults,
    files::{only_file, read_all},
    syntax::{self, Mended},
};
use crate::files::Folder;
use crate::input::{InputError, Names, Place, Problem, decoded};
use std::{
    borrow::Cow,
    cell::Cell,
    ops::Range,
    path::{Path, PathBuf},
};
use terrella::blueprint::Setting;
use toml::{Spanned, de::DeTable};

pub(super) const MAX_MIB: u64 = 1;

/// As much of the file as can be read. There is none to read if it was not found.
pub(super) fn read(folder: Folder, file: Option<&Path>, faults: &Faults) -> Mended {
    match file.and_then(|file| Some((file, faults.keep(read_text(folder, file))?))) {
        Some((file, text)) => syntax::mend(file, text, faults),
        None => Mended { text: String::new(), has_gaps: true },
    }
}

/// Lends what can be read of a folder's document to work that has no use for its faults.
pub(super) fn glance<T>(folder: Folder, work: impl for<'a> FnOnce(&'a Document<'a>) -> T) -> T {
    let (file, faults) = (only_file(folder, "blueprint", &["toml"]).ok(), Faults::default());
    let text = read(folder, file.as_deref(), &faults);
    work(&Document::new(file, &text, &faults))
}

pub(super) fn read_text(folder: Folder, file: &Path) -> Result<String, InputError> {
    String::from_utf8(read_all(file, folder.files.open(file).map(decoded), MAX_MIB)?).map_err(
        |error| {
            let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            InputError::new(
                file,
                place_after(&String::from_utf8_lossy(sound), None),
                Problem::NotUtf8,
            )
        },
    )
}

fn place_after(before: &str, key: Option<String>) -> Place {
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    Place::Text { line: before.matches('\n').count() + 1, column, key }
}

pub(super) struct Document<'a> {
    pub file: PathBuf,
    pub faults: &'a Faults,
    text: &'a str,
    root: DeTable<'a>,
    has_gaps: Cell<bool>,
}

impl<'a> Document<'a> {
    pub fn new(file: Option<PathBuf>, mended: &'a Mended, faults: &'a Faults) -> Self {
        let root = DeTable::parse(&mended.text).expect("it was mended").into_inner();
        let has_gaps = mended.has_gaps.into();
        Self { file: file.unwrap_or_default(), faults, text: &mended.text, root, has_gaps }
    }

    /// Whether a line or a key was passed over, so that what seems absent may be there.
    pub fn has_gaps(&self) -> bool {
        self.has_gaps.get()
    }

    fn place(&self, at: usize, key: Option<String>) -> Place {
        place_after(self.text.get(..at).unwrap_or_default(), key)
    }

    /// The bytes of a line, which is counted from 1.
    pub fn line(&self, number: usize) -> Range<usize> {
        let mut lengths = self.text.split('\n').map(str::len);
        let start = lengths.by_ref().take(number.saturating_sub(1)).map(|length| length + 1).sum();
        start..start + lengths.next().unwrap_or(0)
    }

    pub fn refuse(&self, place: Place, problem: Problem) {
        self.faults.add(InputError::new(&self.file, place, problem));
    }

    /// Lists a fault for which the rest of a key or a section goes unread.
    fn pass_over(&self, at: usize, problem: impl FnOnce() -> Problem) {
        self.has_gaps.set(true);
        if !self.faults.is_full() {
            self.refuse(self.place(at, None), problem());
        }
    }

    /// The place of a section's or a key's name in `names`.
    fn find(&self, names: &Names, typed: &Spanned<Cow<str>>) -> Option<usize> {
        let name = typed.get_ref();
        if !names.contains(name) {
            let unknown = || misplaced(name).or(names.find(name).err()).expect("it is not there");
            self.pass_over(typed.span().start, unknown);
            return None;
        }
        names.find(name).ok()
    }

    /// Refuses every section that is not one of these.
    pub fn expect_sections(&self, names: &[&str]) {
        let names = Names::new("section", names);
        self.root.keys().for_each(|key| _ = self.find(&names, key));
    }

    /// Those of these keys that stand above the first heading.
    pub fn top(&'a self, keys: &[&'static str]) -> Section<'a> {
        let known = Names::new("key", keys);
        let entries = self.root.iter().filter(|(typed, _)| known.contains(typed.get_ref()));
        let entries = entries
            .filter_map(|(typed, value)| Some((keys[known.find(typed.get_ref()).ok()?], value)));
        Section { document: self, name: "", at: 0, entries: entries.collect() }
    }

    /// The one `[name]`, with only these keys.
    pub fn section(&'a self, name: &'static str, keys: &[&'static str]) -> Option<Section<'a>> {
        let mut sections = self.sections(name, keys).into_iter();
        let first = sections.next();
        for other in sections {
            self.pass_over(other.at, || Problem::Duplicate { kind: "section", name: name.into() });
        }
        first
    }

    /// Every `[name]` or `[[name]]`, each with only these keys.
    pub fn sections(&'a self, name: &'static str, keys: &[&'static str]) -> Vec<Section<'a>> {
        let (wanted, known) = (Names::new("section", [name]), Names::new("key", keys));
        let mut sections = Vec::new();
        for (_, value) in self.root.iter().filter(|(key, _)| wanted.contains(key.get_ref())) {
            let tables = value.get_ref().as_array().map_or(std::slice::from_ref(value), |all| all);
            for table in tables {
                let at = table.span().start;
                let Some(entries) = table.get_ref().as_table() else {
                    self.pass_over(at, || Problem::Missing(format!("the heading [{name}]")));
                    continue;
                };
                let mut section = Section { document: self, name, at, entries: Vec::new() };
                for (typed, value) in entries {
                    match self.find(&known, typed).map(|index| keys[index]) {
                        Some(key) if section.has(key) => {
                            let repeat =
                                || Problem::Duplicate { kind: "key", name: key.to_owned() };
                            self.pass_over(typed.span().start, repeat);
                        }
                        Some(key) => section.entries.push((key, value)),
                        None => {}
                    }
                }
                sections.push(section);
            }
        }
        sections
    }
}

/// Says where a setting belongs that was typed under another heading, such as at the file's end.
fn misplaced(key: &str) -> Option<Problem> {
    let typed = Names::new("key", [key]);
    let homes =
        Setting::ALL.iter().map(|setting| setting.info()).filter(|it| typed.contains(it.key));
    let mut homes = Vec::from_iter(homes.map(|info| match info.section {
        "" => "at the top of the file, above every heading".to_owned(),
        section => format!("under [{section}]"),
    }));
    homes.dedup();
    let homes = homes.join(" or ").replace("or under", "or");
    (!homes.is_empty()).then(|| Problem::Refused(format!("the key `{key}` belongs {homes}")))
}
