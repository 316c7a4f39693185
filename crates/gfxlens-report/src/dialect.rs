//! What JSON and JavaScript spell differently.

use serde::ser::{Serialize, SerializeStruct, Serializer};

/// Who reads the data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Keys are in snake case. Bytes and 64-bit numbers are strings of hex digits.
    Json,
    /// For serde-wasm-bindgen. Keys are in camel case, bytes are a `Uint8Array` and 64-bit numbers a `BigInt`.
    JavaScript,
}

impl Dialect {
    /// A number that may need all 64 bits, which neither language's own numbers have.
    pub fn wide(self, value: u64) -> impl Serialize + use<> {
        Wide(self, value)
    }

    /// Bytes in memory order.
    pub fn bytes(self, bytes: &[u8]) -> impl Serialize {
        Bytes(self, bytes)
    }

    pub(crate) fn key(self, snake_case: &'static str, camel_case: &'static str) -> &'static str {
        if self == Dialect::Json { snake_case } else { camel_case }
    }
}

/// A key that is left out where it has no value.
pub(crate) fn optional<O: SerializeStruct>(
    object: &mut O,
    key: &'static str,
    value: Option<impl Serialize>,
) -> Result<(), O::Error> {
    value.map_or(Ok(()), |value| object.serialize_field(key, &value))
}

/// A string of the tables. As a variant's name, serde-wasm-bindgen turns it into JavaScript's only once.
pub(crate) struct Fixed(pub &'static str);

impl Serialize for Fixed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant("Fixed", 0, self.0)
    }
}

pub(crate) struct Wide(pub Dialect, pub u64);

impl Serialize for Wide {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Dialect::Json => serializer.collect_str(&format_args!("{:#x}", self.1)),
            // A `u128` is always a BigInt. The setting that makes a `u64` one would take every size and offset too.
            Dialect::JavaScript => serializer.serialize_u128(self.1.into()),
        }
    }
}

pub(crate) struct Bytes<'a>(pub Dialect, pub &'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 == Dialect::JavaScript {
            return serializer.serialize_bytes(self.1);
        }
        let mut text = String::with_capacity(2 * self.1.len());
        let digits = self.1.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        text.extend(digits.map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])));
        serializer.serialize_str(&text)
    }
}
