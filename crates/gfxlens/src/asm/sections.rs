//! Which section statements go to. All code is joined; the others are kept only so that their labels have distances.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::assembly::Assembly;
use super::data::LIMIT;
use crate::syntax::cursor::{Cursor, Fault};
use crate::syntax::term::Value;

#[derive(Default)]
struct Section {
    bytes: Vec<u8>,
    /// Something in it was skipped, so later labels have no known place.
    has_gap: bool,
    has_instructions: bool,
}

pub(super) struct Sections {
    /// The code comes first.
    all: Vec<Section>,
    numbers: BTreeMap<String, usize>,
    current: usize,
    previous: usize,
    pushed: Vec<(usize, usize)>,
    /// The bytes of all but the current one.
    elsewhere: usize,
    /// What was left out, each kind once.
    skipped: Vec<String>,
    /// The code section that was named last, and how much code there was then.
    last_code: (String, usize),
    /// The first two code sections that got any bytes.
    filled: Vec<String>,
}

/// Blocks that hold no code: their first and last directive, and what they are.
pub(super) const BLOCKS: &[(&str, &str, &str)] = &[
    (".amdhsa_kernel", ".end_amdhsa_kernel", "kernel descriptors"),
    (".amdgpu_metadata", ".end_amdgpu_metadata", "metadata"),
    (".amdgpu_pal_metadata", ".end_amdgpu_pal_metadata", "metadata"),
    (".amd_amdgpu_hsa_metadata", ".end_amd_amdgpu_hsa_metadata", "metadata"),
    (".amdgpu_code_object_metadata", ".end_amdgpu_code_object_metadata", "metadata"),
    (".amd_kernel_code_t", ".end_amd_kernel_code_t", "kernel descriptors"),
];

/// Directives about symbols, debugging and the target, which make no bytes of code.
const SILENT: &str = ".local .hidden .protected .internal .type .size .file .loc .loc_label .line .ident .comm .common \
    .lcomm .extern .no_dead_strip .symver .weakref .version .cg_profile .lto_discard .reloc .memtag .macros_on .macros_off";
const SILENT_PREFIXES: &[&str] = &[".cfi_", ".addrsig", ".amdgcn_", ".amdhsa_", ".amdgpu_", ".amd_", ".hsa_"];

pub(super) fn is_silent(directive: &str) -> bool {
    SILENT.split(' ').any(|own| own == directive) || SILENT_PREFIXES.iter().any(|prefix| directive.starts_with(prefix))
}

impl Sections {
    pub fn new() -> Self {
        let (all, numbers) = (alloc::vec![Section::default()], BTreeMap::new());
        Self {
            all,
            numbers,
            current: 0,
            previous: 0,
            pushed: Vec::new(),
            elsewhere: 0,
            skipped: Vec::new(),
            last_code: (".text".into(), 0),
            filled: Vec::new(),
        }
    }

    pub fn is_in_code(&self) -> bool {
        self.current == 0
    }

    pub fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.all[self.current].bytes
    }

    /// How long the current section may become.
    pub fn room(&self) -> usize {
        if self.is_in_code() { LIMIT } else { LIMIT.saturating_sub(self.elsewhere) }
    }

    pub fn here(&self) -> Option<Value> {
        let section = &self.all[self.current];
        (!section.has_gap).then(|| Value::address(self.current as u32, section.bytes.len()))
    }

    pub fn leave_gap(&mut self) {
        self.all[self.current].has_gap = !self.is_in_code();
    }

    pub fn skip(&mut self, what: &str) {
        if self.skipped.len() < 16 && !self.skipped.iter().any(|own| own == what) {
            self.skipped.push(what.into());
        }
    }

    /// Whether it is the first instruction of a section that is not for code.
    pub fn leave_out_instruction(&mut self) -> bool {
        self.leave_gap();
        !core::mem::replace(&mut self.all[self.current].has_instructions, true)
    }

    /// Hands over the code, with a sentence on what was left out.
    pub fn finish(mut self, assembly: &mut Assembly) {
        self.note_filled();
        if let [first, second, ..] = &self.filled[..] {
            let sentence =
                format!("The code of {first}, {second} and any other section is joined in the order of its lines.");
            assembly.remarks.push(sentence);
        }
        assembly.skipped =
            (!self.skipped.is_empty()).then(|| format!("Skipped, as they hold no code: {}.", self.skipped.join(", ")));
        assembly.bytes = self.all.swap_remove(0).bytes;
    }

    fn note_filled(&mut self) {
        let (name, start) = &mut self.last_code;
        let has_grown = core::mem::replace(start, self.all[0].bytes.len()) < *start;
        if has_grown && self.filled.len() < 2 && !self.filled.contains(name) {
            self.filled.push(name.clone());
        }
    }

    /// Whether the directive is one about sections.
    pub fn directive(&mut self, name: &str, text: &mut Cursor) -> Result<bool, Fault> {
        match name {
            ".section" | ".pushsection" => {
                self.pushed.extend((name == ".pushsection").then_some((self.current, self.previous)));
                let section =
                    text.quoted().unwrap_or_else(|| text.take_while(|byte| byte.is_ascii_graphic() && byte != b','));
                let is_executable = text.eat(',') && text.quoted().is_some_and(|flags| flags.contains('x'));
                self.enter(section, is_executable);
            }
            ".text" | ".subsection" if text.at_number() && text.settled()? != 0 => {
                return Err(Fault {
                    at: 0,
                    message: "subsections are not supported; put the code in its order".into(),
                });
            }
            ".subsection" => {}
            ".text" | ".hsatext" | ".data" | ".rodata" | ".bss" => self.enter(name, name == ".hsatext"),
            ".previous" => self.switch(self.previous, self.current),
            ".popsection" => {
                let (current, previous) = self.pushed.pop().unwrap_or_default();
                self.switch(current, previous);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn enter(&mut self, name: &str, is_executable: bool) {
        let is_code = is_executable || name == ".text" || name.starts_with(".text.");
        let number = *self.numbers.entry(name.into()).or_insert(if is_code { 0 } else { self.all.len() });
        if number == 0 {
            self.note_filled();
            self.last_code.0 = name.into();
        } else if number == self.all.len() {
            self.all.push(Section::default());
            self.skip(&format!("section {name}"));
        }
        self.switch(number, self.current);
    }

    fn switch(&mut self, current: usize, previous: usize) {
        self.elsewhere = self.elsewhere + self.all[self.current].bytes.len() - self.all[current].bytes.len();
        (self.current, self.previous) = (current, previous);
    }
}
