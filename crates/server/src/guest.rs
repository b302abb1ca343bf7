//! A client with its link to a server.

use crate::transport::{
    DialError, Farewell, Invitation, Link, MAX_PACKET_BYTES, Name, PlayerKey, dial,
};
use anyhow::{Result, bail, ensure};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use terrella::{Blueprints, Budget, Config, World};
use terrella_host::owned::OwnedWorld;
use terrella_net::{Client, ClientConfig, ClientState, PRESETS};

const CLIENT_UNITS: u32 = 1_000_000;
const JOINING_FRAME: Duration = Duration::from_millis(5);
/// Joining is given up after so long without a byte of the blueprints.
const PATIENCE: Duration = Duration::from_secs(30);
const REDIAL_PAUSE: Duration = Duration::from_secs(1);

struct Ticket {
    invitation: Invitation,
    name: Name,
    key: PlayerKey,
}

impl Ticket {
    fn dial(&self) -> Result<Link, DialError> {
        dial(&self.invitation, &self.name, &self.key)
    }
}

enum Line {
    Open(Link),
    Redialling(JoinHandle<Result<Link, DialError>>),
    /// For good, and why.
    Closed(String),
}

/// Plays on a server. If that stops or falls silent, it keeps calling, and joins again.
pub struct Guest {
    /// The game acts through it, and reads its events.
    pub client: Client<'static>,
    ticket: Arc<Ticket>,
    line: Line,
}

impl Guest {
    /// Waits until the player is in the server's world, and gives its copy of that. `config` is the copy's,
    /// whose radius should be no more than [`ClientConfig::INTERNET`]'s.
    pub fn join(
        invitation: Invitation,
        name: Name,
        key: PlayerKey,
        config: Config,
    ) -> Result<(Self, OwnedWorld)> {
        let ticket = Arc::new(Ticket { invitation, name, key });
        let line = Line::Open(ticket.dial()?);
        let own = ClientConfig { radius: config.radius, ..ClientConfig::INTERNET };
        let blueprints = Blueprints { current: None, known: &PRESETS };
        let client =
            Client::new(vec![0; own.words()].leak(), &own, blueprints, std::process::id())?;
        let mut guest = Self { client, ticket, line };

        guest.wait_for(ClientState::Invited, None)?;
        let others = 0..guest.client.other_dimensions();
        let builder =
            others.fold(OwnedWorld::builder(config), |builder, _| builder.dimension(None));
        let mut world = builder
            .unsaved_by(|memory, config, others| guest.client.open(memory, config, others))?;
        world.write(|world| guest.wait_for(ClientState::Playing, Some(world)))?;
        Ok((guest, world))
    }

    fn wait_for(&mut self, state: ClientState, mut world: Option<&mut World<'_>>) -> Result<()> {
        let mut progress = (0, Instant::now());
        while self.client.state() != state {
            thread::sleep(JOINING_FRAME);
            self.update(world.as_deref_mut(), JOINING_FRAME.as_millis() as u32);
            if let Line::Closed(why) = &self.line {
                bail!("{why}");
            } else if self.client.fetched_bytes() != progress.0 {
                progress = (self.client.fetched_bytes(), Instant::now());
            }
            ensure!(progress.1.elapsed() < PATIENCE, "the server has stopped answering");
        }
        Ok(())
    }

    /// One frame, after the world's: takes in packets, runs the client, and sends.
    pub fn update(&mut self, world: Option<&mut World<'_>>, elapsed_ms: u32) {
        self.line = match std::mem::replace(&mut self.line, Line::Closed(String::new())) {
            Line::Open(mut link) => match link.receive(|packet| self.client.receive(packet)) {
                Ok(()) => Line::Open(link),
                Err(Farewell::Stopped | Farewell::Lost) => self.redial(),
                Err(why) => Line::Closed(why.to_string()),
            },
            Line::Redialling(call) if call.is_finished() => {
                match call.join().expect("dialling does not panic") {
                    Ok(link) => Line::Open(link),
                    Err(
                        DialError::Io(_)
                        | DialError::Silent
                        | DialError::Refused(Farewell::Stopped | Farewell::Lost),
                    ) => self.redial(),
                    Err(why) => Line::Closed(why.to_string()),
                }
            }
            line => line,
        };
        self.client.update(world, elapsed_ms, &mut Budget::new(CLIENT_UNITS));
        let mut packet = [0; MAX_PACKET_BYTES];
        while let Line::Open(link) = &self.line
            && let len @ 1.. = self.client.send(&mut packet)
        {
            link.send(&packet[..len]);
        }
        if let ClientState::Refused(why) = self.client.state() {
            self.line = Line::Closed(why.to_string());
        }
    }

    fn redial(&self) -> Line {
        let ticket = Arc::clone(&self.ticket);
        Line::Redialling(thread::spawn(move || {
            thread::sleep(REDIAL_PAUSE);
            ticket.dial()
        }))
    }

    /// Why the player cannot play just now, if they cannot.
    pub fn trouble(&self) -> Option<&str> {
        match (&self.line, self.client.state()) {
            (Line::Open(_), ClientState::Playing) => None,
            (Line::Closed(why), _) => Some(why),
            _ => Some("the server is gone; waiting for it to come back"),
        }
    }
}
