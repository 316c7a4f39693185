//! The patterns of cross-lane instructions, and the layouts of matrix products.

use crate::meanings::opcodes;
use crate::opcodes::Row;
use crate::processors::{Machines, Set};
use crate::text::{Error, Fallible, Line, number, variant};

const TRAITS: [&str; 5] = ["doubles", "broadcasts", "fixed", "sparse", "halves"];

/// A pattern or a formula is named as the core's variant, so one that the core lacks fails its build.
#[derive(Default)]
pub(crate) struct Lanes {
    pub dpp: Vec<(u32, String)>,
    pub permutes: Vec<(Vec<usize>, String)>,
    pub halves: Vec<(Vec<usize>, String)>,
    /// The rows, their set, and the core's `Product`.
    pub products: Vec<(Vec<usize>, Set, String)>,
    /// M, N and K of each row that has a product, as its mnemonic gives them.
    pub shapes: std::collections::BTreeMap<usize, [u8; 3]>,
}

impl Lanes {
    pub fn parse(lines: &[Line], machines: &Machines, rows: &[Row]) -> Result<Self, Error> {
        let mut all = Self::default();
        for line in lines.iter().filter(|line| !line.is_header) {
            line.read(|| all.add(line, machines, rows))?;
        }
        Ok(all)
    }

    fn add(&mut self, line: &Line, machines: &Machines, rows: &[Row]) -> Fallible<()> {
        match line.section.join(" ").as_str() {
            "dpp" => self.dpp.push((number(line.column(0))?, variant(line.column(1)))),
            "permutes" => self.permutes.push((opcodes(&line.words(0), rows)?, variant(line.column(1)))),
            "halves" => self.halves.push((opcodes(&line.words(0), rows)?, variant(line.column(1)))),
            "products" => {
                let (own, traits) = (opcodes(&line.words(0), rows)?, line.words(6));
                for &row in &own {
                    let shape = rows[row].name.values().find_map(shape);
                    self.shapes.insert(row, shape.ok_or("a product's mnemonic must have MxNxK")?);
                }
                if let Some(unknown) = traits.iter().find(|word| !TRAITS.contains(&word.as_str())) {
                    return Err(format!("`{unknown}` is not one of: {}", TRAITS.join(" ")));
                }
                let traits = TRAITS.map(|name| format!("{name}:{}", traits.iter().any(|word| word == name))).join(",");
                let (formula, a, b) = (variant(line.column(2)), runs(line, 3)?, runs(line, 4)?);
                let rows: u32 = number(line.column(5))?;
                let product =
                    format!("Product{{formula:Formula::{formula},runs:[&{a:?},&{b:?}],rows:{rows},{traits}}}");
                self.products.push((own, machines.set(line.column(1))?, product));
            }
            other => return Err(format!("there is no section `{other}`")),
        }
        Ok(())
    }
}

fn runs(line: &Line, column: usize) -> Fallible<Vec<(u32, u32)>> {
    let run = |word: &String| {
        let (bits, run) = word.split_once('=').ok_or("expected BITS=RUN")?;
        Ok((number(bits)?, number(run)?))
    };
    line.words(column).iter().map(run).collect()
}

fn shape(mnemonic: &str) -> Option<[u8; 3]> {
    let sizes = |part: &str| {
        part.split(['x', 'f', 'b', 'i']).take(3).map(|size| size.parse().ok()).collect::<Option<Vec<u8>>>()
    };
    mnemonic.split('_').find_map(|part| sizes(part)?.try_into().ok())
}
