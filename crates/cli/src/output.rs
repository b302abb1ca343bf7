//! Where results go. A file appears whole or not at all.

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::{
        Mutex, Once, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};
use tempfile::TempPath;

/// Temporary files to remove if the user interrupts; no destructor runs then.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Kept here since encoders wrap the errors that they pass on.
static PIPE_CLOSED: AtomicBool = AtomicBool::new(false);

static RESULTS_ON_TERMINAL: AtomicBool = AtomicBool::new(false);

fn unfinished() -> std::sync::MutexGuard<'static, Vec<PathBuf>> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without the handler, an interrupt merely leaves a hidden file behind.
        let _ = ctrlc::set_handler(|| {
            unfinished().iter().for_each(|path| drop(fs::remove_file(path)));
            std::process::exit(130);
        });
    });
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Names a temporary file that a library may make.
pub fn remove_on_interrupt(path: PathBuf) {
    unfinished().push(path);
}

/// Standard output, or a file that replaces its target on [`finish`](Self::finish).
pub struct Output {
    writer: BufWriter<Box<dyn Write>>,
    name: String,
    draft: Option<Draft>,
}

struct Draft {
    file: File,
    path: TempPath,
    target: PathBuf,
}

impl Output {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        RESULTS_ON_TERMINAL
            .fetch_or(path.is_none() && io::stdout().is_terminal(), Ordering::Relaxed);
        let (writer, draft): (Box<dyn Write>, _) = match path {
            None => (Box::new(io::stdout()), None),
            Some(path) => Self::open_file(path).with_context(|| format!("cannot write {name}"))?,
        };
        Ok(Self { writer: BufWriter::with_capacity(1 << 16, writer), name, draft })
    }

    fn open_file(path: &Path) -> Result<(Box<dyn Write>, Option<Draft>)> {
        let existing = fs::metadata(path).ok();
        if let Some(existing) = &existing {
            // A device or a pipe must not be replaced; a folder is refused here.
            if !existing.is_file() {
                return Ok((Box::new(File::options().write(true).open(path)?), None));
            }
            ensure!(!existing.permissions().readonly(), "the file is read-only");
        }
        // Through a link, it is the file behind it that is replaced.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().context("it names no file")?;
        ensure!(folder.is_dir(), "the folder {} does not exist", folder.display());

        let mut unfinished = unfinished();
        unfinished.retain(|path| path.exists());
        let (file, path) = tempfile::Builder::new()
            .prefix(".terrella-")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        unfinished.push(path.to_path_buf());
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok((Box::new(file.try_clone()?), Some(Draft { file, path, target })))
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        let Some(Draft { file, path, target }) = self.draft else { return Ok(()) };
        drop(self.writer);
        let replaced = file.sync_all().and_then(|()| Ok(path.persist(target)?));
        replaced.with_context(|| format!("cannot write {}", self.name))
    }

    fn named(&self, error: io::Error) -> io::Error {
        PIPE_CLOSED.fetch_or(error.kind() == io::ErrorKind::BrokenPipe, Ordering::Relaxed);
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(error))
    }
}

/// Refuses to write a result over one of the files that it is made from.
pub fn spare_inputs(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    if let Ok(target) = fs::canonicalize(output)
        && inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target))
    {
        bail!("{} is an input of this command; write to another file", output.display());
    }
    Ok(())
}

/// The format that a file's extension names, if it has one.
pub fn format_of<T: ValueEnum>(path: Option<&Path>) -> Result<Option<T>> {
    let Some(extension) = path.and_then(Path::extension) else { return Ok(None) };
    T::from_str(&extension.to_string_lossy(), true).map(Some).or_else(|_| {
        let known = T::value_variants().iter().filter_map(T::to_possible_value);
        let known: Vec<String> = known.map(|value| format!(".{}", value.get_name())).collect();
        bail!("unknown extension .{}; use {}", extension.display(), known.join(", "))
    })
}

/// Whether the reader of our output, such as `head`, has simply had enough.
pub fn is_pipe_closed() -> bool {
    PIPE_CLOSED.load(Ordering::Relaxed)
}

/// Prints a line of results. `println!` would panic on a closed pipe.
pub fn print(line: impl Display) -> Result<()> {
    let mut out = Output::open(None)?;
    writeln!(out, "{line}")?;
    out.finish()
}

/// Prints a line to standard error, if anyone still reads it.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Whether results are being written to a terminal.
pub fn has_results_on_terminal() -> bool {
    RESULTS_ON_TERMINAL.load(Ordering::Relaxed)
}

/// Refuses to send binary data to a terminal.
pub fn refuse_terminal() -> Result<()> {
    ensure!(!io::stdout().is_terminal(), "this format is not text; name a file with -o");
    Ok(())
}
