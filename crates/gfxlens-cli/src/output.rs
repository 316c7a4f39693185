//! Where results and messages go.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::ColorChoice;
use gfxlens::Status;
use gfxlens::listing::{Listing, printable};

use crate::Outcome;
use crate::args::Report;
use crate::destination::Destination;

/// `write!` to a vector, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{ let _ = write!($out, $($format)*); }};
}
pub(crate) use put;

/// Rows that one thread formats at a time: enough to outweigh the hand-over, few enough to stay in cache.
const CHUNK_ROWS: usize = 2048;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// A message on standard error. It may quote the input, so it is kept from driving the terminal.
pub fn say(kind: &str, message: &str) {
    let lines: Vec<String> = message.split('\n').map(printable).collect();
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{kind}: {}", lines.join("\n"));
}

pub fn is_coloured(choice: ColorChoice, file: Option<&Path>) -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_capable = io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    choice == ColorChoice::Always
        || (choice == ColorChoice::Auto && file.is_none() && is_capable && !is_set("NO_COLOR"))
}

pub fn write_all(file: Option<&Path>, bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut out = Destination::open(file)?;
    out.write_all(bytes.as_ref())?;
    out.finish()
}

/// Formats the listings' rows on every core and writes them in order. Memory stays bounded by a few chunks.
/// Each listing comes with its offset in the code that was read.
pub fn stream(
    listings: &[(usize, Listing)],
    report: &Report,
    format: impl Fn(usize, &Listing, Range<usize>, &mut Vec<u8>) + Sync,
) -> Result<Outcome> {
    let chunks = || {
        listings
            .iter()
            .flat_map(|(base, listing)| (0..listing.len()).step_by(CHUNK_ROWS).map(move |row| (*base, listing, row)))
    };
    let count = chunks().count();
    let workers = thread::available_parallelism().map_or(1, usize::from).min(count);
    let mut out = Destination::open(report.output.as_deref())?;
    let mut progress = Progress::new(report.output.is_some() || stdout_is_file());
    let mut faults = 0;
    thread::scope(|scope| {
        let spawn = |worker| {
            let (sender, receiver) = mpsc::sync_channel(2);
            let (chunks, format) = (chunks().skip(worker).step_by(workers), &format);
            let work = move || {
                let mut capacity = 0;
                for (base, listing, start) in chunks {
                    let (rows, mut text) = (start..start + CHUNK_ROWS, Vec::with_capacity(capacity));
                    format(base, listing, rows.clone(), &mut text);
                    capacity = text.capacity();
                    let checked = listing.rows(if report.check { rows } else { 0..0 });
                    let faults = checked
                        .filter(|row| row.instruction.status() >= Status::Warning && listing.is_code(row))
                        .count();
                    if sender.send((text, faults)).is_err() {
                        break;
                    }
                }
            };
            thread::Builder::new().spawn_scoped(scope, work).map(|_| receiver)
        };
        let receivers = (0..workers).map(spawn).collect::<io::Result<Vec<_>>>()?;
        for (done, receiver) in receivers.iter().cycle().take(count).enumerate() {
            let (text, found) = receiver.recv().map_err(io::Error::other)?;
            out.write_all(&text)?;
            faults += found;
            progress.show(done * 100 / count);
        }
        out.flush()
    })?;
    drop(progress);
    out.finish()?;
    if faults > 0 {
        say("check", &format!("Instructions that are invalid or break a rule: {faults}."));
    }
    Ok(Outcome::faults_if(faults > 0))
}

#[cfg(unix)]
fn stdout_is_file() -> bool {
    use std::os::fd::AsFd;
    let file = io::stdout().as_fd().try_clone_to_owned().map(File::from);
    file.and_then(|file| file.metadata()).is_ok_and(|metadata| metadata.is_file())
}

#[cfg(not(unix))]
fn stdout_is_file() -> bool {
    false
}

/// A percentage on the terminal, for a run that writes to a file and takes long enough to notice.
struct Progress {
    next: Option<Instant>,
    is_shown: bool,
}

impl Progress {
    fn new(writes_file: bool) -> Progress {
        let next = (writes_file && io::stderr().is_terminal()).then(|| Instant::now() + PROGRESS_INTERVAL);
        Progress { next, is_shown: false }
    }

    fn show(&mut self, percent: usize) {
        if self.next.is_some_and(|next| Instant::now() >= next) {
            let _ = write!(io::stderr(), "\r{percent:3}%");
            (self.next, self.is_shown) = (Some(Instant::now() + PROGRESS_INTERVAL), true);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            let _ = write!(io::stderr(), "\r    \r");
        }
    }
}
