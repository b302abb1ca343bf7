//! Who plays in a world: the player alone, with a guest, or as one.

use crate::cable::{self, Cable};
use terrella::item::ItemStack;
use terrella::life::{Life, Locker, Survivor};
use terrella::{Budget, ColumnPos, World};
use terrella_net::{Client, ClientConfig, Event, Host, HostConfig, PlayerId, Pose, Refusal};

/// The two squares of chunks share the pool of a player who is alone.
const HOST_RADIUS: u8 = 3;
const HOST: HostConfig =
    HostConfig { link: cable::TERMS, slots: BAG_SLOTS as u8, ..HostConfig::CABLE };
/// A world that an earlier release has made may have names to download.
pub const GUEST: ClientConfig =
    ClientConfig { link: cable::TERMS, download_bytes: 4_096, ..ClientConfig::CABLE };
pub const WORDS: usize = if HOST.words() > GUEST.words() { HOST.words() } else { GUEST.words() };
pub const BAG_SLOTS: usize = 27;
pub const OWN_LOCKER: Locker = Locker::Records { bag: 1, state: 3 };
/// In place of the chunk that the host picks, which takes most of a frame to read and write.
const GUEST_LOCKER: Locker = Locker::Records { bag: 4, state: 5 };

/// The host's seats, in the order in which they are taken.
const OWN_SEAT: PlayerId = PlayerId(0);
const GUEST_SEAT: PlayerId = PlayerId(1);
const BUDGET: Budget = Budget::new(200);

/// The survivor in a locker, or a new one who has the kit and is at home at `start`.
#[inline(never)]
pub fn load(world: &mut World, locker: Locker, kit: &[ItemStack], start: ColumnPos) -> Survivor {
    Survivor::load(world, locker, BAG_SLOTS).ok().flatten().unwrap_or_else(|| {
        let mut survivor = Survivor::new(world, locker, BAG_SLOTS, start.at(0));
        survivor.slots_mut()[..kit.len()].copy_from_slice(kit);
        survivor
    })
}

pub enum Role<'l> {
    /// With the memory for hosting.
    Alone([Survivor; 1], &'l mut [u32]),
    Host(Host<'l>),
    Guest(Client<'l>),
}

pub struct Party<'l> {
    pub role: Role<'l>,
    /// A host that has stopped has none.
    pub cable: Option<Cable>,
}

impl<'l> Party<'l> {
    pub fn is_guest(&self) -> bool {
        matches!(self.role, Role::Guest(_))
    }

    pub fn is_connected(&self) -> bool {
        self.cable.as_ref().is_some_and(Cable::is_connected)
    }

    pub fn survivor(&self) -> &Survivor {
        match &self.role {
            Role::Alone([survivor], _) => survivor,
            Role::Host(host) => host.survivor(OWN_SEAT).expect("the host keeps its seat"),
            Role::Guest(client) => client.survivor(),
        }
    }

    /// The player first. A guest whose cable is out is left out, and so comes to no harm.
    pub fn survivors_mut(&mut self) -> &mut [Survivor] {
        let len = 1 + usize::from(self.is_connected());
        match &mut self.role {
            Role::Alone(survivors, _) => survivors,
            Role::Host(host) => &mut host.survivors_mut()[..len],
            Role::Guest(client) => core::slice::from_mut(client.survivor_mut()),
        }
    }

    /// Lets a guest in, who begins where the player stands now.
    #[inline(never)]
    pub fn host(&mut self, world: &mut World) {
        if let Role::Alone([survivor], memory) = &mut self.role {
            let host = Host::new(core::mem::take(memory), &HOST, world, survivor.block());
            let mut host = host.expect("the memory is sized for it, and the world has events");
            host.seat_local("host", *survivor).expect("the first seat is free");
            self.role = Role::Host(host);
        }
        if let (Role::Host(host), None) = (&mut self.role, &self.cable) {
            world.set_radius(HOST_RADIUS).expect("a smaller square fits");
            host.connect("guest").expect("the second seat is free");
            // SAFETY: a session has the only cable, and closes it at its end.
            self.cable = Some(unsafe { Cable::open() });
        }
    }

    /// Closes the cable. A guest's things stay in the host's save.
    #[inline(never)]
    pub fn hang_up(&mut self, world: &mut World) {
        if let (Some(_), Role::Host(host)) = (self.cable.take(), &mut self.role) {
            host.disconnect(GUEST_SEAT, world);
            world.set_radius(crate::CONFIG.radius).expect("the guest's square has gone");
        }
    }

    /// Says which way the player faces.
    pub fn set_yaw(&mut self, yaw: u8) {
        match &mut self.role {
            Role::Alone(..) => {}
            Role::Host(host) => host.set_look(OWN_SEAT, yaw, 0, 0),
            Role::Guest(client) => client.set_look(yaw, 0, 0),
        }
    }

    /// Where the other player is.
    #[inline(never)]
    pub fn friend(&self) -> Option<Pose> {
        let friend = match &self.role {
            Role::Host(host) if self.is_connected() => {
                host.players().find(|it| it.id == GUEST_SEAT)
            }
            Role::Guest(client) => client.players().next(),
            _ => None,
        };
        Some(friend?.pose)
    }

    /// Takes a packet in, acts on what has come, and sends one. Returns what the player is to be told.
    #[inline(never)]
    pub fn talk(
        &mut self,
        world: &mut World,
        life: &mut Life,
        kit: &[ItemStack],
    ) -> Option<&'static str> {
        let cable = self.cable.as_mut()?;
        let event = match &mut self.role {
            Role::Alone(..) => None,
            Role::Host(host) => {
                cable.receive(|packet| host.receive(GUEST_SEAT, packet));
                cable.send(|packet| host.send(GUEST_SEAT, packet));
                host.update(world, life, core::mem::take(&mut cable.untold_ms), &mut { BUDGET });
                let mut last = None;
                while let Some(event) = host.next_event() {
                    match (event, host.survivor_mut(GUEST_SEAT)) {
                        (Event::Joined(GUEST_SEAT, _), Some(guest)) => {
                            *guest = load(world, GUEST_LOCKER, kit, guest.block().column());
                        }
                        // The guest's one deed of the game's own is to choose a bed.
                        (Event::Custom { .. }, Some(guest)) => {
                            guest.set_home(guest.dimension(), guest.block());
                        }
                        _ => {}
                    }
                    last = Some(event);
                }
                last
            }
            Role::Guest(client) => {
                talk_to_host(client, cable, Some(world));
                client.next_event()
            }
        };
        match event? {
            Event::Joined(GUEST_SEAT, _) if !self.is_guest() => Some("Your friend has come."),
            Event::Refused { why: Refusal::NoRoom, .. } => Some("The host has no room for it."),
            Event::Refused { why: Refusal::Gone, .. } => Some("That is no longer there."),
            Event::Refused { .. } => Some("That cannot be done."),
            _ => None,
        }
    }
}

#[inline(never)]
pub fn talk_to_host(client: &mut Client, cable: &mut Cable, world: Option<&mut World>) {
    cable.receive(|packet| client.receive(packet));
    cable.send(|packet| client.send(packet));
    client.update(world, core::mem::take(&mut cable.untold_ms), &mut { BUDGET });
}
