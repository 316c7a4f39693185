//! Where results and messages go.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::iter::repeat_n;
use std::ops::Range;
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError, mpsc};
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
const CHUNK_ROWS: usize = 768;
/// So many chunks can wait for an earlier one before the workers do too.
const MOST_EARLY: usize = 64;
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

/// Formats the listings' rows on every core and writes them in order. Only a few chunks are in memory.
/// Each listing comes with its offset in the code that was read.
pub fn stream<'a>(
    listings: &'a [(usize, Listing<'a>)],
    report: &Report,
    format: impl Fn(usize, &Listing, Range<usize>, &mut Vec<u8>) + Sync,
) -> Result<Outcome> {
    let each = |(base, listing): &'a (usize, Listing)| {
        (0..listing.len()).step_by(CHUNK_ROWS).map(move |row| (*base, listing, row))
    };
    let chunks: Vec<_> = listings.iter().flat_map(each).collect();
    let workers = thread::available_parallelism().map_or(1, usize::from).min(chunks.len());
    let queue = Mutex::new(Queue {
        out: Destination::open(report.output.as_deref())?,
        progress: Progress::new(report.output.is_some() || stdout_is_file()),
        early: BTreeMap::new(),
        written: 0,
        total: chunks.len(),
    });
    let (taken, has_moved) = (AtomicUsize::new(0), Condvar::new());
    let work = || -> io::Result<usize> {
        let (mut text, mut faults) = (Vec::with_capacity(128 * CHUNK_ROWS), 0);
        loop {
            let index = taken.fetch_add(1, Ordering::Relaxed);
            let Some(&(base, listing, start)) = chunks.get(index) else { return Ok(faults) };
            let rows = start..start + CHUNK_ROWS;
            format(base, listing, rows.clone(), &mut text);
            let checked = listing.rows(if report.check { rows } else { 0..0 });
            faults += checked.filter(|row| row.instruction.status() >= Status::Warning && listing.is_code(row)).count();
            let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
            let was_full = queue.is_full();
            // After a failure no chunk is left to take.
            let result = queue.hand_in(index, &mut text).inspect_err(|_| taken.store(chunks.len(), Ordering::Relaxed));
            if was_full {
                has_moved.notify_all();
            }
            result?;
            drop(has_moved.wait_while(queue, |queue| queue.is_full() && taken.load(Ordering::Relaxed) < chunks.len()));
        }
    };
    let faults = thread::scope(|scope| -> io::Result<usize> {
        // A new thread can be queued behind this one. Waiting for it to start lets the system move one of the two.
        let (started, all_started) = mpsc::channel::<()>();
        let spawn = move |started| {
            thread::Builder::new().spawn_scoped(scope, move || {
                drop(started);
                work()
            })
        };
        // One that cannot be started only leaves more to the others.
        let others: Vec<_> = repeat_n(started, workers.saturating_sub(1)).flat_map(spawn).collect();
        let _ = all_started.recv();
        let joined = others.into_iter().map(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)));
        [work()].into_iter().chain(joined).sum()
    })?;
    let Queue { out, progress, .. } = queue.into_inner().unwrap_or_else(PoisonError::into_inner);
    drop(progress);
    out.finish()?;
    if faults > 0 {
        say("check", &format!("Instructions that are invalid or break a rule: {faults}."));
    }
    Ok(Outcome::faults_if(faults > 0))
}

/// Puts chunks of text in order. A worker seldom waits for another, which on a short run costs more than the work.
struct Queue {
    out: Destination,
    progress: Progress,
    /// The chunks that were done before an earlier one.
    early: BTreeMap<usize, Vec<u8>>,
    written: usize,
    total: usize,
}

impl Queue {
    fn is_full(&self) -> bool {
        self.early.len() >= MOST_EARLY
    }

    /// Leaves `text` empty.
    fn hand_in(&mut self, index: usize, text: &mut Vec<u8>) -> io::Result<()> {
        if index > self.written {
            self.early.insert(index, std::mem::replace(text, Vec::with_capacity(text.capacity())));
            return Ok(());
        }
        self.out.write_all(text)?;
        text.clear();
        self.written += 1;
        while let Some(next) = self.early.remove(&self.written) {
            self.out.write_all(&next)?;
            self.written += 1;
        }
        self.progress.show(self.written * 100 / self.total);
        Ok(())
    }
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
