//! The server's door: it encrypts each connection, and lets in those who are invited.

use super::greeting::{Greeting, WELCOME};
use super::keys::ServerKeys;
use super::link::{Farewell, Link, Socket};
use super::name::Name;
use super::quic;
use quinn::{Connection, Endpoint, Incoming};
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use tokio::task::JoinHandle;

/// The connections that may be on their way in, in all and from one address.
const MAX_HANDSHAKES: usize = 256;
const MAX_HANDSHAKES_OF_ADDRESS: usize = 16;

/// A player who had the secret, and owns the name.
#[non_exhaustive]
pub struct Arrival {
    /// The name, as it was first spelled on this server.
    pub name: Name,
    /// The way to them.
    pub link: Link,
}

/// Listens on a thread of its own. Dropping it tells every player that the server has stopped.
pub struct Listener {
    arrivals: Receiver<Arrival>,
    socket: Socket,
}

struct Door {
    keys: Mutex<ServerKeys>,
    arrivals: SyncSender<Arrival>,
}

impl Listener {
    /// With port 0, the system chooses one.
    pub fn bind(address: SocketAddr, keys: ServerKeys) -> io::Result<Self> {
        let (runtime, config) = (quic::runtime()?, quic::server_config(keys.seed()));
        let endpoint = runtime.block_on(async { Endpoint::server(config, address) })?;
        let (sender, arrivals) = sync_channel(MAX_HANDSHAKES);
        let door = Arc::new(Door { keys: Mutex::new(keys), arrivals: sender });
        runtime.spawn(listen(endpoint.clone(), door));
        Ok(Self { arrivals, socket: Socket { endpoint, runtime } })
    }

    /// The address that it listens on.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.endpoint.local_addr()
    }

    /// The next player who has come in, if there is one.
    pub fn accept(&self) -> Option<Arrival> {
        self.arrivals.try_recv().ok()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.socket.endpoint.close((Farewell::Stopped as u8).into(), &[]);
    }
}

async fn listen(endpoint: Endpoint, door: Arc<Door>) {
    let mut handshakes: Vec<(IpAddr, JoinHandle<_>)> = Vec::new();
    while let Some(incoming) = endpoint.accept().await {
        handshakes.retain(|(_, task)| !task.is_finished());
        let from = incoming.remote_address().ip();
        let of_address = handshakes.iter().filter(|(other, _)| *other == from).count();
        if !incoming.remote_address_validated() {
            // A forged sender never sees the retry, so it takes up no place.
            incoming.retry().ok();
        } else if handshakes.len() >= MAX_HANDSHAKES || of_address >= MAX_HANDSHAKES_OF_ADDRESS {
            incoming.refuse();
        } else {
            let in_time = tokio::time::timeout(quic::HANDSHAKE, admit(incoming, door.clone()));
            handshakes.push((from, tokio::spawn(in_time)));
        }
    }
}

async fn admit(incoming: Incoming, door: Arc<Door>) {
    let Ok(connection) = incoming.await else { return };
    match check(&connection, door.clone()).await {
        Ok(name) => _ = door.arrivals.try_send(Arrival { name, link: Link::new(connection, None) }),
        Err(why) => why.close(&connection),
    }
}

async fn check(connection: &Connection, door: Arc<Door>) -> Result<Name, Farewell> {
    let (mut answer, mut question) = connection.accept_bi().await.or(Err(Farewell::Lost))?;
    let bytes = question.read_to_end(Greeting::MAX_BYTES).await.or(Err(Farewell::Misbehaved))?;
    let Greeting { secret, token, name } =
        Greeting::from_bytes(&bytes).ok_or(Farewell::Misbehaved)?;
    // A new name waits for the disk, which must not hold up the others' packets.
    let claim = tokio::task::spawn_blocking(move || {
        let mut keys = door.keys.lock().or(Err(Farewell::Lost))?;
        if keys.is_secret(&secret) { keys.claim(name, &token) } else { Err(Farewell::NotInvited) }
    });
    let name = claim.await.or(Err(Farewell::Lost))??;
    answer.write_all(WELCOME).await.or(Err(Farewell::Lost))?;
    Ok(name)
}
