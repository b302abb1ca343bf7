//! Serves one save until it is told to stop.

use anyhow::{Context, Result};
use clap::Parser;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use terrella::life::Life;
use terrella::{Budget, Config, World};
use terrella_host::pool::Pool;
use terrella_net::Event;
use terrella_server::{NewWorld, Options, Server, StopSignal, print_line, start_life};

const TICK: Duration = Duration::from_millis(20);
/// After a longer stall the world does not leap ahead.
const LONGEST_TICK_MS: u32 = 1000;
/// Workers generate, so a tick only reads and writes the save.
const TICK_UNITS: u32 = 400_000;
const AUTOSAVE_MS: u32 = 30_000;

/// Serves a Terrella world to the players who have its invitation. Ctrl-C saves and stops.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// The save to go on with, or to create
    #[arg(value_name = "FILE")]
    save: PathBuf,
    #[command(flatten)]
    new_world: NewWorld,
    #[command(flatten)]
    options: Options,
}

fn log(event: Event) {
    match event {
        Event::Joined(_, name) => print_line(format_args!("{name} joined")),
        Event::Left(_, name) => print_line(format_args!("{name} left")),
        Event::Chat { from, text } => print_line(format_args!("<{from}> {text}")),
        _ => {}
    }
}

fn serve(args: &Args) -> Result<()> {
    let stop = StopSignal::catch()?;
    let config =
        args.options.world_config(Config { autosave_ms: AUTOSAVE_MS, ..Config::desktop(0) });
    let mut world = args.new_world.open_or_create(&args.save, config)?;
    if world.read(|world| world.dropped_commit()) {
        print_line("The last save was cut off; this is the one before.");
    }
    let mut life = start_life(&mut world, &config)?;
    let mut server = world.write(|world| Server::start(world, &args.save, &args.options, None))?;
    let mut pool = Pool::for_owned(&mut world, Pool::default_workers())?;
    print_line(server.announcement());

    world.write(|world| {
        pool.set_meshing(world, None);
        run(world, &mut life, &mut server, &mut pool, &stop);
        if let Err(error) = save(world, &server) {
            print_line(format_args!(
                "warning: {error:#}; play goes on. Stop it again for a last try."
            ));
            run(world, &mut life, &mut server, &mut pool, &stop);
            save(world, &server)?;
        }
        print_line("Saved.");
        Ok(())
    })
}

fn run(
    world: &mut World<'_>,
    life: &mut Life<'_>,
    server: &mut Server,
    pool: &mut Pool<'_>,
    stop: &StopSignal,
) {
    let (mut clock, mut last_error) = (Instant::now(), None);
    while !stop.take() {
        std::thread::sleep(TICK.saturating_sub(clock.elapsed()));
        let whole_ms = clock.elapsed().as_millis() as u64;
        clock += Duration::from_millis(whole_ms);
        let elapsed_ms = whole_ms.min(LONGEST_TICK_MS.into()) as u32;
        // While nobody is there the world's clock rests, so no night falls unseen.
        let world_ms = if server.host.players().next().is_some() { elapsed_ms } else { 0 };
        if let Err(error) = world.update(world_ms, &mut Budget::new(TICK_UNITS))
            && last_error.replace(error) != Some(error)
        {
            print_line(format_args!("warning: {error}; play goes on, and saving is tried again"));
        }
        pool.update(world);
        server.update(world, life, elapsed_ms);
        std::iter::from_fn(|| server.host.next_event()).for_each(log);
    }
}

fn save(world: &mut World<'_>, server: &Server) -> Result<()> {
    // A refusal costs only the players' last steps, so the rest is saved first.
    let stored = server.host.store(world);
    world.close().context("the world was not saved")?;
    stored.context("the players' last steps were not saved")
}

fn main() -> ExitCode {
    let args = Args::parse();
    let Err(error) = serve(&args) else { return ExitCode::SUCCESS };
    eprintln!("error: {}: {error:#}", args.save.display());
    ExitCode::FAILURE
}
