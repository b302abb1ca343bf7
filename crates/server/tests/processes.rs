//! The server as a process on the loopback address, with guests as the sandbox has them.
#![cfg(unix)]

use rustix::process::{Pid, Signal, kill_process};
use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use terrella::{Block, BlockPos, Budget, Config};
use terrella_host::owned::OwnedWorld;
use terrella_host::save::{Save, Seat};
use terrella_net::{Event, Intent};
use terrella_server::Guest;
use terrella_server::transport::{Invitation, PlayerKey};

const FRAME_MS: u32 = 10;

struct Process {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
    invitation: Invitation,
}

impl Process {
    fn start(folder: &Path, listen: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_terrella-server"));
        command.args(["world.sav", "--preset", "patchwork", "--players", "2", "--listen", listen]);
        let mut child = command.current_dir(folder).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        let invitation = output.find_map(|line| line.unwrap().parse().ok()).unwrap();
        Self { child, output, invitation }
    }

    /// Gives the rest of what it has printed.
    fn stop(mut self, signal: Signal) -> Vec<String> {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        assert_eq!(self.child.wait().unwrap().success(), signal != Signal::KILL);
        self.output.by_ref().map(Result::unwrap).collect()
    }

    fn join(&self, folder: &Path, name: &str, key: &str) -> Result<Player, String> {
        let key = PlayerKey::open_or_create(&folder.join(key)).unwrap();
        let joined =
            Guest::join(self.invitation.clone(), name.parse().unwrap(), key, Config::new(1));
        let (guest, world) = joined.map_err(|error| error.to_string())?;
        Ok(Player { guest, world, heard: Vec::new() })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

struct Player {
    guest: Guest,
    world: OwnedWorld,
    heard: Vec<String>,
}

impl Player {
    fn frame(&mut self) {
        self.world.write(|world| {
            let place = self.guest.client.survivor().block().column();
            world.tick(place, FRAME_MS, &mut Budget::new(100_000)).unwrap();
            self.guest.update(Some(world), FRAME_MS);
        });
        while let Some(event) = self.guest.client.next_event() {
            match event {
                Event::Chat { from, text } => self.heard.push(format!("{from}: {text}")),
                Event::Refused { why, .. } => panic!("{why}"),
                _ => {}
            }
        }
    }

    fn act(&mut self, intent: Intent<'_>) {
        self.world.write(|world| self.guest.client.act(world, intent)).unwrap();
    }

    /// The block, once the server has told of its chunk.
    fn sees(&self, pos: BlockPos) -> Option<Block> {
        self.world
            .read(|world| world.block(pos))
            .filter(|_| self.guest.client.is_known(pos.chunk()))
    }

    fn items(&self) -> u8 {
        self.guest.client.survivor().slots().iter().map(|stack| stack.count()).sum()
    }

    /// Digs, and waits for the server's answer.
    fn dig(&mut self, pos: BlockPos) {
        let start = Instant::now();
        play([self], |[it]| it.sees(pos).is_some() && start.elapsed().as_millis() > 500);
        self.act(Intent::Dig { pos, slot: 0 });
        play([self], |[it]| it.guest.client.pending() == 0);
    }
}

#[track_caller]
fn play<const N: usize>(
    mut players: [&mut Player; N],
    is_done: impl Fn(&[&mut Player; N]) -> bool,
) {
    let start = Instant::now();
    while !is_done(&players) {
        assert!(start.elapsed().as_secs() < 60, "it never came to that");
        std::thread::sleep(Duration::from_millis(FRAME_MS.into()));
        players.iter_mut().for_each(|player| player.frame());
    }
}

#[test]
fn two_players_share_a_world_that_outlasts_every_way_of_stopping() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    let server = Process::start(folder, "127.0.0.1:0");
    let [mut ada, mut bo] = ["Ada", "Bo"].map(|name| server.join(folder, name, name).unwrap());
    assert_eq!(server.join(folder, "Cy", "Cy").err().unwrap(), "the server is full");
    let holes = [1, 2].map(|east| ada.guest.client.survivor().block().offset(east, -1, 0).unwrap());
    ada.dig(holes[0]);
    ada.act(Intent::Say("mind the hole"));
    play([&mut ada, &mut bo], |[_, bo]| {
        let sees_ada = bo.guest.client.players().any(|it| it.name.as_str() == "Ada");
        sees_ada && bo.heard == ["Ada: mind the hole"] && bo.sees(holes[0]) == Some(Block::AIR)
    });
    let (invitation, log) = (server.invitation.clone(), server.stop(Signal::TERM));
    assert!(log.ends_with(&["<Ada> mind the hole".into(), "Saved.".into()]), "{log:?}");
    play([&mut ada], |[ada]| ada.guest.trouble().is_some());
    drop(bo);

    // The same invitation holds, and a player who has waited comes back by herself.
    let server = Process::start(folder, &invitation.address);
    assert_eq!(server.invitation, invitation);
    assert!(server.join(folder, "bo", "Eve").err().unwrap().contains("belongs to another player"));
    play([&mut ada], |[ada]| ada.guest.trouble().is_none());
    ada.dig(holes[1]);
    assert_eq!(ada.items(), 2);
    assert_eq!(server.stop(Signal::INT).last().unwrap(), "Saved.");
    drop(ada);

    // Tools find the players in the save without the network's crate.
    let saved = Save::open_read_only(folder.join("world.sav")).unwrap().players().unwrap();
    let is_saved = |name: &str| saved.iter().any(|it| it.seat == Seat::Named(name.into()));
    assert!(saved.len() == 2 && is_saved("Ada") && is_saved("Bo"), "{saved:?}");

    let server = Process::start(folder, "127.0.0.1:0");
    let mut first = server.join(folder, "Ada", "Ada").unwrap();
    let mut ada = server.join(folder, "Ada", "Ada").unwrap();
    play([&mut first], |[it]| it.guest.trouble().is_some_and(|why| why.contains("another window")));
    let deeper = holes[0].offset(0, -1, 0).unwrap();
    ada.dig(deeper);
    server.stop(Signal::KILL);

    // A crash may lose the last hole, but then the item from it too.
    let server = Process::start(folder, "127.0.0.1:0");
    let mut ada = server.join(folder, "Ada", "Ada").unwrap();
    play([&mut ada], |[ada]| holes.iter().all(|&hole| ada.sees(hole) == Some(Block::AIR)));
    assert_eq!(ada.items(), 2 + u8::from(ada.sees(deeper) == Some(Block::AIR)));
}
