//! The options that choose where and when the game begins.

use crate::game::Game;
use anyhow::{Context, Result, bail, ensure};
use terrella::ColumnPos;

#[derive(clap::Args)]
pub struct Start {
    /// Moves the player to the ground at X,Z, or into flight at X,Y,Z
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true, value_parser = parse_place)]
    at: Option<(ColumnPos, Option<u8>)>,
    /// Turns the player: degrees clockwise from north, and degrees upwards
    #[arg(long, value_name = "BEARING,TILT", allow_hyphen_values = true, value_parser = parse_look)]
    look: Option<[i32; 2]>,
    /// Starts in creative mode: fly, dig at once, and take any item
    #[arg(long)]
    creative: bool,
    /// Waits until this time of day
    #[arg(long, value_name = "HH[:MM]", value_parser = parse_time)]
    time: Option<f32>,
}

fn numbers(text: &str, separator: char) -> Result<Vec<i32>> {
    let number =
        |part: &str| part.parse().with_context(|| format!("`{part}` is not a whole number"));
    text.split(separator).map(str::trim).map(number).collect()
}

fn parse_place(text: &str) -> Result<(ColumnPos, Option<u8>)> {
    Ok(match numbers(text, ',')?[..] {
        [x, z] => (ColumnPos::new(x, z)?, None),
        [x, y, z] => (ColumnPos::new(x, z)?, Some(y.try_into().ok().context("Y is 0 to 255")?)),
        _ => bail!("a place is X,Z or X,Y,Z"),
    })
}

fn parse_look(text: &str) -> Result<[i32; 2]> {
    numbers(text, ',')?.try_into().ok().context("it takes two numbers, such as 90,-10")
}

fn parse_time(text: &str) -> Result<f32> {
    let (hours, minutes) = match numbers(text, ':')?[..] {
        [hours] => (hours, 0),
        [hours, minutes] => (hours, minutes),
        _ => bail!("a time is HH or HH:MM"),
    };
    ensure!(
        (0..=24).contains(&hours) && (0..60).contains(&minutes),
        "a day runs from 0:00 to 24:00"
    );
    Ok(hours as f32 + minutes as f32 / 60.0)
}

impl Start {
    pub fn apply(&self, game: &mut Game) -> Result<()> {
        if self.creative {
            game.set_creative(true)?;
        }
        if let Some((place, y)) = self.at {
            game.travel(place, y)?;
        }
        if let Some([yaw, pitch]) = self.look.map(|look| look.map(|it| (it as f32).to_radians())) {
            game.player.turn(yaw - game.player.yaw, pitch - game.player.pitch);
        }
        self.time.map_or(Ok(()), |hour| game.set_hour(hour))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_and_times_are_read_as_typed_and_a_mistake_is_named() {
        let place = ColumnPos::new(-5, 9).unwrap();
        assert_eq!(parse_place("-5, 9").unwrap(), (place, None));
        assert_eq!(parse_place("-5,70,9").unwrap(), (place, Some(70)));
        assert_eq!(parse_time("06:30").unwrap(), 6.5);
        assert_eq!(parse_place("0,300,0").unwrap_err().to_string(), "Y is 0 to 255");
        assert_eq!(parse_time("6.5").unwrap_err().to_string(), "`6.5` is not a whole number");
    }
}
