//! Runs the harness's soak, which is a program of its own so that `xtask` stays quick to build.

use xshell::{Shell, cmd};

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    /// `--seed N` or `--seeds A..B`, and `--steps N` or `--seconds N`; see `--help`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    flags: Vec<String>,
}

pub fn run(shell: &Shell, Args { flags }: Args) -> anyhow::Result<()> {
    // The test profile is optimised, and keeps overflow checks and debug assertions.
    Ok(cmd!(shell, "cargo run --quiet -p terrella-harness -- {flags...}").quiet().run()?)
}
