//! How a text file was saved, so that it can be saved alike.

use std::io::Read;

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub has_mark: bool,
    pub line_end: &'static str,
}

impl Style {
    /// `text` is what the `bytes` decode to.
    pub fn of(mut bytes: impl Read, text: &str) -> Self {
        let mut start = [0; 2];
        let has_mark = bytes.read_exact(&mut start).is_ok()
            && matches!(start, [0xef, 0xbb] | [0xff, 0xfe] | [0xfe, 0xff]);
        let first = text.find(['\r', '\n']).map(|at| &text[at..]).unwrap_or_default();
        let line_end = ["\r\n", "\r"].into_iter().find(|end| first.starts_with(end));
        Self { has_mark, line_end: line_end.unwrap_or("\n") }
    }

    /// Always in UTF-8.
    pub fn bytes(self, text: &str) -> Vec<u8> {
        [if self.has_mark { BYTE_ORDER_MARK } else { "" }, text].concat().into()
    }
}
