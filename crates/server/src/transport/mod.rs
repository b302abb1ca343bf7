//! Packets between a server and its invited players, as QUIC datagrams.
//!
//! A player knows the server by the fingerprint in the [`Invitation`]. The server admits whoever has
//! the invitation's secret, under a [`Name`] that is free or was first used with their [`PlayerKey`].
//! Once a [`Link`] is open, none of its calls waits, so a game polls it once a tick.

mod dial;
mod greeting;
mod invitation;
mod keys;
mod link;
mod listener;
mod name;
mod private_file;
mod quic;
#[cfg(test)]
mod tests;

pub use dial::{DialError, dial};
pub use invitation::{DEFAULT_PORT, Invitation, InvitationError};
pub use keys::{PlayerKey, ServerKeys};
pub use link::{Farewell, Link, MAX_PACKET_BYTES};
pub use listener::{Arrival, Listener};
pub use name::{Name, NameError};
pub use private_file::KeyError;
