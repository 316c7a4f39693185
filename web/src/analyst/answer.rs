//! The worker's end: it analyses, and puts the results in words.

use super::{Answer, Block, Difference, Finding, Focus, Loop, Overview, Question};
use crate::components::count;
use crate::container::{FILE_LIMIT, OUTDATED, message};
use gfxlens::analysis::{self, Analysis, Function};
use gfxlens::listing::Listing;
use gfxlens::{Access, Register};
use gfxlens_input::{Choices, Input, Launch, Program, Resources};
use gfxlens_report::{Analysis as Report, Build, Dialect, DiffLine, DiffOptions};
use std::cell::RefCell;
use wasm_bindgen::JsValue;

/// The longest function, in instructions, whose answer the page takes in without a pause.
const MOST_ROWS: usize = 200_000;

/// The most lines of a difference that the page draws.
const MOST_LINES: usize = 3000;

const CONTEXT_ROWS: usize = 3;

struct Held {
    program: Program<'static>,
    listing: Listing<'static>,
    functions: Vec<Function>,
    analysis: Option<Analysis>,
}

thread_local! {
    static HELD: RefCell<Option<Held>> = const { RefCell::new(None) };
}

/// The worker's end of [`Question::ask`].
pub fn analyse(question: JsValue) -> Result<JsValue, String> {
    with_held(question, |held, question| message(&held.answer(question)?))
}

/// The worker's end of [`Question::compare_with`].
pub fn compare(file: &[u8], question: JsValue) -> Result<JsValue, String> {
    with_held(question, |held, question| message(&held.difference(file, question)?))
}

fn with_held(
    question: JsValue,
    work: impl FnOnce(&mut Held, &Question) -> Result<JsValue, String>,
) -> Result<JsValue, String> {
    let mut question: Question = serde_wasm_bindgen::from_value(question).map_err(|_| OUTDATED)?;
    if let Some(program) = question.program.take() {
        HELD.set(Held::new(program));
    }
    HELD.with_borrow_mut(|held| work(held.as_mut().ok_or("The analysis has no code. Select a row again.")?, &question))
}

fn launch(question: &Question) -> Launch {
    let mut launch = Launch::default();
    (launch.workgroup_size, launch.lds_bytes) = (question.workgroup_size, question.lds_bytes);
    launch
}

impl Held {
    fn new(program: Program<'static>) -> Option<Held> {
        let listing = Listing::new(program.first_part().into_owned(), program.target?);
        Some(Held { functions: analysis::functions(&listing), program, listing, analysis: None })
    }

    /// The function that has a row. Padding counts with the function before it.
    fn function_at(&self, row: usize) -> Result<usize, String> {
        let index = self.functions.partition_point(|own| own.rows.start <= row).saturating_sub(1);
        match self.functions.get(index).map(|own| own.rows.len()) {
            None => Err("There is nothing but padding and data to analyse.".into()),
            Some(rows) if rows > MOST_ROWS => Err(format!(
                "The page analyses functions of up to {}. For this one, use `gfxlens analyze`.",
                count(MOST_ROWS, "instruction")
            )),
            Some(_) => Ok(index),
        }
    }

    fn answer(&mut self, question: &Question) -> Result<Answer, String> {
        let function = &self.functions[self.function_at(question.row)?];
        self.analysis.take_if(|own| own.function() != function);
        let is_new = self.analysis.is_none();
        let analysis = &*self.analysis.get_or_insert_with(|| Analysis::new(&self.listing, function));
        let start = self.program.parts.first().map_or(0, |part| part.start);
        let report = Report::new(Dialect::Json, &self.program, start, analysis, launch(question));
        Ok(Answer { overview: is_new.then(|| overview(&report, &self.listing)), focus: focus(&report, question) })
    }

    fn difference(&self, file: &[u8], question: &Question) -> Result<Difference, String> {
        let mut choices = Choices::starting_on(self.listing.target());
        choices.limit = FILE_LIMIT;
        let other = gfxlens_input::open(Input::File(file), &choices).map_err(|error| error.to_string())?;
        if let Some(problem) = other.problems.first() {
            return Err(format!("It has faults, which would leave code out. The first: {}", problem.message));
        }
        let build = |program| Build::new(program).map_err(|error| error.to_string());
        let (a, b) = (build(&self.program)?, build(&other)?);
        let (dialect, ignores_registers) = (Dialect::Json, question.ignores_registers);
        let options = DiffOptions { dialect, ignores_registers, context: CONTEXT_ROWS, launch: launch(question) };
        let comparison = a.compare_function(self.function_at(question.row)?, &b, options);
        let comparison = comparison.ok_or("It has no function with the name of the selected one.")?;

        let [same, removed, added] = comparison.counts();
        let mut summary = format!("{same} the same, {removed} removed, {added} added.");
        let (mut hunks, mut room) = (vec![], MOST_LINES);
        for hunk in comparison.hunks() {
            let is_cut = hunk.len() > room;
            hunks.push(hunk.into_iter().take(room).map(columns).collect::<Vec<_>>());
            if is_cut {
                summary += &format!(" The first {} are shown; `gfxlens diff` has all.", count(MOST_LINES, "line"));
                break;
            }
            room -= hunks[hunks.len() - 1].len();
        }
        Ok(Difference { summary, table: comparison.table(), hunks })
    }
}

fn columns(DiffLine { change, addresses, label, text, .. }: DiffLine) -> [String; 4] {
    let [a, b] = addresses.map(|own| own.map_or(String::new(), |address| format!("{address:04x}")));
    [change.into(), a, b, label.map_or(String::new(), |label| label + ": ") + &text]
}

fn overview(report: &Report, listing: &Listing) -> Overview {
    let analysis = report.analysis;
    let rows = analysis.function().rows.clone();
    let block = |own: &analysis::Block| Block {
        rows: own.rows.clone(),
        successors: own.successors.clone(),
        depth: analysis.depth(own),
        mix: analysis.mix_of(own).to_string(),
    };
    let one_loop = |own: &analysis::Loop| Loop {
        header: listing.row(analysis.blocks()[own.header].rows.start).map_or(0, |row| row.offset),
        rows: own.rows.clone(),
        depth: own.depth,
        instructions: own.mix.total(),
        mix: own.mix.to_string(),
    };
    let finding = |own: &analysis::Finding| Finding {
        title: own.code.replace('-', " "),
        row: own.row,
        cause: own.cause,
        message: own.message.clone(),
    };
    Overview {
        name: report.name().map_or("This code".into(), String::from),
        live: rows.clone().map(|row| analysis.live(row).unwrap_or(0) as u16).collect(),
        rows,
        mix: analysis.mix().to_string(),
        peak: analysis.peak().0,
        blocks: analysis.blocks().iter().map(block).collect(),
        loops: analysis.loops().iter().map(one_loop).collect(),
        findings: analysis.findings().iter().map(finding).collect(),
        unknowns: analysis.unknowns().into_iter().map(|own| (own.row, own.message.into())).collect(),
        checks_hazards: analysis.checks_hazards(),
    }
}

fn focus(report: &Report, question: &Question) -> Focus {
    let (analysis, row, resources) = (report.analysis, question.row, &report.resources);
    let (mut relatives, mut tags) = (vec![], vec![]);
    for (heading, tag, rows) in
        [("It waits for", "retired", analysis.retired_by(row)), ("Its wait is", "waits", analysis.waits_for(row))]
    {
        tags.extend(rows.iter().map(|&row| (row, tag.to_owned())));
        relatives.extend((!rows.is_empty()).then(|| (heading.to_owned(), rows)));
    }
    if let Some(register) = question.register.as_deref().and_then(Register::find) {
        let tag = |(row, access)| {
            let verb = match access {
                Access::Read => "reads",
                Access::Write => "writes",
                _ => "changes",
            };
            (row, format!("{verb} {register}"))
        };
        tags.extend(analysis.accesses(register).into_iter().map(tag));
        relatives.push((format!("Before it, {register} comes from"), analysis.definitions(row, register)));
        relatives.push((format!("After it, {register} is read by"), analysis.uses(row, register)));
    }
    tags.sort();
    let limits: Vec<String> = resources.occupancy.limits.iter().map(ToString::to_string).collect();
    let limits = (!limits.is_empty()).then(|| format!("The occupancy is limited by {}.", limits.join(" and by ")));
    Focus {
        facts: facts(report.registers(), resources),
        remarks: limits.into_iter().chain(resources.remarks.iter().cloned()).collect(),
        workgroup_size: resources.demand.workgroup_size,
        arguments: report.arguments().map(|(offset, name)| (offset, name.to_owned())).collect(),
        relatives,
        tags,
    }
}

fn facts(
    [vgprs, agprs, sgprs]: [u32; 3],
    Resources { usage, demand, occupancy, .. }: &Resources,
) -> Vec<(String, String)> {
    let if_any = |total: Option<u32>| total.filter(|&total| total > 0);
    let counts = [
        ("VGPRs", Some(vgprs)),
        ("AGPRs", if_any(Some(agprs))),
        ("SGPRs", Some(sgprs)),
        ("Spilled VGPRs", if_any(usage.vgpr_spills)),
        ("Spilled SGPRs", if_any(usage.sgpr_spills)),
        ("LDS bytes", if_any(Some(demand.lds_bytes))),
        ("Scratch bytes", if_any(usage.scratch_bytes)),
    ];
    let counts = counts.into_iter().filter_map(|(name, total)| Some((name.to_owned(), total?.to_string())));
    counts.chain([("Waves per SIMD".into(), format!("{} of {}", occupancy.waves, occupancy.most))]).collect()
}
