//! Reads the values of flags.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gfxlens::Llvm;
use gfxlens::listing::Style;
use gfxlens::record::Record;
use gfxlens_input::{Export, ReadAs, Shape};

#[derive(Clone, Copy)]
pub struct Address {
    pub value: u64,
    /// What decimal digits would mean if they were copied from a listing, which has no `0x`.
    pub as_hex: Option<u64>,
}

pub fn address(text: &str) -> Result<Address, String> {
    let value = number(text)?;
    Ok(Address { value, as_hex: u64::from_str_radix(text, 16).ok().filter(|other| *other != value) })
}

pub fn number(text: &str) -> Result<u64, String> {
    let hex = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    let value = hex.map_or_else(|| text.parse(), |digits| u64::from_str_radix(digits, 16));
    value.map_err(|_| "give a decimal number, or 0x and hex digits".into())
}

pub fn two_dwords(text: &str) -> Result<[u32; 2], String> {
    let dword = |text: &str| u32::try_from(number(text.trim())?).map_err(|_| "each has at most 32 bits".to_owned());
    let (first, second) = text.split_once(',').ok_or("give two numbers with a comma between them")?;
    Ok([dword(first)?, dword(second)?])
}

pub fn llvm_version(text: &str) -> Result<Llvm, String> {
    text.parse().ok().and_then(Llvm::find).ok_or_else(|| "gfxlens follows LLVM 22 and 23".into())
}

pub fn input_shapes() -> impl TypedValueParser<Value = ReadAs> {
    let shapes = Shape::ALL.map(|shape| PossibleValue::new(shape.name()).help(shape.title()));
    let raw = PossibleValue::new("raw").help("the file's own bytes");
    PossibleValuesParser::new(shapes.into_iter().chain([raw])).map(|name| ReadAs::find(&name).unwrap_or(ReadAs::Raw))
}

pub fn styles() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(Style::ALL.map(Style::name)).map(|name| Style::find(&name).unwrap_or_default())
}

pub fn exports() -> impl TypedValueParser<Value = Export> {
    let find = |name: String| Export::ALL.into_iter().find(|export| export.name() == name).ok_or("no such form");
    PossibleValuesParser::new(Export::ALL.map(Export::name)).try_map(find)
}

pub fn records() -> impl TypedValueParser<Value = Record> {
    let value = |record: Record| PossibleValue::new(record.name()).help(record.title());
    PossibleValuesParser::new(Record::all().map(value)).try_map(|name| Record::find(&name).ok_or("no such record"))
}

pub fn raw_only() -> impl TypedValueParser<Value = ReadAs> {
    PossibleValuesParser::new(["raw"]).map(|_| ReadAs::Raw)
}
