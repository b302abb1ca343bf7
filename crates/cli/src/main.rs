//! The `terrella` command.

mod area;
mod blocks;
mod blueprint;
mod locate;
mod map;
mod open_save;
mod output;
mod places;
mod progress;
mod rom;
mod save;
mod seed;
mod world;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  terrella map --seed \"hello world\" -o world.png
  terrella locate --seed \"hello world\" town
  terrella find --has town:200 --has river:50
  terrella blueprint new island
  terrella map --seed 7 --blueprint island --size 900x900 -o island.png --watch
  terrella save new game.sav --seed 7 --medium sram:32K
  terrella rom terrella.gba --seed 7 --blueprint island -o island.gba";

/// Draws and exports endless worlds, builds blueprints, and looks after saves.
#[derive(Parser)]
#[command(name = "terrella", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Seed(seed::Args),
    Map(map::Args),
    Blocks(blocks::Args),
    Places(places::Args),
    Locate(locate::Args),
    Find(locate::FindArgs),
    #[command(subcommand)]
    Blueprint(blueprint::Command),
    #[command(subcommand)]
    Save(save::Command),
    Rom(rom::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(terrella completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Seed(args) => args.run(),
        Command::Map(args) => args.run(),
        Command::Blocks(args) => args.run(),
        Command::Places(args) => args.run(),
        Command::Locate(args) => args.run(),
        Command::Find(args) => args.run(),
        Command::Blueprint(command) => command.run(),
        Command::Save(command) => command.run(),
        Command::Rom(args) => args.run(),
        Command::Completions { shell } => {
            // The generator panics if it cannot write, as on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "terrella", &mut script);
            output::print(String::from_utf8(script)?.trim_end())
        }
    }
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Err(error) if !output::is_pipe_closed() => {
            output::note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
