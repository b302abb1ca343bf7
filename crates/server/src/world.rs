//! Opens a save, or makes its world.

use anyhow::{Result, anyhow, ensure};
use std::path::Path;
use terrella::blueprint::presets;
use terrella::life::{Life, LifeConfig};
use terrella::{Config, OpenError, Seed};
use terrella_host::file::SaveFile;
use terrella_host::owned::OwnedWorld;

/// More monsters at once kill a new player before they have turned round.
const LIFE: LifeConfig = LifeConfig { monsters: 3, ..LifeConfig::DESKTOP };

/// The options that say what a new world grows from.
#[derive(clap::Args)]
pub struct NewWorld {
    /// The seed of a new world: a number or any text [default: hello world]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<Seed>,
    /// The preset of a new world [default: planet]
    #[arg(long, value_name = "NAME", value_parser = parse_preset)]
    preset: Option<presets::Preset>,
}

fn parse_preset(name: &str) -> Result<presets::Preset> {
    let names = presets::ALL.map(presets::Preset::name).join(", ");
    presets::by_name(name).ok_or_else(|| anyhow!("the presets are {names}"))
}

impl NewWorld {
    /// Goes on with the save if there is one, unless it holds another world than the options name.
    pub fn open_or_create(&self, save: &Path, config: Config) -> Result<OwnedWorld> {
        let (builder, is_new) = (OwnedWorld::builder(config), !save.try_exists()?);
        let file = SaveFile::open_or_create(save)?;
        if is_new {
            let seed = self.seed.map_or_else(|| Seed::from_text("hello world"), Ok)?;
            let blueprint = self.preset.unwrap_or(presets::PLANET).blueprint();
            return Ok(builder.blueprint(blueprint).create(seed, file)?);
        }
        let world = builder.open(file).map_err(|error| {
            let advice = "the save is damaged; `terrella save repair` copies out the rest";
            if error == OpenError::Damaged { anyhow!(advice) } else { error.into() }
        })?;
        let is_other = world.read(|world| {
            self.seed.is_some_and(|seed| seed != world.seed())
                || self.preset.is_some_and(|preset| preset.blueprint() != world.terrain_blueprint())
        });
        ensure!(!is_other, "it holds another world; name a new file");
        Ok(world)
    }
}

/// The rules of a world that was opened with `config`. Their memory lasts as long as the program.
pub fn start_life(world: &mut OwnedWorld, config: &Config) -> Result<Life<'static>> {
    let memory = vec![0; Life::words(&LIFE, config)].leak();
    Ok(world.write(|world| Life::new(memory, &LIFE, world))?)
}
