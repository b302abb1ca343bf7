//! The errors and refusals of hosts and clients, as status codes.

use crate::status::Status;
use terrella_net::{ActError, BadText, ConnectError, Denial, Refusal, SetupError};

impl From<SetupError> for Status {
    fn from(error: SetupError) -> Self {
        match error {
            SetupError::Memory { .. } => Self::ShortBuffer,
            SetupError::Link => Self::BadLink,
            SetupError::Radius => Self::RadiusTooLarge,
            SetupError::NoEvents => Self::NoEvents,
            _ => Self::Other,
        }
    }
}

impl From<BadText> for Status {
    fn from(_: BadText) -> Self {
        Self::BadText
    }
}

impl From<ConnectError> for Status {
    fn from(error: ConnectError) -> Self {
        match error {
            ConnectError::Full => Self::HostFull,
            ConnectError::NameTaken(_) => Self::NameTaken,
            ConnectError::BadName(cause) => cause.into(),
            _ => Self::Other,
        }
    }
}

impl From<ActError> for Status {
    fn from(error: ActError) -> Self {
        match error {
            ActError::NotPlaying => Self::WrongState,
            ActError::Busy => Self::AwaitingHost,
            ActError::BadText => Self::BadText,
            _ => Self::Other,
        }
    }
}

impl From<Refusal> for Status {
    fn from(why: Refusal) -> Self {
        match why {
            Refusal::TooFar => Self::TooFar,
            Refusal::TooFast => Self::TooFast,
            Refusal::Gone => Self::Gone,
            Refusal::NotAllowed => Self::NotAllowed,
            Refusal::Impossible => Self::Impossible,
            Refusal::NoRoom => Self::NoRoomAtHost,
            Refusal::Dead => Self::Dead,
            Refusal::Occupied => Self::Occupied,
            Refusal::NoSoil => Self::NoSoil,
            Refusal::NoSupport => Self::NoSupport,
            Refusal::NoRoomForItems => Self::NoRoomForItems,
            Refusal::WrongItem => Self::WrongItem,
            _ => Self::Other,
        }
    }
}

impl From<Denial> for Status {
    fn from(why: Denial) -> Self {
        match why {
            Denial::OtherVersion(_) => Self::OtherProtocol,
            Denial::Full => Self::HostFull,
            Denial::NoRoom => Self::DownloadTooLarge,
            Denial::OtherWorld => Self::HostHasOtherWorld,
            Denial::Malformed => Self::Malformed,
            _ => Self::Other,
        }
    }
}
