//! Where results are written. A file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use tempfile::NamedTempFile;

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

pub enum Destination {
    /// Standard output, a pipe or a device, which have no content to lose.
    Stream(Box<dyn Write + Send>),
    /// A temporary file, and the path that it takes when it is finished.
    File(NamedTempFile, PathBuf),
}

impl Destination {
    /// `None` and `-` are standard output.
    pub fn open(path: Option<&Path>) -> Result<Destination> {
        match path.filter(|&path| path != "-") {
            Some(path) => Destination::at(path).with_context(|| format!("cannot write {}", path.display())),
            None => Ok(Destination::Stream(Box::new(io::stdout()))),
        }
    }

    fn at(path: &Path) -> io::Result<Destination> {
        let existing = fs::metadata(path).ok();
        if let Some(metadata) = &existing {
            // `/dev/stdout` may lead to a file that the shell is appending to.
            let own = identity(path);
            if own.is_some() && own == Handle::stdout().ok() {
                return Ok(Destination::Stream(Box::new(io::stdout())));
            } else if own.is_some() && own == Handle::stderr().ok() {
                return Ok(Destination::Stream(Box::new(io::stderr())));
            }
            // A rename would get around the file's own permissions, so they are tried first.
            let file = File::options().write(true).open(path)?;
            if !metadata.is_file() {
                return Ok(Destination::Stream(Box::new(file)));
            }
        }
        let path = through_links(path);
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Made as any new file is, and not private as temporary files are.
        let file = tempfile::Builder::new().prefix(".gfxlens-").make_in(folder, |path| File::create_new(path))?;
        if let Some(metadata) = existing {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Destination::File(file, path))
    }

    /// Makes the file executable if its model is, as a patched program has to be.
    pub fn allow_running_like(&self, model: &Path) -> io::Result<()> {
        #[cfg(unix)]
        if let (Destination::File(file, _), Ok(model)) = (self, fs::metadata(model)) {
            use std::os::unix::fs::PermissionsExt;
            let own = file.as_file().metadata()?.permissions().mode();
            // Only those who may read it.
            let runners = model.permissions().mode() & 0o111 & own >> 2;
            file.as_file().set_permissions(fs::Permissions::from_mode(own | runners))?;
        }
        #[cfg(not(unix))]
        let _ = model;
        Ok(())
    }

    /// Without this, a file stays as it was.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        if let Destination::File(file, path) = self {
            file.persist(&path)
                .map_err(|failure| failure.error)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Destination::Stream(stream) => stream,
            Destination::File(file, _) => file.as_file_mut(),
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// Fails if the output is the input's own file, by any name, or the file on standard input.
pub fn refuse_own_input(input: Option<&Path>, output: Option<&Path>) -> Result<()> {
    let Some(output) = output.filter(|&path| path != "-").and_then(identity) else { return Ok(()) };
    let input = input.filter(|&path| path != "-").map_or_else(|| Handle::stdin().ok(), identity);
    ensure!(input != Some(output), "The output file is the input file. Choose another name.");
    Ok(())
}

/// Only a regular file is opened for this, since opening a pipe can block.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// The file that a symbolic link leads to, which need not exist yet. The link itself stays.
fn through_links(path: &Path) -> PathBuf {
    let follow = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}
