//! What an assembly source draws on beside its own text.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use gfxlens::{Assembly, AssemblyOptions, Lines, Target};

type Find = dyn Fn(&str) -> Result<String, String> + Send + Sync + RefUnwindSafe;

/// The files that a source can `.include`, and the symbols that are set before its first line.
///
/// ```
/// use gfxlens_input::{Choices, Input, open};
///
/// let mut choices = Choices::default();
/// choices.gpu = Some("gfx942".into());
/// choices.companions.files.push(("wait.inc".into(), ".macro wait\n s_nop N\n.endm".into()));
/// choices.companions.symbols.push(("N".into(), 3));
/// let program = open(Input::Text(".include \"lib/wait.inc\"\nwait"), &choices)?;
/// assert_eq!(*program.code.bytes, [0x03, 0x00, 0x80, 0xbf]);
///
/// let made = program.lines.at(0).unwrap();
/// let origin = made.origin.unwrap();
/// assert_eq!((made.line, origin.file.as_deref(), origin.line), (2, Some("lib/wait.inc"), 2));
/// # Ok::<(), gfxlens_input::OpenError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Companions {
    /// Names and texts. `.include` takes the file of just its name, or else the only one whose name without the
    /// folders is the same.
    pub files: Vec<(String, String)>,
    /// As by llvm-mc's `-defsym`.
    pub symbols: Vec<(String, i64)>,
    /// As [`AssemblyOptions::is_outside_hsa`].
    pub is_outside_hsa: bool,
    finder: Option<Finder>,
}

#[derive(Clone)]
struct Finder(Arc<Find>);

impl fmt::Debug for Finder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Finder")
    }
}

impl PartialEq for Finder {
    fn eq(&self, other: &Finder) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Finder {}

impl Companions {
    /// For the names that are not among `files`: `find` gives the text, or says why it cannot.
    pub fn find_with(&mut self, find: impl Fn(&str) -> Result<String, String> + Send + Sync + RefUnwindSafe + 'static) {
        self.finder = Some(Finder(Arc::new(find)));
    }

    /// Assembles a source with these, as [`Target::assemble_packed`] does.
    pub fn assemble(&self, source: &str, target: Target) -> (Assembly, Lines) {
        self.assemble_among(source, target, vec![])
    }

    pub(crate) fn assemble_among(&self, source: &str, target: Target, labels: Vec<(String, i64)>) -> (Assembly, Lines) {
        let (include, mut options) = (|name: &str| self.text_of(name), AssemblyOptions::default());
        (options.symbols, options.labels) = (self.symbols.clone(), labels);
        options.is_outside_hsa = self.is_outside_hsa;
        options.include = Some(&include);
        target.assemble_packed(source, &options)
    }

    fn text_of(&self, name: &str) -> Result<String, String> {
        let last_part = |path| str::rsplit(path, ['/', '\\']).next();
        let exact = self.files.iter().find(|(own, _)| own == name);
        let alike: Vec<_> = self.files.iter().filter(|(own, _)| last_part(own) == last_part(name)).collect();
        match (exact, &alike[..], &self.finder) {
            (Some((_, text)), ..) | (None, &[(_, text)], _) => Ok(text.clone()),
            (_, [], Some(Finder(find))) => find(name),
            (_, [], None) => Err("no such file was given with the source".into()),
            _ => Err("several of the given files have this name, and none has just this path".into()),
        }
    }
}
