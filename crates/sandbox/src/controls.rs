//! Turns keys and the mouse into actions.

use crate::game::{Click, Game, HOTBAR, Screen};
use crate::player::Steering;
use crate::screen;
use crate::settings::Settings;
use macroquad::prelude::*;
use terrella_net::CHAT_BYTES;

pub const HELP: &[&str] = &[
    "W A S D        walk; Ctrl sprints",
    "mouse, arrows  look; click to catch the mouse",
    "Space, Shift   jump or swim; up and down in flight",
    "left button, Q hold to dig or strike",
    "right click, R eat, build, pour, or open something",
    "               (with Shift: build against it)",
    "X              throw one item; with Shift, the stack",
    "1-9, wheel     choose from the hotbar",
    "E              bag and crafting",
    "G              creative mode on or off",
    "F, T           in creative mode: fly; wait an hour",
    "Enter, F11     chat; copy the host's invitation",
    "F2             save now",
    "F3             debug panel; F5-F10 its switches",
    "F4             hide or show the hotbar and names",
    "Esc            close, free the mouse, save and quit",
];

const SWITCH_KEYS: [KeyCode; 6] = {
    use KeyCode::*;
    [F5, F6, F7, F8, F9, F10]
};
const HOTBAR_KEYS: [KeyCode; HOTBAR.end] = {
    use KeyCode::*;
    [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9]
};

const RADIANS_PER_PIXEL: f32 = 0.0025;
const RADIANS_PER_SECOND: f32 = 1.6;

#[derive(Default)]
pub struct Controls {
    pub shows_help: bool,
    pub steering: Steering,
    wants_mouse: bool,
    is_digging: bool,
    /// Where the mouse was in the last frame, if it is caught.
    caught_at: Option<Vec2>,
}

fn axis(less: KeyCode, more: KeyCode) -> f32 {
    f32::from(i8::from(is_key_down(more)) - i8::from(is_key_down(less)))
}

impl Controls {
    /// Acts on one frame's input, and says whether the player wants to quit.
    pub fn apply(&mut self, game: &mut Game, settings: &mut Settings, seconds: f32) -> bool {
        let mut wants_to_quit = is_quit_requested();
        self.use_function_keys(game, settings);

        self.steering = Steering::default();
        if is_key_pressed(KeyCode::Escape) {
            match game.screen {
                Some(Screen::Chat(_)) => game.screen = None,
                Some(_) => game.attempt(Game::close_screen),
                None => wants_to_quit |= !std::mem::take(&mut self.wants_mouse),
            }
        } else if let Some(Screen::Sign(..) | Screen::Chat(_)) = game.screen {
            write(game);
        } else if game.screen.is_some() {
            use_screen(game);
        } else if game.survivor.is_alive() {
            self.steering = self.play(game, seconds);
        } else if is_key_pressed(KeyCode::Enter) {
            game.attempt(Game::respawn);
        }
        clear_input_queue();

        let is_caught = self.wants_mouse && game.screen.is_none();
        if is_caught != self.caught_at.is_some() {
            set_cursor_grab(is_caught);
            show_mouse(!is_caught);
        }
        self.caught_at = is_caught.then(|| mouse_position().into());
        wants_to_quit
    }

    fn use_function_keys(&mut self, game: &mut Game, settings: &mut Settings) {
        self.shows_help ^= is_key_pressed(KeyCode::F1);
        if is_key_pressed(KeyCode::F2) {
            game.world.write(|world| world.request_commit());
        }
        if let Some(invitation) = is_key_pressed(KeyCode::F11).then(|| game.invitation()).flatten()
        {
            macroquad::miniquad::window::clipboard_set(&invitation);
            game.messages.tell("The invitation is copied");
        }
        settings.debug_panel ^= is_key_pressed(KeyCode::F3);
        settings.hud ^= is_key_pressed(KeyCode::F4);
        for (key, (_, switch)) in SWITCH_KEYS.into_iter().zip(settings.switches()) {
            *switch ^= is_key_pressed(key);
        }
    }

    fn play(&mut self, game: &mut Game, seconds: f32) -> Steering {
        let keys = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
        let mouse = self.caught_at.map_or(Vec2::ZERO, |last| Vec2::from(mouse_position()) - last);
        let turn = keys * RADIANS_PER_SECOND * seconds + mouse * RADIANS_PER_PIXEL;
        game.player.turn(turn.x, -turn.y);

        if let Some(slot) = HOTBAR_KEYS.into_iter().position(is_key_pressed) {
            game.selected = slot;
        } else if mouse_wheel().1 != 0.0 {
            let step = if mouse_wheel().1 < 0.0 { 1 } else { HOTBAR.end - 1 };
            game.selected = (game.selected + step) % HOTBAR.end;
        }

        let (is_caught, is_shifted) = (self.caught_at.is_some(), is_key_down(KeyCode::LeftShift));
        let clicked = |button| is_caught && is_mouse_button_pressed(button);
        // The click that catches the mouse digs nothing, however long it lasts.
        self.is_digging = clicked(MouseButton::Left)
            || self.is_digging && is_mouse_button_down(MouseButton::Left);
        if self.is_digging || is_key_down(KeyCode::Q) || is_key_pressed(KeyCode::Q) {
            game.attempt(|game| game.work(seconds));
        } else {
            game.hands.digging = None;
        }
        if clicked(MouseButton::Right) || is_key_pressed(KeyCode::R) {
            game.attempt(if is_shifted { Game::use_held } else { Game::interact });
        } else if is_key_pressed(KeyCode::X) {
            game.attempt(|game| game.throw(if is_shifted { u8::MAX } else { 1 }));
        } else if is_key_pressed(KeyCode::E) {
            game.screen = Some(Screen::Crafting);
        } else if is_key_pressed(KeyCode::Enter) {
            game.open_chat();
        } else if is_key_pressed(KeyCode::G) {
            game.attempt(|game| game.set_creative(!game.survivor.is_creative()));
        } else if is_key_pressed(KeyCode::F) {
            game.attempt(Game::toggle_flight);
        } else if is_key_pressed(KeyCode::T) {
            game.attempt(Game::wait_an_hour);
        }
        self.wants_mouse |= is_mouse_button_pressed(MouseButton::Left);

        Steering {
            right: axis(KeyCode::A, KeyCode::D),
            up: axis(KeyCode::LeftShift, KeyCode::Space),
            forward: axis(KeyCode::S, KeyCode::W),
            sprinting: is_key_down(KeyCode::LeftControl),
        }
    }
}

fn use_screen(game: &mut Game) {
    let pages = screen::book_pages(game);
    if mouse_wheel().1 < 0.0 || is_key_pressed(KeyCode::Right) {
        game.table.page = (game.table.page + 1) % pages;
    } else if mouse_wheel().1 > 0.0 || is_key_pressed(KeyCode::Left) {
        game.table.page = (game.table.page + pages - 1) % pages;
    }
    let click = match [MouseButton::Left, MouseButton::Right].map(is_mouse_button_pressed) {
        [true, _] if is_key_down(KeyCode::LeftShift) => Some(Click::Across),
        [true, _] => Some(Click::Whole),
        [_, true] => Some(Click::Part),
        _ => None,
    };
    if let Some((click, slot)) = click.zip(screen::slot_under_pointer(game)) {
        game.attempt(|game| game.click(slot, click));
    } else if is_key_pressed(KeyCode::E) {
        game.attempt(Game::close_screen);
    }
}

/// Types on a sign or into the chat. A full one takes no more.
fn write(game: &mut Game) {
    let letters = std::iter::from_fn(get_char_pressed).filter(|letter| !letter.is_control());
    let erases = is_key_pressed(KeyCode::Backspace);
    match &mut game.screen {
        Some(Screen::Sign(_, text)) if erases => _ = text.pop(),
        Some(Screen::Chat(text)) if erases => _ = text.pop(),
        Some(Screen::Sign(_, text)) => letters.for_each(|letter| _ = text.push(letter)),
        Some(Screen::Chat(text)) => {
            text.extend(letters);
            text.truncate(text.floor_char_boundary(CHAT_BYTES));
        }
        _ => {}
    }
    if is_key_pressed(KeyCode::Enter) {
        game.attempt(Game::close_screen);
    }
}
