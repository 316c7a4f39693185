//! The messages between the page and the worker that analyses. Only the worker's module links the analysis.
//!
//! The worker keeps the last program and the analysis of one function, so a question about a row is quick.
//! Instructions are named by their rows of the listing.

mod answer;

pub use answer::{analyse, compare};

use crate::browser;
use crate::container::{message, reply};
use gfxlens_input::Program;
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Serialize, Deserialize)]
pub struct Question {
    /// `None` if the worker has it already.
    pub program: Option<Program<'static>>,
    pub row: usize,
    pub register: Option<String>,
    pub workgroup_size: Option<u32>,
    pub lds_bytes: u32,
    pub ignores_registers: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Answer {
    /// `None` if the row is in the same function as the last one.
    pub overview: Option<Overview>,
    pub focus: Focus,
}

/// What holds for a whole function.
#[derive(Serialize, Deserialize)]
pub struct Overview {
    pub name: String,
    pub rows: Range<usize>,
    pub mix: String,
    /// For each row.
    pub live: Vec<u16>,
    pub peak: usize,
    pub blocks: Vec<Block>,
    pub loops: Vec<Loop>,
    /// In the order of their rows.
    pub findings: Vec<Finding>,
    pub unknowns: Vec<(usize, String)>,
    pub checks_hazards: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Block {
    pub rows: Range<usize>,
    pub successors: Vec<usize>,
    pub depth: usize,
    pub mix: String,
}

#[derive(Serialize, Deserialize)]
pub struct Loop {
    /// The offset of the instruction that its back edges lead to.
    pub header: usize,
    pub rows: Range<usize>,
    pub depth: usize,
    pub instructions: usize,
    pub mix: String,
}

#[derive(Serialize, Deserialize)]
pub struct Finding {
    pub title: String,
    pub row: usize,
    pub cause: usize,
    pub message: String,
}

/// What depends on the rest of the question.
#[derive(Serialize, Deserialize)]
pub struct Focus {
    pub facts: Vec<(String, String)>,
    /// Sentences on the occupancy.
    pub remarks: Vec<String>,
    pub workgroup_size: u32,
    pub arguments: Vec<(u32, String)>,
    /// Rows that have to do with the selected one, under a heading each.
    pub relatives: Vec<(String, Vec<usize>)>,
    /// A word for each row that lights up, in order.
    pub tags: Vec<(usize, String)>,
}

/// The function of a row in the open build, A, and in another, B.
#[derive(Serialize, Deserialize)]
pub struct Difference {
    pub summary: String,
    /// A title and both values.
    pub table: Vec<Vec<String>>,
    /// Each line's kind of change, its two addresses and its text.
    pub hunks: Vec<Vec<[String; 4]>>,
}

impl Question {
    /// The error is a sentence.
    pub async fn ask(&self) -> Result<Answer, String> {
        reply(browser::ask_analyst("analyse", None, &message(self)?)).await
    }

    /// The worker must have the open build already.
    pub async fn compare_with(&self, file: &web_sys::File) -> Result<Difference, String> {
        reply(browser::ask_analyst("compare", Some(file), &message(self)?)).await
    }
}

impl Overview {
    pub fn live_at(&self, row: usize) -> Option<u16> {
        self.live.get(row.checked_sub(self.rows.start)?).copied()
    }

    pub fn finding_at(&self, row: usize) -> Option<&Finding> {
        self.findings.get(self.findings.partition_point(|own| own.row < row)).filter(|own| own.row == row)
    }
}
