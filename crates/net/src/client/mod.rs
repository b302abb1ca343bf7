//! A player in a world that another machine keeps.

mod act;
mod chunks;
mod config;
mod guesses;
mod listen;
mod origin;
mod others;
mod own;
mod session;

pub use act::ActError;
pub use config::{ClientConfig, PRESETS};

use crate::link::{Link, Slots, Traffic};
use crate::memory::{Memory, SetupError};
use crate::note::Note;
use crate::refusal::Denial;
use crate::report::{Event, Player, PlayerId, Pose};
use crate::ring::Ring;
use crate::square::{MAX_RADIUS, Site, chunks_within};
use crate::wire::{Up, Want};
use chunks::Chunks;
use origin::Origin;
use others::Others;
use own::Own;
use session::{Session, Turn};
use terrella::life::{Entity, Survivor};
use terrella::{Blueprints, Budget, ChunkPos, Config, Dimension, OpenError, World};

/// How far a client has come. When it loses its host, it goes back to `Connecting` and joins again by
/// itself, with the world that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClientState {
    /// No host has answered. It keeps asking, so the game says when to give up.
    Connecting,
    /// It is learning what the world grows from, and fetching what it lacks.
    Fetching,
    /// It waits for the game to call [`Client::open`].
    Invited,
    /// It waits for its survivor.
    Entering,
    /// It is in the world.
    Playing,
    /// It has stopped for good.
    Refused(Denial),
}

/// Plays in a host's world, of which it keeps a copy without a save. It lives in a buffer that the game lends.
pub struct Client<'a> {
    link: Link,
    session: &'a mut Session,
    slots: Slots<'a>,
    own: &'a mut Own,
    origin: Origin<'a>,
    chunks: Chunks<'a>,
    others: Others<'a>,
    notes: Ring<'a, Note>,
    notes_read: u32,
    state: ClientState,
    /// What it has yet to ask the host for.
    wish: Option<Want>,
    must_enter: bool,
    has_entered: bool,
    has_world: bool,
    radius: u8,
}

impl<'a> Client<'a> {
    /// A client that looks for its host.
    ///
    /// With a `current` blueprint, its world has the game's own ids, and the host's are matched to them by
    /// name. Without one, it takes the host's. `nonce` is any number that differs from run to run.
    /// `memory` has at least [`ClientConfig::words`] words, and may hold anything.
    pub fn new(
        memory: &'a mut [u32],
        config: &ClientConfig,
        blueprints: Blueprints<'a, 'a>,
        nonce: u32,
    ) -> Result<Self, SetupError> {
        config.link.check()?;
        if config.radius > MAX_RADIUS {
            return Err(SetupError::Radius);
        }
        let memory = &mut Memory::new(memory, config.words())?;
        let session: &mut Session = memory.take_one()?;
        session.nonce = nonce;
        Ok(Self {
            link: config.link,
            session,
            slots: Slots::new(memory, &config.link, 1),
            own: memory.take_one()?,
            chunks: Chunks::new(memory.take_one()?, memory.take(chunks_within(config.radius))),
            others: Others::new(memory, config.players, config.entities),
            notes: Ring::new(memory.take(config.notes_len())),
            origin: Origin::new(
                memory.take_one()?,
                blueprints,
                memory.take(config.download_bytes as usize),
            ),
            notes_read: 0,
            state: ClientState::Connecting,
            wish: None,
            must_enter: false,
            has_entered: false,
            has_world: false,
            radius: config.radius,
        })
    }

    /// How far it has come.
    pub fn state(&self) -> ClientState {
        self.state
    }

    fn is_refused(&self) -> bool {
        matches!(self.state, ClientState::Refused(_))
    }

    fn follow(&mut self, turn: Option<Turn>) {
        self.state = match turn {
            None => return,
            Some(Turn::Opened) => ClientState::Fetching,
            Some(Turn::Lost) => ClientState::Connecting,
            Some(Turn::OtherVersion(version)) => {
                ClientState::Refused(Denial::OtherVersion(version))
            }
        };
        (self.wish, self.must_enter, self.has_entered) = (None, false, false);
        self.origin.begin();
        self.others.clear();
    }

    /// Takes in a packet from the host. It is only copied; [`update`](Self::update) acts on it.
    pub fn receive(&mut self, packet: &[u8]) {
        if !self.is_refused() {
            let turn = self.session.receive(packet, &self.link, &mut self.slots);
            self.follow(turn);
        }
    }

    /// Writes the next packet for the host into `out`, which holds [`Link::packet_bytes`], and gives its
    /// length. Call it after each update until that is 0, or whenever the wire is free.
    pub fn send(&mut self, out: &mut [u8]) -> usize {
        if self.is_refused() { 0 } else { self.session.send(out, &self.link, &mut self.slots) }
    }

    /// How many [`Dimension`]s [`open`](Self::open) needs.
    pub fn other_dimensions(&self) -> usize {
        self.origin.other_dimensions()
    }

    /// Opens the copy of the host's world, once the client is [`Invited`](ClientState::Invited). Its edits
    /// all stay in memory, so `config` needs room for those of the whole square.
    ///
    /// At another time it fails with [`OpenError::NoSave`], with too few `dimensions` with
    /// [`TooManyDimensions`](OpenError::TooManyDimensions), and with [`Damaged`](OpenError::Damaged) if the
    /// host's blueprint is not one that this game can use.
    #[inline(always)]
    pub fn open<'w>(
        &mut self,
        memory: &'w mut [u32],
        config: &Config,
        dimensions: &'w mut [Dimension<'w>],
    ) -> Result<World<'w>, OpenError>
    where
        'a: 'w,
    {
        if self.state != ClientState::Invited {
            return Err(OpenError::NoSave);
        }
        let world = self.origin.open(memory, config, dimensions);
        if let Ok(world) = &world {
            self.origin.match_names(world);
            self.begin_to_enter();
        }
        world
    }

    fn begin_to_enter(&mut self) {
        (self.state, self.must_enter, self.has_world) = (ClientState::Entering, true, true);
    }

    /// Does one frame's work: acts on what the host has sent, within `budget` and one step, and tells the
    /// host where the survivor is. Pass it the world from when that is open.
    pub fn update(
        &mut self,
        mut world: Option<&mut World<'_>>,
        elapsed_ms: u32,
        budget: &mut Budget,
    ) {
        if self.is_refused() {
            return;
        }
        let turn = self.session.pass(elapsed_ms, &self.link);
        self.follow(turn);
        self.others.pass(elapsed_ms);
        self.own.note_harm();
        if !self.session.is_open() {
            return;
        } else if let Err(denial) = self.listen(world.as_deref_mut(), budget) {
            self.state = ClientState::Refused(denial);
            return;
        }
        let (mut stream, [players, entities]) =
            (self.slots.stream(0, &mut self.session.stream), self.others.room());
        self.wish.take_if(|&mut want| stream.write(&Up::Want(want)).is_some());
        self.must_enter = self.must_enter
            && stream.write(&Up::Enter { radius: self.radius, players, entities }).is_none();
        if let (ClientState::Playing, Some(world)) = (self.state, world) {
            self.own.report_in_time(elapsed_ms, &mut stream);
            let has_mended = self.chunks.sweep(world, elapsed_ms);
            stream.state.traffic.mends = stream.state.traffic.mends.wrapping_add(has_mended.into());
        }
    }

    /// The next thing that has happened.
    pub fn next_event(&mut self) -> Option<Event> {
        if self.state == ClientState::Playing && core::mem::take(&mut self.own.has_moved) != 0 {
            return Some(Event::Moved {
                dimension: self.own.shown.dimension(),
                feet: self.own.shown.feet(),
            });
        }
        self.notes.pop(&mut self.notes_read)?.event()
    }

    /// Its seat at the host, once it has played.
    pub fn id(&self) -> PlayerId {
        self.own.id
    }

    /// Its survivor, whose bag shows the guesses. It is nobody until the client first plays.
    pub fn survivor(&self) -> &Survivor {
        &self.own.shown
    }

    /// Its survivor, to move with a [`Walker`](terrella::life::Walker) or
    /// [`set_feet`](Survivor::set_feet). The host is told of its steps and of the health that it loses.
    /// Any other change lasts only until the host's next word.
    pub fn survivor_mut(&mut self) -> &mut Survivor {
        &mut self.own.shown
    }

    /// Moves the survivor, and says where it looks.
    pub fn set_pose(&mut self, pose: Pose) {
        self.own.shown.set_feet(pose.feet);
        self.set_look(pose.yaw, pose.pitch, self.own.look[2]);
    }

    /// Says where the player looks, and which slot is in their hand.
    pub fn set_look(&mut self, yaw: u8, pitch: i8, held_slot: u8) {
        self.own.look = [yaw, pitch as u8, held_slot];
    }

    /// What the host's game has last [set](crate::Host::set_game_data) for it. At first it is empty.
    pub fn game_data(&self) -> &[u8] {
        self.own.game_data.get()
    }

    /// The other players in sight.
    pub fn players(&self) -> impl Iterator<Item = Player> {
        self.others.players()
    }

    /// The entities in sight. Their steps are timed by this world's clock.
    pub fn entities(&self, world: &World<'_>) -> impl Iterator<Item = Entity> {
        self.others.entities(world.clock_ms())
    }

    /// Whether a chunk of the survivor's dimension has all of the host's edits. Until then it shows
    /// generated terrain, so do not let the player walk in it.
    pub fn is_known(&self, chunk: ChunkPos) -> bool {
        self.has_entered && self.chunks.is_known(Site::new(self.own.shown.dimension(), chunk))
    }

    /// How many intents await the host's answer.
    pub fn pending(&self) -> usize {
        if self.has_entered { self.own.guesses.len() } else { 0 }
    }

    /// The bytes of blueprints and names that have been fetched.
    pub fn fetched_bytes(&self) -> u32 {
        self.origin.fetched_bytes()
    }

    /// What has gone to and from the host. It counts no terrain.
    pub fn traffic(&self) -> Traffic {
        self.session.stream.traffic
    }
}

impl core::fmt::Debug for Client<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Client").field("state", &self.state).finish_non_exhaustive()
    }
}
