//! `blueprint.toml` as designers type it, who need not know TOML.
//!
//! TOML wants quotation marks round `no`, `0,6` and `35%`, and takes a backslash for an escape.
//! Such a value means only one thing, so it is quoted here and then read like a table's cell.

use super::faults::Faults;
use crate::input::{InputError, Place, Problem};
use std::path::Path;
use toml::de::DeTable;

/// Word processors and the keyboards of phones replace the first two by the others.
const QUOTES: [char; 10] = ['"', '\'', '“', '”', '„', '‘', '’', '‚', '«', '»'];

/// Sound TOML, in which every key and value starts where it did in the file.
pub(super) struct Mended {
    pub text: String,
    /// Whether faulty lines were left out.
    pub has_gaps: bool,
}

pub(super) fn mend(file: &Path, text: String, faults: &Faults) -> Mended {
    if is_sound(&text) {
        return Mended { text, has_gaps: false };
    }
    let mended = |line: &str| match line.starts_with("```") {
        // A code fence comes along when settings are copied from a page or a chat.
        true => String::new(),
        false => requoted(line).unwrap_or_else(|| line.to_owned()),
    };
    let typed = Vec::from_iter(text.lines().flat_map(|line| line.split('\r')));
    let mut lines = Vec::from_iter(typed.iter().copied().map(mended));
    let mut has_gaps = false;
    while !faults.is_full() {
        let text = lines.join("\n");
        let Err(error) = DeTable::parse(&text) else { return Mended { text, has_gaps } };
        let at = error.span().map_or(0, |span| span.start);
        let noticed = text.get(..at).unwrap_or_default().matches('\n').count();
        let is_repeat = error.message().contains("duplicate");
        // A bracket that is left open is noticed only on a later line.
        let broken = (0..=noticed).rfind(|&line| !is_sound(&lines[line]));
        let line = broken.filter(|_| !is_repeat).unwrap_or(noticed);
        let shown: String = typed[line].trim().chars().take(80).collect();
        let cause = format!(
            "found `{}`; {}",
            shown.replace(char::is_control, "?"),
            cause(&shown, is_repeat)
        );
        let place = Place::Text { line: line + 1, column: 1, key: None };
        faults.add(InputError::new(file, place, Problem::Refused(cause)));

        // Without their heading, a section's keys would pass for those of the one before.
        let keys = lines[line + 1..].iter().take_while(|line| !is_heading(line)).count();
        let last = if is_heading(&lines[line]) { line + keys } else { line };
        lines[line..=last].fill(String::new());
        has_gaps = true;
    }
    Mended { text: String::new(), has_gaps: true }
}

fn is_sound(text: &str) -> bool {
    DeTable::parse(text).is_ok()
}

fn is_heading(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

/// Why a line that could not be mended is at fault.
fn cause(line: &str, is_repeat: bool) -> &'static str {
    let value = line.split_once('=').map(|(_, value)| value.trim());
    match value {
        _ if is_heading(line) && is_repeat => {
            "this section is there already; move its keys into the first one, \
             or for several pins or images write each heading in double brackets, as [[pin]]"
        }
        _ if is_heading(line) => "a heading stands alone on its line, as [water] or [[pin]]",
        _ if is_repeat => "this key is set twice in its section; delete one of the two",
        _ if line.starts_with(['/', ';']) => "a comment starts with #",
        None => "expected `key = value`, a [heading], or a comment that starts with #",
        Some(value) if value.is_empty() || value.starts_with('#') => {
            "the value is missing; give one, or delete the line"
        }
        Some(value) if value.starts_with('[') => {
            "a list needs both its brackets and commas between its values, as [-40, 8]"
        }
        Some(value) if value.matches(QUOTES).count() == 1 => "a quotation mark is missing",
        Some(_) => "expected one `key = value` on a line, and nothing after it but a # comment",
    }
}

/// A line of `key = value` that is no TOML as typed, and is once its value is quoted.
pub(super) fn requoted(line: &str) -> Option<String> {
    if is_sound(line) {
        return None;
    }
    let (key, value) = line.split_once('=')?;
    let margin = |text: &str| text.chars().take_while(|sign| sign.is_whitespace()).count();
    let (indent, gap) = (" ".repeat(margin(key)), " ".repeat(margin(value)));
    let (name, width) = (key.trim().replace(' ', "_"), key.trim_start().chars().count());
    let value = value.trim();
    let with = |value: &str| {
        Some(format!("{indent}{name:width$}={gap}{value}")).filter(|line| is_sound(line))
    };
    with(value).or_else(|| match value.strip_prefix('[') {
        Some(list) => {
            let (items, _) = list.split_once(']').filter(|(_, rest)| is_comment(rest))?;
            let items = items.split(',').map(|item| quoted(item.trim()));
            with(&format!("[{}]", items.collect::<Option<Vec<_>>>()?.join(",")))
        }
        None => with(&quoted(value)?),
    })
}

fn is_comment(rest: &str) -> bool {
    rest.trim().is_empty() || rest.trim_start().starts_with('#')
}

/// A value that is bare or in any quotation marks, as a TOML string of the same characters.
fn quoted(value: &str) -> Option<String> {
    let text = match value.strip_prefix(QUOTES) {
        Some(rest) => {
            let mut ends = rest.match_indices(QUOTES);
            let (end, _) = ends.find(|(at, mark)| is_comment(&rest[at + mark.len()..]))?;
            Some(&rest[..end]).filter(|text| !text.contains('"'))?
        }
        None => {
            let bare = value.split('#').next()?.trim_end();
            let is_one_value = !bare.contains(['=', '"', '“', '”']) && !bare.contains(" //");
            Some(bare).filter(|bare| is_one_value && !bare.is_empty())?
        }
    };
    Some(format!("\"{}\"", text.replace('\\', "\\\\")))
}
