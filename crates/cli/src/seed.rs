//! `terrella seed`.

use anyhow::Result;
use terrella::{Seed, SeedHash};

/// Print the seed that a text stands for
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  terrella seed \"hello world\"
  terrella seed -7
  terrella seed 2024 --hash fnv1a")]
pub struct Args {
    /// A whole number, which is the seed itself, or any other text, which is hashed by MD5
    #[arg(allow_negative_numbers = true)]
    text: String,
    /// Hash the text this way, also if it is a number
    #[arg(long, ignore_case = true)]
    hash: Option<Hash>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Hash {
    Md5,
    Fnv1a,
    Murmur3,
}

impl Args {
    pub fn run(self) -> Result<()> {
        crate::output::print(match self.hash {
            None => Seed::from_text(&self.text),
            Some(Hash::Md5) => Seed::hashed(&self.text, SeedHash::Md5),
            Some(Hash::Fnv1a) => Seed::hashed(&self.text, SeedHash::Fnv1a),
            Some(Hash::Murmur3) => Seed::hashed(&self.text, SeedHash::Murmur3),
        }?)
    }
}
