//! A whole source to its bytes. One pass is enough for nearly all.

use super::assembly::{Assembly, AssemblyError, AssemblyOptions, Lines};
use super::pass::{Hindsight, Pass};
use crate::isa::target::Target;

/// Another pass is needed when a line turns out to be wrong and is dropped, or when something other than a branch,
/// a literal or data depends on a later label.
const MOST_PASSES: usize = 8;

impl Target {
    /// Assembles a source in LLVM's syntax: instructions, labels, data, macros, or a compiler's whole `.s` file.
    pub fn assemble(self, source: &str) -> Assembly {
        self.assemble_with(source, &AssemblyOptions::default())
    }

    /// The same with included files and given symbols.
    ///
    /// ```
    /// let include = |name: &str| if name == "wait.inc" { Ok("s_nop N".into()) } else { Err("no such file".into()) };
    /// let mut options = gfxlens::AssemblyOptions::default();
    /// options.symbols.push(("N".into(), 3));
    /// options.include = Some(&include);
    /// let assembly = gfxlens::Target::parse("gfx942")?.assemble_with(".include \"wait.inc\"", &options);
    /// assert_eq!(assembly.bytes, [0x03, 0x00, 0x80, 0xbf]);
    /// # Ok::<(), gfxlens::TargetError>(())
    /// ```
    pub fn assemble_with(self, source: &str, options: &AssemblyOptions) -> Assembly {
        let (assembly, lines) = self.assemble_packed(source, options);
        Assembly { lines: lines.iter().collect(), ..assembly }
    }

    /// The same for a source of millions of lines: [`Assembly::lines`] stays empty, and the lines come packed.
    pub fn assemble_packed(self, source: &str, options: &AssemblyOptions) -> (Assembly, Lines) {
        let mut hindsight = Hindsight::default();
        for _ in 0..MOST_PASSES {
            if let Some(done) = Pass::new(self, source, options, &hindsight).run(&mut hindsight) {
                return done;
            }
        }
        let message = "the labels do not settle: the size of the code between them depends on their distance".into();
        let errors = alloc::vec![AssemblyError { line: 1, column: 1, message }];
        (Assembly { errors, ..Assembly::default() }, Lines::default())
    }
}
