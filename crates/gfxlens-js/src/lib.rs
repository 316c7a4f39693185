//! The WebAssembly inside the npm package. `package/index.d.ts` declares and documents its interface.
//! Results are plain JavaScript data, so there is nothing to free.

mod data;
mod fields;
mod options;

use gfxlens::Processor;
use gfxlens::analysis::{Analysis, functions};
use gfxlens_input::{Entry, Input, OpenError, Program, open, open_source};
use gfxlens_report::{Build, Descriptions, Detail, Dialect, DiffOptions, Location, Row, Value, Wave};
use js_sys::{Array, Object, Uint8Array};
use serde::Serialize;
use serde_wasm_bindgen::to_value;
use wasm_bindgen::prelude::*;

use data::{Assembly, Inspection, Reading};
use fields::Fields;
use options::Options;

type Result<T> = std::result::Result<T, JsError>;

/// The instructions of bytes, a file or a text.
#[wasm_bindgen]
pub fn disassemble(input: &JsValue, options: JsValue) -> Result<Array> {
    rows(input, &Options::read(options)?, false)
}

/// The same, with each instruction's fields; or the fields of what is not code.
#[wasm_bindgen]
pub fn explain(input: &JsValue, options: JsValue) -> Result<Array> {
    let options = Options::read(options)?;
    if options.choices.record.is_some() || options.waves {
        values(input, &options)
    } else {
        rows(input, &options, true)
    }
}

/// The values of a record, or else the waves of a dump.
fn values(input: &JsValue, options: &Options) -> Result<Array> {
    let (given, advised) = (Given::new(input)?, |error| with_advice(&error, options));
    let opened = given.open(options);
    let (program, results) = match options.choices.record {
        Some(record) => {
            let program = accept_any(opened, options)?;
            let values = program.values(record).map_err(advised)?;
            let results = to_value(&values.iter().map(|own| Value::new(Dialect::JavaScript, own)).collect::<Vec<_>>())?;
            (program, results)
        }
        // Registers can be shown although the code beside them is missing or damaged.
        None => {
            let program = opened.map_err(advised)?;
            let target = program.target.ok_or_else(|| advised(OpenError::NoTarget))?;
            let waves = program.waves.iter().map(|wave| Wave::new(Dialect::JavaScript, wave, &program, target));
            let results = to_value(&waves.collect::<Vec<_>>())?;
            (program, results)
        }
    };
    attach(&results, &Reading::new(&program, options))?;
    Ok(results.unchecked_into())
}

/// The same, as one text.
#[wasm_bindgen]
pub fn listing(input: &JsValue, options: JsValue) -> Result<String> {
    let (given, options) = (Given::new(input)?, Options::read(options)?);
    let program = accept(given.open(&options), &options)?;
    let listings = program.listings().map_err(|error| with_advice(&error, &options))?;
    if options.effects && !options.style.shows_effects() {
        return Err(JsError::new("`effects` needs the style columns or plain."));
    }
    if options.annotate {
        return Err(JsError::new("`annotate` is for disassemble() and explain()."));
    }
    let listings = listings.into_iter().map(|(_, own)| if options.effects { own.with_effects() } else { own });
    Ok(listings.map(|listing| listing.to_text(options.style)).collect())
}

/// The blocks, loops, registers, waits and findings of each function.
#[wasm_bindgen]
pub fn analyze(input: &JsValue, options: JsValue) -> Result<Array> {
    let (given, options) = (Given::new(input)?, Options::read(options)?);
    let (program, reports) = (accept(given.open(&options), &options)?, Array::new());
    for (start, listing) in program.listings().map_err(|error| with_advice(&error, &options))? {
        for function in functions(&listing) {
            let analysis = Analysis::new(&listing, &function);
            reports.push(&to_value(&gfxlens_report::Analysis::new(
                Dialect::JavaScript,
                &program,
                start,
                &analysis,
                options.launch,
            ))?);
        }
    }
    attach(&reports, &Reading::new(&program, &options))?;
    Ok(reports)
}

/// Two builds, function by function.
#[wasm_bindgen]
pub fn diff(a: &JsValue, b: &JsValue, options: JsValue) -> Result<Array> {
    let (a, b, options) = (Given::new(a)?, Given::new(b)?, Options::read(options)?);
    let (a, b) = (accept(a.open(&options), &options)?, accept(b.open(&options), &options)?);
    let [first, second] = [&a, &b].map(|program| Build::new(program).map_err(|error| with_advice(&error, &options)));
    let (first, second, comparisons) = (first?, second?, Array::new());
    let Options { ignores_registers, context, launch, .. } = options;
    for comparison in
        first.compare(&second, DiffOptions { dialect: Dialect::JavaScript, ignores_registers, context, launch })
    {
        comparisons.push(&to_value(&comparison)?);
    }
    attach(&comparisons, &[&a, &b].map(|program| Reading::new(program, &options)))?;
    Ok(comparisons)
}

/// How the input reads, and what a file holds.
#[wasm_bindgen]
pub fn inspect(input: &JsValue, options: JsValue) -> Result<JsValue> {
    let (given, options) = (Given::new(input)?, Options::read(options)?);
    Ok(match given.open(&options) {
        Err(OpenError::SeveralEntries(entries)) => to_value(&Inspection::undecided(&entries, &options))?,
        opened => to_value(&Inspection::new(&accept(opened, &options)?, &options))?,
    })
}

/// The function, the source line and the code at a program counter.
#[wasm_bindgen]
pub fn locate(input: &JsValue, options: JsValue) -> Result<JsValue> {
    let (given, options) = (Given::new(input)?, Options::read(options)?);
    let pc = options.pc.ok_or_else(|| JsError::new("Give the program counter as the option `pc`."))?;
    let program = accept(given.open(&options), &options)?;
    let location = program.locate(pc, options.load_base)?;
    let around = program.around(&location).map_err(|error| with_advice(&error, &options))?;
    let detail = Detail { effects: options.effects, ..Detail::default() };
    let result = to_value(&Location::new(Dialect::JavaScript, detail, &program, &location, &around))?;
    attach(&result, &Reading::new(&program, &options))?;
    Ok(result)
}

/// The bytes of assembly text, and its errors.
#[wasm_bindgen]
pub fn assemble(source: &JsValue, options: JsValue) -> Result<JsValue> {
    let text = source.as_string().ok_or_else(|| JsError::new("The source must be a string."))?;
    let options = Options::read(options)?;
    let mut source = open_source(&text, &options.choices).map_err(|error| with_advice(&error, &options))?;
    let (mut assembly, lines) = options.choices.companions.assemble(&source.text, source.target);
    source.remarks.append(&mut assembly.remarks);
    let result = to_value(&Assembly::new(&assembly, &lines))?;
    attach(&result, &Reading::of_source(&source, &options))?;
    Ok(result)
}

/// Every processor.
#[wasm_bindgen]
pub fn targets() -> Result<JsValue> {
    Ok(to_value(&Processor::all().map(gfxlens_report::Processor::from).collect::<Vec<_>>())?)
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
    Ok(gfxlens::Target::parse(processor)?.disassemble(code).inspect(print).count())
}

fn rows(input: &JsValue, options: &Options, explains: bool) -> Result<Array> {
    let descriptions = Descriptions::default();
    let fields = explains.then_some(&descriptions);
    let detail = Detail { fields, effects: options.effects, lanes: options.lanes, scalars: options.scalars };
    let given = Given::new(input)?;
    let program = accept(given.open(options), options)?;
    let (rows, mut fields, annotations) = (Array::new(), Fields::default(), options.annotate.then_some(&program));
    for (start, listing) in &program.listings().map_err(|error| with_advice(&error, options))? {
        for row in listing.rows(0..listing.len()) {
            let object =
                to_value(&Row { dialect: Dialect::JavaScript, detail, listing, start: *start, row, annotations })?;
            if detail.fields.is_some() {
                fields.add_to(&object, &row.instruction)?;
            }
            rows.push(&object);
        }
    }
    attach(&rows, &Reading::new(&program, options))?;
    Ok(rows)
}

/// Gives a result its `reading`. It is not enumerable, so the result still compares equal to its plain data.
fn attach(result: &JsValue, reading: &impl Serialize) -> Result<()> {
    #[derive(Serialize)]
    struct Property<Value> {
        value: Value,
    }
    let property = to_value(&Property { value: reading })?;
    Object::define_property(result.unchecked_ref::<Object>(), &"reading".into(), property.unchecked_ref());
    Ok(())
}

/// The input, copied into this module's memory.
enum Given {
    Text(String),
    Bytes(Vec<u8>),
}

impl Given {
    fn new(input: &JsValue) -> Result<Given> {
        let bytes = || input.dyn_ref::<Uint8Array>().map(|bytes| Given::Bytes(bytes.to_vec()));
        let given = input.as_string().map(Given::Text).or_else(bytes);
        given.ok_or_else(|| JsError::new("The input must be a string or a Uint8Array."))
    }

    fn open(&self, options: &Options) -> std::result::Result<Program<'_>, OpenError> {
        match self {
            Given::Text(text) => open(Input::Text(text), &options.choices),
            Given::Bytes(bytes) => open(Input::Memory(bytes), &options.choices),
        }
    }
}

/// For the functions that take the input for code.
fn accept<'a>(opened: std::result::Result<Program<'a>, OpenError>, options: &Options) -> Result<Program<'a>> {
    if options.choices.record.is_some() || options.waves {
        return Err(JsError::new("`as` and `waves` are for explain()."));
    }
    accept_any(opened, options)
}

fn accept_any<'a>(opened: std::result::Result<Program<'a>, OpenError>, options: &Options) -> Result<Program<'a>> {
    let program = opened.map_err(|error| with_advice(&error, options))?;
    match program.problems.first() {
        Some(problem) => Err(JsError::new(&data::in_our_words(&problem.to_string()))),
        None => Ok(program),
    }
}

/// The error, with the option that would help. A misspelt option is a likely cause, so those are named too.
fn with_advice(error: &OpenError, options: &Options) -> JsError {
    let message = match error {
        OpenError::Foreign(_) => format!("{error} (`input: 'raw'` reads any bytes.)"),
        OpenError::NoTarget | OpenError::AssemblyWithoutTarget => {
            "Name the GPU, such as 'gfx1100'. targets() lists them.".into()
        }
        OpenError::NoSuchWave(..) => format!("`wave` must be a size that the GPU has. {error}"),
        OpenError::SeveralEntries(entries) => {
            format!("The file has code for several targets. Name the GPU: {}.", Entry::ids(entries))
        }
        OpenError::NoSuchSymbol(_) => format!("{error} inspect() lists them."),
        _ => error.to_string(),
    };
    match &options.unknown[..] {
        [] => JsError::new(&message),
        unknown => JsError::new(&format!("{message} (Unknown options: {}.)", unknown.join(", "))),
    }
}
