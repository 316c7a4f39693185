//! C++ symbols as people read them.

use std::fmt;

/// A C++ symbol as its source spells it; any other name as it is.
pub fn demangle(name: &str) -> std::borrow::Cow<'_, str> {
    /// Back references let a short symbol expand exponentially.
    struct Bounded(String);
    impl fmt::Write for Bounded {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.push_str(text);
            if self.0.len() > 16 << 10 { Err(fmt::Error) } else { Ok(()) }
        }
    }
    let mut text = Bounded(String::new());
    let symbol = name.starts_with("_Z").then(|| cpp_demangle::Symbol::new(name).ok()).flatten();
    match symbol.map(|symbol| symbol.structured_demangle(&mut text, &Default::default())) {
        Some(Ok(())) => with_suffixed_literals(&text.0).into(),
        _ => name.into(),
    }
}

/// Casts in the demangler's output, and the suffixes that c++filt and LLVM write instead.
const LITERALS: [(&str, &str); 6] = [
    ("(int)", ""),
    ("(unsigned int)", "u"),
    ("(long)", "l"),
    ("(unsigned long)", "ul"),
    ("(long long)", "ll"),
    ("(unsigned long long)", "ull"),
];

/// Turns `(unsigned int)256` into `256u`.
fn with_suffixed_literals(mut text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    while let Some(open) = text.find('(') {
        out += &text[..open];
        let literal = LITERALS.iter().find_map(|(cast, suffix)| {
            let rest = text[open..].strip_prefix(cast)?;
            let end = rest.trim_start_matches('-').trim_start_matches(|c: char| c.is_ascii_digit());
            let number = &rest[..rest.len() - end.len()];
            number.ends_with(|c: char| c.is_ascii_digit()).then_some((number, *suffix, end))
        });
        let (written, suffix, rest) = literal.unwrap_or(("(", "", &text[open + 1..]));
        out.extend([written, suffix]);
        text = rest;
    }
    out + text
}

/// A demangled name in one spelling of what demanglers write in different ways: spaces, literals, vectors, lambdas,
/// unnamed types and the suffix of a clone.
pub(crate) fn comparable(name: &str) -> String {
    let name: String = with_suffixed_literals(name).split_whitespace().collect();
    let name = name.replace("decltype(nullptr)", "std::nullptr_t").replace("__vector(", "vector(");
    let name = match name.rsplit_once("[clone.") {
        Some((function, clone)) => format!("{function}(.{})", clone.trim_end_matches(']')),
        None => name,
    };
    with_quoted_lambdas(&name.replace("{unnamedtype", "{unnamed"))
}

/// Turns c++filt's `{lambda(int)#2}` into LLVM's `'lambda0'(int)`, whose first has no number.
fn with_quoted_lambdas(name: &str) -> String {
    let mut out = String::with_capacity(name.len());
    // Where the number of each lambda that is still open belongs.
    let mut open = vec![];
    let mut rest = name;
    while let Some(c) = rest.chars().next() {
        let start = ["lambda", "unnamed"]
            .into_iter()
            .find_map(|word| Some((word, rest.strip_prefix('{')?.strip_prefix(word)?)));
        let end = rest.strip_prefix('#').and_then(|tail| tail.split_once('}'));
        if let Some((word, tail)) = start {
            out.extend(["'", word, "'"]);
            open.push(out.len() - 1);
            rest = tail;
        } else if let Some((number, tail)) = end.and_then(|(number, tail)| Some((number.parse::<usize>().ok()?, tail)))
            && let Some(place) = open.pop()
        {
            out.insert_str(place, &number.checked_sub(2).map(|number| number.to_string()).unwrap_or_default());
            rest = tail;
        } else {
            out.push(c);
            rest = &rest[c.len_utf8()..];
        }
    }
    out
}
