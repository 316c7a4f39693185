//! The ways in which text can spell machine code.

const ADVICE: &str = " Try --input=";

/// How a text is read. A shape fixes the byte order too, so a link that names one always gives the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// `7e0e02ff 3e99999a`
    Words,
    /// `0xff,0x02` or `ff 02`
    Bytes,
    /// `255 2 0x0e`, as llvm-mc reads them.
    Decimal,
    /// `ff020e7e9a99993e`
    Hex,
    /// `0x02ff 0x7e0e`
    Halfwords,
    /// `0x3e99999a7e0e02ff`
    Qwords,
    /// `2114847487`
    DecimalWords,
    /// 32 binary digits for each dword, the highest first.
    Binary,
    /// Arrays in source code, and `.long` lines.
    Array,
    /// An address column, then bytes in memory order: `xxd`, `hexdump -C`, `objdump -s`.
    Dump,
    /// An address column, then little-endian values: `xxd -e`, `od`, gdb's `x`.
    DumpLe,
    /// Instructions with their bytes beside them.
    Listing,
    /// `b'\xff\x02'`
    String,
    /// Instructions without bytes, which are assembled.
    Assembly,
}

impl Shape {
    /// Every shape.
    pub const ALL: [Shape; 14] = {
        use Shape::*;
        [
            Words,
            Bytes,
            Decimal,
            Hex,
            Halfwords,
            Qwords,
            DecimalWords,
            Binary,
            Array,
            Dump,
            DumpLe,
            Listing,
            String,
            Assembly,
        ]
    };

    /// The shape of that name.
    pub fn find(name: &str) -> Option<Shape> {
        Shape::ALL.into_iter().find(|shape| shape.name() == name)
    }

    /// The name in `--input` and in links. It never changes.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// Completes "Read as …".
    pub fn title(self) -> &'static str {
        self.names().1
    }

    /// The shape that reads the same text in the other byte order, if there is one.
    pub fn swapped(self) -> Option<Shape> {
        match self {
            Shape::Words => Some(Shape::Hex),
            Shape::Hex => Some(Shape::Words),
            Shape::Dump => Some(Shape::DumpLe),
            Shape::DumpLe => Some(Shape::Dump),
            _ => None,
        }
    }

    /// The sentence, after a space, that ends a message which advises this shape.
    pub fn advice(self) -> String {
        format!("{ADVICE}{}.", self.name())
    }

    /// A remark or a problem without its closing "Try --input=…", and the shape that this names.
    pub fn split_advice(message: &str) -> (&str, Option<Shape>) {
        let split = || {
            let (sentence, name) = message.strip_suffix('.')?.rsplit_once(ADVICE)?;
            Some((sentence, Some(Shape::find(name)?)))
        };
        split().unwrap_or((message, None))
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Shape::Words => ("words", "32-bit words"),
            Shape::Bytes => ("bytes", "hex bytes"),
            Shape::Decimal => ("decimal", "decimal bytes"),
            Shape::Hex => ("hex", "hex in memory order"),
            Shape::Halfwords => ("halfwords", "16-bit values"),
            Shape::Qwords => ("qwords", "64-bit values"),
            Shape::DecimalWords => ("decimal-words", "decimal 32-bit words"),
            Shape::Binary => ("binary", "binary digits"),
            Shape::Array => ("array", "source arrays"),
            Shape::Dump => ("dump", "a dump in memory order"),
            Shape::DumpLe => ("dump-le", "a dump of little-endian values"),
            Shape::Listing => ("listing", "a listing with bytes"),
            Shape::String => ("string", "string literals"),
            Shape::Assembly => ("asm", "assembly"),
        }
    }
}
