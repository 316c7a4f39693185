//! The second argument of each function: an object of options, or just a GPU's name.

use gfxlens::listing::Style;
use gfxlens::occupancy::LARGEST_WORKGROUP;
use gfxlens::record::Record;
use gfxlens::{Llvm, WaveSize};
use gfxlens_input::{Choices, Launch, ReadAs, Shape};
use js_sys::{Array, BigInt, Map, Object};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

/// The most that a file may have or expand to, which leaves room in WebAssembly's 4 GiB.
const FILE_LIMIT: usize = 1 << 30;

const ADDRESS: &str = "a whole number that fits 64 bits";
const BYTE_COUNT: &str = "a whole number of bytes";

/// Every option, and what it must be.
const KNOWN: &[(&str, &str)] = &[
    ("gpu", "a string"),
    ("wave", "32 or 64, and a size that the GPU has"),
    ("true16", "a boolean"),
    ("llvm", "22 or 23"),
    ("input", "one of "),
    ("as", "one of "),
    ("waves", "a boolean"),
    ("symbol", "a string"),
    ("base", ADDRESS),
    ("start", BYTE_COUNT),
    ("length", BYTE_COUNT),
    ("style", "one of "),
    ("effects", "a boolean"),
    ("lanes", "a boolean"),
    ("scalars", "two whole numbers of up to 32 bits"),
    ("annotate", "a boolean"),
    ("workgroupSize", "a whole number from 1 to 1024"),
    ("lds", BYTE_COUNT),
    ("ignoreRegisters", "a boolean"),
    ("context", "a whole number of instructions"),
    ("pc", ADDRESS),
    ("loadBase", ADDRESS),
    ("includes", "an object that gives each file's text as a string"),
    ("defsyms", "an object that gives each symbol an integer of up to 64 bits"),
];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Written {
    gpu: Option<String>,
    wave: Option<u8>,
    true16: Option<bool>,
    llvm: Option<u32>,
    input: Option<String>,
    r#as: Option<String>,
    waves: Option<bool>,
    symbol: Option<String>,
    /// Anything that `BigInt()` takes, which includes numbers above 2^53.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    base: JsValue,
    start: Option<u64>,
    length: Option<u64>,
    style: Option<String>,
    effects: Option<bool>,
    lanes: Option<bool>,
    scalars: Option<[u32; 2]>,
    annotate: Option<bool>,
    workgroup_size: Option<u32>,
    lds: Option<u32>,
    ignore_registers: Option<bool>,
    context: Option<usize>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pc: JsValue,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    load_base: JsValue,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    includes: JsValue,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    defsyms: JsValue,
}

pub struct Options {
    pub choices: Choices,
    pub style: Style,
    pub effects: bool,
    pub waves: bool,
    pub lanes: bool,
    pub scalars: Option<[u32; 2]>,
    pub annotate: bool,
    pub launch: Launch,
    pub ignores_registers: bool,
    pub context: usize,
    pub pc: Option<u64>,
    pub load_base: u64,
    /// The keys that are not options. They are reported and not refused, since a caller may share one object with
    /// other code, or with a later version.
    pub unknown: Vec<String>,
}

impl Options {
    pub fn read(value: JsValue) -> Result<Options, JsError> {
        let (written, keys) = if value.is_object() {
            let keys = Object::keys(value.unchecked_ref::<Object>()).iter().filter_map(|key| key.as_string()).collect();
            let written = serde_path_to_error::deserialize(serde_wasm_bindgen::Deserializer::from(value));
            (written.map_err(|error| unusable(&error.path().to_string()))?, keys)
        } else {
            (Written { gpu: value.as_string(), ..Written::default() }, vec![])
        };
        let mut choices = Choices::default();
        (choices.gpu, choices.true16, choices.symbol) = (written.gpu, written.true16, written.symbol);
        (choices.start, choices.length, choices.limit) = (written.start.unwrap_or(0), written.length, FILE_LIMIT);
        choices.wave = convert("wave", written.wave, |lanes| {
            [WaveSize::Wave32, WaveSize::Wave64].into_iter().find(|wave| wave.lanes() == u32::from(lanes))
        })?;
        choices.llvm = convert("llvm", written.llvm, Llvm::find)?;
        choices.read_as = convert("input", written.input.as_deref(), ReadAs::find)?;
        choices.record = convert("as", written.r#as.as_deref(), Record::find)?;
        choices.base = address("base", written.base)?;
        let (pc, load_base) = (address("pc", written.pc)?, address("loadBase", written.load_base)?.unwrap_or(0));
        choices.companions.files = entries("includes", &written.includes, |text| text.as_string())?;
        choices.companions.symbols = entries("defsyms", &written.defsyms, |value| {
            let value =
                BigInt::new(&Some(value).filter(|value| value.is_bigint() || value.as_f64().is_some())?).ok()?;
            i64::try_from(value.clone()).ok().or_else(|| u64::try_from(value).ok().map(u64::cast_signed))
        })?;
        let style = convert("style", written.style.as_deref(), Style::find)?.unwrap_or_default();
        let unknown = keys.into_iter().filter(|key| KNOWN.iter().all(|(known, _)| known != key)).collect();
        let (effects, annotate) = (written.effects.unwrap_or(false), written.annotate.unwrap_or(false));
        let (mut launch, is_size) = (Launch::default(), |size: &u32| (1..=LARGEST_WORKGROUP).contains(size));
        launch.workgroup_size = convert("workgroupSize", written.workgroup_size, |size| Some(size).filter(is_size))?;
        launch.lds_bytes = written.lds.unwrap_or(0);
        let (ignores_registers, context) = (written.ignore_registers.unwrap_or(false), written.context.unwrap_or(3));
        let (lanes, scalars) = (written.lanes.unwrap_or(false), written.scalars);
        Ok(Options {
            choices,
            style,
            effects,
            waves: written.waves.unwrap_or(false),
            lanes,
            scalars,
            annotate,
            launch,
            ignores_registers,
            context,
            pc,
            load_base,
            unknown,
        })
    }
}

fn convert<A, B>(key: &str, value: Option<A>, convert: impl Fn(A) -> Option<B>) -> Result<Option<B>, JsError> {
    value.map(|value| convert(value).ok_or_else(|| unusable(key))).transpose()
}

fn address(key: &str, value: JsValue) -> Result<Option<u64>, JsError> {
    let given = Some(value).filter(|value| !value.is_undefined() && !value.is_null());
    convert(key, given, |value| u64::try_from(BigInt::new(&value).ok()?).ok())
}

/// The properties of an option that is a plain object.
fn entries<T>(
    key: &str,
    object: &JsValue,
    convert: impl Fn(JsValue) -> Option<T>,
) -> Result<Vec<(String, T)>, JsError> {
    if object.is_undefined() || object.is_null() {
        return Ok(vec![]);
    } else if !object.is_object() || object.is_instance_of::<Array>() || object.is_instance_of::<Map>() {
        return Err(unusable(key));
    }
    let entry = |pair: JsValue| {
        let pair: Array = pair.unchecked_into();
        pair.get(0).as_string().zip(convert(pair.get(1))).ok_or_else(|| unusable(key))
    };
    Object::entries(object.unchecked_ref::<Object>()).iter().map(entry).collect()
}

fn unusable(key: &str) -> JsError {
    let wanted = KNOWN.iter().find(|(known, _)| *known == key).map_or("something else", |(_, wanted)| wanted);
    let names = match key {
        "input" => Shape::ALL.map(Shape::name).join(", ") + ", raw",
        "as" => Record::all().map(Record::name).collect::<Vec<_>>().join(", "),
        "style" => Style::ALL.map(Style::name).join(", "),
        _ => String::new(),
    };
    JsError::new(&format!("`{key}` must be {wanted}{names}."))
}
