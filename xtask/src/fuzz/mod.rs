//! Runs the targets in `fuzz/` one after another.

use anyhow::Context;
use xshell::{Shell, cmd};

const TARGETS: [&str; 8] =
    ["chunk_codec", "mount", "blueprint", "import", "actions", "vox", "net_host", "net_client"];

#[derive(clap::Args)]
pub struct Args {
    /// How long each target runs
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// The targets to run; all of them if none is named
    #[arg(value_parser = TARGETS)]
    targets: Vec<String>,
}

pub fn run(shell: &Shell, args: Args) -> anyhow::Result<()> {
    cmd!(shell, "cargo fuzz --version")
        .quiet()
        .read()
        .context("cargo-fuzz is missing; install it with `cargo install cargo-fuzz`")?;
    let is_chosen = |name: &&str| args.targets.is_empty() || args.targets.iter().any(|t| t == name);
    for target in TARGETS.into_iter().filter(is_chosen) {
        // The code under test has no `unsafe`, so a sanitizer would only cost time.
        let build = ["--sanitizer", "none", "--codegen-units", "16"];
        let total_time = format!("-max_total_time={}", args.seconds);
        let limits = [
            "-timeout=30",
            "-max_len=2048",
            "-verbosity=0",
            "-print_funcs=0",
            "-print_final_stats=1",
        ];
        cmd!(shell, "cargo fuzz run {build...} {target} -- {total_time} {limits...}")
            .run()
            .with_context(|| {
                format!("fuzzing `{target}` failed; its input is in fuzz/artifacts")
            })?;
    }
    Ok(())
}
