//! What a player sends first, on the connection's only stream: the secret, a token and a name.

use super::invitation::Secret;
use super::keys::Token;
use super::name::Name;

/// The server's whole answer to a greeting that it accepts. It refuses one by closing the connection.
pub const WELCOME: &[u8] = &[1];

pub struct Greeting {
    pub secret: Secret,
    pub token: Token,
    pub name: Name,
}

impl Greeting {
    pub const MAX_BYTES: usize = size_of::<Secret>() + size_of::<Token>() + Name::MAX_BYTES;

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.secret, &self.token[..], self.name.as_str().as_bytes()].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&secret, rest) = bytes.split_first_chunk()?;
        let (&token, name) = rest.split_first_chunk()?;
        Some(Self { secret, token, name: str::from_utf8(name).ok()?.parse().ok()? })
    }
}
