//! The one line that lets a player in.

use hex::FromHex;
use std::{fmt, str::FromStr};

/// The UDP port that a server listens on unless it is told another.
pub const DEFAULT_PORT: u16 = 27_716;

const SCHEME: &str = "terrella://";

/// The SHA-256 of a server's public key.
pub(super) type Fingerprint = [u8; 32];
pub(super) type Secret = [u8; 16];

/// Where a server is, how to know it, and the secret that it asks for. As text it is
/// `terrella://HOST:PORT/FINGERPRINT/SECRET`.
#[derive(Clone, PartialEq, Eq)]
pub struct Invitation {
    /// A host's name or IP address, with a port.
    pub address: String,
    pub(super) fingerprint: Fingerprint,
    pub(super) secret: Secret,
}

/// What is wrong with the text of an [`Invitation`]. It never repeats the text, which is a secret.
#[derive(Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum InvitationError {
    /// It lacks the scheme, or has not three parts.
    #[error("an invitation reads {SCHEME}HOST:PORT/FINGERPRINT/SECRET")]
    Form,
    /// The first part is not a host and a port.
    #[error("the invitation's address is not HOST:PORT")]
    Address,
    /// The fingerprint or the secret has the wrong length, or a wrong letter.
    #[error("the invitation is cut short or mistyped; copy its whole line")]
    Digits,
}

impl Invitation {
    pub(crate) fn check_address(address: &str) -> Result<(), InvitationError> {
        let (host, port) = address.rsplit_once(':').ok_or(InvitationError::Address)?;
        let is_plain = host.bytes().all(|it| it.is_ascii_alphanumeric() || b".-_:[]".contains(&it));
        let is_sound = is_plain && !host.is_empty() && port.parse::<u16>().is_ok();
        is_sound.then_some(()).ok_or(InvitationError::Address)
    }
}

impl FromStr for Invitation {
    type Err = InvitationError;

    fn from_str(text: &str) -> Result<Self, InvitationError> {
        let rest = text.trim().strip_prefix(SCHEME).ok_or(InvitationError::Form)?;
        let [address, fingerprint, secret] = rest.split('/').collect::<Vec<_>>()[..] else {
            return Err(InvitationError::Form);
        };
        Self::check_address(address)?;
        Ok(Self {
            address: address.to_owned(),
            fingerprint: FromHex::from_hex(fingerprint).or(Err(InvitationError::Digits))?,
            secret: FromHex::from_hex(secret).or(Err(InvitationError::Digits))?,
        })
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fingerprint, secret) = (hex::encode(self.fingerprint), hex::encode(self.secret));
        write!(f, "{SCHEME}{}/{fingerprint}/{secret}", self.address)
    }
}

/// Leaves out the secret.
impl fmt::Debug for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Invitation").field("address", &self.address).finish_non_exhaustive()
    }
}
