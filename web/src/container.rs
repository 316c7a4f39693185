//! Both ends of reading a container in a worker. The result crosses over as nested JavaScript arrays.

use crate::session::file::{FILE_LIMIT, Function, OpenFile};
use gfxlens::descriptor::KernelDescriptor;
use gfxlens::listing::{Code, Region, Symbol};
use gfxlens::{Target, WaveSize};
use gfxlens_input::Container;
use gfxlens_input::link::Link;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

fn list(items: &[JsValue]) -> JsValue {
    items.iter().collect::<Array>().into()
}

fn each<T>(items: &[T], pack: impl Fn(&T) -> JsValue) -> JsValue {
    items.iter().map(pack).collect::<Array>().into()
}

/// Loads the given entry of a container, or else the named processor's, or else the first.
pub fn unpack(file: &[u8], entry: Option<usize>, processor: &str) -> Result<JsValue, String> {
    let container = Container::open(file, FILE_LIMIT).map_err(|error| error.to_string())?;
    let is_preferred = |target: Target| target.processor().name() == processor;
    let preferred = container.entries().iter().position(|entry| entry.target.is_some_and(is_preferred));
    let entry = entry.or(preferred).unwrap_or(0);
    let object = container.load(entry).map_err(|error| error.to_string())?;
    Ok(list(&[
        container.kind().into(),
        each(container.entries(), |entry| entry.id.as_str().into()),
        entry.into(),
        object.target.map(|target| Link::new().with_target(target).to_string()).into(),
        each(&object.remarks, |remark| remark.into()),
        Uint8Array::from(&*object.code.bytes).into(),
        each(&object.code.regions, |region| {
            list(&[
                region.name.as_deref().into(),
                region.address.into(),
                region.bytes.start.into(),
                region.bytes.end.into(),
            ])
        }),
        each(&object.code.symbols, |symbol| {
            let lanes = symbol.wave.map(WaveSize::lanes);
            list(&[symbol.name.as_str().into(), symbol.offset.into(), symbol.size.into(), lanes.into()])
        }),
        each(&object.code.boundaries, |&boundary| boundary.into()),
        each(&object.functions, |function| {
            list(&[
                function.name.as_str().into(),
                gfxlens_input::demangle(&function.name).as_ref().into(),
                function.bytes.start.into(),
                function.bytes.end.into(),
                function.descriptor.map(|descriptor| Uint8Array::from(&descriptor.bytes()[..])).into(),
            ])
        }),
    ]))
}

/// Takes the items of an array in order.
struct Items {
    array: Array,
    taken: u32,
}

impl Items {
    fn of(value: JsValue) -> Items {
        Items { array: value.unchecked_into(), taken: 0 }
    }

    fn take(&mut self) -> JsValue {
        self.taken += 1;
        self.array.get(self.taken - 1)
    }

    fn text(&mut self) -> Option<String> {
        self.take().as_string()
    }

    fn number(&mut self) -> Option<usize> {
        self.take().as_f64().map(|number| number as usize)
    }

    fn bytes(&mut self) -> Option<Vec<u8>> {
        self.take().dyn_ref().map(Uint8Array::to_vec)
    }

    /// A nested array, each item of which `read` takes.
    fn each<T>(&mut self, read: impl Fn(&mut Items) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Items::of(self.take());
        let mut all = Vec::new();
        while items.taken < items.array.length() {
            all.push(read(&mut items)?);
        }
        Some(all)
    }
}

/// Reads what [`unpack`] made.
pub fn receive(value: JsValue) -> Option<OpenFile> {
    let mut items = Items::of(value);
    let (kind, entries, entry) = (items.text()?, items.each(Items::text)?, items.number()?);
    let target = items.text().and_then(|link| Link::parse(&link).ok()?.target().ok()?);
    let remarks = items.each(Items::text)?;
    let mut code = Code::new(items.bytes()?, 0);
    code.regions = items.each(|regions| {
        let mut region = Items::of(regions.take());
        Some(Region::new(region.text().as_deref(), region.take().try_into().ok()?, region.number()?..region.number()?))
    })?;
    code.symbols = items.each(|symbols| {
        let mut fields = Items::of(symbols.take());
        let mut symbol = Symbol::new(&fields.text()?, fields.number()?);
        symbol.size = fields.number();
        symbol.wave = fields.number().map(|lanes| if lanes == 32 { WaveSize::Wave32 } else { WaveSize::Wave64 });
        Some(symbol)
    })?;
    code.boundaries = items.each(Items::number)?;
    let functions = items.each(|functions| {
        let mut function = Items::of(functions.take());
        let descriptor = |bytes: Vec<u8>| Some(KernelDescriptor::new(bytes.try_into().ok()?, target?.processor()));
        Some(Function {
            symbol: function.text()?,
            demangled: function.text()?,
            bytes: function.number()?..function.number()?,
            descriptor: function.bytes().and_then(descriptor),
        })
    })?;
    Some(OpenFile { name: String::new(), handle: None, kind, entries, entry, target, code, functions, remarks })
}
