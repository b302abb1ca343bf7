//! What a server and a player each keep secret, and who owns which name.

use super::invitation::{Fingerprint, Invitation, Secret};
use super::link::Farewell;
use super::name::Name;
use super::private_file::{self, KeyError};
use super::quic;
use hex::FromHex;
use ring::{hmac, rand};
use std::path::{Path, PathBuf};
use subtle::ConstantTimeEq;

/// The names that one server remembers.
const MAX_NAMES: usize = 4096;

/// What a player shows to one server, to be known there.
pub(super) type Token = [u8; 32];

fn random<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    rand::SecureRandom::fill(&rand::SystemRandom::new(), &mut bytes)
        .expect("the system has random numbers");
    bytes
}

/// The secret by which a player owns their names, on every server.
pub struct PlayerKey([u8; 32]);

impl PlayerKey {
    /// Reads the key, or makes one if there is no such file.
    pub fn open_or_create(path: &Path) -> Result<Self, KeyError> {
        let text = private_file::read_or_create(path, || hex::encode(random::<32>()) + "\n")?;
        FromHex::from_hex(text.trim()).map(Self).or(Err(KeyError::Damaged(path.to_owned(), 1)))
    }

    /// A name for a player who has chosen none. On one server it is always the same.
    pub fn guest_name(&self, invitation: &Invitation) -> Name {
        let [high, low, ..] = quic::sha256(&self.token_for(&invitation.fingerprint));
        let name = format!("Guest{:04}", u16::from_be_bytes([high, low]) % 10_000);
        name.parse().expect("it has nine letters and digits")
    }

    /// Each server gets another token, so that none can pose as the player elsewhere.
    pub(super) fn token_for(&self, server: &Fingerprint) -> Token {
        let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &self.0), server);
        tag.as_ref().try_into().expect("SHA-256 has 32 bytes")
    }
}

/// A server's private key, the secret of its invitation, and the owners of names.
pub struct ServerKeys {
    path: PathBuf,
    /// The seed of an Ed25519 key.
    seed: [u8; 32],
    secret: Secret,
    /// Each name with the hash of its owner's token, which is of no use to a thief of the file.
    owners: Vec<(Name, [u8; 32])>,
}

impl ServerKeys {
    /// Reads the keys, or makes new ones if there is no such file.
    pub fn open_or_create(path: &Path) -> Result<Self, KeyError> {
        let new = || Self { path: path.into(), seed: random(), secret: random(), owners: vec![] };
        let text = private_file::read_or_create(path, || new().to_text())?;
        Self::parse(path, &text).map_err(|line| KeyError::Damaged(path.to_owned(), line))
    }

    /// Voids every invitation so far. Names stay with their owners.
    pub fn renew_secret(&mut self) -> Result<(), KeyError> {
        self.secret = random();
        private_file::replace(&self.path, &self.to_text())
    }

    /// The invitation to this server, for players who reach it at `address`.
    pub fn invitation(&self, address: String) -> Invitation {
        let fingerprint = quic::sha256(&quic::certified_key(&self.seed).cert[0]);
        Invitation { address, fingerprint, secret: self.secret }
    }

    /// Gives a name to a player who does not come by a link, as if they had joined.
    pub fn reserve(&mut self, name: Name, key: &PlayerKey) -> Result<Name, Farewell> {
        self.claim(name, &key.token_for(&self.invitation(String::new()).fingerprint))
    }

    pub(super) fn seed(&self) -> &[u8; 32] {
        &self.seed
    }

    pub(super) fn is_secret(&self, secret: &Secret) -> bool {
        self.secret.ct_eq(secret).into()
    }

    /// Gives a free name to the token for good. Returns the name as it was first spelled.
    pub(super) fn claim(&mut self, name: Name, token: &Token) -> Result<Name, Farewell> {
        let hash = quic::sha256(token);
        if let Some((name, owner)) = self.owners.iter().find(|(owned, _)| *owned == name) {
            return bool::from(owner.ct_eq(&hash)).then(|| name.clone()).ok_or(Farewell::NameTaken);
        }
        if self.owners.len() >= MAX_NAMES {
            return Err(Farewell::NoNewNames);
        }
        self.owners.push((name.clone(), hash));
        // A name that is not on the disk would be anyone's after a restart, and its bag with it.
        if private_file::replace(&self.path, &self.to_text()).is_err() {
            self.owners.pop();
            return Err(Farewell::NoNewNames);
        }
        Ok(name)
    }

    fn to_text(&self) -> String {
        let keys = format!("key {}\nsecret {}\n", hex::encode(self.seed), hex::encode(self.secret));
        let line = |(name, hash): &(Name, _)| format!("player {name} {}\n", hex::encode(hash));
        std::iter::once(keys).chain(self.owners.iter().map(line)).collect()
    }

    /// An error is the number of a line.
    fn parse(path: &Path, text: &str) -> Result<Self, usize> {
        fn field<T: FromHex>(line: Option<&str>, label: &str) -> Option<T> {
            T::from_hex(line?.strip_prefix(label)?.trim()).ok()
        }
        let owner = |line: &str| {
            let (name, hash) = line.strip_prefix("player ")?.split_once(' ')?;
            name.parse().ok().zip(field(Some(hash), ""))
        };
        let mut lines = text.lines();
        let seed = field(lines.next(), "key ").ok_or(1_usize)?;
        let secret = field(lines.next(), "secret ").ok_or(2_usize)?;
        let lines = (3_usize..).zip(lines).filter(|(_, line)| !line.trim().is_empty());
        let owners = lines.map(|(number, line)| owner(line).ok_or(number));
        Ok(Self { path: path.to_owned(), seed, secret, owners: owners.collect::<Result<_, _>>()? })
    }
}
