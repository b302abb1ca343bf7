//! A player's way in.

use super::greeting::{Greeting, WELCOME};
use super::invitation::Invitation;
use super::keys::PlayerKey;
use super::link::{Farewell, Link, Socket};
use super::name::Name;
use super::quic::{self, Pin};
use quinn::{Connection, Endpoint};
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};

/// Why a player did not get in.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DialError {
    /// The address is unknown, or the system gave no socket.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Nothing answered in time.
    #[error("no server answers; is it running, and is its UDP port open?")]
    Silent,
    /// The server's key is not the invitation's. It was told nothing.
    #[error("the server there is not the one that made this invitation")]
    Impostor,
    /// The server said no.
    #[error(transparent)]
    Refused(#[from] Farewell),
}

/// Connects to the invitation's server, and waits for its answer, for eight seconds at most.
pub fn dial(invitation: &Invitation, name: &Name, key: &PlayerKey) -> Result<Link, DialError> {
    // A server listens on IPv4 unless it is told otherwise.
    let server = invitation.address.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6);
    let server = server.ok_or(DialError::Silent)?;
    let own: IpAddr = match server.ip() {
        loopback if loopback.is_loopback() => loopback,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let runtime = quic::runtime()?;
    let endpoint = runtime.block_on(async { Endpoint::client((own, 0).into()) })?;
    let socket = Socket { endpoint, runtime };

    let (pin, token) = (Pin::new(invitation.fingerprint), key.token_for(&invitation.fingerprint));
    let greeting = Greeting { secret: invitation.secret, token, name: name.clone() };
    let enter = async {
        let config = quic::client_config(pin.clone());
        let connecting = socket.endpoint.connect_with(config, server, "terrella");
        let connection = connecting.map_err(io::Error::other)?.await.map_err(|error| {
            if pin.has_met_another() { DialError::Impostor } else { io::Error::other(error).into() }
        })?;
        match greet(&connection, &greeting).await {
            Some(()) => Ok(connection),
            None => Err(DialError::Refused(Farewell::of(&connection.closed().await))),
        }
    };
    let in_time = async { tokio::time::timeout(quic::HANDSHAKE, enter).await };
    let connection = socket.runtime.block_on(in_time).or(Err(DialError::Silent))??;
    Ok(Link::new(connection, Some(socket)))
}

async fn greet(connection: &Connection, greeting: &Greeting) -> Option<()> {
    let (mut question, mut answer) = connection.open_bi().await.ok()?;
    question.write_all(&greeting.to_bytes()).await.ok()?;
    question.finish().ok()?;
    (answer.read_to_end(WELCOME.len()).await.ok()? == WELCOME).then_some(())
}
