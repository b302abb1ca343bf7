//! A host with its players' links.

use crate::options::Options;
use crate::transport::{
    Arrival, Farewell, Invitation, Link, Listener, MAX_PACKET_BYTES, Name, PlayerKey, ServerKeys,
};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::Path;
use terrella::blueprint::GearDef;
use terrella::life::Life;
use terrella::{Budget, World};
use terrella_net::{ConnectError, Host, PlayerId};

const LIFE_UNITS: u32 = 1_000_000;
const HOST_UNITS: u32 = 1_000_000;

/// Lets invited players into a world. Dropping it tells them that it has stopped.
pub struct Server {
    /// The game reads its events, and moves its local player.
    pub host: Host<'static>,
    /// It goes before the links, so that its farewell is the one that they send.
    listener: Listener,
    links: BTreeMap<PlayerId, Link>,
    invitation: Invitation,
    announcement: String,
    has_food: bool,
}

impl Server {
    /// Serves the world of this save, which was opened with [`Options::world_config`]. The keys lie beside
    /// it, under its name and `.keys`. `owner` is a local player, whose name nobody else may then take.
    pub fn start(
        world: &mut World<'_>,
        save: &Path,
        options: &Options,
        owner: Option<(&Name, &PlayerKey)>,
    ) -> Result<Self> {
        // A new world has no file until its first commit.
        world.commit().context("the world cannot be saved")?;
        // By whichever link a save is opened, its names have the same owners.
        let mut keys =
            ServerKeys::open_or_create(&save.canonicalize()?.with_added_extension("keys"))?;
        if let Some((name, key)) = owner {
            keys.reserve(name.clone(), key)?;
        }
        if options.new_invitation {
            keys.renew_secret()?;
        }
        let spawn = world.spawn().context("the world has no dry land to start on")?;
        world.load_around(spawn)?;
        let tile = world.tile(spawn).with_context(|| format!("{spawn} did not load"))?;
        let config = options.host_config();
        let host = Host::new(vec![0; config.words()].leak(), &config, world, spawn.at(tile.floor))?;

        let (mut invitation, listen) = (keys.invitation(String::new()), options.listen());
        let listener = Listener::bind(listen, keys)
            .with_context(|| format!("cannot listen on {listen} (see --listen)"))?;
        let bound = listener.address()?;
        let (address, advice) = options.address(bound);
        invitation.address = address;
        let mut announcement =
            format!("Listening on {bound}. Anyone with this invitation can join:\n{invitation}");
        announcement.extend(advice.into_iter().flat_map(|advice| ["\n", advice]));
        let has_food = world.blueprint().rules().table().iter().any(|gear: GearDef| gear.food > 0);
        Ok(Self { host, listener, links: BTreeMap::new(), invitation, announcement, has_food })
    }

    /// What lets a player in.
    pub fn invitation(&self) -> &Invitation {
        &self.invitation
    }

    /// A few lines for whoever runs it, of which one is the invitation.
    pub fn announcement(&self) -> &str {
        &self.announcement
    }

    /// One frame, after the world's: takes in players and packets, runs the rules and the host, and sends.
    pub fn update(&mut self, world: &mut World<'_>, life: &mut Life<'_>, elapsed_ms: u32) {
        let host = &mut self.host;
        self.links.retain(|&id, link| {
            let is_open = link.receive(|packet| host.receive(id, packet)).is_ok();
            if !is_open {
                host.disconnect(id, world);
                world.request_commit();
            }
            is_open
        });
        // One a frame, so that the host has room for the events.
        if let Some(arrival) = self.listener.accept() {
            self.seat(arrival, world);
        }
        // Nobody starves in a world that has nothing to eat.
        for survivor in self.host.survivors_mut().iter_mut().filter(|_| !self.has_food) {
            survivor.vitals.food = survivor.vitals.full;
        }
        life.update(world, self.host.survivors_mut(), &mut Budget::new(LIFE_UNITS));
        self.host.update(world, life, elapsed_ms, &mut Budget::new(HOST_UNITS));
        let mut packet = [0; MAX_PACKET_BYTES];
        for (&id, link) in &self.links {
            while let len @ 1.. = self.host.send(id, &mut packet) {
                link.send(&packet[..len]);
            }
        }
    }

    fn seat(&mut self, Arrival { name, mut link }: Arrival, world: &mut World<'_>) {
        let mut seated = self.host.connect(name.as_str());
        // After a crash the owner comes back before their old link is found dead.
        if let Err(ConnectError::NameTaken(id)) = seated
            && let Some(mut old) = self.links.remove(&id)
        {
            old.close(Farewell::Replaced);
            self.host.disconnect(id, world);
            seated = self.host.connect(name.as_str());
        }
        match seated {
            Ok(id) => _ = self.links.insert(id, link),
            Err(ConnectError::Full) => link.close(Farewell::Full),
            Err(_) => link.close(Farewell::NameTaken),
        }
    }
}
