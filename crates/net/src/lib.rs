//! Shares a Terrella world between a [`Host`] and its [`Client`]s: bytes in and bytes out, over any
//! transport, without I/O or a heap.
//!
//! Every player generates the same terrain, so only the differences travel. The host is the authority
//! and keeps the save. A client says what it [intends](Intent), shows that at once, and is corrected
//! where it was wrong.
//!
//! ```
//! use terrella::life::{Life, LifeConfig};
//! use terrella::{Block, Blueprints, Budget, Config, Seed, World, blueprint::presets};
//! use terrella_net::{Client, ClientConfig, ClientState, Host, HostConfig, Intent};
//!
//! let (config, blueprint) = (Config::new(1), presets::CLASSIC.blueprint());
//! let shared = Config { events: 64, ..config }.with_viewers(2);
//! let [mut a, mut b, mut c, mut d, mut e] = [(); 5].map(|()| vec![0; 1 << 16]);
//! let mut world = World::new(&mut a, &shared, Seed(7), blueprint)?;
//! let mut life = Life::new(&mut b, &LifeConfig::HANDHELD, &mut world)?;
//! let start = world.spawn()?;
//! world.load_around(start)?;
//! let home = start.at(world.tile(start).unwrap().floor);
//! let mut host = Host::new(&mut c, &HostConfig { radius: 1, ..HostConfig::CABLE }, &world, home)?;
//! let guest = host.connect("guest")?;
//!
//! let mut client = Client::new(&mut d, &ClientConfig::CABLE, Blueprints::from(blueprint), 1)?;
//! let (mut mirror, mut memory, mut packet) = (None, Some(&mut e[..]), [0; 96]);
//! let ground = home.offset(0, -1, 0)?;
//! for frame in 0..120 {
//!     world.update(16, &mut Budget::default())?;
//!     life.update(&mut world, host.survivors_mut(), &mut Budget::default());
//!     host.update(&mut world, &mut life, 16, &mut Budget::default());
//!     while let len @ 1.. = host.send(guest, &mut packet) {
//!         client.receive(&packet[..len]);
//!     }
//!
//!     if client.state() == ClientState::Invited {
//!         mirror = Some(client.open(memory.take().unwrap(), &config, &mut [])?);
//!     }
//!     if let (Some(mirror), ClientState::Playing) = (&mut mirror, client.state()) {
//!         client.survivor().move_viewer(mirror)?;
//!         mirror.update(16, &mut Budget::default())?;
//!         if frame == 100 {
//!             client.act(mirror, Intent::Dig { pos: ground, slot: 0 })?;
//!             assert_eq!(mirror.block(ground), Some(Block::AIR));
//!         }
//!     }
//!     client.update(mirror.as_mut(), 16, &mut Budget::default());
//!     while let len @ 1.. = client.send(&mut packet) {
//!         host.receive(guest, &packet[..len]);
//!     }
//! }
//! assert_eq!(world.block(ground), Some(Block::AIR));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

mod client;
mod digest;
mod game_data;
mod host;
mod ids;
mod link;
mod memory;
mod note;
mod refusal;
mod report;
mod ring;
mod rules;
mod square;
mod text;
mod wire;

pub mod frame;

pub use client::{ActError, Client, ClientConfig, ClientState, PRESETS};
pub use game_data::{GAME_DATA_BYTES, GameDataTooLong};
pub use host::{ConnectError, Host, HostConfig, SavedPlayer};
pub use link::{Link, PROTOCOL, Traffic};
pub use memory::SetupError;
pub use refusal::{Denial, Refusal};
pub use report::{CUSTOM_BYTES, Event, Player, PlayerId, Pose};
pub use square::MAX_RADIUS;
pub use text::{BadText, CHAT_BYTES, Line, NAME_BYTES, Name, Text};
pub use wire::{Intent, MAX_PENDING};
