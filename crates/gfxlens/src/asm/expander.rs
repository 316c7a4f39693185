//! Decides which line comes next: macros, repeats and included files, within limits of depth and size.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::Cell;

use super::assembly::{Include, Spot};
use super::conditions::Conditions;
use super::input::{Cause, Frame, Input, Repeat};
use super::macros::{self, Body, Macro, Substitution};
use crate::syntax::cursor::{Cursor, Fault};
use crate::syntax::term::NoSymbols;

const DEEPEST: usize = 256;
/// The most text that macros, repeats and included files can come to.
const LIMIT: usize = 64 << 20;
/// What a call counts for beside its text, so that endless calls of short macros are refused as quickly.
const CALL_COST: usize = 32;
/// A repeat that has made this much text is refused early, if at that rate its rounds would come to `HOPELESS`.
const SAMPLE: usize = 2 << 20;
const HOPELESS: usize = 4 * LIMIT;
const MOST_VALUES: usize = 100_000;
const REPEATS: [&str; 4] = [".rept", ".rep", ".irp", ".irpc"];

pub(super) struct Expander<'a> {
    pub input: Input<'a>,
    pub conditions: Conditions,
    /// A limit was passed, and nothing more can be read.
    pub is_refused: bool,
    macros: BTreeMap<String, Rc<Macro>>,
    include: Option<Include<'a>>,
    included: BTreeMap<String, Result<(u32, Rc<str>), String>>,
    calls: usize,
    is_alternate: bool,
    room: usize,
}

impl<'a> Expander<'a> {
    pub fn new(source: &'a str, include: Option<Include<'a>>) -> Self {
        Self {
            input: Input::new(source),
            conditions: Conditions::default(),
            is_refused: false,
            macros: BTreeMap::new(),
            include,
            included: BTreeMap::new(),
            calls: 0,
            is_alternate: false,
            room: LIMIT,
        }
    }

    /// Puts the next line into `line`; `false` at the end of the source.
    pub fn next(&mut self, line: &mut String) -> Result<bool, Fault> {
        line.clear();
        while !self.input.read(line) {
            let Some(frame) = self.input.frames.last_mut() else { return Ok(false) };
            if let Some(line) = frame.open_comment.take() {
                frame.spot.line = line;
                return Err(Fault { at: 0, message: "this comment has no `*/`".into() });
            }
            match &mut frame.cause {
                Cause::Source => return Ok(false),
                Cause::Repeat(Repeat { body, name, values, rounds, done, room }) if *done < *rounds => {
                    let used = *room - self.room;
                    if used > SAMPLE && (used / (*done).max(1)).saturating_mul(*rounds) > HOPELESS {
                        return Err(self.too_large(0));
                    }
                    let (name, value) = (name.as_deref(), values.get(*done).map(String::as_str));
                    let substitution = Substitution {
                        value: &|own| value.filter(|_| name == Some(own)),
                        calls: name.map(|_| self.calls),
                        round: *done,
                        is_alternate: self.is_alternate,
                    };
                    let (text, start) = (substitution.apply(&body.text, self.room), body.start);
                    let Some(text) = text else { return Err(self.too_large(0)) };
                    *done += 1;
                    self.room = self.room.saturating_sub(text.len().max(body.text.len()));
                    frame.restart(text, start);
                }
                _ => drop(self.input.frames.pop()),
            }
        }
        Ok(true)
    }

    fn too_large(&mut self, at: usize) -> Fault {
        self.is_refused = true;
        Fault { at, message: "macros, repeats and included files come to more than the limit of 64 MiB".into() }
    }

    fn enter(&mut self, at: usize, cause: Cause, text: Rc<str>, start: Spot, cost: usize) -> Result<(), Fault> {
        self.room = self.room.checked_sub(cost + CALL_COST).ok_or_else(|| self.too_large(at))?;
        if self.input.frames.len() > DEEPEST {
            self.is_refused = true;
            let message = format!(
                "macros, repeats and included files nest more than {DEEPEST} deep; does one call itself without end?"
            );
            return Err(Fault { at, message });
        }
        self.input.frames.push(Frame::new(cause, Some(text), start, self.conditions.open.len()));
        Ok(())
    }

    /// Whether the name is a macro's.
    pub fn call(&mut self, name: &str, at: usize, mut text: Cursor) -> Result<bool, Fault> {
        let Some(called) = self.macros.get(name).cloned() else { return Ok(false) };
        let values = called.arguments(&mut text, self.is_alternate)?;
        let substitution = Substitution {
            value: &|name| {
                called.parameters.iter().position(|own| own.name == name).map(|index| values[index].as_str())
            },
            calls: Some(self.calls),
            round: called.calls.replace(called.calls.get() + 1),
            is_alternate: self.is_alternate,
        };
        let text = substitution.apply(&called.body.text, self.room).ok_or_else(|| self.too_large(at))?;
        self.calls += 1;
        let cost = text.len().max(called.body.text.len()) + values.iter().map(|value| value.len() + 1).sum::<usize>();
        self.enter(at, Cause::Macro(called.clone()), text, called.body.start, cost).map(|()| true)
    }

    /// Whether the directive is one of the expander's.
    pub fn directive(&mut self, name: &str, at: usize, mut text: Cursor) -> Result<bool, Fault> {
        match name {
            ".macro" => self.define(at, text)?,
            _ if REPEATS.contains(&name) => self.repeat(name, at, text)?,
            ".include" => self.include(at, text)?,
            ".altmacro" | ".noaltmacro" => self.is_alternate = name == ".altmacro",
            ".purgem" => {
                let name = text.symbol();
                self.macros.remove(name).ok_or_else(|| Fault { at, message: format!("there is no macro `{name}`") })?;
            }
            ".exitm" | ".endm" | ".endmacro" => {
                let frames = &mut self.input.frames;
                let inner = frames.iter().rposition(|frame| matches!(frame.cause, Cause::Macro(_) | Cause::Repeat(_)));
                let inner = inner.ok_or_else(|| Fault { at, message: format!("this {name} is outside any macro") })?;
                self.conditions.open.truncate(frames[inner].conditions);
                frames.truncate(inner);
            }
            ".endr" => return Err(Fault { at, message: "this .endr has no .rept or .irp".into() }),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Reads the lines up to the end that matches, even after a fault in the header, so that they are not taken for code.
    fn body<T>(
        &mut self,
        at: usize,
        starts: &[&str],
        ends: &[&str],
        header: Result<T, Fault>,
    ) -> Result<(T, Body), Fault> {
        let (start, mut text, mut depth) = (self.input.spot(), String::new(), 0);
        loop {
            let length = text.len();
            if !self.input.read(&mut text) {
                self.input.blame(start);
                return Err(Fault { at, message: format!("this has no {}", ends[0]) });
            }
            let first = Cursor::new(&text, length, &NoSymbols).symbol();
            let is_among = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(first));
            depth += i32::from(is_among(starts)) - i32::from(is_among(ends));
            if depth < 0 {
                self.input.blame(start);
                return Ok((header?, Body { text: text[..length].into(), start }));
            }
            text.push('\n');
        }
    }

    fn define(&mut self, at: usize, mut text: Cursor) -> Result<(), Fault> {
        let header = match text.name() {
            "" => Err(text.fault("expected the name of the macro")),
            name if self.macros.contains_key(name) => {
                Err(Fault { at, message: format!("the macro {name} is defined twice") })
            }
            name => macros::parameters(&mut text).map(|parameters| (name, parameters)),
        };
        let ((name, parameters), body) = self.body(at, &[".macro"], &[".endm", ".endmacro"], header)?;
        self.macros.insert(name.into(), Rc::new(Macro { name: name.into(), parameters, body, calls: Cell::new(0) }));
        Ok(())
    }

    fn repeat(&mut self, directive: &str, at: usize, mut text: Cursor) -> Result<(), Fault> {
        let header = self.rounds(directive, &mut text);
        let ((name, values, rounds), body) = self.body(at, &REPEATS, &[".endr"], header)?;
        if body.text.len().saturating_mul(rounds) > self.room {
            return Err(self.too_large(at));
        }
        let (start, rounds) = (body.start, if body.text.is_empty() { 0 } else { rounds });
        self.enter(
            at,
            Cause::Repeat(Repeat { body, name, values, rounds, done: 0, room: self.room }),
            "".into(),
            start,
            0,
        )
    }

    /// The name, the values and the number of a repeat's rounds.
    fn rounds(&self, directive: &str, text: &mut Cursor) -> Result<(Option<String>, Vec<String>, usize), Fault> {
        if !directive.starts_with(".irp") {
            let (at, count) = (text.start(), text.settled()?);
            text.expect_end()?;
            return match count {
                ..0 => Err(Fault { at, message: format!("nothing can be repeated {count} times") }),
                _ => Ok((None, Vec::new(), count.try_into().unwrap_or(usize::MAX))),
            };
        }
        let (name, mut values) = (text.symbol(), Vec::new());
        if name.is_empty() {
            return Err(text.fault("expected a name for the values"));
        }
        text.expect(',')?;
        while !text.rest().is_empty() && values.len() <= MOST_VALUES {
            let value = macros::argument(text, self.is_alternate)?;
            match directive {
                ".irpc" => values.extend(value.chars().take(MOST_VALUES + 1).map(String::from)),
                _ => values.push(value),
            }
            text.eat(',');
        }
        if values.len() > MOST_VALUES {
            return Err(text.fault(format!("{directive} takes up to {MOST_VALUES} values")));
        }
        while values.pop_if(|last| last.is_empty()).is_some() {}
        let rounds = values.len();
        Ok((Some(name.into()), values, rounds))
    }

    fn include(&mut self, at: usize, mut text: Cursor) -> Result<(), Fault> {
        let name = text.string_text()?;
        text.expect_end()?;
        let found = self.included.entry(name.clone()).or_insert_with(|| {
            let text = self.include.ok_or("no such file was given with the source")?(&name)?;
            self.input.files.push(name.clone());
            Ok((self.input.files.len() as u32, text.trim_start_matches('\u{feff}').into()))
        });
        // What follows would fail line by line for want of the file's macros.
        self.is_refused = found.is_err();
        let (file, text) =
            found.clone().map_err(|why| Fault { at, message: format!("cannot include {name}: {why}") })?;
        let cost = text.len();
        self.enter(at, Cause::Include, text, Spot { file, line: 0 }, cost)
    }
}
