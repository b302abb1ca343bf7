//! Finds the sections and keys of `blueprint.toml` in the text as it was typed.
//!
//! A designer's file need not be TOML, so no TOML editor could write it back. The reader's mended
//! text has the same lines, and tells where things are.

use crate::blueprint::{
    faults::Faults,
    syntax::{self, requoted},
};
use crate::input::{Problem, folded};
use std::ops::Range;
use toml::de::DeTable;

pub(super) struct Text {
    pub typed: String,
    pub line_end: &'static str,
    mended: String,
    typed_lines: Vec<Range<usize>>,
    mended_lines: Vec<Range<usize>>,
}

/// A `key = value`.
pub(super) struct Pair {
    /// Folded.
    pub key: String,
    pub start: usize,
    pub value: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// Under `[name]`.
    Single,
    /// Under `[[name]]`.
    Repeated,
    /// As `{ key = value }`.
    Braced,
    /// As `name.key = value`.
    Dotted,
}

pub(super) struct Block {
    pub form: Form,
    /// Its name as it is spelled there.
    pub name: String,
    /// Its heading, or all of its braces.
    pub head: Range<usize>,
    /// The value that it is or lies in, with its key, if it is braced.
    pub owner: Pair,
    /// From the top down.
    pub pairs: Vec<Pair>,
}

/// Without their ends.
fn lines_of(text: &str) -> Vec<Range<usize>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    while let Some(end) = text[start..].find(['\r', '\n']).map(|length| start + length) {
        lines.push(start..end);
        start = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
    }
    lines.push(start..text.len());
    lines
}

fn line_at(lines: &[Range<usize>], at: usize) -> usize {
    lines.partition_point(|line| line.start <= at) - 1
}

impl Text {
    pub fn new(typed: String, line_end: &'static str) -> Result<Self, Problem> {
        let faults = Faults::default();
        let mended = syntax::mend("".as_ref(), typed.clone(), &faults).text;
        if faults.is_full() {
            return Err(Problem::Refused(
                "too many of its lines are at fault; mend them first".into(),
            ));
        }
        let (typed_lines, mended_lines) = (lines_of(&typed), lines_of(&mended));
        Ok(Self { typed, line_end, mended, typed_lines, mended_lines })
    }

    /// The lines that a range touches, without the end of the last.
    pub fn lines_around(&self, range: Range<usize>) -> Range<usize> {
        let line = |at| &self.typed_lines[line_at(&self.typed_lines, at)];
        line(range.start).start..line(range.end).end
    }

    /// The lines from the one with `at` on, and where each lies.
    pub fn lines_from(&self, at: usize) -> impl Iterator<Item = (&str, Range<usize>)> {
        let lines = self.typed_lines[line_at(&self.typed_lines, at)..].iter();
        lines.map(|line| (&self.typed[line.clone()], line.clone()))
    }

    /// The line of a place in the mended text: where it starts as typed, and both of its forms.
    fn both_lines(&self, at: usize) -> (usize, &str, &str, usize) {
        let index = line_at(&self.mended_lines, at);
        let (typed, mended) = (self.typed_lines[index].clone(), self.mended_lines[index].clone());
        (typed.start, &self.typed[typed], &self.mended[mended.clone()], at - mended.start)
    }

    /// Where something of the mended text starts as typed. A mended line is one `key = value`.
    fn start_of(&self, at: usize) -> usize {
        let (start, typed, mended, column) = self.both_lines(at);
        let rest = match typed.split_once('=') {
            _ if typed == mended => return start + column,
            Some((_, value)) if mended[..column].contains('=') => value,
            _ => typed,
        };
        start + typed.len() - rest.trim_start().len()
    }

    fn end_of(&self, at: usize) -> usize {
        let (start, typed, mended, column) = self.both_lines(at);
        if typed == mended {
            return start + column;
        }
        let mut before_marks = typed.match_indices('#').map(|(mark, _)| typed[..mark].trim_end());
        let is_whole = |part: &&str| requoted(part).is_some_and(|part| mended.starts_with(&part));
        start + before_marks.find(is_whole).unwrap_or(typed.trim_end()).len()
    }

    fn range_of(&self, span: Range<usize>) -> Range<usize> {
        self.start_of(span.start)..self.end_of(span.end)
    }

    fn root(&self) -> DeTable<'_> {
        DeTable::parse(&self.mended).expect("it was mended").into_inner()
    }

    fn pair(&self, key: &toml::Spanned<std::borrow::Cow<str>>, value: Range<usize>) -> Pair {
        let start = self.start_of(key.span().start);
        Pair { key: folded(key.get_ref()), start, value: self.range_of(value) }
    }

    fn pairs(&self, table: &DeTable) -> Vec<Pair> {
        let mut pairs = Vec::from_iter(table.iter().map(|(key, it)| self.pair(key, it.span())));
        pairs.sort_by_key(|pair| pair.start);
        pairs
    }

    /// What the file has at its root, sections included.
    pub fn top(&self) -> Vec<Pair> {
        self.pairs(&self.root())
    }

    /// The sections of a name, in the order in which the reader takes them.
    pub fn blocks(&self, name: &str) -> Vec<Block> {
        let mut blocks = Vec::new();
        for (key, value) in self.root().iter().filter(|(key, _)| folded(key.get_ref()) == name) {
            let tables = value.get_ref().as_array().map_or(std::slice::from_ref(value), |all| all);
            for (span, table) in
                tables.iter().filter_map(|it| Some((it.span(), it.get_ref().as_table()?)))
            {
                let form = match self.mended[span.clone()].as_bytes() {
                    [b'[', b'[', ..] => Form::Repeated,
                    [b'[', ..] => Form::Single,
                    [b'{', ..] => Form::Braced,
                    _ => Form::Dotted,
                };
                blocks.push(Block {
                    form,
                    name: self.mended[key.span()].to_owned(),
                    head: self.range_of(span),
                    owner: self.pair(key, value.span()),
                    pairs: self.pairs(table),
                });
            }
        }
        blocks
    }
}
