//! Replaces the few characters that an edit is about, so that all others stay as they are.

use super::text::{Block, Form, Pair, Text};
use crate::input::Problem;
use std::ops::Range;

fn no_such(name: &str, index: usize) -> Problem {
    Problem::Missing(format!("[[{name}]] number {}", index.saturating_add(1)))
}

impl Text {
    fn with(mut self, range: Range<usize>, new: &str) -> String {
        self.typed.replace_range(range, new);
        self.typed
    }

    fn with_line_after(self, at: usize, line: &str) -> String {
        let (end, line) = (self.lines_around(at..at).end, format!("{}{line}", self.line_end));
        self.with(end..end, &line)
    }

    /// With a section at the end of the file, after an empty line.
    fn with_section(mut self, heading: &str, lines: &[String]) -> String {
        let is_open = !self.typed.is_empty() && !self.typed.ends_with(['\n', '\r']);
        self.typed.extend(is_open.then_some(self.line_end));
        for line in ["", heading].into_iter().chain(lines.iter().map(String::as_str)) {
            self.typed.extend([line, self.line_end]);
        }
        self.typed
    }

    /// Whole lines, with the line end before them, or at the top with the one after.
    fn without_lines(self, range: Range<usize>) -> String {
        let Range { start, end } = self.lines_around(range);
        let length = |is_pair: bool| if is_pair { 2 } else { 1 };
        let range = match start {
            0 => 0..self.typed.len().min(end + length(self.typed[end..].starts_with("\r\n"))),
            _ => start - length(self.typed[..start].ends_with("\r\n"))..end,
        };
        self.with(range, "")
    }

    /// Without an item between braces or brackets, and the comma after it.
    fn without_item(self, range: Range<usize>) -> String {
        let rest = &self.typed[range.end..];
        let after = rest.trim_start().strip_prefix(',').map(|it| it.trim_start_matches(' '));
        let end = self.typed.len() - after.unwrap_or(rest).len();
        self.with(range.start..end, "")
    }

    /// The notes inside a list outlive its items, at the top of the list that replaces it.
    fn with_notes_of(&self, pair: &Pair, value: &str) -> String {
        let (old, line_end) = (&self.typed[pair.value.clone()], self.line_end);
        let notes = String::from_iter(old.lines().filter_map(|line| {
            let is_unquoted = |&at: &usize| line[..at].matches('"').count().is_multiple_of(2);
            let at = line.match_indices('#').map(|(at, _)| at).find(is_unquoted)?;
            Some(format!("{line_end}  {}", &line[at..]))
        }));
        match value.strip_prefix('[') {
            Some(items) if old.starts_with('[') && !notes.is_empty() => {
                format!("[{notes}{line_end}  {items}")
            }
            _ => value.to_owned(),
        }
    }

    fn with_pair(self, pair: &Pair, value: Option<&str>, is_braced: bool) -> String {
        match value {
            Some(value) => {
                let value = self.with_notes_of(pair, value);
                self.with(pair.value.clone(), &value)
            }
            None if is_braced => self.without_item(pair.start..pair.value.end),
            None => {
                // A note beside the value outlives it.
                let lines = self.lines_around(pair.start..pair.value.end);
                match self.typed[pair.value.end..lines.end].find('#') {
                    Some(gap) => self.with(lines.start..pair.value.end + gap, ""),
                    None => self.without_lines(lines),
                }
            }
        }
    }

    /// Sets or removes a key of the top, of the one section of a name, or of one of several.
    pub fn set(
        self,
        name: &str,
        index: Option<usize>,
        key: &str,
        value: Option<&str>,
    ) -> Result<String, Problem> {
        let block = self.blocks(name).into_iter().nth(index.unwrap_or(0));
        if let (Some(index), None) = (index, &block) {
            return Err(no_such(name, index));
        }
        let top = if name.is_empty() { self.top() } else { Vec::new() };
        let pairs = block.as_ref().map_or(&top, |block| &block.pairs);
        if let Some(pair) = pairs.iter().find(|pair| pair.key == key) {
            let is_braced = block.as_ref().is_some_and(|block| block.form == Form::Braced);
            return Ok(self.with_pair(pair, value, is_braced));
        }
        let Some(value) = value else { return Ok(self.typed) };
        let line = format!("{key} = {value}");
        Ok(match block {
            Some(block) => self.with_key_in(&block, key, &line),
            None if name.is_empty() => {
                // Below the comment that opens the file.
                let first = self.lines_from(0).find(|(line, _)| !line.starts_with('#'));
                match first.map(|(_, range)| range.start) {
                    Some(at) => {
                        let line = line + self.line_end;
                        self.with(at..at, &line)
                    }
                    None => {
                        let end = self.typed.len();
                        self.with_line_after(end, &line)
                    }
                }
            }
            None => self.with_section(&format!("[{name}]"), &[line]),
        })
    }

    fn with_key_in(self, block: &Block, key: &str, line: &str) -> String {
        let last = block.pairs.last().map(|pair| pair.value.end);
        match (block.form, last) {
            (Form::Braced, Some(at)) => self.with(at..at, &format!(", {line}")),
            (Form::Braced, None) => self.with(block.head.clone(), &format!("{{ {line} }}")),
            (Form::Dotted, _) => {
                self.with_line_after(end_of(block), &format!("{}.{line}", block.name))
            }
            (Form::Repeated, _) => self.with_line_after(end_of(block), line),
            (Form::Single, _) => {
                // The template has some keys as comments, under their meanings.
                let example = format!("# {key} =");
                let notes = self.lines_from(end_of(block)).skip(1);
                let mut notes = notes.take_while(|(line, _)| line.starts_with('#'));
                let at = notes.find(|(line, _)| line.starts_with(&example)).map(|(_, at)| at.end);
                drop(notes);
                self.with_line_after(at.unwrap_or(end_of(block)), line)
            }
        }
    }

    /// Adds a section that may be repeated, in the form and the spelling of the last of them.
    pub fn add(mut self, name: &str, lines: &[String]) -> String {
        let braced = format!("{{ {} }}", lines.join(", "));
        let Some(last) = self.blocks(name).pop() else {
            let is_empty_list =
                |it: &Pair| it.key == name && self.typed[it.value.clone()].starts_with('[');
            return match self.top().into_iter().find(is_empty_list) {
                Some(Pair { value, .. }) => self.with(value.start + 1..value.start + 1, &braced),
                None => self.with_section(&format!("[[{name}]]"), lines),
            };
        };
        let heading = format!("[[{}]]", last.name);
        match last.form {
            Form::Braced if last.owner.value == last.head => {
                let both = format!("[{}, {braced}]", &self.typed[last.head.clone()]);
                return self.with(last.head, &both);
            }
            Form::Braced => return self.with(last.head.end..last.head.end, &format!(", {braced}")),
            Form::Single => self.typed.replace_range(last.head, &heading),
            Form::Dotted => {
                // Dotted keys cannot be repeated, so they get a heading first.
                let own = last.pairs.iter().map(|pair| {
                    let end = self.lines_around(pair.value.clone()).end;
                    self.typed[pair.start..end].to_owned()
                });
                let own = Vec::from_iter(own);
                for pair in last.pairs.iter().rev() {
                    self.typed.replace_range(self.lines_around(pair.start..pair.value.end), "");
                }
                self.typed += &[self.line_end, &heading, self.line_end].concat();
                self.typed += &own.join(self.line_end);
            }
            Form::Repeated => {}
        }
        self.with_section(&heading, lines)
    }

    /// All of a section but the comments around it, which may be about anything.
    fn extent(&self, block: &Block) -> Range<usize> {
        match block.form {
            Form::Braced => block.head.clone(),
            _ => self.lines_around(block.head.start..end_of(block)),
        }
    }

    pub fn remove(mut self, name: &str, index: usize) -> Result<String, Problem> {
        let block = self.blocks(name).into_iter().nth(index).ok_or_else(|| no_such(name, index))?;
        let extent = self.extent(&block);
        Ok(match block.form {
            Form::Braced if block.owner.value == extent => {
                self.with_pair(&block.owner, None, false)
            }
            Form::Braced => self.without_item(extent),
            Form::Dotted => {
                for pair in block.pairs.iter().rev() {
                    self.typed.replace_range(self.lines_around(pair.start..pair.value.end), "");
                }
                self.typed
            }
            _ => {
                // The empty line before it goes too, as it came.
                let gap = self.line_end.repeat(2);
                let is_apart = self.typed[..extent.start].ends_with(&gap);
                let start = extent.start - if is_apart { self.line_end.len() } else { 0 };
                self.without_lines(start..extent.end)
            }
        })
    }

    pub fn reorder(mut self, name: &str, index: usize, to: usize) -> Result<String, Problem> {
        let blocks = self.blocks(name);
        if index.max(to) >= blocks.len() {
            return Err(no_such(name, index.max(to)));
        }
        if blocks.iter().any(|block| block.name != blocks[0].name) {
            return Err(Problem::Refused(format!(
                "spell every [[{name}]] alike to put them in order"
            )));
        }
        let places = Vec::from_iter(blocks.iter().map(|block| self.extent(block)));
        let mut texts = Vec::from_iter(places.iter().map(|at| self.typed[at.clone()].to_owned()));
        let moved = texts.remove(index);
        texts.insert(to, moved);
        for (place, text) in places.into_iter().zip(texts).rev() {
            self.typed.replace_range(place, &text);
        }
        Ok(self.typed)
    }
}

fn end_of(block: &Block) -> usize {
    block.pairs.last().map_or(block.head.end, |pair| pair.value.end)
}
