//! The WebAssembly inside the npm package. `package/index.d.ts` declares and documents its interface.
//! Results are plain JavaScript data, so there is nothing to free.

mod data;

use gfxlens::listing::{Code, Listing, Style};
use gfxlens::{Processor, Target, WaveSize};
use gfxlens_input::{Shape, read_text, target_hint};
use js_sys::{Array, BigInt, Reflect, Uint8Array};

use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

/// The instructions of bytes or of a text.
#[wasm_bindgen]
pub fn disassemble(input: &JsValue, options: JsValue) -> Result<Array> {
    let listing = open(input, &Options(options))?;
    Ok(listing.rows(0..listing.len()).map(|row| data::instruction(&listing, &row)).collect())
}

/// The same, with each instruction's fields.
#[wasm_bindgen]
pub fn explain(input: &JsValue, options: JsValue) -> Result<Array> {
    let listing = open(input, &Options(options))?;
    Ok(listing.rows(0..listing.len()).map(|row| data::explanation(&listing, &row)).collect())
}

/// The same, as one text.
#[wasm_bindgen]
pub fn listing(input: &JsValue, options: JsValue) -> Result<String> {
    let options = Options(options);
    let style = options.named("style", Style::find, &Style::ALL.map(Style::name))?.unwrap_or_default();
    Ok(open(input, &options)?.to_text(style))
}

/// The bytes of assembly text, and its errors.
#[wasm_bindgen]
pub fn assemble(source: &JsValue, options: JsValue) -> Result<JsValue> {
    let source = source.as_string().ok_or_else(|| JsError::new("The source must be a string."))?;
    let target = Options(options).target(target_hint(&source))?;
    Ok(data::assembly(&target.assemble(&source)))
}

/// Every processor.
#[wasm_bindgen]
pub fn targets() -> Array {
    Processor::all().map(data::processor).collect()
}

/// Decodes and prints each instruction, as the native benchmark does, and returns how many there are.
#[cfg(feature = "bench")]
#[wasm_bindgen]
pub fn decode_and_print(processor: &str, code: &[u8]) -> Result<usize> {
    let mut text = Vec::new();
    let print = |instruction: &gfxlens::Instruction| {
        text.clear();
        instruction.write_text(&mut text);
        std::hint::black_box(&text);
    };
    Ok(Target::parse(processor)?.disassemble(code).inspect(print).count())
}

fn open(input: &JsValue, options: &Options) -> Result<Listing<'static>> {
    let (mut code, target) = if let Some(text) = input.as_string() {
        let target = options.target(target_hint(&text))?;
        let shape = options.named("input", Shape::find, &Shape::ALL.map(Shape::name))?;
        let reading = read_text(&text, shape, target);
        if let Some(problem) = reading.problems.first() {
            return Err(JsError::new(&problem.to_string()));
        }
        (reading.code, target)
    } else {
        (Code::new(raw_bytes(input)?, 0), options.target(None)?)
    };
    options.base()?.inspect(|&base| code.rebase(base));
    Ok(Listing::new(code, target))
}

fn raw_bytes(input: &JsValue) -> Result<Vec<u8>> {
    let bytes =
        input.dyn_ref::<Uint8Array>().ok_or_else(|| JsError::new("The input must be a string or a Uint8Array."))?;
    let bytes = bytes.to_vec();
    if matches!(gfxlens_input::sniff(&bytes), Ok(gfxlens_input::Content::Container)) {
        return Err(JsError::new("This is an ELF file or a bundle. Pass the bytes of its .text section."));
    }
    Ok(bytes)
}

/// An options object, or just a processor's name.
struct Options(JsValue);

impl Options {
    fn get<T>(&self, key: &str, wanted: &str, convert: impl Fn(JsValue) -> Option<T>) -> Result<Option<T>> {
        let value = if self.0.is_object() { Reflect::get(&self.0, &key.into()).ok() } else { None };
        let value = value.filter(|value| !value.is_undefined() && !value.is_null());
        value.map(|value| convert(value).ok_or_else(|| JsError::new(&format!("`{key}` must be {wanted}.")))).transpose()
    }

    fn named<T>(&self, key: &str, find: fn(&str) -> Option<T>, names: &[&str]) -> Result<Option<T>> {
        self.get(key, &format!("one of {}", names.join(", ")), |value| find(&value.as_string()?))
    }

    fn target(&self, named: Option<Target>) -> Result<Target> {
        let gpu = self.0.as_string().or(self.get("gpu", "a string", |value| value.as_string())?);
        let target = gpu.as_deref().map(Target::parse).transpose()?.or(named);
        let mut target =
            target.ok_or_else(|| JsError::new("Name the GPU, such as 'gfx1100'. targets() lists them."))?;
        let has_size = |value: JsValue| {
            let mut sizes = [WaveSize::Wave32, WaveSize::Wave64].into_iter();
            sizes.find(|&wave| value.as_f64() == Some(wave.lanes().into()) && target.processor().supports(wave))
        };
        if let Some(wave) = self.get("wave", "32 or 64, and a size that the GPU has", has_size)? {
            target = target.with_wave(wave);
        }
        Ok(self.get("true16", "a boolean", |value| value.as_bool())?.map_or(target, |on| target.with_true16(on)))
    }

    fn base(&self) -> Result<Option<u64>> {
        self.get("base", "a whole number that fits 64 bits", |value| u64::try_from(BigInt::new(&value).ok()?).ok())
    }
}
