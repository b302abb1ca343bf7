//! Builds `crates/bench` for any CPU and for this one, runs both, and prints one table.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

/// How many times the native build's cost the default build may have.
const DEFAULT_BUILD_LIMIT: f64 = 2.0;

#[derive(clap::Args)]
pub struct Args {
    /// Exit with an error that names the goals which are missed
    #[arg(long)]
    check: bool,
    /// Run only the comparisons whose names hold this text
    #[arg(long, value_name = "NAME", default_value = "", hide_default_value = true)]
    only: String,
}

/// One comparison in one build.
struct Outcome<'a> {
    name: &'a str,
    unit: &'a str,
    cost: f64,
    peer: &'a str,
    peer_cost: f64,
    goal: &'a str,
    ratio: &'a str,
    met: bool,
}

pub fn run(shell: &Shell, args: Args) -> Result<()> {
    let native = measure(shell, "native", "-Ctarget-cpu=native", &args.only)?;
    let default = measure(shell, "default", "", &args.only)?;

    println!(
        "| work | unit | ours | beside | its cost | goal | ratio | ours, default build | ratio | default / native |"
    );
    println!("{}|", "|---".repeat(10));
    let mut misses = Vec::new();
    for (native, default) in native.lines().zip(default.lines()) {
        let Outcome { name, unit, cost, peer, peer_cost, goal, ratio, met } = parse(native)?;
        let default = parse(default)?;
        let slowdown = default.cost / cost;
        println!(
            "| {name} | {unit} | {cost:.2} | {peer} | {peer_cost:.2} | {goal} | {ratio} | {:.2} | {} | {slowdown:.2} |",
            default.cost, default.ratio,
        );
        if !met {
            misses.push(format!("{name}: {ratio}, where the goal is {goal}"));
        }
        if slowdown > DEFAULT_BUILD_LIMIT {
            misses.push(format!(
                "{name}: the default build costs {slowdown:.2} times the native one"
            ));
        }
    }
    if !misses.is_empty() {
        let misses = format!("these fall short:\n  {}", misses.join("\n  "));
        ensure!(!args.check, misses);
        eprintln!("{misses}");
    }
    Ok(())
}

fn measure(shell: &Shell, build: &str, flags: &str, only: &str) -> Result<String> {
    eprintln!("The {build} build:");
    let command = cmd!(
        shell,
        "cargo run --release --manifest-path crates/bench/Cargo.toml --target-dir target/bench-{build} -- {only}"
    );
    Ok(command.env("RUSTFLAGS", flags).read()?)
}

fn parse(line: &str) -> Result<Outcome<'_>> {
    let fields: Vec<_> = line.split('\t').collect();
    let [name, unit, cost, peer, peer_cost, goal, ratio, verdict] =
        fields.try_into().ok().with_context(|| format!("cannot read the result `{line}`"))?;
    let (cost, peer_cost, met) = (cost.parse()?, peer_cost.parse()?, verdict == "met");
    Ok(Outcome { name, unit, cost, peer, peer_cost, goal, ratio, met })
}
