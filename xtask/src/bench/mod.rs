//! Builds `crates/bench` as games are built, for any CPU, runs it, and prints one table.
//! Only quick-noise is also built for this CPU.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub struct Args {
    /// Exit with an error that names the goals which are missed
    #[arg(long)]
    check: bool,
    /// Run only the comparisons whose names hold this text
    #[arg(long, value_name = "NAME", default_value = "", hide_default_value = true)]
    only: String,
}

pub fn run(shell: &Shell, Args { check, only }: Args) -> Result<()> {
    let native = cmd!(
        shell,
        "cargo build --release --manifest-path crates/bench/quick/Cargo.toml --target-dir target/bench-native"
    );
    native.env("RUSTFLAGS", "-Ctarget-cpu=native").run()?;
    let native = shell.current_dir().join("target/bench-native/release/terrella-bench-quick");

    let command = cmd!(
        shell,
        "cargo run --release --manifest-path crates/bench/Cargo.toml --target-dir target/bench-default -- {only}"
    );
    let results = command.env("RUSTFLAGS", "").env("QUICK_NOISE_NATIVE", native).read()?;

    println!("| work | unit | ours | beside | its cost | goal | ratio |");
    println!("{}|", "|---".repeat(7));
    let mut misses = Vec::new();
    for line in results.lines() {
        let fields: Vec<_> = line.split('\t').collect();
        let [name, unit, cost, peer, peer_cost, goal, ratio, verdict] =
            fields.try_into().ok().with_context(|| format!("cannot read the result `{line}`"))?;
        println!("| {name} | {unit} | {cost} | {peer} | {peer_cost} | {goal} | {ratio} |");
        if verdict != "met" {
            misses.push(format!("{name}: {ratio}, where the goal is {goal}"));
        }
    }
    if !misses.is_empty() {
        let misses = format!("these fall short:\n  {}", misses.join("\n  "));
        ensure!(!check, misses);
        eprintln!("{misses}");
    }
    Ok(())
}
