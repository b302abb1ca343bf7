//! What a bare-metal program printed: lines of words, followed by hexadecimal numbers.

use anyhow::{Context, Result, bail, ensure};

/// A program that runs for longer is stuck, even while all the other parts share the CPU with it.
pub const PATIENCE_SECONDS: &str = "600";

#[derive(Clone, Default)]
pub struct Output(pub Vec<String>);

impl Output {
    /// The output of a program that must have run to its end.
    pub fn of_finished(text: &str) -> Result<Self> {
        text.lines().try_for_each(Self::refuse_panic)?;
        let output = Self(text.lines().map(String::from).collect());
        ensure!(output.is_finished(), "the program stopped early, after printing:\n{text}");
        Ok(output)
    }

    pub fn refuse_panic(line: &str) -> Result<()> {
        let Some(place) = line.strip_prefix("panicked") else { return Ok(()) };
        let Some((file, number)) = place.rsplit_once(' ') else {
            bail!("the program panicked, or its stack overflowed")
        };
        bail!("the program panicked at{file}:{}", u32::from_str_radix(number, 16).unwrap_or(0))
    }

    pub fn is_finished(&self) -> bool {
        self.0.last().is_some_and(|line| line == "finished")
    }

    /// The rest of each line that begins with these words.
    pub fn after<'a>(&'a self, words: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter_map(move |line| {
            let rest = line.strip_prefix(words)?;
            if rest.is_empty() { Some(rest) } else { rest.strip_prefix(' ') }
        })
    }

    /// The numbers of each line that begins with these words.
    pub fn numbers<'a>(&'a self, words: &'a str) -> impl Iterator<Item = Vec<u32>> {
        self.after(words).map(|rest| {
            rest.split(' ').filter_map(|word| u32::from_str_radix(word, 16).ok()).collect()
        })
    }

    /// The largest number that follows these words.
    pub fn number(&self, words: &str) -> Result<u32> {
        let firsts = self.numbers(words).filter_map(|numbers| numbers.first().copied());
        firsts.max().with_context(|| format!("the program printed no `{words}`"))
    }
}
