//! Runs the real binary, as a user does.

mod blueprints;
mod exports;
mod golden;
mod labels;
mod light;
mod maps;
mod overworld;
mod packaging;
mod recipes;
mod refusals;
mod roms;
mod save_files;
mod saves;
mod searches;
mod slots;
mod tiled;
mod tutorial;

use std::{
    collections::BTreeMap,
    fs,
    path::PathBuf,
    process::{Command, Output},
};
use tempfile::TempDir;

/// A folder to run commands in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Words are split at spaces, and `␣` stands for a space within one.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_terrella"));
        command.args(line.split(' ').map(|word| word.replace('␣', " ")));
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    /// The standard output of a command that has to succeed.
    #[track_caller]
    fn run(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// The standard error of a command that has to succeed.
    #[track_caller]
    fn notes(&self, line: &str) -> String {
        let Output { status, stderr, .. } = self.command(line).output().unwrap();
        let notes = String::from_utf8(stderr).unwrap();
        assert!(status.success(), "{line}: {notes}");
        notes
    }

    /// Checks that a command fails, names its cause, and changes no file.
    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let before = self.files();
        let output = self.command(line).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)),
            "{line}: {}: {message}",
            output.status
        );
        assert!(message.contains(cause), "{line}: {message}");
        assert!(before == self.files(), "{line} changed a file");
    }

    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let (mut files, mut pending) = (BTreeMap::new(), vec![self.0.path().to_owned()]);
        while let Some(path) = pending.pop() {
            match fs::read_dir(&path) {
                Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => drop(files.insert(path.clone(), fs::read(path).unwrap())),
            }
        }
        files
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    fn replace(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} lacks {old:?}");
        self.write(name, text.replace(old, new));
    }

    /// The records of a map.
    fn map(&self, arguments: &str) -> Vec<serde_json::Value> {
        serde_json::from_str(&self.run(&format!("map {arguments} --format json"))).unwrap()
    }

    fn locate(&self, arguments: &str) -> [i64; 2] {
        let place = self.run(&format!("locate {arguments}"));
        let (x, z) = place.trim().split_once(',').unwrap();
        [x, z].map(|part| part.parse().unwrap())
    }

    fn picture(&self, name: &str) -> Picture {
        let file = std::io::BufReader::new(fs::File::open(self.path(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        Picture { size: [frame.width, frame.height].map(|side| side as usize), bytes }
    }
}

/// The standard output of another program, which comes in `package` and has to succeed.
#[track_caller]
fn run_tool(command: &mut Command, package: &str) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("install {package}: {error}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

struct Picture {
    size: [usize; 2],
    bytes: Vec<u8>,
}

impl Picture {
    fn pixel(&self, x: usize, y: usize) -> &[u8] {
        let pixel_bytes = self.bytes.len() / (self.size[0] * self.size[1]);
        &self.bytes[(y * self.size[0] + x) * pixel_bytes..][..pixel_bytes]
    }
}
