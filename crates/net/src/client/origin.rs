//! What the host's world grows from: finding or fetching its blueprints and names, and opening its mirror.

use crate::digest::mix;
use crate::ids::{IdMap, Ids};
use crate::refusal::Denial;
use crate::wire::{Down, GAME, Mark, Want};
use bytemuck::{Pod, Zeroable};
use terrella::blueprint::{Blueprint, BlueprintError, MAX_NAME_BYTES};
use terrella::{Blueprints, Config, Dimension, OpenError, Opening, Seed, World};

/// Opens a list of names, as a save has them.
const LIST_HEAD: u8 = 1;
const NAMES: u32 = GAME as u32 + 1;
const NOTHING: u32 = u32::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct OriginState {
    /// The blueprint of each dimension and of the game. One without a length is not there.
    marks: [Mark; GAME as usize + 1],
    seed: [u8; 8],
    more_names: u32,
    /// A sum of this session's greeting, and of the one that the download is for.
    sum: u32,
    kept_sum: u32,
    /// The blueprint that is being fetched, or else [`NAMES`] or [`NOTHING`].
    fetching: u32,
    /// Where the download ends, and where in it the last blueprint and the two lists of names begin.
    len: u32,
    blueprint_start: u32,
    list_starts: [u32; 2],
    name_counts: [u32; 2],
}

pub(super) struct Origin<'a> {
    state: &'a mut OriginState,
    blueprints: Blueprints<'a, 'a>,
    /// What the download is written into. Once it is complete, only the room for the maps of ids is left.
    room: &'a mut [u8],
    download: Option<&'a [u8]>,
    pub ids: Ids<'a>,
}

/// What a client does next.
pub(super) enum Next {
    Listen,
    Ask(Want),
    Open,
}

impl<'a> Origin<'a> {
    pub fn new(
        state: &'a mut OriginState,
        blueprints: Blueprints<'a, 'a>,
        room: &'a mut [u8],
    ) -> Self {
        Self { state, blueprints, room, download: None, ids: Ids::default() }
    }

    /// Begins a session. A download that was not complete begins again.
    pub fn begin(&mut self) {
        if self.download.is_none() {
            *self.state = OriginState::zeroed();
        }
        (self.state.sum, self.state.fetching) = (0, NOTHING);
    }

    /// The bytes that have been fetched.
    pub fn fetched_bytes(&self) -> u32 {
        self.state.len
    }

    fn known(&self, mark: Mark) -> Option<Blueprint<'a>> {
        let Blueprints { current, known } = self.blueprints;
        current.iter().chain(known).copied().find(|blueprint| Mark::of(blueprint) == mark)
    }

    /// The blueprints to fetch, each once, in the order in which they lie in the download.
    fn lacking(&self) -> impl Iterator<Item = (u32, Mark)> {
        let marks = &self.state.marks;
        (0..).zip(*marks).filter(move |&(which, mark)| {
            // A game that has its own tables needs only the host's names.
            let is_needed =
                mark.len > 0 && (which != GAME.into() || self.blueprints.current.is_none());
            is_needed && self.known(mark).is_none() && !marks[..which as usize].contains(&mark)
        })
    }

    fn has_hosts_tables(&self) -> bool {
        self.blueprints
            .current
            .is_none_or(|own| Mark::of(&own) == self.state.marks[usize::from(GAME)])
    }

    /// Takes in a message of the greeting.
    pub fn take(&mut self, message: &Down<'_>) -> Result<Next, Denial> {
        let state = &mut *self.state;
        match (*message, state.fetching) {
            (Down::Blueprint { which, mark }, NOTHING) => {
                state.sum =
                    mix(mix(mix(state.sum, which.into()), u32::from_le_bytes(mark.sum)), mark.len);
                if self.download.is_none() {
                    *state.marks.get_mut(usize::from(which)).ok_or(Denial::Malformed)? = mark;
                }
            }
            (Down::Welcome { seed, more_names }, NOTHING) => {
                let sum = crate::digest::of_bytes(mix(state.sum, more_names), &seed);
                if self.download.is_some() {
                    return if sum == state.kept_sum {
                        Ok(Next::Open)
                    } else {
                        Err(Denial::OtherWorld)
                    };
                } else if state.marks[0].len == 0 || state.marks[usize::from(GAME)].len == 0 {
                    return Err(Denial::Malformed);
                }
                (state.seed, state.more_names, state.kept_sum) = (seed, more_names, sum);
                let needed =
                    self.lacking().fold(0u32, |bytes, (_, mark)| bytes.saturating_add(mark.len));
                return if needed as usize > self.room.len() {
                    Err(Denial::NoRoom)
                } else {
                    self.ask_from(0)
                };
            }
            (Down::Bytes(bytes), which @ ..NAMES) => {
                if (state.len - state.blueprint_start) as usize + bytes.len()
                    > state.marks[which as usize].len as usize
                {
                    return Err(Denial::Malformed);
                }
                self.append(bytes)?;
            }
            (Down::Done, which @ ..NAMES) => {
                let is_whole = state.len - state.blueprint_start == state.marks[which as usize].len;
                return if is_whole { self.ask_from(which + 1) } else { Err(Denial::Malformed) };
            }
            (Down::Name { is_item, name }, NAMES) => self.add_name(is_item, name)?,
            (Down::Done, NAMES) => return self.complete(),
            _ => return Err(Denial::Malformed),
        }
        Ok(Next::Listen)
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), Denial> {
        let free = self
            .room
            .get_mut(self.state.len as usize..)
            .and_then(|free| free.get_mut(..bytes.len()));
        free.ok_or(Denial::NoRoom)?.copy_from_slice(bytes);
        self.state.len += bytes.len() as u32;
        Ok(())
    }

    fn add_name(&mut self, is_item: bool, name: &str) -> Result<(), Denial> {
        let (kind, counts) = (usize::from(is_item), self.state.name_counts);
        let is_in_order = is_item || counts[1] == 0;
        if !(1..=MAX_NAME_BYTES).contains(&name.len())
            || !is_in_order
            || counts[kind] >= Ids::unknown(kind).into()
        {
            return Err(Denial::Malformed);
        } else if counts[kind] == 0 {
            self.append(&[LIST_HEAD])?;
        }
        self.append(&[name.len() as u8])?;
        self.append(name.as_bytes())?;
        self.state.name_counts[kind] += 1;
        if !is_item {
            self.state.list_starts[1] = self.state.len;
        }
        Ok(())
    }

    fn ask_from(&mut self, first: u32) -> Result<Next, Denial> {
        let next = self.lacking().map(|(which, _)| which).find(|&which| which >= first);
        let has_hosts_tables = self.has_hosts_tables();
        let state = &mut *self.state;
        (state.fetching, state.blueprint_start, state.list_starts) =
            (next.unwrap_or(NAMES), state.len, [state.len; 2]);
        match next {
            Some(which) => Ok(Next::Ask(Want::Blueprint(which as u8))),
            None if !has_hosts_tables => Ok(Next::Ask(Want::AllNames)),
            None if state.more_names != 0 => Ok(Next::Ask(Want::MoreNames)),
            None => self.complete(),
        }
    }

    fn complete(&mut self) -> Result<Next, Denial> {
        let (end, [blocks, items]) =
            (self.state.len.next_multiple_of(2) as usize, self.state.name_counts);
        if end + 2 * (blocks + items) as usize > self.room.len() {
            return Err(Denial::NoRoom);
        }
        self.download = self.room.split_off_mut(..end).map(|download| &*download);
        self.state.fetching = NOTHING;
        Ok(Next::Open)
    }

    /// How many dimensions follow the first.
    pub fn other_dimensions(&self) -> usize {
        self.state.marks[..GAME.into()].iter().rposition(|mark| mark.len > 0).unwrap_or(0)
    }

    #[inline(never)]
    fn blueprint(&self, which: usize) -> Result<Blueprint<'a>, OpenError> {
        let mark = self.state.marks[which];
        if let Some(known) = self.known(mark) {
            return Ok(known);
        }
        let earlier = self.lacking().take_while(|&(_, other)| other != mark);
        let start = earlier.map(|(_, other)| other.len as usize).sum::<usize>();
        let bytes = self.download.and_then(|bytes| bytes.get(start..)?.get(..mark.len as usize));
        Blueprint::parse(bytes.unwrap_or_default()).map_err(|error| match error {
            BlueprintError::MissingPart(part) => OpenError::MissingPart(part),
            _ => OpenError::Damaged,
        })
    }

    fn lists(&self) -> [&'a [u8]; 2] {
        let [blocks, items] = self.state.list_starts.map(|start| start as usize);
        [blocks..items, items..self.state.len as usize]
            .map(|list| self.download.and_then(|download| download.get(list)).unwrap_or_default())
    }

    /// Opens the world. [`match_names`](Self::match_names) has to follow.
    #[inline(always)]
    pub fn open<'w>(
        &self,
        memory: &'w mut [u32],
        config: &Config,
        others: &'w mut [Dimension<'w>],
    ) -> Result<World<'w>, OpenError>
    where
        'a: 'w,
    {
        let others =
            others.get_mut(..self.other_dimensions()).ok_or(OpenError::TooManyDimensions)?;
        let [game, terrain] = self.prepare(others)?;
        let seed = Seed(i64::from_le_bytes(self.state.seed));
        Opening::new(config, game).presets(&[]).dimensions(others).mirror(
            memory,
            seed,
            terrain,
            self.lists(),
        )
    }

    /// Fills in the other dimensions, and gives the blueprints of the game and of the first.
    #[inline(never)]
    fn prepare<'w>(&self, others: &mut [Dimension<'w>]) -> Result<[Blueprint<'a>; 2], OpenError>
    where
        'a: 'w,
    {
        self.download.ok_or(OpenError::NoSave)?;
        let found = |which| self.blueprint(which);
        for (which, other) in (1..).zip(others) {
            *other = if self.state.marks[which].len > 0 {
                Dimension::new(found(which)?)
            } else {
                Dimension::saved()
            };
        }
        Ok([self.blueprints.current.map_or_else(|| found(GAME.into()), Ok)?, found(0)?])
    }

    /// Finds the world's id for each of the host's. Only the first call does anything.
    #[inline(never)]
    pub fn match_names(&mut self, world: &World<'_>) {
        let (game, palette) = (world.blueprint(), world.palette());
        let rows = if self.has_hosts_tables() {
            [game.blocks().len(), game.items().len()]
        } else {
            [0; 2]
        };
        let room = core::mem::take(&mut self.room);
        let even = room.len() & !1;
        let mut room: &'a mut [u16] =
            bytemuck::try_cast_slice_mut(&mut room[..even]).unwrap_or_default();
        for (kind, list) in self.lists().into_iter().enumerate() {
            let Some(ids) = room.split_off_mut(..self.state.name_counts[kind] as usize) else {
                continue;
            };
            let mut rest = list.get(1..).unwrap_or_default();
            for id in ids.iter_mut() {
                let (name, after) = postcard::take_from_bytes::<&str>(rest).unwrap_or_default();
                let block = || palette.block_id(name).map(|id| id.index() as u16);
                *id = if kind == 0 { block() } else { palette.item_id(name).map(|id| id.0) }
                    .unwrap_or(Ids::unknown(kind));
                rest = after;
            }
            self.ids.0[kind] = IdMap { same: rows[kind] as u16, rest: ids };
        }
    }
}
