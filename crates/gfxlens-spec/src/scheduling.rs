//! Waits, groups of opcodes, the passes of matrix products, and the wait states between instructions.

use crate::bits::Span;
use crate::effects::COUNTERS;
use crate::encodings::Block;
use crate::meanings::opcodes;
use crate::opcodes::Row;
use crate::processors::{Machines, Set};
use crate::text::{Error, Fallible, Line, number, variant};

/// The groups that the core derives from an instruction's effects and form. Those of the spec follow them.
const DERIVED: &str = "salu valu matrix smem vmem lds export dpp gds shifts-result scalar-offset waits";
const PARTS: &str = "writes reads uses sources last-source ab c same-c other-c wide-data unless-chained hwreg";
const FILTERS: &str = "scalar lanes vector vcc exec m0 vccz execz lds-direct mode trapsts vskip";

#[derive(Default)]
pub(crate) struct Scheduling {
    /// Each name, with the rows that have it.
    pub groups: Vec<(String, Vec<usize>)>,
    /// For each counter that a wait tests: the rows, their set, and the rest of the core's `Wait`.
    pub waits: Vec<(Vec<usize>, Set, String)>,
    pub passes: Vec<(Vec<usize>, Set, [u32; 2])>,
    /// The set, and the rest of the core's `Hazard`.
    pub hazards: Vec<(Set, String)>,
}

impl Scheduling {
    pub fn parse(lines: &[Line], machines: &Machines, blocks: &[Block], rows: &[Row]) -> Result<Self, Error> {
        let mut all =
            Self { groups: DERIVED.split(' ').map(|name| (name.into(), vec![])).collect(), ..Self::default() };
        for line in lines.iter().filter(|line| !line.is_header) {
            line.read(|| all.add(line, machines, blocks, rows))?;
        }
        Ok(all)
    }

    fn add(&mut self, line: &Line, machines: &Machines, blocks: &[Block], rows: &[Row]) -> Fallible<()> {
        let numbers = |column| line.words(column).iter().map(|word| number(word)).collect::<Fallible<Vec<_>>>();
        match line.section.join(" ").as_str() {
            "groups" if self.groups.len() == 64 => return Err("there is room for 64 groups".into()),
            "groups" => self.groups.push((line.column(0).into(), opcodes(&line.words(1), rows)?)),
            "waits" => {
                let (own, set) = (opcodes(&line.words(0), rows)?, machines.set(line.column(1))?);
                self.groups[DERIVED.split(' ').count() - 1].1.extend(&own);
                let counters = line.words(2).iter().map(|word| wait(word, blocks)).collect::<Fallible<Vec<_>>>()?;
                self.waits.push((own, set, format!("&[{}]", counters.join(","))));
            }
            "passes" => {
                let passes = numbers(2)?;
                let (&first, &last) = passes.first().zip(passes.last()).ok_or("expected a number of passes")?;
                self.passes.push((opcodes(&line.words(0), rows)?, machines.set(line.column(1))?, [first, last]));
            }
            "hazards" => {
                let states = match numbers(5)?[..] {
                    [states] => [states; 4],
                    [a, b, c, d] => [a, b, c, d],
                    _ => return Err("expected one number of states, or four".into()),
                };
                let (first, second) = (self.side(line, 1)?, self.side(line, 3)?);
                self.hazards
                    .push((machines.set(line.column(0))?, format!("first:{first},second:{second},states:{states:?}")));
            }
            other => return Err(format!("there is no section `{other}`")),
        }
        Ok(())
    }

    /// The groups in one column, and the part in the next.
    fn side(&self, line: &Line, column: usize) -> Fallible<String> {
        let mut masks = [0u64; 2];
        for word in line.column(column).split(',') {
            let index = self.groups.iter().position(|(name, _)| name == word.trim_start_matches('!'));
            masks[usize::from(word.starts_with('!'))] |= 1 << index.ok_or(format!("there is no group `{word}`"))?;
        }
        let (part, filter) = line.column(column + 1).split_once(':').unwrap_or((line.column(column + 1), "-"));
        let option = |ty: &str, word: &str, known: &str| match word {
            "-" => Ok("None".into()),
            _ if known.split(' ').any(|own| own == word) => Ok(format!("Some({ty}::{})", variant(word))),
            _ => Err(format!("`{word}` is not one of: {known}")),
        };
        let (part, filter): (String, String) = (option("Part", part, PARTS)?, option("Filter", filter, FILTERS)?);
        Ok(format!("Side{{any:Groups({}),none:Groups({}),part:{part},filter:{filter}}}", masks[0], masks[1]))
    }
}

/// `vm=VMCNT`, `ds=SIMM16[5:0]`, or `vm` for a wait until none is left.
fn wait(word: &str, blocks: &[Block]) -> Fallible<String> {
    let (counter, place) = word.split_once('=').unwrap_or((word, ""));
    let (field, bits) = place.strip_suffix(']').and_then(|text| text.split_once('[')).unwrap_or((place, "15:0"));
    if !COUNTERS.split(' ').any(|own| own == counter)
        || !field.is_empty() && !blocks.iter().any(|own| own.has_field(field))
    {
        return Err(format!("`{word}` does not name a counter and a field"));
    }
    let Span { low, width } = Span::parse(bits)?;
    Ok(format!("Wait{{counter:Counter::{},field:{field:?},low:{low},width:{width}}}", variant(counter)))
}
