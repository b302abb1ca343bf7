//! The soak: many simulated sessions on all cores.

use clap::Parser;
use rayon::iter::{ParallelBridge, ParallelIterator};
use std::{
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    process::ExitCode,
    sync::Mutex,
    time::{Duration, Instant, SystemTime},
};
use terrella_harness::{Dice, Setup, Tally, living, simulate, together};

const DEFAULT_STEPS: u64 = 2000;
const DEFAULT_SECONDS: u64 = 10;
const PROGRESS_INTERVAL: Duration = Duration::from_secs(5);

/// Plays simulated sessions with power cuts against a plain model. A seed picks a session's whole
/// configuration. Without flags, fresh seeds are played for 10 seconds.
#[derive(Parser)]
#[command(bin_name = "cargo xtask soak")]
struct Args {
    /// Plays this one session
    #[arg(long, conflicts_with = "seeds")]
    seed: Option<u64>,
    /// Plays the sessions from A up to, but not including, B
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    seeds: Option<Range<u64>>,
    /// Actions in each session [default: 2000, or no limit for one seed with --seconds]
    #[arg(long)]
    steps: Option<u64>,
    /// Plays in a living world, and counts every item and creature after each power cut
    #[arg(long)]
    living: bool,
    /// Stops after this time
    #[arg(long)]
    seconds: Option<u64>,
    /// Plays a host with so many clients over a simulated network; a step is then a frame of 50 ms
    #[arg(long, value_name = "N", conflicts_with = "living", value_parser = clap::value_parser!(u16).range(1..=256))]
    players: Option<u16>,
}

fn parse_range(text: &str) -> Result<Range<u64>, &'static str> {
    let ends = text.split_once("..").and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
    ends.map(|(a, b)| a..b).filter(|range| !range.is_empty()).ok_or("write A..B, with A below B")
}

struct Summary {
    tally: Tally,
    sessions: u64,
    last_shown: Instant,
}

fn main() -> ExitCode {
    let (args, start) = (Args::parse(), Instant::now());
    let chosen = args.seed.map(|seed| seed..=seed).or(args.seeds.map(|a| a.start..=a.end - 1));
    let seconds = args.seconds.or(chosen.is_none().then_some(DEFAULT_SECONDS));
    let is_endless = args.seed.is_some() && seconds.is_some();
    let steps = args.steps.unwrap_or(if is_endless { u64::MAX } else { DEFAULT_STEPS });
    let has_time = || seconds.is_none_or(|seconds| start.elapsed().as_secs() < seconds);
    let now_ms = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
    let seeds = chosen.unwrap_or_else(|| now_ms()..=u64::MAX);
    let (describe, flag): (fn(u64) -> String, _) = match (args.players, args.living) {
        (Some(players), _) => {
            (|_| "a host and its clients".into(), format!(" --players {players}"))
        }
        (_, true) => (|_| "a living world".into(), " --living".into()),
        _ => (|seed| Setup::roll(&mut Dice::seeded(seed)).to_string(), String::new()),
    };
    match args.seed {
        Some(seed) => eprintln!("seed {seed}: {}", describe(seed)),
        None => eprintln!("seeds from {}, {steps} steps each", seeds.start()),
    }

    let summary = Mutex::new(Summary { tally: Tally::default(), sessions: 0, last_shown: start });
    let outcome = seeds.take_while(|_| has_time()).par_bridge().try_for_each(|seed| {
        let mut taken = 0;
        let goes_on = || {
            let goes_on = taken < steps && has_time();
            taken += u64::from(goes_on);
            goes_on
        };
        let play = if args.living { living::simulate } else { simulate };
        let played = catch_unwind(AssertUnwindSafe(|| match args.players {
            Some(players) => together::simulate(Dice::seeded(seed), players, goes_on),
            None => play(Dice::seeded(seed), goes_on),
        }));
        let tally = played.map_err(|_| (seed, taken))?;
        let Summary { tally: total, sessions, last_shown } = &mut *summary.lock().unwrap();
        *total += tally;
        *sessions += 1;
        if last_shown.elapsed() >= PROGRESS_INTERVAL {
            *last_shown = Instant::now();
            let (seconds, cuts) = (start.elapsed().as_secs(), total.get(Tally::POWER_CUTS));
            eprintln!("{seconds:>6} s  {sessions} sessions, {cuts} power cuts");
        }
        Ok(())
    });

    let Summary { tally, sessions, .. } = summary.into_inner().unwrap();
    let seconds = start.elapsed().as_secs_f32();
    if let Err((seed, steps)) = outcome {
        eprintln!("\nseed {seed}: {}", describe(seed));
        eprintln!("It failed after {sessions} sound sessions and {seconds:.1} s. Replay it with:");
        eprintln!("    cargo xtask soak{flag} --seed {seed} --steps {steps}");
        return ExitCode::FAILURE;
    }
    println!("{tally}{sessions} sessions in {seconds:.1} s, no violation");
    ExitCode::SUCCESS
}
