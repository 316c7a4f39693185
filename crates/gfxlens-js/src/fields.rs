//! Hands the fields of many rows to JavaScript, with `package/fields.js`.

use std::collections::BTreeMap;

use gfxlens::{Bits, Field, Instruction, Role};
use gfxlens_report::Dialect;
use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./fields.js")]
extern "C" {
    #[wasm_bindgen(js_name = addFields)]
    fn add_fields(row: &JsValue, models: &Array, kinds: &[u32], values: &[u64], meanings: &str);
}

/// A field without its value and its meaning. The number is the length of its sentence.
struct Kind(&'static str, Bits, Role, usize);

#[derive(Default)]
pub struct Fields {
    /// The first field of each kind, as JavaScript's.
    models: Array,
    /// By the address of their sentence: the kinds so far, each with the index of its model.
    kinds: BTreeMap<*const u8, Vec<(Kind, u32)>>,
}

impl Fields {
    pub fn add_to(&mut self, row: &JsValue, instruction: &Instruction) -> Result<(), JsError> {
        let fields = instruction.fields();
        let (mut kinds, mut meanings) = (Vec::with_capacity(fields.len()), String::with_capacity(512));
        for field in &fields {
            kinds.push(self.model_of(field)?);
            meanings.extend([&field.meaning, "\n"]);
        }
        add_fields(row, &self.models, &kinds, &fields.iter().map(|field| field.value).collect::<Vec<_>>(), &meanings);
        Ok(())
    }

    fn model_of(&mut self, field: &Field) -> Result<u32, JsError> {
        let known = self.kinds.entry(field.doc.as_ptr()).or_default();
        let is_alike = |(Kind(name, bits, role, length), _): &&(Kind, u32)| {
            (*bits, *role, *length) == (field.bits, field.role, field.doc.len()) && *name == field.name
        };
        if let Some((_, index)) = known.iter().find(is_alike) {
            return Ok(*index);
        }
        let model = gfxlens_report::Field::new(Dialect::JavaScript, field.clone());
        let index = self.models.push(&serde_wasm_bindgen::to_value(&model)?) - 1;
        known.push((Kind(field.name, field.bits, field.role, field.doc.len()), index));
        Ok(index)
    }
}
