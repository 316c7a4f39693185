//! A list of plain tokens as a form: a layout, the test that selects it, and its slots.

use crate::Spec;
use crate::encodings::{Kind, Layout, Mask, Span, mask, place};
use crate::slots::{self, Slot, resolve};
use crate::text::{Fallible, number};

/// The bits that must hold for a form or an encoding to apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Guard {
    pub mask: Mask,
    pub value: Mask,
}

impl Guard {
    pub fn require(&mut self, spans: &[Span], value: u32) {
        for (index, (mask, value)) in mask(spans).into_iter().zip(place(spans, value)).enumerate() {
            self.mask[index] |= mask;
            self.value[index] |= value;
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Form {
    pub layout: Layout,
    pub guard: Guard,
    pub slots: Vec<Slot>,
    /// A variant of the core's `Suffix`.
    pub suffix: String,
    /// Names of the core's `Rules`.
    pub rules: Vec<String>,
    /// The fields in which a literal's code makes the instruction longer.
    pub sources: Vec<Span>,
}

/// `removed` names modifiers that this instruction lacks although its shape has them.
pub(crate) fn build(
    spec: &Spec,
    processor: usize,
    base: &Layout,
    tokens: &[String],
    removed: &[&str],
) -> Fallible<Form> {
    let mut form = Form { layout: base.clone(), suffix: "None".into(), ..Form::default() };
    for name in tokens.iter().filter_map(|token| token.strip_prefix('+')) {
        apply_block(spec, processor, name, &mut form)?;
    }
    for token in tokens {
        match (token.split_at(1), token.split_once('=')) {
            (("+", _), _) => {}
            (("!", rule), _) => form.rules.push(rule.into()),
            (("~", suffix), _) => form.suffix = suffix.into(),
            (_, Some((field, value))) if !field.is_empty() && !field.contains('(') => {
                form.guard.require(&resolve(field, &form.layout)?, number(value)?);
            }
            _ => form.slots.extend(slots::parse(token, &form.layout)?),
        }
    }
    form.slots.retain(|slot| !removed.contains(&slot.keyword.as_str()));
    if form.layout.dwords == base.dwords {
        let read = |span: &&Span| form.slots.iter().any(|slot| slot.codec == "Register" && slot.args[0] == **span);
        let sources = form.layout.fields.iter().filter(|field| field.is("literal")).flat_map(|field| &field.spans);
        form.sources = sources.filter(read).copied().collect();
    }
    let is_legal = |span: Span| {
        form.sources.contains(&span)
            && !base.fields.iter().any(|field| field.spans == [span] && field.is("illegal-literal"))
    };
    for slot in form.slots.iter_mut().filter(|slot| slot.is("literal") && !is_legal(slot.args[0])) {
        slot.flags.retain(|flag| flag != "literal");
    }
    form.rules.sort();
    form.rules.dedup();
    Ok(form)
}

/// Applies `+NAME`, or `+NAME:1` for an extension's second marker.
fn apply_block(spec: &Spec, processor: usize, name: &str, form: &mut Form) -> Fallible<()> {
    let (name, choice) = name.split_once(':').unwrap_or((name, "0"));
    let index = spec.blocks.iter().position(|block| block.name == name && block.kind != Kind::Encoding);
    let index = index.filter(|index| spec.blocks[*index].set.has(processor)).ok_or(format!("no `{name}` here"))?;
    if let Some((field, values)) = &spec.blocks[index].marker {
        let value = values.get(number(choice)? as usize).ok_or(format!("{name} has no such marker"))?;
        form.guard.require(&resolve(field, &form.layout)?, *value);
    }
    form.layout.apply(&spec.blocks, index, processor).map_err(|error| error.0)
}
