//! Names in any script: matching them as people type them, and writing them into spreadsheets.

use super::Problem;
use std::{borrow::Cow, collections::HashMap};
use unicode_normalization::UnicodeNormalization;

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
/// Longer text is no slip of the finger, and comparing it would be slow.
const LONGEST_TYPO_BYTES: usize = 256;
/// How alike two names are before one counts as a misspelling of the other.
pub(super) const TYPO_LIKENESS: f64 = 0.5;
const MOST_NAMES_LISTED: usize = 16;

/// The form in which two spellings of one name are equal: letter case, character width and the
/// choice of space, hyphen or underscore do not count.
pub(crate) fn folded(name: &str) -> String {
    let (name, mut all) = (name.trim(), String::with_capacity(name.len()));
    let joined = |letter| if matches!(letter, ' ' | '-') { '_' } else { letter };
    // A build folds thousands of names, and an editor builds as a slider moves.
    if name.is_ascii() {
        all.extend(name.chars().map(|letter| joined(letter.to_ascii_lowercase())));
    } else {
        all.extend(name.nfkc().flat_map(char::to_lowercase).map(joined));
    }
    all
}

/// The candidate that `typed` is most likely a misspelling of, and how alike they are, 0 to 1.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<(&'a str, f64)> {
    let typed = folded(typed);
    let short = |text: &str| text.len() <= LONGEST_TYPO_BYTES;
    let likeness = |name| strsim::normalized_damerau_levenshtein(&typed, &folded(name));
    candidates
        .into_iter()
        .filter(|name| short(name) && short(&typed))
        .map(|name| (name, likeness(name)))
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
}

/// A list of names to look typed text up in.
#[derive(Clone, Debug)]
pub struct Names {
    kind: &'static str,
    names: Vec<String>,
    exact: HashMap<String, usize>,
    by_folded: HashMap<String, usize>,
}

impl Names {
    /// The names of one `kind` of thing, such as "block".
    pub fn new<T: AsRef<str>>(kind: &'static str, names: impl IntoIterator<Item = T>) -> Self {
        let mut list = Self::empty(kind);
        names.into_iter().for_each(|name| list.push(name.as_ref()));
        list
    }

    pub(crate) fn empty(kind: &'static str) -> Self {
        Self { kind, names: Vec::new(), exact: HashMap::new(), by_folded: HashMap::new() }
    }

    fn push(&mut self, name: &str) {
        self.exact.entry(name.to_owned()).or_insert(self.names.len());
        self.by_folded.entry(folded(name)).or_insert(self.names.len());
        self.names.push(name.to_owned());
    }

    /// Appends a name. A repeat in any spelling is a fault, and still takes its place.
    pub(crate) fn add(&mut self, name: &str) -> Result<(), Problem> {
        let is_new = !self.contains(name);
        self.push(name);
        if is_new {
            Ok(())
        } else {
            Err(Problem::Duplicate { kind: self.kind, name: name.to_owned() })
        }
    }

    pub(crate) fn contains(&self, typed: &str) -> bool {
        self.by_folded.contains_key(&folded(typed))
    }

    /// The place of a name in the list, if it is there in any spelling.
    pub fn position(&self, typed: &str) -> Option<usize> {
        self.exact.get(typed).or_else(|| self.by_folded.get(&folded(typed))).copied()
    }

    /// The place of a name in the list. The error suggests the nearest one.
    pub fn find(&self, typed: &str) -> Result<usize, Problem> {
        self.position(typed).ok_or_else(|| match typed {
            "" => Problem::Missing(format!("the {}", self.kind)),
            _ => Problem::Unknown {
                kind: self.kind,
                name: typed.chars().take(80).collect(),
                advice: self.advice(typed),
            },
        })
    }

    fn advice(&self, typed: &str) -> String {
        match nearest(typed, self.names.iter().map(String::as_str)) {
            Some((name, likeness)) if likeness >= TYPO_LIKENESS => {
                format!("did you mean `{name}`?")
            }
            Some((name, _)) if self.names.len() > MOST_NAMES_LISTED => {
                format!("the nearest is `{name}`")
            }
            _ if self.names.is_empty() => "none is defined".to_owned(),
            _ => {
                let listed = &self.names[..self.names.len().min(MOST_NAMES_LISTED)];
                format!("choose from {}", listed.join(", "))
            }
        }
    }
}

/// A CSV cell that a spreadsheet shows as this text, and never runs as a formula.
pub fn csv_text(text: &str) -> Cow<'_, str> {
    let guard = if looks_like_formula(text) { "'" } else { "" };
    // Semicolons and tabs too: a spreadsheet that splits there would start a new cell.
    if text.contains([',', ';', '\t', '"', '\n', '\r']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\"")).into()
    } else if guard.is_empty() {
        text.into()
    } else {
        format!("{guard}{text}").into()
    }
}

/// A typed cell that no spreadsheet runs as a formula. A number with a sign stays a number.
pub(crate) fn guarded(text: &str) -> Cow<'_, str> {
    let is_number =
        text.is_ascii() && text == text.trim() && super::Value::new(text).number().is_ok();
    if looks_like_formula(text) && !is_number { format!("'{text}").into() } else { text.into() }
}

/// Takes off the apostrophe that [`csv_text`] and [`guarded`] put on.
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(cell)
}

fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_that_does_not_matter_is_ignored_and_typos_get_a_suggestion() {
        let mut names = Names::new("biome", ["rain_forest", "forêt", "森林"]);
        for (typed, index) in [("Rain Forest", 0), ("ｒａｉｎ-forest", 0), ("FORE\u{302}T", 1)]
        {
            assert_eq!(names.find(typed).unwrap(), index, "{typed}");
        }
        let message = |typed| names.find(typed).unwrap_err().to_string();
        assert_eq!(message("森材"), "unknown biome \"森材\"; did you mean `森林`?");
        assert_eq!(message("x"), "unknown biome \"x\"; choose from rain_forest, forêt, 森林");
        assert_eq!(names.add("Forêt").unwrap_err().to_string(), "duplicate biome \"Forêt\"");
    }

    #[test]
    fn formulas_stay_text_and_come_back_as_they_were() {
        for (name, cell) in [("=1+1", "'=1+1"), ("@a", "'@a"), ("'=a", "''=a"), ("'tis", "'tis")] {
            assert_eq!(csv_text(name), cell);
            assert_eq!(unguarded(cell), name);
        }
        assert_eq!(csv_text("=A(\"b\",1)"), "\"'=A(\"\"b\"\",1)\"");
        assert_eq!(csv_text("a;=b"), "\"a;=b\"");
    }
}
