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
        Some(Ok(())) => text.0.into(),
        _ => name.into(),
    }
}
