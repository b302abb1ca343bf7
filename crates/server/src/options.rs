//! Where a server listens, and whom it takes.

use crate::transport::{DEFAULT_PORT, Invitation, InvitationError};
use anyhow::{Context, Result};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use terrella::Config;
use terrella_net::HostConfig;

/// The options of a server, which the sandbox has too.
#[derive(clap::Args)]
pub struct Options {
    /// Where to listen; 0.0.0.0 is every network, and port 0 any free one [default: 127.0.0.1:27716]
    #[arg(long, value_name = "IP[:PORT]", value_parser = parse_listen)]
    listen: Option<SocketAddr>,
    /// The address for the invitation, if players reach this machine by another
    #[arg(long, value_name = "HOST:PORT", value_parser = parse_address)]
    address: Option<String>,
    /// The most players at once
    #[arg(long, value_name = "COUNT", default_value_t = 16, value_parser = clap::value_parser!(u16).range(1..=128))]
    players: u16,
    /// Voids every earlier invitation; names stay with their owners
    #[arg(long)]
    pub(crate) new_invitation: bool,
}

fn parse_listen(text: &str) -> Result<SocketAddr> {
    let with_port = text.parse().map(|ip: IpAddr| (ip, DEFAULT_PORT).into());
    with_port
        .or_else(|_| text.parse())
        .ok()
        .context("it is an IP address, such as 0.0.0.0 or 192.168.1.5:4000")
}

fn parse_address(text: &str) -> Result<String, InvitationError> {
    Invitation::check_address(text).map(|()| text.to_owned())
}

impl Options {
    pub(crate) fn listen(&self) -> SocketAddr {
        self.listen.unwrap_or((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into())
    }

    /// The address for the invitation, and what its reader should know of it.
    pub(crate) fn address(&self, bound: SocketAddr) -> (String, Option<&'static str>) {
        let own: IpAddr =
            if bound.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
        match (&self.address, bound.ip()) {
            (Some(address), _) => (address.clone(), None),
            (None, ip) if ip.is_unspecified() => {
                let advice =
                    "On another machine, put this one's address into it, or start with --address.";
                (SocketAddr::new(own, bound.port()).to_string(), Some(advice))
            }
            (None, ip) => {
                let advice = "Only this machine can join; --listen lets others in.";
                (bound.to_string(), ip.is_loopback().then_some(advice))
            }
        }
    }

    pub(crate) fn host_config(&self) -> HostConfig {
        HostConfig { players: self.players, ..HostConfig::INTERNET }
    }

    /// The configuration of a world with room for every player's view, beside its own first viewer's.
    pub fn world_config(&self, own: Config) -> Config {
        let side = |radius: u8| 2 * u32::from(radius) + 1;
        let more = u32::from(self.players) * side(self.host_config().radius).pow(2);
        Config {
            viewers: self.players + 1,
            chunks: side(own.radius).pow(2) + more,
            events: own.events + 2 * more,
            edited_chunks: own.edited_chunks + 2 * more,
            ..own
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::Parser;

    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        options: Options,
    }

    #[test]
    fn it_listens_on_loopback_unless_told_and_never_invites_to_the_unspecified_address() {
        let parse = |line: &str| Command::parse_from(line.split(' ')).options;
        assert!(parse("server").listen().ip().is_loopback());
        let open = parse("server --listen 0.0.0.0");
        assert_eq!(open.address(open.listen()).0, "127.0.0.1:27716");
        let named = parse("server --listen [::]:9 --address example.org:4000");
        assert_eq!(named.address(named.listen()), ("example.org:4000".to_owned(), None));
    }
}
