//! What the assembler is given, and what it gives back.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

/// Gives the text of the file that `.include` names, or says why it cannot.
pub type Include<'a> = &'a dyn Fn(&str) -> Result<String, String>;

/// What a source can draw on beside its own text.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct AssemblyOptions<'a> {
    /// Symbols that are set before the first line, as by llvm-mc's `-defsym`.
    pub symbols: Vec<(String, i64)>,
    /// Labels outside the source, each with its distance in bytes from the source's first byte.
    pub labels: Vec<(String, i64)>,
    /// LLVM defines the `.amdgcn.*` symbols for HSA, and `.option.*` and `.kernel.*` for any other system. Here all of
    /// them have values, and this chooses those that `.ifdef` finds.
    pub is_outside_hsa: bool,
    /// Without it, `.include` is an error.
    pub include: Option<Include<'a>>,
}

/// What a source assembles to. A line with an error makes no bytes, and does not stop the others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assembly {
    /// The code.
    pub bytes: Vec<u8>,
    /// The lines that made it, in order.
    pub lines: Vec<AssembledLine>,
    /// The labels, in order.
    pub labels: Vec<Label>,
    /// The errors, in order.
    pub errors: Vec<AssemblyError>,
    /// A sentence on the sections, kernel descriptors and metadata that were skipped, if any were.
    pub skipped: Option<String>,
    /// Where `bytes` has zeros that a linker would fill in.
    pub relocations: Vec<Range<usize>>,
    /// Sentences on those relocations, on `.warning` lines, and on what else may not be as its author meant.
    pub remarks: Vec<String>,
}

/// A line of the source that made bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssembledLine {
    /// Its number, from 1. For a macro or an included file it is the line that calls for it, so it can repeat.
    pub line: usize,
    /// Where its bytes are in [`Assembly::bytes`].
    pub bytes: Range<usize>,
    /// Whether it is an instruction rather than a directive.
    pub is_instruction: bool,
    /// Where the statement is written, if it came through a macro, a repeat or an included file.
    pub origin: Option<Box<Place>>,
}

/// A line of the source or of a file that it includes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The included file, as `.include` names it.
    pub file: Option<String>,
    /// The line, from 1.
    pub line: usize,
}

/// A name for a place in the code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The name.
    pub name: String,
    /// The place, in bytes from the start.
    pub offset: usize,
}

/// Why a line could not be assembled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AssemblyError {
    /// The line, from 1.
    pub line: usize,
    /// The character in it, from 1.
    pub column: usize,
    /// The cause, and a way out where there is one. Inside a macro or an included file, it ends with the calls.
    pub message: String,
}

/// The lines of an assembly, packed into a fraction of the memory of [`Assembly::lines`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lines {
    packed: Vec<Packed>,
    /// For each run of lines with one origin, the index of its first.
    origins: Vec<(u32, Option<Spot>)>,
    pub(super) files: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Packed {
    line: u32,
    /// Where its bytes end, which is within 64 MiB, under a flag.
    end: u32,
}

const IS_INSTRUCTION: u32 = 1 << 31;

impl Packed {
    fn end(&self) -> usize {
        (self.end & !IS_INSTRUCTION) as usize
    }
}

/// A [`Place`] by numbers. File 0 is the source itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub file: u32,
    pub line: u32,
}

impl Lines {
    pub(super) fn push(&mut self, line: u32, end: usize, is_instruction: bool, origin: Option<Spot>) {
        if self.origins.last().and_then(|(_, last)| *last) != origin {
            self.origins.push((self.packed.len() as u32, origin));
        }
        self.packed.push(Packed { line, end: end as u32 | if is_instruction { IS_INSTRUCTION } else { 0 } });
    }

    /// The lines, in the order of their bytes.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = AssembledLine> {
        (0..self.packed.len()).map(|index| self.unpack(index))
    }

    /// The line that made a byte.
    pub fn at(&self, offset: usize) -> Option<AssembledLine> {
        let index = self.packed.partition_point(|packed| packed.end() <= offset);
        (index < self.packed.len()).then(|| self.unpack(index))
    }

    fn unpack(&self, index: usize) -> AssembledLine {
        let (own, start) = (self.packed[index], self.packed[..index].last().map_or(0, Packed::end));
        let runs = &self.origins[..self.origins.partition_point(|(first, _)| *first as usize <= index)];
        let origin = runs.last().and_then(|(_, spot)| *spot).map(|spot| {
            let file = self.files.get((spot.file as usize).wrapping_sub(1)).cloned();
            Box::new(Place { file, line: spot.line as usize })
        });
        let is_instruction = own.end & IS_INSTRUCTION != 0;
        AssembledLine { line: own.line as usize, bytes: start..own.end(), is_instruction, origin }
    }
}
