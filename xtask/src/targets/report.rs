//! Prints each result beside its limit, and remembers those that miss.

use super::output::Output;
use anyhow::{Result, bail};

#[derive(Default)]
pub struct Report {
    misses: Vec<String>,
}

impl Report {
    /// A figure without a limit.
    pub fn note(&self, what: &str, value: u32) {
        println!("     {what:<68} {value:>9}");
    }

    /// A figure that must not be over `limit`.
    pub fn at_most(&mut self, what: &str, value: u32, limit: u32) {
        self.holds(&format!("{what:<68} {value:>9} of {limit}"), value <= limit);
    }

    /// A claim that must be true.
    pub fn holds(&mut self, claim: &str, is_true: bool) {
        println!("{} {claim}", if is_true { "ok  " } else { "MISS" });
        if !is_true {
            self.misses.push(claim.into());
        }
    }

    /// `output` must have the lines of `expected` that begin with `words`, and there must be some.
    pub fn same_hashes(&mut self, what: &str, words: &str, output: &Output, expected: &Output) {
        let [found, expected] = [output, expected].map(|lines| Vec::from_iter(lines.after(words)));
        let claim = format!("{what}: {} hashes equal the desktop's", expected.len());
        self.holds(&claim, !expected.is_empty() && found == expected);
        for line in expected.iter().filter(|line| !found.contains(line)) {
            println!("       only on the desktop: {line}");
        }
        for line in found.iter().filter(|line| !expected.contains(line)) {
            println!("       only on the target:  {line}");
        }
    }

    /// Runs some checks. If they cannot be finished, that is a miss, and the others still run.
    pub fn attempt(&mut self, checks: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = checks(self) {
            self.holds(&format!("{error:#}"), false);
        }
    }

    /// Takes over the misses of another part.
    pub fn add(&mut self, other: Self) {
        self.misses.extend(other.misses);
    }

    pub fn finish(self) -> Result<()> {
        if !self.misses.is_empty() {
            bail!("these do not hold:\n  {}", self.misses.join("\n  "));
        }
        Ok(())
    }
}
