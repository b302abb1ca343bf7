//! A model as text: a legend, and then its layers from the bottom up, each with the north at the top.

use super::legend::{self, Blocks, Entry};
use super::{OwnedModel, stem};
use crate::input::{InputError, Place, Problem, Value, folded};
use std::collections::BTreeMap;
use std::path::Path;
use terrella::blueprint::{Blueprint, MAX_MODEL_SIDE, Model, VoxelKind};

const COMMENT: &str = "//";
const HEADING: &str = "layer";
/// What these stand for unless the legend says otherwise.
const GIVEN: [(char, VoxelKind); 2] = [('.', VoxelKind::Block), ('-', VoxelKind::Keep)];
const MAX_SYMBOLS: usize = 255;

/// Whether a line is `layer`, with or without a number or a remark.
fn is_heading(line: &str) -> bool {
    let word = line.trim_start_matches('[').split(|letter: char| !letter.is_alphabetic()).next();
    word.is_some_and(|word| folded(word) == HEADING)
}

#[derive(Default)]
struct Reader {
    /// Each symbol as it was typed, with the byte that stands for it.
    symbols: BTreeMap<char, u8>,
    legend: Vec<Entry>,
    voxels: Vec<u8>,
    /// The symbols in a row, and the rows of each layer so far.
    width: usize,
    depths: Vec<usize>,
}

impl Reader {
    fn define(&mut self, symbol: char, entry: Entry) -> Result<u8, Problem> {
        if self.symbols.contains_key(&symbol) {
            return Err(Problem::Duplicate { kind: "symbol", name: symbol.to_string() });
        } else if self.legend.len() >= MAX_SYMBOLS {
            return Err(Problem::OverLimit { limit: MAX_SYMBOLS as u64, what: "symbols" });
        }
        // An ASCII symbol keeps its own byte while that is free.
        let mut bytes =
            u8::try_from(symbol).ok().filter(u8::is_ascii).into_iter().chain((0..=u8::MAX).rev());
        let byte = bytes.find(|&byte| self.legend.iter().all(|other| other.symbol != byte));
        let byte = byte.expect("there are more bytes than symbols");
        self.symbols.insert(symbol, byte);
        self.legend.push(Entry { symbol: byte, ..entry });
        Ok(byte)
    }

    fn read_legend(&mut self, line: &str, blocks: &Blocks) -> Result<(), Problem> {
        let mut letters = line.chars();
        let (symbol, rest) = (letters.next(), letters.as_str().trim_start());
        match symbol.zip(rest.strip_prefix(['=', ':'])) {
            Some((symbol, phrase)) => {
                self.define(symbol, Entry::read(Value::new(phrase), blocks)?).map(drop)
            }
            None if folded(line.trim_matches(['[', ']', ':'])) == "legend" => Ok(()),
            None => Err(Value::new(line)
                .invalid("one symbol and its meaning, as `# = stone`, or the line `layer`")),
        }
    }

    fn byte_of(&mut self, symbol: char) -> Result<u8, Problem> {
        match (self.symbols.get(&symbol), GIVEN.iter().find(|(given, _)| *given == symbol)) {
            (Some(&byte), _) => Ok(byte),
            (None, Some(&(_, kind))) => self.define(symbol, Entry::empty(kind)),
            (None, None) => Err(Problem::Refused(format!(
                "the legend, above the first layer, lacks the symbol `{symbol}`"
            ))),
        }
    }

    /// Refuses a layer that has ended with another number of rows than the first.
    fn end_layer(&self) -> Result<(), Problem> {
        match (self.depths.first(), self.depths.last()) {
            (_, Some(0)) => Err(Problem::Refused("the layer before this line has no rows".into())),
            (Some(first), Some(last)) if first != last => Err(Problem::Refused(format!(
                "the layer before this line has {last} rows, and the first has {first}"
            ))),
            _ => Ok(()),
        }
    }

    /// A fault comes with its column.
    fn read_line(&mut self, typed: &str, blocks: &Blocks) -> Result<(), (usize, Problem)> {
        let (line, most) = (typed.trim(), usize::from(MAX_MODEL_SIDE));
        let too_large = || (1, Problem::OverLimit { limit: most as u64, what: "blocks on a side" });
        if line.is_empty() || line.starts_with(COMMENT) && !self.symbols.contains_key(&'/') {
            return Ok(());
        } else if is_heading(line) {
            self.end_layer().map_err(|problem| (1, problem))?;
            self.depths.push(0);
            return if self.depths.len() > most { Err(too_large()) } else { Ok(()) };
        }
        let Some(depth) = self.depths.last_mut() else {
            return self.read_legend(line, blocks).map_err(|problem| (1, problem));
        };
        let symbols = || typed.chars().zip(1..).filter(|(symbol, _)| !symbol.is_whitespace());
        let width = symbols().count();
        *depth += 1;
        if width.max(*depth) > most {
            return Err(too_large());
        } else if self.voxels.is_empty() {
            self.width = width;
        }
        for (symbol, column) in symbols() {
            let byte = self.byte_of(symbol).map_err(|problem| (column, problem))?;
            self.voxels.push(byte);
        }
        if width != self.width {
            let cause = format!(
                "the row has {width} symbols, and the first has {}; write `.` for air, since spaces do not count",
                self.width
            );
            return Err((1, Problem::Refused(cause)));
        }
        Ok(())
    }
}

pub(super) fn read(file: &Path, text: &str, blocks: &Blocks) -> Result<OwnedModel, InputError> {
    let (mut reader, text) = (Reader::default(), Value::new(&format!("|{text}")).composed());
    let fault = |line, (column, problem)| {
        InputError::new(file, Place::Text { line, column, key: None }, problem)
    };
    let lines = text[1..].split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    for (line, number) in lines.clone().zip(1..) {
        reader.read_line(line, blocks).map_err(|problem| fault(number, problem))?;
    }
    reader.end_layer().map_err(|problem| fault(lines.count() + 1, (1, problem)))?;
    let Reader { legend, voxels, width, depths, .. } = reader;
    let missing = || {
        InputError::new(
            file,
            Place::File,
            Problem::Missing("a line `layer` with rows under it".into()),
        )
    };
    let size = [width, depths.len(), *depths.first().ok_or_else(missing)?].map(|side| side as u8);
    Ok(OwnedModel { name: stem(file), size, legend, voxels })
}

/// The text of a preset's model, whose symbols are all ASCII.
pub(in crate::blueprint) fn write(model: &Model, blueprint: &Blueprint) -> String {
    let mut text =
        format!("{COMMENT} Layers go from the bottom up, each with the north at the top.\n");
    for voxel in model.legend() {
        text += &format!("{} = {}\n", char::from(voxel.symbol), legend::phrase(voxel, blueprint));
    }
    let (owned, [width, _, depth]) = (OwnedModel::of(model), model.size().map(usize::from));
    for (y, layer) in owned.voxels.chunks(width * depth).enumerate() {
        text += &format!("\n{HEADING} {y}\n");
        for row in layer.chunks(width) {
            text.extend(row.iter().copied().map(char::from).chain(['\n']));
        }
    }
    text
}
