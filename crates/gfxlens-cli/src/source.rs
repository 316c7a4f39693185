//! From the arguments to an opened program, and from what `open` says to messages that name our flags.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use gfxlens::{Target, identify};
use gfxlens_input::{
    Choices, Entry, Input, OpenError, Program, Shape, decode_text, open, read_text, split_record, swapped_shape,
};

use crate::args::{Origin, Source};
use crate::data::Data;
use crate::destination::refuse_own_input;
use crate::output::say;
use crate::{Outcome, includes};

impl Origin {
    /// The input, unless writing to `output` would destroy it.
    pub fn data(&self, output: Option<&Path>) -> Result<Data> {
        if let Some(text) = &self.text {
            return Ok(Data::Read(text.clone().into_bytes()));
        }
        ensure!(self.file.is_some() || !io::stdin().is_terminal(), "No input. Give a file, `-` or `-x TEXT`.");
        refuse_own_input(self.file.as_deref(), output)?;
        Data::read(self.file.as_deref())
    }

    /// What messages call the input.
    pub fn name(&self) -> String {
        match (&self.text, &self.file) {
            (Some(_), _) => "<text>".into(),
            (_, Some(path)) if path != "-" => path.display().to_string(),
            _ => "<stdin>".into(),
        }
    }

    pub fn choices(&self) -> Choices {
        let mut choices = Choices::default();
        (choices.gpu, choices.attributes) = (self.mcpu.clone(), self.mattr.clone());
        choices.companions = includes::companions(self.file.as_deref(), &self.preamble.folders, &self.preamble.symbols);
        choices.llvm = self.llvm;
        choices
    }

    pub fn remark(&self, message: &str) {
        if !self.quiet {
            say("note", message);
        }
    }
}

/// The error, with the flag that would help.
pub fn with_advice(error: OpenError) -> anyhow::Error {
    match &error {
        OpenError::Foreign(_) => anyhow!("{error} (--input=raw reads any bytes.)"),
        OpenError::NoTarget => {
            anyhow!("{error} Give --mcpu: `gfxlens targets` lists them, and `gfxlens identify` guesses.")
        }
        OpenError::UnknownProcessor(_) => anyhow!("{error} `gfxlens targets` lists those that it does."),
        OpenError::AssemblyWithoutTarget => anyhow!("{error} Give --mcpu."),
        OpenError::SeveralEntries(entries) => {
            anyhow!("The file has code for several targets. Choose one with --mcpu: {}.", Entry::ids(entries))
        }
        OpenError::NoSuchSymbol(_) => anyhow!("{error} `gfxlens disasm --list` shows them."),
        OpenError::PastTheEnd { start, length } => {
            anyhow!("--start={start} is past the end of the code, which has {length} bytes.")
        }
        _ => error.into(),
    }
}

/// `Faults` if lines of assembly were left out.
pub fn outcome(program: &Program) -> Outcome {
    Outcome::faults_if(!program.problems.is_empty())
}

impl Source {
    /// Opens the input, and says how it was read.
    pub fn load<'a>(&'a self, data: &'a Data) -> Result<Program<'a>> {
        self.accept(self.open(data))
    }

    pub fn open<'a>(&'a self, data: &'a Data) -> Result<Program<'a>, OpenError> {
        self.open_with(data, |_| {})
    }

    /// With choices that the source's own flags do not make.
    pub fn open_with<'a>(
        &'a self,
        data: &'a Data,
        adjust: impl FnOnce(&mut Choices),
    ) -> Result<Program<'a>, OpenError> {
        let mut choices = self.origin.choices();
        (choices.read_as, choices.symbol, choices.skips_dwarf) = (self.input, self.symbol.clone(), true);
        (choices.base, choices.start, choices.length) = (self.base, self.start, self.length);
        adjust(&mut choices);
        open(self.origin.text.as_deref().map_or(Input::File(data), Input::Text), &choices)
    }

    pub fn accept<'a>(&self, opened: Result<Program<'a>, OpenError>) -> Result<Program<'a>> {
        let program = opened.map_err(with_advice)?;
        let name = self.origin.name();
        for problem in &program.problems {
            say(&format!("{name}:{}:{}: error", problem.line, problem.column), &problem.message);
        }
        match program.shape {
            // A missing number shifts all that follows it, so a listing would mislead.
            Some(shape) if !program.problems.is_empty() && shape != Shape::Assembly => {
                bail!("The input cannot be read as {}. Correct it, or choose a shape with --input.", shape.title());
            }
            _ if program.code.bytes.is_empty() && program.problems.is_empty() => bail!("The input is empty."),
            Some(shape) => {
                let named = program.target.filter(|_| self.origin.mcpu.is_none());
                let named = named.map(|target| format!(" for {}", target.processor().name())).unwrap_or_default();
                self.origin.remark(&format!("Read as {} (--input={}){named}.", program.title(), shape.name()));
            }
            None if program.container.is_none() => self.origin.remark(&format!("Read as {}.", program.title())),
            None => {}
        }
        for remark in &program.remarks {
            match split_record(remark) {
                (sentence, Some(record)) => {
                    self.origin.remark(&format!("{sentence} Try `gfxlens explain --as={}`.", record.name()))
                }
                _ => self.origin.remark(remark),
            }
        }
        Ok(program)
    }

    /// Says so if another processor or byte order fits far better.
    pub fn advise(&self, data: &Data, program: &Program, target: Target) {
        if self.origin.quiet || program.is_certain() {
            return;
        }
        let Some(suggestion) = identify::suggest(&program.first_part(), target) else { return };
        let has_advice = program.remarks.iter().any(|remark| Shape::split_advice(remark).1.is_some());
        if has_advice && suggestion.swap_bytes && suggestion.processor == target.processor() {
            return;
        }
        let other_order = program.shape.filter(|_| suggestion.swap_bytes).and_then(|shape| {
            let text = decode_text(data).ok()?;
            swapped_shape(&text, &read_text(&text, Some(shape), target), target)
        });
        let flag = other_order.map(|shape| format!(" Try --input={}.", shape.name())).unwrap_or_default();
        say("hint", &format!("{}{flag}", suggestion.message));
    }
}
