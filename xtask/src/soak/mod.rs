//! Runs the harness's soak, which is a program of its own so that `xtask` stays quick to build.

use xshell::{Shell, cmd};

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    /// Builds for longer and plays faster, with the same checks. It comes before the other flags
    #[arg(long)]
    release: bool,
    /// `--seed N` or `--seeds A..B`, and `--steps N`, `--seconds N` or `--cuts N`; see `--help`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    flags: Vec<String>,
}

pub fn run(shell: &Shell, Args { release, flags }: Args) -> anyhow::Result<()> {
    // Both profiles keep overflow checks and debug assertions.
    let profile = if release { "soak" } else { "dev" };
    let soak =
        cmd!(shell, "cargo run --quiet --profile {profile} -p terrella-harness -- {flags...}");
    Ok(soak.quiet().run()?)
}
