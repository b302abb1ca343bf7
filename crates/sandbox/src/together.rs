//! The options for playing with others.

use crate::game::Game;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use terrella::Config;
use terrella_server::transport::{Invitation, Name, PlayerKey};
use terrella_server::{Guest, Options, Server, print_line};

/// The options that only a game with a save of its own can follow.
const OF_OWN_WORLD: [&str; 7] = ["host", "save", "seed", "preset", "at", "time", "creative"];

#[derive(clap::Args)]
#[command(next_help_heading = "Playing together")]
pub struct Together {
    /// Lets others join this world, and prints their invitation
    #[arg(long)]
    host: bool,
    /// Plays on the server of this invitation; - reads it from the standard input
    #[arg(long, value_name = "INVITATION", conflicts_with_all = OF_OWN_WORLD)]
    join: Option<String>,
    /// What the others call you [default: Host, or Guest and four digits]
    #[arg(long, value_name = "NAME")]
    name: Option<Name>,
    /// The key by which you own your names [default: .terrella/player.key in your home folder]
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    #[command(flatten)]
    server: Options,
}

impl Together {
    fn key(&self) -> Result<PlayerKey> {
        if let Some(path) = &self.key {
            return Ok(PlayerKey::open_or_create(path)?);
        }
        let folder = std::env::home_dir()
            .context("you have no home folder; name a file with --key")?
            .join(".terrella");
        std::fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        Ok(PlayerKey::open_or_create(&folder.join("player.key"))?)
    }

    pub fn invitation(&self) -> Result<Option<Invitation>> {
        let Some(text) = &self.join else { return Ok(None) };
        let typed = if text == "-" { std::io::stdin().lines().next().transpose()? } else { None };
        Ok(Some(typed.as_ref().unwrap_or(text).parse()?))
    }

    pub fn join(&self, invitation: Invitation, config: Config) -> Result<Game> {
        let key = self.key()?;
        let name = self.name.clone().unwrap_or_else(|| key.guest_name(&invitation));
        let (guest, world) = Guest::join(invitation, name, key, config)?;
        Game::as_guest(world, &config, guest)
    }

    /// The configuration of the game's own world, with room for guests if it hosts.
    pub fn world_config(&self, own: Config) -> Config {
        if self.host { self.server.world_config(own) } else { own }
    }

    /// Starts the server, if the game is to host.
    pub fn host(&self, game: &mut Game, save: &Path) -> Result<()> {
        if !self.host {
            return Ok(());
        }
        let (name, key) = (self.name.clone().map_or_else(|| "Host".parse(), Ok)?, self.key()?);
        let server = game
            .world
            .write(|world| Server::start(world, save, &self.server, Some((&name, &key))))?;
        print_line(server.announcement());
        game.host(server, name.as_str())
    }
}
