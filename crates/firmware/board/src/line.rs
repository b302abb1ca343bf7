//! A line of output, built word by word.

const CAPACITY: usize = 120;

/// Words and numbers, with a space between them. What does not fit is left off.
pub struct Line {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl Line {
    /// A line that begins with `word`.
    pub fn new(word: &str) -> Self {
        let mut line = Self { bytes: [0; CAPACITY], len: 0 };
        line.push(word.as_bytes());
        line
    }

    pub fn word(&mut self, word: &str) -> &mut Self {
        self.push(b" ");
        self.push(word.as_bytes());
        self
    }

    /// Adds a number as eight hexadecimal digits, which needs no division.
    pub fn number(&mut self, number: u32) -> &mut Self {
        self.push(b" ");
        for digit in (0..8).rev() {
            self.push(&[b"0123456789abcdef"[(number >> (4 * digit) & 15) as usize]]);
        }
        self
    }

    pub fn print(&mut self) {
        self.push(b"\n");
        crate::write(&self.bytes[..self.len]);
    }

    #[inline(never)]
    fn push(&mut self, bytes: &[u8]) {
        for (slot, &byte) in self.bytes.iter_mut().skip(self.len).zip(bytes) {
            *slot = byte;
            self.len += 1;
        }
    }
}
