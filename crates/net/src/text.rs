//! Names and lines of chat, as plain values.

use bytemuck::{Pod, Zeroable};

/// The most bytes of UTF-8 in a player's name.
pub const NAME_BYTES: usize = 16;
/// The most bytes of UTF-8 in a line of chat. Packets under 150 bytes carry only the first 64.
pub const CHAT_BYTES: usize = 120;

/// A player's name.
pub type Name = Text<NAME_BYTES>;
/// A line of chat.
pub type Line = Text<CHAT_BYTES>;

/// The text is empty or too long, or has a character that controls a terminal or the direction of writing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a name has 1 to 16 bytes and a line 1 to 120, without control characters")]
pub struct BadText;

/// Up to `N` bytes of printable UTF-8, padded with zeros.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Text<const N: usize>([u8; N]);

impl<const N: usize> Text<N> {
    /// No text.
    pub const EMPTY: Self = Self([0; N]);

    /// Checks a text.
    pub fn new(text: &str) -> Result<Self, BadText> {
        let controls = |letter: char| {
            letter.is_control()
                || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let mut padded = Self::EMPTY;
        padded.0.get_mut(..text.len()).ok_or(BadText)?.copy_from_slice(text.as_bytes());
        if text.is_empty() || text.chars().any(controls) { Err(BadText) } else { Ok(padded) }
    }

    /// What it says.
    pub fn as_str(&self) -> &str {
        let len = self.0.iter().position(|&byte| byte == 0).unwrap_or(N);
        core::str::from_utf8(&self.0[..len]).unwrap_or_default()
    }
}

impl Line {
    /// As much as a segment of this length can carry.
    pub(crate) fn within(&self, segment_bytes: usize) -> &str {
        let text = self.as_str();
        if segment_bytes < CHAT_BYTES + NAME_BYTES + 4 {
            &text[..text.floor_char_boundary(64)]
        } else {
            text
        }
    }
}

impl<const N: usize> core::ops::Deref for Text<N> {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl<const N: usize> core::fmt::Display for Text<N> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.pad(self)
    }
}

impl<const N: usize> core::fmt::Debug for Text<N> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.as_str().fmt(f)
    }
}
