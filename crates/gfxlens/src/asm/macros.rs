//! Macros: their parameters, the arguments of a call, and the text that a call stands for.

use alloc::format;
use alloc::rc::Rc;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::Cell;

use super::assembly::Spot;
use crate::syntax::cursor::{Cursor, Fault, is_symbol_byte, quoted_length};

/// The lines between a directive and its end, without their comments.
#[derive(Clone)]
pub(super) struct Body {
    pub text: Rc<str>,
    /// The line before the first.
    pub start: Spot,
}

#[derive(Default)]
pub(super) struct Parameter {
    pub name: String,
    default: String,
    is_required: bool,
    takes_rest: bool,
}

pub(super) struct Macro {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub body: Body,
    pub calls: Cell<usize>,
}

/// Finding a parameter is a search, so their number is bounded.
const MOST_PARAMETERS: usize = 256;

pub(super) fn parameters(text: &mut Cursor) -> Result<Vec<Parameter>, Fault> {
    let mut all: Vec<Parameter> = Vec::new();
    text.eat(',');
    while !text.rest().is_empty() {
        let (at, name) = (text.start(), text.symbol());
        let fault = |message: &str| Err(Fault { at, message: message.into() });
        let mut parameter = Parameter { name: name.into(), ..Parameter::default() };
        match text.eat(':').then(|| text.word()) {
            _ if name.is_empty() => return fault("expected the name of a parameter"),
            _ if all.len() == MOST_PARAMETERS => return fault("a macro can have 256 parameters"),
            _ if all.iter().any(|own| own.name == name) => return fault("two parameters have this name"),
            _ if all.last().is_some_and(|last| last.takes_rest) => return fault("no parameter can follow a :vararg"),
            Some("req") => parameter.is_required = true,
            Some("vararg") => parameter.takes_rest = true,
            Some(_) => return fault("a parameter can be :req or :vararg"),
            None => {}
        }
        if text.eat('=') {
            parameter.default = argument(text, false)?;
        }
        all.push(parameter);
        text.eat(',');
    }
    Ok(all)
}

/// Reads up to a comma, or to a space that has no operator beside it. Brackets hold on to both, and quotes go.
pub(super) fn argument(text: &mut Cursor, is_alternate: bool) -> Result<String, Fault> {
    if is_alternate && text.eat('%') {
        return Ok(text.settled()?.to_string());
    } else if let Some(inside) = is_alternate.then(|| angled(text)).flatten() {
        return Ok(inside);
    }
    let is_operator = |rest: &str| match rest.as_bytes() {
        [b'.', next, ..] => !is_symbol_byte(*next),
        bytes => bytes.first().is_some_and(|byte| b"+-~/*.=|^&!<>".contains(byte)),
    };
    let (whole, mut value, mut depth) = (text.rest(), String::new(), 0u32);
    let mut rest = whole;
    while let Some(next) = rest.chars().next() {
        let mut length = next.len_utf8();
        match next {
            ',' if depth == 0 => break,
            ' ' | '\t' if depth == 0 && !is_operator(rest.trim_ascii_start()) => break,
            ' ' | '\t' if depth == 0 => length = rest.len() - rest.trim_ascii_start().len(),
            '"' => {
                length = quoted_length(rest.as_bytes()).ok_or_else(|| text.fault("this string has no end"))?;
                value.push_str(&rest[1..length - 1]);
            }
            '\'' if rest.as_bytes().get(2) == Some(&b'\'') => {
                length = 3;
                value.push_str(&rest[..length]);
            }
            _ => {
                depth = (depth + u32::from(next == '(')).saturating_sub((next == ')').into());
                value.push(next);
                if depth == 0 && next != '.' && is_operator(rest) {
                    length = rest.len() - rest[1..].trim_ascii_start().len();
                }
            }
        }
        rest = &rest[length..];
    }
    if depth > 0 {
        return Err(text.fault("a bracket in this argument is not closed"));
    }
    text.at += whole.len() - rest.len();
    Ok(value)
}

/// `<a, b>` under `.altmacro`, where `!` takes the next character as it is.
fn angled(text: &mut Cursor) -> Option<String> {
    let (mut characters, mut value) = (text.rest().strip_prefix('<')?.char_indices(), String::new());
    loop {
        match characters.next()? {
            (at, '>') => {
                text.at += at + 2;
                return Some(value);
            }
            (_, '!') => value.push(characters.next()?.1),
            (_, other) => value.push(other),
        }
    }
}

impl Macro {
    /// A value for each parameter.
    pub fn arguments(&self, text: &mut Cursor, is_alternate: bool) -> Result<Vec<String>, Fault> {
        let Self { name, parameters, .. } = self;
        let (mut values, mut position, start) = (alloc::vec![String::new(); parameters.len()], Some(0), text.start());
        while !text.rest().is_empty() {
            let (at, mut ahead) = (text.start(), *text);
            let fault = |message| Fault { at, message };
            let key = ahead.symbol();
            let index = if !key.is_empty() && ahead.eat('=') && !ahead.rest().starts_with('=') {
                (*text, position) = (ahead, None);
                let index = parameters.iter().position(|own| own.name == key);
                index.ok_or_else(|| fault(format!("the macro {name} has no parameter `{key}`")))?
            } else {
                let index = position.ok_or_else(|| fault("after a named argument, all must be named".into()))?;
                position = Some(index + 1);
                index
            };
            let too_many =
                || fault(format!("this is one argument too many: the macro {name} takes {}", parameters.len()));
            values[index] = if parameters.get(index).ok_or_else(too_many)?.takes_rest {
                text.take_while(|_| true).trim_end().into()
            } else {
                argument(text, is_alternate)?
            };
            text.eat(',');
        }
        for (value, parameter) in values.iter_mut().zip(parameters).filter(|(value, _)| value.is_empty()) {
            if parameter.is_required {
                return Err(Fault {
                    at: start,
                    message: format!("the macro {name} needs a value for `{}`", parameter.name),
                });
            }
            value.clone_from(&parameter.default);
        }
        Ok(values)
    }
}

/// What the names in a body stand for, in one call or one round of a repeat.
pub(super) struct Substitution<'a> {
    pub value: &'a dyn Fn(&str) -> Option<&'a str>,
    /// `\@`: the calls of all macros so far. `.rept` leaves it for a macro that it defines.
    pub calls: Option<usize>,
    /// `\+`: the calls of this macro, or the rounds of this repeat.
    pub round: usize,
    /// Under `.altmacro`, a name needs no backslash.
    pub is_alternate: bool,
}

impl Substitution<'_> {
    /// `None` if the text would be longer than `room`.
    pub fn apply(&self, body: &Rc<str>, room: usize) -> Option<Rc<str>> {
        let is_name_byte = |byte: u8| is_symbol_byte(byte) && byte != b'?';
        let is_special = |byte: u8| byte == b'\\' || self.is_alternate && is_name_byte(byte);
        let (mut out, mut rest) = (String::new(), &**body);
        while let Some(at) = rest.bytes().position(is_special).filter(|_| out.len() <= room) {
            out.push_str(&rest[..at]);
            rest = &rest[at..];
            let start = usize::from(rest.starts_with('\\'));
            let end = start + rest[start..].bytes().take_while(|byte| is_name_byte(*byte)).count();
            let (value, length) = match (rest.as_bytes(), self.calls) {
                ([b'\\', b'@', ..], Some(calls)) => (&*calls.to_string(), 2),
                ([b'\\', b'+', ..], _) => (&*self.round.to_string(), 2),
                ([b'\\', b'(', b')', ..], _) => ("", 3),
                _ => match (self.value)(&rest[start..end]) {
                    Some(value) => (value, end + usize::from(self.is_alternate && rest[end..].starts_with('&'))),
                    None => (&rest[..end], end),
                },
            };
            out.push_str(value);
            rest = &rest[length..];
        }
        match out.len() + rest.len() {
            length if length > room => None,
            _ if rest.len() == body.len() => Some(body.clone()),
            _ => Some((out + rest).into()),
        }
    }
}
