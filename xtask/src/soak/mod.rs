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
    // Optimised, but with the overflow checks that a test needs.
    let checks = "profile.release.overflow-checks=true";
    let soak = cmd!(shell, "cargo run --quiet --release --config {checks} -p terrella-harness");
    Ok(soak.args(["--target-dir", "target/soak", "--"]).args(flags).quiet().run()?)
}
