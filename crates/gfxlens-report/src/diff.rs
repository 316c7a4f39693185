//! Two builds, function by function.

use std::collections::BTreeSet;
use std::ops::Range;

use gfxlens::analysis::{self, functions};
use gfxlens::listing::Listing;
use gfxlens_input::diff::{Pair, Side, align, hunks, pair_functions};
use gfxlens_input::{Launch, OpenError, Program};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::analysis::Analysis;
use crate::dialect::{Dialect, Wide};

/// How two builds are compared and shown.
#[derive(Clone, Copy, Debug)]
pub struct DiffOptions {
    /// Who reads it.
    pub dialect: Dialect,
    /// Registers of one file and size are all alike.
    pub ignores_registers: bool,
    /// The equal instructions that are shown on each side of a change.
    pub context: usize,
    /// For the occupancy of both.
    pub launch: Launch,
}

/// A program with its functions.
pub struct Build<'a> {
    program: &'a Program<'a>,
    listings: Vec<(usize, Listing<'a>)>,
    /// Each with the index of its listing.
    functions: Vec<(usize, analysis::Function)>,
}

impl<'a> Build<'a> {
    /// Finds the functions of the chosen parts.
    ///
    /// # Errors
    /// If there is no target.
    pub fn new(program: &'a Program) -> Result<Build<'a>, OpenError> {
        let listings = program.listings()?;
        let of_listing = |(index, (_, listing)): (usize, &(usize, Listing))| {
            functions(listing).into_iter().map(move |own| (index, own))
        };
        Ok(Build { program, functions: listings.iter().enumerate().flat_map(of_listing).collect(), listings })
    }

    /// Each function of this build with its like in a second, and then those that only the second has.
    pub fn compare(&'a self, second: &'a Build<'a>, options: DiffOptions) -> impl Iterator<Item = Comparison<'a>> {
        self.pairs(second).into_iter().map(move |pair| self.comparison(second, pair, options))
    }

    /// The same for one function, by its place among this build's. `None` if the second has none like it.
    pub fn compare_function(
        &'a self,
        index: usize,
        second: &'a Build<'a>,
        options: DiffOptions,
    ) -> Option<Comparison<'a>> {
        let pair = self.pairs(second).into_iter().find(|pair| matches!(pair, Pair::Same(own, _) if *own == index))?;
        Some(self.comparison(second, pair, options))
    }

    fn pairs(&self, second: &Build<'a>) -> Vec<Pair> {
        let [a, b] =
            [self, second].map(|build| build.functions.iter().map(|(_, own)| own.name.as_deref()).collect::<Vec<_>>());
        pair_functions(&a, &b)
    }

    fn comparison(&'a self, second: &'a Build<'a>, pair: Pair, options: DiffOptions) -> Comparison<'a> {
        let [a, b] = pair.indices();
        let sides = [a.map(|index| self.side(index)), b.map(|index| second.side(index))];
        let pairs = match &sides {
            [Some((a, _)), Some((b, _))] => align(a, b, options.ignores_registers),
            _ => vec![],
        };
        Comparison { options, sides, pairs }
    }

    fn side(&'a self, index: usize) -> (Side<'a>, analysis::Analysis) {
        let (listing, function) = &self.functions[index];
        let (start, listing) = &self.listings[*listing];
        let side = Side { program: self.program, start: *start, listing, rows: function.rows.clone() };
        (side, analysis::Analysis::new(listing, function))
    }
}

/// A function in both builds, or in one.
pub struct Comparison<'a> {
    options: DiffOptions,
    sides: [Option<(Side<'a>, analysis::Analysis)>; 2],
    /// Empty unless both builds have it.
    pairs: Vec<Pair>,
}

/// An instruction of a hunk.
#[derive(serde::Serialize)]
pub struct DiffLine {
    /// `same`, `removed` or `added`.
    pub change: &'static str,
    /// Its address in each build.
    #[serde(skip)]
    pub addresses: [Option<u64>; 2],
    a: Option<Wide>,
    b: Option<Wide>,
    /// The label that it has, in the second build if it is in both.
    pub label: Option<String>,
    /// Likewise its text, with a label for a branch's target.
    pub text: String,
}

impl Comparison<'_> {
    /// What `analyze` reports of the function in each build.
    pub fn reports(&self) -> [Option<Analysis<'_>>; 2] {
        let DiffOptions { dialect, launch, .. } = self.options;
        self.sides.each_ref().map(|own| {
            own.as_ref().map(|(side, analysis)| Analysis::new(dialect, side.program, side.start, analysis, launch))
        })
    }

    /// A title and the two builds' values for each fact that either has. Loops pair by their order.
    pub fn table(&self) -> Vec<Vec<String>> {
        let (reports, mut rows) = (self.reports(), vec![]);
        let mut add = |title: &str, value: &dyn Fn(&Analysis) -> Option<String>| {
            let values = reports.each_ref().map(|own| own.as_ref().and_then(value));
            if values.iter().any(Option::is_some) {
                rows.push([title.into()].into_iter().chain(values.map(|own| own.unwrap_or("-".into()))).collect());
            }
        };
        let some = |count: Option<u32>| count.filter(|count| *count > 0).map(|count| count.to_string());
        add("Target", &|own| {
            let target = own.analysis.target();
            Some(format!("{} wave{}", target.processor().name(), target.wave().lanes()))
        });
        for (at, title) in ["VGPRs", "AGPRs", "SGPRs"].into_iter().enumerate() {
            add(title, &|own| some(Some(own.registers()[at])));
        }
        add("Most live", &|own| some(Some(own.analysis.peak().1)));
        add("VGPRs spilled", &|own| some(own.resources.usage.vgpr_spills));
        add("SGPRs spilled", &|own| some(own.resources.usage.sgpr_spills));
        add("Scratch bytes", &|own| some(own.resources.usage.scratch_bytes));
        add("LDS bytes", &|own| some(Some(own.resources.demand.lds_bytes)));
        add("Occupancy", &|own| Some(own.resources.occupancy.waves.to_string()));
        add("Findings", &|own| some(Some(own.analysis.findings().len() as u32)));
        add("Instructions", &|own| Some(own.analysis.mix().total().to_string()));
        for index in 0..reports.iter().flatten().map(|own| own.analysis.loops().len()).max().unwrap_or(0) {
            let mix = |own: &Analysis| own.analysis.loops().get(index).map(|own| own.mix);
            add(&format!("Loop {}", index + 1), &|own| {
                let found = own.analysis.loops().get(index)?;
                Some(format!(
                    "{}{}",
                    found.mix.total(),
                    if found.depth > 1 { format!(" at depth {}", found.depth) } else { String::new() }
                ))
            });
            let (mut seen, classes) =
                (BTreeSet::new(), reports.iter().flatten().filter_map(mix).flat_map(|own| own.classes()));
            for (class, _) in classes.filter(|(class, _)| seen.insert(class.name())) {
                let count = |own: &Analysis| Some(mix(own)?.classes().iter().find(|own| own.0 == class)?.1.to_string());
                add(&format!("  {}", class.name()), &count);
            }
        }
        rows
    }

    /// How many instructions are the same, are removed, and are added.
    pub fn counts(&self) -> [usize; 3] {
        let same = self.pairs.iter().filter(|pair| matches!(pair, Pair::Same(..))).count();
        let [a, b] = self.sides.each_ref().map(|own| own.as_ref().map_or(0, |(side, _)| side.rows.len()));
        [same, a - same, b - same]
    }

    /// Each run of changes, with its context.
    pub fn hunks(&self) -> Vec<Vec<DiffLine>> {
        let lines = |hunk: Range<usize>| self.pairs[hunk].iter().filter_map(|pair| self.line(*pair)).collect();
        hunks(&self.pairs, self.options.context).into_iter().map(lines).collect()
    }

    fn line(&self, pair: Pair) -> Option<DiffLine> {
        let rows = [0, 1].map(|at| {
            let side = &self.sides[at].as_ref()?.0;
            Some((side, side.listing.row(pair.indices()[at]?)?))
        });
        let (Side { program, start, listing, .. }, row) = rows[1].or(rows[0])?;
        let mut text = row.real_registers().unwrap_or_else(|| row.instruction.to_string());
        if let Some(label) = listing.branch(&row).and_then(|branch| listing.label(branch.offset?)) {
            text.replace_range(text.rfind(' ').map_or(0, |space| space + 1).., &label);
        }
        text.extend(program.reference(listing, *start, &row).map(|own| format!("  ; <{}>", own.name)));
        let change = match pair {
            Pair::Same(..) => "same",
            Pair::Removed(_) => "removed",
            Pair::Added(_) => "added",
        };
        let addresses = rows.map(|own| own.map(|(_, row)| row.address));
        let [a, b] = addresses.map(|own| own.map(|address| Wide(self.options.dialect, address)));
        Some(DiffLine { change, addresses, a, b, label: listing.label(row.offset).map(Into::into), text })
    }
}

impl Serialize for Comparison<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Comparison", 6)?;
        for (key, report) in ["a", "b"].into_iter().zip(self.reports()) {
            object.serialize_field(key, &report)?;
        }
        for (key, count) in ["same", "removed", "added"].into_iter().zip(self.counts()) {
            object.serialize_field(key, &count)?;
        }
        object.serialize_field("hunks", &self.hunks())?;
        object.end()
    }
}
