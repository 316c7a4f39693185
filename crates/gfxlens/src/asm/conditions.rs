//! `.if` and its kin.

use alloc::format;
use alloc::vec::Vec;

use super::assembly::Spot;
use super::symbols::Symbols;
use crate::syntax::cursor::{Cursor, Fault};

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    /// None has been taken so far.
    Waiting,
    /// An earlier one was taken, or the whole condition is inside a skipped branch.
    Over,
}

pub(super) struct Condition {
    branch: Branch,
    has_else: bool,
    pub spot: Spot,
}

#[derive(Default)]
pub(super) struct Conditions {
    pub open: Vec<Condition>,
}

const TESTS: &str =
    ".if .ifne .ifeq .ifge .ifgt .ifle .iflt .ifb .ifnb .ifc .ifnc .ifeqs .ifnes .ifdef .ifndef .ifnotdef";

impl Conditions {
    pub fn is_skipping(&self) -> bool {
        self.open.last().is_some_and(|last| last.branch != Branch::Taken)
    }

    /// Whether the directive is one about conditions.
    pub fn directive(
        &mut self,
        name: &str,
        at: usize,
        mut text: Cursor,
        symbols: &Symbols,
        spot: Spot,
    ) -> Result<bool, Fault> {
        let is_test = name.starts_with(".if") && TESTS.split(' ').any(|own| own == name);
        if is_test {
            let branch = if self.is_skipping() { Branch::Over } else { Branch::Waiting };
            self.open.push(Condition { branch, has_else: false, spot });
        } else if !matches!(name, ".elseif" | ".else" | ".endif") {
            return Ok(false);
        }
        let last = self.open.last_mut().ok_or_else(|| Fault { at, message: format!("this {name} has no .if") })?;
        if name == ".endif" {
            self.open.pop();
            return Ok(true);
        } else if core::mem::replace(&mut last.has_else, name == ".else") {
            return Err(Fault { at, message: format!("this {name} comes after the .else") });
        }
        if name == ".else" && !text.rest().is_empty() {
            last.branch = Branch::Over;
            return Err(text.fault("nothing can follow .else on its line; another test is written .elseif"));
        }
        // After a fault in the test, no branch is taken.
        if core::mem::replace(&mut last.branch, Branch::Over) == Branch::Waiting {
            let holds = name == ".else" || holds(name, &mut text, symbols)?;
            text.expect_end()?;
            last.branch = if holds { Branch::Taken } else { Branch::Waiting };
        }
        Ok(true)
    }
}

fn holds(test: &str, text: &mut Cursor, symbols: &Symbols) -> Result<bool, Fault> {
    Ok(match test {
        ".ifb" | ".ifnb" => text.take_while(|_| true).is_empty() == (test == ".ifb"),
        ".ifc" | ".ifnc" => {
            let start = text.start();
            while !text.take_while(|byte| !b",\"".contains(&byte)).is_empty() || text.quoted().is_some() {}
            let first = text.since(start).trim_end();
            text.expect(',')?;
            (first == text.take_while(|_| true).trim_end()) == (test == ".ifc")
        }
        ".ifeqs" | ".ifnes" => {
            let first = text.string()?;
            text.expect(',')?;
            (first == text.string()?) == (test == ".ifeqs")
        }
        ".ifdef" | ".ifndef" | ".ifnotdef" => match text.name() {
            "" => return Err(text.fault("expected the name of a symbol")),
            name => symbols.is_defined(name) == (test == ".ifdef"),
        },
        ".ifeq" => text.settled()? == 0,
        ".ifge" => text.settled()? >= 0,
        ".ifgt" => text.settled()? > 0,
        ".ifle" => text.settled()? <= 0,
        ".iflt" => text.settled()? < 0,
        _ => text.settled()? != 0,
    })
}
