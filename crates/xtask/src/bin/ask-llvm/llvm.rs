//! Asks LLVM about many instructions at once, and survives its crashes.

use std::io::Write;
use std::process::Stdio;

use anyhow::{Context, Result};
use gfxlens::{Generation, Target};

use crate::programs::{Job, command};

/// One crash costs about two runs for each halving of a batch, so batches stay moderate.
const BATCH: usize = 12_000;
/// Stands between the cases, so that each answer can be told from its neighbours. It is the same on every processor.
const MARKER: &str = "s_nop 0xbeef";
const MARKER_BYTES: &str = "[0xef,0xbe,0x80,0xbf]";
/// Follows each case, because the disassembler crashes when it wants a literal that is not there.
const PADDING: &str = " s_nop 1 s_nop 1";
const PADDING_BYTES: [u8; 8] = [1, 0, 0x80, 0xbf, 1, 0, 0x80, 0xbf];

/// What LLVM makes of one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The text, and from the assembler the bytes.
    Instruction(String, Vec<u8>),
    /// With the message, if there is one.
    Refused(String),
    Crashed,
}

impl Answer {
    /// Whether the assembler made exactly these bytes.
    pub fn is(&self, expected: &[u8]) -> bool {
        matches!(self, Self::Instruction(_, bytes) if bytes == expected)
    }

    /// The text, unless there is none or it has a comment that objects.
    pub fn clean_text(&self) -> &str {
        match self {
            Self::Instruction(text, _) if !text.contains([';', '*']) => text,
            _ => "",
        }
    }
}

pub struct Oracle(pub Target);

impl Oracle {
    pub fn can_disassemble(&self) -> bool {
        Some(self.0.processor().generation()) >= Generation::find("gfx8")
    }

    pub fn disassemble(&self, cases: &[&[u8]]) -> Result<Vec<Answer>> {
        let list = |bytes: &&[u8]| format!("{:?}", [bytes, &PADDING_BYTES[..]].concat());
        let unpadded = |answer| match answer {
            Answer::Instruction(text, bytes) => match text.strip_suffix(PADDING) {
                Some(text) => Answer::Instruction(text.into(), bytes),
                None => Answer::Instruction(text + " ; and is longer", bytes),
            },
            other => other,
        };
        let answers = self.ask(Job::Disassemble, MARKER_BYTES, &cases.iter().map(list).collect::<Vec<_>>())?;
        Ok(answers.into_iter().map(unpadded).collect())
    }

    pub fn assemble(&self, texts: &[String]) -> Result<Vec<Answer>> {
        self.ask(Job::Assemble, MARKER, texts)
    }

    fn ask(&self, job: Job, marker: &str, lines: &[String]) -> Result<Vec<Answer>> {
        let answers = if lines.is_empty() {
            Some(Vec::new())
        } else if lines.len() > BATCH {
            None
        } else {
            self.run(job, marker, lines)?
        };
        Ok(match answers {
            Some(answers) => answers,
            None if lines.len() == 1 => vec![Answer::Crashed],
            None => {
                let (first, second) = lines.split_at(lines.len() / 2);
                [self.ask(job, marker, first)?, self.ask(job, marker, second)?].concat()
            }
        })
    }

    /// `None` if LLVM dies, or loses step.
    fn run(&self, job: Job, marker: &str, lines: &[String]) -> Result<Option<Vec<Answer>>> {
        let mut child = command(self.0, job)?
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .context("cannot run LLVM; on Debian llvm-mc-22 is in the package llvm-22")?;
        // It reads all of its input before it writes anything.
        let input: String = lines.iter().map(|line| format!("{line}\n{marker}\n")).collect();
        child.stdin.take().context("no pipe to LLVM")?.write_all(input.as_bytes())?;
        let output = child.wait_with_output()?;
        let (printed, complaints) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        let mut answers: Vec<Answer> = printed.split(MARKER).map(answer).collect();
        answers.pop();
        for complaint in complaints.lines().filter_map(|line| line.strip_prefix("<stdin>:")) {
            let (line, message) = complaint.split_once(':').unwrap_or_default();
            if let Some(answer) = line.parse::<usize>().ok().and_then(|line| answers.get_mut((line - 1) / 2)) {
                *answer = Answer::Refused(message.rsplit(": ").next().unwrap_or_default().into());
            }
        }
        Ok(Some(answers).filter(|answers| answers.len() == lines.len() && matches!(output.status.code(), Some(0 | 1))))
    }
}

/// Reads what is printed between two markers. Several instructions are joined, so that they equal no single one.
fn answer(printed: &str) -> Answer {
    let lines = printed.lines().map(str::trim).filter(|line| line.starts_with(char::is_alphabetic));
    let all = lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
    let (text, encoding) = all.split_once("; encoding: [").unwrap_or((&all, ""));
    let bytes = encoding.split([',', ']']).filter_map(|byte| u8::from_str_radix(byte.strip_prefix("0x")?, 16).ok());
    if text.is_empty() {
        Answer::Refused(String::new())
    } else {
        Answer::Instruction(text.trim().into(), bytes.collect())
    }
}
