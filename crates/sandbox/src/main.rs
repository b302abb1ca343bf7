//! A small first-person game on Terrella's public API: gather, craft, farm, fight and build.

mod art;
mod controls;
mod game;
mod hud;
mod player;
mod render;
mod screen;
mod settings;
mod start;
mod status;
mod text;
mod together;
mod whereabouts;

use anyhow::{Context, Result};
use art::{Icons, Textures};
use clap::Parser;
use controls::Controls;
use game::Game;
use macroquad::prelude as mq;
use render::Renderer;
use settings::Settings;
use std::path::PathBuf;
use std::process::ExitCode;
use terrella::blueprint::Blueprint;
use terrella::{Config, World};
use terrella_host::pool::Pool;
use terrella_net::ClientConfig;
use terrella_server::{NewWorld, StopSignal};
use together::Together;
use whereabouts::Whereabouts;

/// After a longer stall the world does not leap ahead.
const LONGEST_FRAME_SECONDS: f32 = 0.25;

/// A small survival game on Terrella. F1 shows the keys.
#[derive(Parser)]
#[command(version, mut_group("Options", |group| group.requires("host")))]
struct Args {
    /// The save to go on with, or to create
    #[arg(long, value_name = "FILE", default_value = "sandbox.sav")]
    save: PathBuf,
    #[command(flatten)]
    new_world: NewWorld,
    /// The settings [default: sandbox.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    #[command(flatten)]
    start: start::Start,
    #[command(flatten)]
    together: Together,
}

fn open(args: &Args, settings: &mut Settings) -> Result<Game> {
    if let Some(invitation) = args.together.invitation()? {
        // Beyond the square that the server tells of, chunks would lack their edits.
        settings.radius = settings.radius.min(ClientConfig::INTERNET.radius);
        let address = invitation.address.clone();
        let joined = args.together.join(invitation, Config::desktop(settings.radius));
        return joined.with_context(|| format!("cannot join {address}"));
    }
    let autosave_ms = settings.autosave_seconds.get().saturating_mul(1000);
    let config =
        args.together.world_config(Config { autosave_ms, ..Config::desktop(settings.radius) });
    let game = args
        .new_world
        .open_or_create(&args.save, config)
        .and_then(|world| Game::new(world, &config));
    game.with_context(|| format!("cannot play {}", args.save.display()))
}

/// A copy of the world's terrain for the horizon and for names, which last as long as the program.
fn lasting_terrain(world: &World<'_>) -> Result<Blueprint<'static>> {
    let terrain = world.terrain_blueprint();
    let [definition, images] = terrain.parts().map(|it| it.to_vec().leak());
    Ok(Blueprint::from_parts(definition, images)?)
}

async fn play(mut game: Game, mut pool: Pool<'static>, mut settings: Settings) -> Result<()> {
    let textures = Textures::new(&game.world.blueprint(), game.world.palette());
    let icons = Icons::new(&game.world.blueprint(), game.world.palette(), &textures);
    let terrain = game.world.read(lasting_terrain)?;
    let mut whereabouts = game.world.read(|world| Whereabouts::new(world, terrain))?;
    let mut renderer =
        game.world.read(|world| Renderer::new(world, terrain, textures, &settings))?;
    game.world.write(|world| pool.set_lit(world, true));
    let mut controls = Controls::default();
    let stop = StopSignal::catch()?;
    mq::prevent_quit();
    loop {
        let seconds = mq::get_frame_time().min(LONGEST_FRAME_SECONDS);
        let wants_to_quit = controls.apply(&mut game, &mut settings, seconds) || stop.take();
        if wants_to_quit && game.may_quit() {
            return game.save();
        }
        game.tick(controls.steering, seconds);
        game.world.write(|world| {
            pool.set_meshing(world, Some(settings.mesh_options()));
            let meshes = pool.update(world);
            renderer.update(world, meshes);
            whereabouts.update(world, game.survivor.feet().block().ok(), seconds);
        });

        let drawn = renderer.draw(&game, &settings);
        hud::draw(&game, &icons, &controls, &settings, drawn, pool.open_jobs());
        if let Some((title, strength)) =
            whereabouts.shown().filter(|_| settings.hud && game.screen.is_none())
        {
            hud::draw_title(title, strength);
        }
        mq::next_frame().await;
    }
}

fn run(args: Args) -> Result<()> {
    let mut settings = Settings::load(args.settings.as_deref())?;
    let mut game = open(&args, &mut settings)?;
    args.start.apply(&mut game)?;
    args.together.host(&mut game, &args.save).context("cannot host")?;
    let pool = Pool::for_owned(&mut game.world, settings.workers())?;
    let [window_width, window_height] = settings.window.map(|side| side.get().into());
    let window_title = "Terrella".to_owned();
    let sample_count = if settings.antialiasing { 4 } else { 1 };
    let window =
        mq::Conf { window_title, window_width, window_height, sample_count, ..Default::default() };

    let (outcome, received) = std::sync::mpsc::channel();
    macroquad::Window::from_config(window, async move {
        outcome.send(play(game, pool, settings).await).ok();
    });
    received.try_recv().context("the window closed before the game could save")?
}

fn main() -> ExitCode {
    let Err(error) = run(Args::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
