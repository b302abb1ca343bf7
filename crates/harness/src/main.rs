//! The soak: many simulated sessions on all cores.

use clap::Parser;
use rayon::iter::{ParallelBridge, ParallelIterator};
use std::{
    collections::BTreeMap,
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
#[command(bin_name = "cargo xtask soak [--release]")]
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
    /// Stops after this time
    #[arg(long)]
    seconds: Option<u64>,
    /// Begins no further session after so many power cuts in the middle of saves
    #[arg(long, value_name = "N")]
    cuts: Option<u64>,
    /// Plays in a living world, and counts every item and creature after each power cut
    #[arg(long, group = "kind")]
    living: bool,
    /// Plays a host with so many clients over a simulated network; a step is then a frame of 50 ms
    #[arg(long, value_name = "N", group = "kind", value_parser = clap::value_parser!(u16).range(1..=256))]
    players: Option<u16>,
    /// Lets the seed also pick the kind of session: plain, living, or with 2 to 4 clients
    #[arg(long, group = "kind")]
    all: bool,
}

fn parse_range(text: &str) -> Result<Range<u64>, &'static str> {
    let ends = text.split_once("..").and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
    ends.map(|(a, b)| a..b).filter(|range| !range.is_empty()).ok_or("write A..B, with A below B")
}

#[derive(Clone, Copy)]
enum Kind {
    Plain,
    Living,
    Together { players: u16 },
}

impl Kind {
    fn of(args: &Args, seed: u64) -> Self {
        match (args.players, args.all.then_some(seed % 16)) {
            (Some(players), _) => Self::Together { players },
            (_, Some(0)) => Self::Together { players: 2 + (seed / 16 % 3) as u16 },
            (_, Some(1..8)) => Self::Living,
            _ if args.living => Self::Living,
            _ => Self::Plain,
        }
    }

    fn play(self, seed: u64, goes_on: impl FnMut() -> bool) -> Tally {
        let dice = Dice::seeded(seed);
        match self {
            Self::Plain => simulate(dice, goes_on),
            Self::Living => living::simulate(dice, goes_on),
            Self::Together { players } => together::simulate(dice, players, goes_on),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Plain => "a world beside its model",
            Self::Living => "a living world",
            Self::Together { .. } => "a host and its clients",
        }
    }

    fn describe(self, seed: u64) -> String {
        match self {
            Self::Plain => Setup::roll(&mut Dice::seeded(seed)).to_string(),
            _ => self.name().into(),
        }
    }

    fn flag(self) -> String {
        match self {
            Self::Plain => String::new(),
            Self::Living => " --living".into(),
            Self::Together { players } => format!(" --players {players}"),
        }
    }
}

struct Summary {
    /// One for each kind of session, by its name.
    tallies: BTreeMap<&'static str, Tally>,
    sessions: u64,
    last_shown: Instant,
}

impl Summary {
    fn cuts(&self) -> u64 {
        self.tallies.values().map(|tally| tally.get(Tally::POWER_CUTS)).sum()
    }
}

fn main() -> ExitCode {
    let (args, start) = (Args::parse(), Instant::now());
    let range = args.seeds.clone().map(|seeds| seeds.start..=seeds.end - 1);
    let chosen = args.seed.map(|seed| seed..=seed).or(range);
    let has_no_end = chosen.is_none() && args.cuts.is_none();
    let seconds = args.seconds.or(has_no_end.then_some(DEFAULT_SECONDS));
    let is_endless = args.seed.is_some() && seconds.is_some();
    let steps = args.steps.unwrap_or(if is_endless { u64::MAX } else { DEFAULT_STEPS });
    let has_time = || seconds.is_none_or(|seconds| start.elapsed().as_secs() < seconds);
    let now_ms = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
    let seeds = chosen.unwrap_or_else(|| now_ms()..=u64::MAX);
    match args.seed {
        Some(seed) => eprintln!("seed {seed}: {}", Kind::of(&args, seed).describe(seed)),
        None => eprintln!("seeds from {}, {steps} steps each", seeds.start()),
    }

    let summary = Mutex::new(Summary { tallies: BTreeMap::new(), sessions: 0, last_shown: start });
    let lacks_cuts = || args.cuts.is_none_or(|cuts| summary.lock().unwrap().cuts() < cuts);
    let outcome =
        seeds.take_while(|_| has_time() && lacks_cuts()).par_bridge().try_for_each(|seed| {
            let (kind, mut taken) = (Kind::of(&args, seed), 0);
            let goes_on = || {
                let goes_on = taken < steps && has_time();
                taken += u64::from(goes_on);
                goes_on
            };
            let played = catch_unwind(AssertUnwindSafe(|| kind.play(seed, goes_on)));
            let tally = played.map_err(|_| (seed, taken))?;
            let mut summary = summary.lock().unwrap();
            *summary.tallies.entry(kind.name()).or_default() += tally;
            summary.sessions += 1;
            if summary.last_shown.elapsed() >= PROGRESS_INTERVAL {
                summary.last_shown = Instant::now();
                let (seconds, sessions) = (start.elapsed().as_secs(), summary.sessions);
                eprintln!("{seconds:>6} s  {sessions} sessions, {} power cuts", summary.cuts());
            }
            Ok(())
        });

    let summary = summary.into_inner().unwrap();
    let (sessions, cuts, seconds) =
        (summary.sessions, summary.cuts(), start.elapsed().as_secs_f32());
    if let Err((seed, steps)) = outcome {
        let kind = Kind::of(&args, seed);
        eprintln!("\nseed {seed}: {}", kind.describe(seed));
        eprintln!("It failed after {sessions} sound sessions and {seconds:.1} s. Replay it with:");
        eprintln!("    cargo xtask soak{} --seed {seed} --steps {steps}", kind.flag());
        return ExitCode::FAILURE;
    }
    summary.tallies.iter().for_each(|(kind, tally)| println!("{kind}:\n{tally}"));
    println!("{sessions} sessions with {cuts} power cuts in {seconds:.1} s, no violation");
    ExitCode::SUCCESS
}
