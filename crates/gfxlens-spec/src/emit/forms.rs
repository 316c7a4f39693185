//! The tables of fields, slots, forms and effects.

use super::output::{Array, Output};
use crate::bits::{Guard, joined, mask};
use crate::effects::{Access, Effects, Implicit, Usage};
use crate::encodings::{Field, Layout, ROLES};
use crate::forms::Form;
use crate::shortcuts;
use crate::slots::{Kind, Slot};
use crate::spec::Spec;
use crate::text::{Fallible, flags, variant};

const GUARDS: Array = ("forms", "GUARDS", "Guard");

pub(super) fn blocks(spec: &Spec, out: &mut Output) {
    for block in &spec.blocks {
        let (name, doc) = (out.text(&block.name), out.gloss(block.line.column(1)));
        let item = format!("BlockDef{{kind:BlockKind::{:?},name:{name},doc:{doc}}}", block.kind);
        out.push(("fields", "BLOCKS", "BlockDef"), item);
    }
}

/// Adds the next family. `FORM_EFFECTS` runs beside `FORMS`, so that decoding need not carry it.
pub(super) fn family(spec: &Spec, family: &[Form], out: &mut Output) -> Fallible<()> {
    for own in family {
        let item = form(spec, own, out)?;
        out.push(("forms", "FORMS", "Form"), item);
        let alternatives = own.effects.iter().map(|each| effects(spec, own, each, out)).collect();
        let run = out.run(("effects", "EFFECTS", "Effects"), alternatives);
        out.push(("effects", "FORM_EFFECTS", "Run"), run);
    }
    let usual = shortcuts::usual_form(family);
    let size = size(&family[usual], &shortcuts::any_of(&family[..usual]), out);
    for index in 0..family.len() {
        let (before, after, size) =
            if index == usual { (usual, family.len() - 1 - usual, &*size) } else { (0, 0, "0") };
        out.push(("forms", "KIN", "Kin"), format!("Kin{{before:{before},after:{after},size:{size}}}"));
    }
    Ok(())
}

pub(super) fn tiling(layout: &Layout, out: &mut Output) -> Fallible<String> {
    let reserved = layout.reserved().into_iter().map(|span| Field {
        name: "RESERVED".into(),
        spans: vec![span],
        fixed: None,
        role: vec!["unused".into()],
        doc: "Has no meaning, and should be zero.".into(),
    });
    let mut fields: Vec<Field> = layout.fields.iter().cloned().chain(reserved).collect();
    fields.sort_by_key(|field| field.spans.iter().map(|span| (span.low / 32, u32::MAX - span.low)).min());
    let fields = fields.iter().map(|own| field(own, out)).collect::<Fallible<_>>()?;
    let fields = out.run(("fields", "TILING_FIELDS", "u16"), fields);
    let selecting = layout.fields.iter().filter(|field| field.is("format") || field.is("opcode"));
    let selector = mask(&selecting.flat_map(|field| field.spans.clone()).collect::<Vec<_>>());
    let blocks = out.run(("fields", "TILING_BLOCKS", "u8"), layout.blocks.iter().map(ToString::to_string).collect());
    let Layout { marker, dwords, .. } = layout;
    let item = format!(
        "Tiling{{blocks:{blocks},fields:{fields},selector:{:?},marker:{marker},dwords:{dwords}}}",
        &selector[..3]
    );
    Ok(out.index(("fields", "TILINGS", "Tiling"), item))
}

fn field(field: &Field, out: &mut Output) -> Fallible<String> {
    let role = ROLES.iter().find(|(word, _)| field.is(word)).ok_or(format!("{} has no role", field.name))?.1;
    let (name, doc, spans) = (out.text(&field.name), out.gloss(&field.doc), joined(&field.spans)?);
    let (strict, unspelled) = (field.is("strict"), field.is("unspelled"));
    let item = format!(
        "FieldDef{{name:{name},doc:{doc},spans:{spans},role:Role::{role},strict:{strict},unspelled:{unspelled}}}"
    );
    Ok(out.index(("fields", "FIELDS", "FieldDef"), item))
}

fn guard(guard: &Guard, out: &mut Output) -> String {
    out.index(GUARDS, guard.to_string())
}

fn slot(slot: &Slot, out: &mut Output) -> String {
    let Slot { presence, is_result, no_comma, .. } = slot;
    let (kind, keyword) = (slot.source(), out.text(&slot.keyword));
    let item = format!(
        "Slot{{kind:Kind::{kind},keyword:{keyword},presence:Presence::{presence:?},is_result:{is_result},\
         no_comma:{no_comma}}}"
    );
    out.index(("slots", "SLOTS", "Slot"), item)
}

/// `unusual` is only looked at in the size of a family.
fn size(form: &Form, unusual: &Guard, out: &mut Output) -> String {
    let literal =
        form.slots.iter().find_map(|slot| if let Kind::Literal(size) = slot.kind { Some(size) } else { None });
    let (base, (fields, lowest)) = (form.layout.dwords * 4, shortcuts::literal_fields(&form.sources));
    let unusual = [unusual.mask, unusual.value].map(|words| u64::from(words[0]) | u64::from(words[1]) << 32);
    let item = format!("Size::new({base},{},{fields},{lowest},{unusual:?})", literal.unwrap_or(0));
    out.index(("forms", "SIZES", "Size"), item)
}

fn plan(spec: &Spec, form: &Form, out: &mut Output) -> String {
    let shortcuts::Quiet { guard, loud } = shortcuts::quiet(form);
    let slots = form.slots.iter().enumerate().filter(|(index, _)| loud >> index & 1 == 1);
    let directs = slots.map(|(_, slot)| shortcuts::direct(form, slot, &spec.codes)).collect();
    let directs = out.run(("plans", "DIRECTS", "Direct"), directs);
    let suffix = if form.rules.iter().any(|rule| rule == "no-suffix") { "None" } else { &form.suffix };
    let item = format!(
        "Plan{{quiet:{guard},suffix:piece(Suffix::{suffix}),loud:{loud},directs:{directs},literal_index:{},\
         is_simple:{},modifiers:{}}}",
        form.layout.dwords,
        shortcuts::is_simple(form),
        shortcuts::input_modifiers(form, loud)
    );
    out.index(("plans", "PLANS", "Plan"), item)
}

fn form(spec: &Spec, form: &Form, out: &mut Output) -> Fallible<String> {
    let slots = form.slots.iter().map(|own| slot(own, out)).collect();
    let (first, plan) = (out.start(("forms", "FORM_SLOTS", "u16"), slots), plan(spec, form, out));
    let (tiling, size) = (tiling(&form.layout, out)?, size(form, &shortcuts::NEVER, out));
    let (guard, suffix) = (guard(&form.guard, out), &form.suffix);
    let rules = flags("Rules", form.rules.iter().map(String::as_str));
    let traits = format!(
        "Traits{{slot_count:{},tiling:{tiling},guard:{guard},size:{size},suffix:Suffix::{suffix},rules:{rules},\
         fillers:{}}}",
        form.slots.len(),
        form.fillers
    );
    let traits = out.index(("forms", "TRAITS", "Traits"), traits);
    Ok(format!("Form{{first_slot:{first},plan:{plan},traits:{traits}}}"))
}

fn effects(spec: &Spec, form: &Form, effects: &Effects, out: &mut Output) -> String {
    let usage = |Usage { access, portion, is_indexed }: &Usage| {
        format!("Usage{{access:Access::{access:?},portion:Portion::{portion},is_indexed:{is_indexed}}}")
    };
    let implicit = |Implicit { file, counts, access }: &Implicit| {
        format!("Implicit{{file:RegisterFile::{file},counts:{counts:?},access:Access::{access:?}}}")
    };
    let usages = out.run(("effects", "USAGES", "Usage"), effects.usages.iter().map(usage).collect());
    let implicit = out.run(("effects", "IMPLICIT", "Implicit"), effects.implicit.iter().map(implicit).collect());
    let sides = [Access::Write, Access::Read].map(|other| side(spec, form, effects, other, out));
    let counters = effects
        .counters
        .iter()
        .fold("Counters::NONE".into(), |all: String, name| format!("{all}.with(Counter::{})", variant(name)));
    let flow = variant(if effects.flow.is_empty() { "next" } else { effects.flow });
    format!(
        "Effects{{guard:{},class:Class::{},flow:Flow::{flow},counters:{counters},usages:{usages},implicit:{implicit},\
         sides:[{}]}}",
        guard(&effects.guard, out),
        effects.class,
        sides.join(",")
    )
}

/// The picks of the operands and the implicit registers whose access is not only the `other` one.
fn side(spec: &Spec, form: &Form, effects: &Effects, other: Access, out: &mut Output) -> String {
    let operands = effects.usages.iter().zip(form.slots.iter().filter(|slot| slot.is_operand()));
    let of_operand = |(usage, slot): (&Usage, &Slot)| {
        shortcuts::register_picks(slot, &spec.codes).filter(|_| usage.portion == "All" || other == Access::Write)
    };
    let explicit: Option<Vec<_>> = operands.filter(|(usage, _)| usage.access != other).map(of_operand).collect();
    let mut picks = explicit.map_or_else(|| vec![shortcuts::fixed_pick(["UNKNOWN_KEY"; 2])], |all| all.concat());
    for Implicit { file, counts, .. } in effects.implicit.iter().filter(|own| own.access != other) {
        let registers = |count| format!("Registers::new(RegisterFile::{file},0,{count})");
        let index = counts.map(|count| out.index(("plans", "IMPLIED", "Registers"), registers(count)));
        picks.push(shortcuts::fixed_pick(index.map(|index| format!("FIRST_IMPLIED_KEY+{index}"))));
    }
    out.run(("plans", "SIDE_PICKS", "Pick"), picks)
}
