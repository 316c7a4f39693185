//! Short lessons, each ending in a task that the decoder checks.
//!
//! A lesson is a file in `lessons/`. A line without a directive is a paragraph. Code is written
//! `DWORDS | text`, and a test holds the decoder to that text.
//!
//! | Directive | Meaning |
//! | --- | --- |
//! | `@lesson ID TITLE`, `@summary` | The heading. Links hold the id, so it never changes. |
//! | `@target CPU [MATTR]` | The target of the code that follows. |
//! | `@example CODE` | A bit breakdown. |
//! | `@value RECORD DWORDS` | The same for a descriptor or a register. |
//! | `@line CODE`, `@mark TEXT` | A row of a listing, and a remark on the row before. |
//! | `@task`, `@hint`, `@start CODE`, `@answer CODE` | The task. |

use alloc::{format, string::String, vec::Vec};

use crate::record::{Record, Value};
use crate::{Instruction, Status, Target};

const FILES: [&str; 12] = [
    include_str!("../../lessons/1-bytes.txt"),
    include_str!("../../lessons/2-encodings.txt"),
    include_str!("../../lessons/3-operands.txt"),
    include_str!("../../lessons/4-vop3.txt"),
    include_str!("../../lessons/5-sdwa-dpp.txt"),
    include_str!("../../lessons/6-waves.txt"),
    include_str!("../../lessons/7-memory.txt"),
    include_str!("../../lessons/8-dual-issue.txt"),
    include_str!("../../lessons/9-hang-dump.txt"),
    include_str!("../../lessons/10-waits.txt"),
    include_str!("../../lessons/11-matrices.txt"),
    include_str!("../../lessons/12-descriptors.txt"),
];

/// A lesson. Its prose marks `` `code` ``, `*terms*` and `[links](enc=VOP3)` to pages of the atlas.
#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    /// The name in links.
    pub id: &'static str,
    /// The heading.
    pub title: &'static str,
    /// One sentence on what it teaches.
    pub summary: &'static str,
    /// The body.
    pub blocks: Vec<Block>,
    /// What the reader is asked to do at the end.
    pub task: Task,
}

/// A piece of a lesson's body.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// Prose.
    Paragraph(&'static str),
    /// An instruction to show bit by bit.
    Example(Instruction),
    /// A descriptor or a register to show bit by bit.
    Value(Value),
    /// Consecutive instructions, each with a remark that may be empty.
    Listing(Vec<(Instruction, &'static str)>),
}

/// An instruction to be changed into another by flipping bits.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    /// What to do.
    pub prompt: &'static str,
    /// How to do it.
    pub hint: &'static str,
    /// The instruction to start from.
    pub start: Instruction,
    /// The solution.
    pub answer: Instruction,
}

impl Task {
    /// Accepts an attempt, or says where to look.
    pub fn check(&self, attempt: &Instruction) -> Result<(), String> {
        if attempt.bytes() == self.answer.bytes() {
            return Ok(());
        }
        if attempt.status() == Status::Invalid {
            return Err("These bits are not an instruction.".into());
        }
        if attempt.encoding() != self.answer.encoding() {
            return Err("The top bits now select another encoding.".into());
        }
        let mut given = attempt.bytes().to_vec();
        given.resize(Instruction::MAX_SIZE, 0);
        let wrong: Vec<_> = (self.answer.fields().iter())
            .filter(|field| field.bits.read(&given) != field.value)
            .map(|field| field.name)
            .collect();
        Err(format!("Look again at {}.", wrong.join(", ")))
    }
}

/// Every lesson, in the order to read them.
pub fn lessons() -> Vec<Lesson> {
    FILES.iter().filter_map(|file| parse(file)).collect()
}

fn parse(file: &'static str) -> Option<Lesson> {
    let (mut heading, mut summary, mut prompt, mut hint) = ("", "", "", "");
    let (mut target, mut start, mut answer) = (None, None, None);
    let mut blocks = Vec::new();
    for line in file.lines().filter(|line| !line.is_empty()) {
        let (directive, rest) = line.split_once(' ')?;
        match (directive, blocks.last_mut()) {
            ("@lesson", _) => heading = rest,
            ("@summary", _) => summary = rest,
            ("@task", _) => prompt = rest,
            ("@hint", _) => hint = rest,
            ("@target", _) => target = parse_target(rest),
            ("@start", _) => start = decode(target?, rest),
            ("@answer", _) => answer = decode(target?, rest),
            ("@example", _) => blocks.push(Block::Example(decode(target?, rest)?)),
            ("@value", _) => {
                let (name, dwords) = rest.split_once(' ')?;
                blocks.push(Block::Value(Value::new(Record::find(name)?, &bytes(dwords), target?)?));
            }
            ("@line", Some(Block::Listing(rows))) if Some(rows[0].0.target()) == target => {
                rows.push((decode(target?, rest)?, ""))
            }
            ("@line", _) => blocks.push(Block::Listing(alloc::vec![(decode(target?, rest)?, "")])),
            ("@mark", Some(Block::Listing(rows))) => rows.last_mut()?.1 = rest,
            _ => blocks.push(Block::Paragraph(line)),
        }
    }
    let (id, title) = heading.split_once(' ')?;
    Some(Lesson { id, title, summary, blocks, task: Task { prompt, hint, start: start?, answer: answer? } })
}

fn parse_target(words: &str) -> Option<Target> {
    match words.split_once(' ') {
        Some((processor, attributes)) => Target::parse(processor).ok()?.with_attributes(attributes).ok(),
        None => Target::parse(words).ok(),
    }
}

fn decode(target: Target, code: &str) -> Option<Instruction> {
    target.decode(&bytes(code))
}

fn bytes(code: &str) -> Vec<u8> {
    code.split(' ').map_while(|word| u32::from_str_radix(word, 16).ok()).flat_map(u32::to_le_bytes).collect()
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn every_lesson_parses_and_has_its_own_id() {
        let all = lessons();
        assert_eq!(all.len(), FILES.len());
        for lesson in &all {
            assert_eq!(all.iter().filter(|other| other.id == lesson.id).count(), 1);
            let stray = lesson.blocks.iter().find(|block| matches!(block, Block::Paragraph(p) if p.starts_with('@')));
            assert_eq!(stray, None);
        }
    }

    /// The texts in the files are llvm-mc 22's.
    #[test]
    fn all_code_decodes_as_its_text_claims() {
        let mut target = None;
        for (directive, rest) in FILES.iter().flat_map(|file| file.lines()).filter_map(|line| line.split_once(' ')) {
            match directive {
                "@target" => target = parse_target(rest),
                "@example" | "@line" | "@start" | "@answer" => {
                    let (dwords, text) = rest.split_once(" | ").unwrap();
                    let instruction = decode(target.unwrap(), rest).unwrap();
                    assert_eq!(instruction.to_string(), text);
                    assert_eq!(instruction.size(), 4 * dwords.split(' ').count(), "{text}");
                    assert!(directive == "@start" || instruction.status() == Status::Ok, "{text}");
                }
                _ => {}
            }
        }
    }

    #[test]
    fn a_task_accepts_its_answer_and_refuses_its_start_and_every_near_miss() {
        for Lesson { id, task, .. } in lessons() {
            assert_eq!(task.check(&task.answer), Ok(()));
            assert!(task.check(&task.start).is_err(), "{id}");
            for bit in 0..8 * task.answer.size() {
                let mut bytes = task.answer.bytes().to_vec();
                bytes[bit / 8] ^= 1 << (bit % 8);
                bytes.resize(Instruction::MAX_SIZE, 0);
                let refusal = task.check(&task.answer.target().decode(&bytes).unwrap()).unwrap_err();
                assert_ne!(refusal, "Look again at .", "{id}, bit {bit}");
            }
        }
    }

    #[test]
    fn a_refusal_names_the_fields_that_are_still_wrong() {
        let task = lessons().remove(1).task;
        assert_eq!(task.check(&task.start).unwrap_err(), "Look again at OP, VDST.");
    }
}
