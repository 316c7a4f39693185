//! The results, as the plain objects that `package/index.d.ts` declares.

use gfxlens::listing::{Listing, Row};
use gfxlens::{AssembledLine, Assembly, AssemblyError, Bits, Field, Label, Note, Processor, Status, WaveSize};
use js_sys::{Array, Object, Reflect, Uint8Array};
use wasm_bindgen::JsValue;

/// `None` converts to `undefined`, which leaves its key out.
fn extend(object: JsValue, entries: &[(&str, JsValue)]) -> JsValue {
    for (key, value) in entries.iter().filter(|(_, value)| !value.is_undefined()) {
        // Setting a property of a fresh object cannot fail.
        let _ = Reflect::set(&object, &(*key).into(), value);
    }
    object
}

fn object(entries: &[(&str, JsValue)]) -> JsValue {
    extend(Object::new().into(), entries)
}

fn list(items: impl Iterator<Item = JsValue>) -> JsValue {
    items.collect::<Array>().into()
}

fn bytes(bytes: &[u8]) -> JsValue {
    Uint8Array::from(bytes).into()
}

fn ranges(bits: &Bits) -> JsValue {
    list(bits.ranges().iter().map(|range| Array::of2(&range.high.into(), &range.low.into()).into()))
}

pub fn instruction(listing: &Listing, row: &Row) -> JsValue {
    let instruction = &row.instruction;
    let status = instruction.status();
    let notes = if status == Status::Ok { vec![] } else { instruction.notes() };
    let note = |note: &Note| {
        object(&[
            ("code", note.code.into()),
            ("status", note.status.name().into()),
            ("message", note.message.as_str().into()),
            ("bits", ranges(&note.bits)),
        ])
    };
    object(&[
        ("offset", row.offset.into()),
        ("address", row.address.into()),
        ("size", instruction.size().into()),
        ("bytes", bytes(instruction.bytes())),
        ("text", instruction.to_string().into()),
        ("status", status.name().into()),
        ("notes", list(notes.iter().map(note))),
        ("label", listing.label(row.offset).as_deref().into()),
        ("branch", listing.branch(row).map(|branch| branch.address).into()),
    ])
}

pub fn explanation(listing: &Listing, row: &Row) -> JsValue {
    let field = |field: &Field| {
        object(&[
            ("name", field.name.into()),
            ("bits", ranges(&field.bits)),
            ("value", field.value.into()),
            ("role", field.role.name().into()),
            ("meaning", field.meaning.as_str().into()),
            ("doc", field.doc.into()),
        ])
    };
    let more = [
        ("encoding", row.instruction.encoding().into()),
        ("description", row.instruction.mnemonic().and_then(gfxlens::describe).into()),
        ("fields", list(row.instruction.fields().iter().map(field))),
        ("fix", row.instruction.fix().map(|fix| bytes(fix.bytes())).into()),
    ];
    extend(instruction(listing, row), &more)
}

pub fn assembly(assembly: &Assembly) -> JsValue {
    let line = |AssembledLine { line, bytes, .. }: &AssembledLine| {
        object(&[("line", (*line).into()), ("offset", bytes.start.into()), ("size", bytes.len().into())])
    };
    let label = |label: &Label| object(&[("name", label.name.as_str().into()), ("offset", label.offset.into())]);
    let error = |AssemblyError { line, column, message, .. }: &AssemblyError| {
        object(&[("line", (*line).into()), ("column", (*column).into()), ("message", message.into())])
    };
    object(&[
        ("bytes", bytes(&assembly.bytes)),
        ("lines", list(assembly.lines.iter().map(line))),
        ("labels", list(assembly.labels.iter().map(label))),
        ("errors", list(assembly.errors.iter().map(error))),
        ("skipped", assembly.skipped.as_deref().into()),
    ])
}

pub fn processor(processor: Processor) -> JsValue {
    let waves = [WaveSize::Wave32, WaveSize::Wave64].into_iter().filter(|&wave| processor.supports(wave));
    object(&[
        ("name", processor.name().into()),
        ("generation", processor.generation().name().into()),
        ("title", processor.generation().title().into()),
        ("generic", processor.is_generic().into()),
        ("waves", list(waves.map(|wave| wave.lanes().into()))),
        ("aliases", list(processor.aliases().map(JsValue::from))),
        ("products", list(processor.products().map(JsValue::from))),
    ])
}
