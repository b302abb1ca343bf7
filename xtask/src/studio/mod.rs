//! Builds the npm package and the studio's page, and serves, tests or measures them.

mod bindings;

use anyhow::Result;
use bindings::{Bindings, Entry};
use xshell::Shell;

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Args {
    /// Builds only the module that the page imports, for work on the page or the bindings
    #[arg(long)]
    bindings: bool,
    /// Only runs rustfmt and clippy on the bindings
    #[arg(long)]
    lint_bindings: bool,
}

pub fn run(shell: &Shell, args: Args) -> Result<()> {
    let bindings = Bindings::new(shell)?;
    if args.lint_bindings {
        return bindings.lint();
    }
    if !args.bindings {
        bindings.build(Entry::Game)?;
    }
    bindings.build(Entry::Design)
}
