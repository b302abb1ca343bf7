//! Luanti's mapgen v7 with its full game, in a server that only this machine can reach.

use anyhow::Context;
use std::{fs, net::UdpSocket, process::Command};

/// Debian's name for the server, unless `LUANTI_SERVER` names another.
const SERVER: &str = "/usr/games/minetestserver";

const SETTINGS: &str = "\
bind_address = 127.0.0.1
ipv6_server = false
server_announce = false
mg_name = v7
fixed_map_seed = 1
num_emerge_threads = 1
";

const WORLD: &str = "\
gameid = minetest
backend = dummy
player_backend = dummy
auth_backend = files
";

/// Nanoseconds for each block, generated, decorated and lit.
pub fn nanoseconds_per_block() -> anyhow::Result<f64> {
    best_of_three(include_str!("luanti.lua"))
}

/// Nanoseconds for each block in `calc_lighting`.
pub fn nanoseconds_per_lit_block() -> anyhow::Result<f64> {
    best_of_three(include_str!("luanti_light.lua"))
}

fn best_of_three(script: &str) -> anyhow::Result<f64> {
    (0..3).try_fold(f64::INFINITY, |best, _| Ok(best.min(run(script)?)))
}

/// The number that a mod writes to the file `result`.
fn run(script: &str) -> anyhow::Result<f64> {
    let home = tempfile::tempdir()?;
    let (world, settings) = (home.path().join("world"), home.path().join("minetest.conf"));
    let timer = world.join("worldmods/timer");
    fs::create_dir_all(&timer)?;
    fs::write(timer.join("mod.conf"), "name = timer\n")?;
    fs::write(timer.join("init.lua"), script)?;
    fs::write(world.join("world.mt"), WORLD)?;
    fs::write(&settings, SETTINGS)?;

    let free_port = UdpSocket::bind("127.0.0.1:0")?.local_addr()?.port();
    let output = Command::new(std::env::var_os("LUANTI_SERVER").unwrap_or(SERVER.into()))
        .env("HOME", home.path())
        .args(["--port", &free_port.to_string(), "--logfile", ""])
        .args(["--world".as_ref(), world.as_os_str(), "--config".as_ref(), settings.as_os_str()])
        .output()
        .context("cannot start Luanti: `apt install minetest-server`, or set LUANTI_SERVER")?;
    let result = fs::read_to_string(world.join("result")).with_context(|| {
        format!("Luanti gave no time:\n{}", String::from_utf8_lossy(&output.stderr))
    })?;
    Ok(result.parse()?)
}
