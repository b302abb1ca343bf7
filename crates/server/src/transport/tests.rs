use super::*;
use std::time::{Duration, Instant};
use tempfile::TempDir;

struct Place(TempDir);

impl Place {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn keys(&self) -> Result<ServerKeys, KeyError> {
        ServerKeys::open_or_create(&self.0.path().join("world.keys"))
    }

    fn listen(&self) -> (Listener, Invitation) {
        let listener = Listener::bind(([127, 0, 0, 1], 0).into(), self.keys().unwrap()).unwrap();
        let address = listener.address().unwrap().to_string();
        (listener, self.keys().unwrap().invitation(address))
    }

    fn dial(&self, invitation: &Invitation, name: &str, key: &str) -> Result<Link, DialError> {
        let key = PlayerKey::open_or_create(&self.0.path().join(key)).unwrap();
        dial(invitation, &name.parse().unwrap(), &key)
    }
}

fn wait_for<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = poll() {
            return found;
        }
        assert!(start.elapsed().as_secs() < 60, "it never came");
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn next_packet(link: &mut Link) -> Vec<u8> {
    wait_for(|| {
        let mut last = None;
        link.receive(|packet| last = Some(packet.to_vec())).unwrap();
        last
    })
}

fn farewell(link: &mut Link) -> Farewell {
    wait_for(|| link.receive(|_| ()).err())
}

#[test]
fn an_invited_player_trades_packets_and_learns_that_the_server_has_stopped() {
    let place = Place::new();
    let (listener, invitation) = place.listen();
    let mut player = place.dial(&invitation.to_string().parse().unwrap(), "Ada", "ada").unwrap();
    let Arrival { name, mut link } = wait_for(|| listener.accept());
    assert_eq!(name.as_str(), "Ada");
    player.send(&[7; MAX_PACKET_BYTES]);
    assert_eq!(next_packet(&mut link), [7; MAX_PACKET_BYTES]);
    link.send(b"hello");
    assert_eq!(next_packet(&mut player), b"hello");
    drop(listener);
    assert_eq!(farewell(&mut player), Farewell::Stopped);
}

#[test]
fn nobody_gets_in_without_the_secret_and_no_other_server_is_told_it() {
    let place = Place::new();
    let old = place.keys().unwrap().invitation(String::new());
    place.keys().unwrap().renew_secret().unwrap();
    let (listener, invitation) = place.listen();
    let refused =
        place.dial(&Invitation { secret: old.secret, ..invitation.clone() }, "Ada", "eve");
    assert!(matches!(refused, Err(DialError::Refused(Farewell::NotInvited))));
    let other = Invitation { fingerprint: [1; 32], ..invitation.clone() };
    assert!(matches!(place.dial(&other, "Ada", "eve"), Err(DialError::Impostor)));
    assert!(listener.accept().is_none());
    // Neither try has taken the name.
    assert!(place.dial(&invitation, "Ada", "ada").is_ok());
}

#[test]
fn a_name_stays_with_its_owner_across_a_restart_in_any_case() {
    let place = Place::new();
    let (listener, first) = place.listen();
    place.dial(&first, "Ada", "ada").unwrap();
    drop(listener);
    let (listener, second) = place.listen();
    let invitation = Invitation { address: second.address, ..first };
    let refused = place.dial(&invitation, "aDA", "eve");
    assert!(matches!(refused, Err(DialError::Refused(Farewell::NameTaken))));
    let _player = place.dial(&invitation, "ADA", "ada").unwrap();
    assert_eq!(wait_for(|| listener.accept()).name.as_str(), "Ada");
}

#[test]
fn a_flood_or_a_large_packet_ends_the_link() {
    let place = Place::new();
    let (listener, invitation) = place.listen();
    let mut player = place.dial(&invitation, "Ada", "ada").unwrap();
    let mut link = wait_for(|| listener.accept()).link;
    player.connection().send_datagram(vec![0; MAX_PACKET_BYTES + 1].into()).unwrap();
    assert_eq!([farewell(&mut link), farewell(&mut player)], [Farewell::Misbehaved; 2]);

    let player = place.dial(&invitation, "Ada", "ada").unwrap();
    let mut link = wait_for(|| listener.accept()).link;
    wait_for(|| {
        (0..100).for_each(|_| player.send(&[0]));
        (link.connection().stats().frame_rx.datagram > 1500).then_some(())
    });
    let mut taken = 0.0;
    assert_eq!(link.receive(|_| taken += 1.0), Err(Farewell::Misbehaved));
    assert_eq!(taken, link::BURST_PACKETS);
}

#[test]
fn a_player_who_reads_nothing_holds_nobody_up() {
    let place = Place::new();
    let (listener, invitation) = place.listen();
    let _slow = place.dial(&invitation, "Slow", "key").unwrap();
    let to_slow = wait_for(|| listener.accept()).link;
    let mut quick = place.dial(&invitation, "Quick", "key").unwrap();
    (0..5000).for_each(|_| to_slow.send(&[0; MAX_PACKET_BYTES]));
    let to_quick = wait_for(|| listener.accept()).link;
    to_quick.send(b"on time");
    assert_eq!(next_packet(&mut quick), b"on time");
}

#[test]
fn keys_are_private_and_a_damaged_file_is_not_replaced() {
    let place = Place::new();
    let path = place.0.path().join("world.keys");
    place.keys().unwrap().renew_secret().unwrap();
    let text = std::fs::read_to_string(&path).unwrap() + "player Ada 12\n";
    std::fs::write(&path, &text).unwrap();
    assert!(matches!(place.keys(), Err(KeyError::Damaged(_, 3))));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o644)).unwrap();
        assert!(matches!(place.keys(), Err(KeyError::Exposed(_))));
    }
}

#[test]
fn a_mistake_in_an_invitation_or_a_name_is_named() {
    let whole = format!("terrella://[::1]:9/{}/{}", "ab".repeat(32), "cd".repeat(16));
    let parse = |text: &str| text.parse::<Invitation>().map(|it| it.to_string());
    assert_eq!(parse(&format!(" {whole}\r\n")), Ok(whole.clone()));
    assert_eq!(parse(&whole[..whole.len() - 2]), Err(InvitationError::Digits));
    assert_eq!(parse(&whole.replace(":9", "")), Err(InvitationError::Address));
    assert_eq!(parse("localhost:9"), Err(InvitationError::Form));
    for name in ["", "Аda", "Ada ", "a\nplayer", "seventeen_letters"] {
        assert_eq!(name.parse::<Name>(), Err(NameError));
    }
}
