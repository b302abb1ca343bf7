//! Who keeps the world: this game alone, this game for others too, or a server.

use super::{Game, Screen};
use anyhow::{Result, anyhow, bail};
use std::f32::consts::TAU;
use terrella::life::{Entity, Life, Survivor};
use terrella::{Budget, World};
use terrella_net::{Event, Intent, Player, PlayerId, Refusal};
use terrella_server::{Guest, Server};

/// Workers generate, so a tick only reads and writes the save.
const TICK_UNITS: u32 = 200_000;
const LIFE_UNITS: u32 = 400_000;
/// A pose counts angles in so many steps to the radian.
pub const POSE_STEPS: f32 = 256.0 / TAU;
/// A guest walks only where the server has told of every chunk within so many blocks.
const KNOWN_BLOCKS: i32 = 2;

pub enum Company {
    Alone,
    /// With the seat of this game's player.
    Host(Box<Server>, PlayerId),
    Guest(Box<Guest>),
}

impl Company {
    /// Runs a job with the player's survivor in its place at the host or the client.
    fn lend<T>(
        &mut self,
        survivor: &mut Survivor,
        job: impl FnOnce(&mut Self, &mut Survivor) -> T,
    ) -> T {
        self.seated().into_iter().for_each(|seated| *seated = *survivor);
        let result = job(self, survivor);
        self.seated().into_iter().for_each(|seated| *survivor = *seated);
        result
    }

    fn seated(&mut self) -> Option<&mut Survivor> {
        match self {
            Self::Alone => None,
            Self::Host(server, seat) => server.host.survivor_mut(*seat),
            Self::Guest(guest) => Some(guest.client.survivor_mut()),
        }
    }

    fn update(
        &mut self,
        world: &mut World<'_>,
        life: &mut Life<'_>,
        survivor: &mut Survivor,
        elapsed_ms: u32,
    ) {
        let budget = &mut Budget::new(LIFE_UNITS);
        match self {
            Self::Alone => life.update(world, std::slice::from_mut(survivor), budget),
            Self::Host(server, _) => server.update(world, life, elapsed_ms),
            Self::Guest(guest) => {
                life.follow(world, budget);
                guest.update(Some(world), elapsed_ms);
            }
        }
    }

    fn next_event(&mut self) -> Option<Event> {
        match self {
            Self::Alone => None,
            Self::Host(server, _) => server.host.next_event(),
            Self::Guest(guest) => guest.client.next_event(),
        }
    }
}

impl Game {
    /// Seats the player in a server of their own world.
    pub fn host(&mut self, mut server: Server, name: &str) -> Result<()> {
        let seat = server.host.seat_local(name, self.survivor)?;
        self.company = Company::Host(Box::new(server), seat);
        self.messages.tell("The invitation is in the terminal; F11 copies it");
        Ok(())
    }

    pub fn is_guest(&self) -> bool {
        matches!(self.company, Company::Guest(_))
    }

    pub fn invitation(&self) -> Option<String> {
        let Company::Host(server, _) = &self.company else { return None };
        Some(server.invitation().to_string())
    }

    /// Why a guest cannot play just now.
    pub fn trouble(&self) -> Option<&str> {
        let Company::Guest(guest) = &self.company else { return None };
        guest.trouble()
    }

    pub(super) fn may_walk(&self) -> bool {
        let Company::Guest(guest) = &self.company else { return true };
        let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter();
        let mut near = corners.filter_map(|(x, z)| {
            self.survivor.block().offset(x * KNOWN_BLOCKS, 0, z * KNOWN_BLOCKS).ok()
        });
        guest.trouble().is_none() && near.all(|pos| guest.client.is_known(pos.chunk()))
    }

    pub(super) fn entities(&self) -> Vec<Entity> {
        self.world.read(|world| match &self.company {
            Company::Guest(guest) => guest.client.entities(world).collect(),
            _ => self.life.entities(world).collect(),
        })
    }

    pub(super) fn others(&self) -> Vec<Player> {
        match &self.company {
            Company::Alone => Vec::new(),
            Company::Host(server, seat) => {
                server.host.players().filter(|it| it.id != *seat).collect()
            }
            Company::Guest(guest) => guest.client.players().collect(),
        }
    }

    pub(super) fn run_world(&mut self, elapsed_ms: u32) -> Result<()> {
        let [yaw, pitch] =
            [self.player.yaw, self.player.pitch].map(|it| (it * POSE_STEPS).round() as i32);
        match &mut self.company {
            Company::Alone => {}
            Company::Host(server, seat) => {
                server.host.set_look(*seat, yaw as u8, pitch as i8, self.selected as u8)
            }
            Company::Guest(guest) => {
                guest.client.set_look(yaw as u8, pitch as i8, self.selected as u8)
            }
        }
        let ticked = self.world.write(|world| {
            let ticked = world.tick(
                self.survivor.block().column(),
                elapsed_ms,
                &mut Budget::new(TICK_UNITS),
            );
            self.company.lend(&mut self.survivor, |it, survivor| {
                it.update(world, &mut self.life, survivor, elapsed_ms)
            });
            ticked
        });
        while let Some(event) = self.company.next_event() {
            match event {
                Event::Joined(_, name) => self.messages.log(format!("{name} joined")),
                Event::Left(_, name) => self.messages.log(format!("{name} left")),
                Event::Chat { from, text } => self.messages.log(format!("<{from}> {text}")),
                Event::Refused { why, .. } => self.messages.tell(why.to_string()),
                Event::Moved { .. } => self.player.walker = Default::default(),
                _ => {}
            }
        }
        Ok(ticked?)
    }

    /// Does something to the world or the bag. A guest sees it at once, and may later hear that it was refused.
    pub(super) fn act(&mut self, intent: Intent<'_>) -> Result<()> {
        if let Some(trouble) = self.trouble() {
            bail!("{trouble}");
        }
        self.world.write(|world| match (&mut self.company, intent) {
            (Company::Host(server, seat), Intent::Say(text)) => {
                Ok(server.host.say(Some(*seat), text)?)
            }
            (Company::Guest(guest), _) => {
                *guest.client.survivor_mut() = self.survivor;
                let sent = guest.client.act(world, intent);
                self.survivor = *guest.client.survivor();
                Ok(sent.map(drop)?)
            }
            _ => intent.apply(world, &mut self.life, &mut self.survivor).map_err(|why| match why {
                Refusal::NoRoom => anyhow!("the save has no room for that"),
                _ => why.into(),
            }),
        })
    }

    pub fn open_chat(&mut self) {
        if !matches!(self.company, Company::Alone) {
            self.screen = Some(Screen::Chat(String::new()));
        }
    }

    /// Puts every player into the next commit.
    pub(super) fn store_survivors(&mut self) -> Result<()> {
        self.world.write(|world| {
            Ok(self.company.lend(&mut self.survivor, |company, survivor| match company {
                Company::Host(server, _) => server.host.store(world),
                _ => survivor.store(world),
            })?)
        })
    }
}
