//! The tables that stand apart from the opcodes: features, limits, values, operand codes and meanings.

use super::output::Output;
use crate::codes::Meaning;
use crate::spec::Spec;
use crate::text::{constant, variant};

pub(super) fn machines(spec: &Spec, out: &mut Output) {
    let machines = &spec.machines;
    out.item("processors", &format!("const SET_WORDS: usize = {};", out.set_words));
    for generation in &machines.generations {
        let (name, title, index) = (out.text(&generation.name), out.text(&generation.title), generation.representative);
        let item = format!("GenerationDef{{name:{name},title:{title},representative:{index}}}");
        out.push(("processors", "GENERATIONS", "GenerationDef"), item);
    }
    for processor in &machines.processors {
        let (name, aliases, products) =
            (out.text(&processor.name), out.text(&processor.aliases), out.prose(&processor.products));
        let (generation, elf, generic) = (processor.generation, processor.elf_machine, processor.generic);
        let item = format!(
            "ProcessorDef{{name:{name},aliases:{aliases},products:{products},generation:{generation},\
             elf_machine:{elf},generic:{generic:?}}}"
        );
        out.push(("processors", "PROCESSORS", "ProcessorDef"), item);
    }
    for relative in &machines.relatives {
        let (names, limits) = (out.prose(&relative.names), out.prose(&relative.limits));
        let (processor, elf) = (relative.processor, relative.elf_machine);
        let item = format!("RelativeDef{{names:{names},limits:{limits},processor:{processor},elf_machine:{elf:?}}}");
        out.push(("processors", "RELATIVES", "RelativeDef"), item);
    }
    let features = machines.features.iter();
    let features = features.map(|own| (constant(&own.name), format!("Self({})", out.set(own.set)), own.doc.as_str()));
    out.constants("processors", "Feature", &features.collect::<Vec<_>>());
    let limits = machines.limits.iter().map(|own| {
        let values: Vec<u32> = (0..machines.processors.len()).filter_map(|index| own.numbers.on(index)).collect();
        (constant(&own.name), format!("Self(&{values:?})"), own.doc.as_str())
    });
    out.constants("processors", "Limit", &limits.collect::<Vec<_>>());
}

pub(super) fn values(spec: &Spec, out: &mut Output) {
    let mut constants = Vec::new();
    for table in &spec.values {
        let mut values = Vec::new();
        for value in &table.values {
            let (name, doc, set) = (out.text(&value.name), out.prose(&value.doc), out.set(value.set));
            values.push(format!("NamedValue{{value:{},name:{name},doc:{doc},processors:{set}}}", value.value));
        }
        let run = out.run(("values", "VALUES", "NamedValue"), values);
        constants.push((constant(&table.name), format!("Self({run})"), table.name.as_str()));
        if !table.facts.is_empty() {
            let ty = variant(&table.name) + "Facts";
            let items = table.facts.iter().map(|facts| format!("{ty}{{{}}},", facts.join(",").replace('=', ":")));
            let (name, count, items) = (constant(&table.name), table.facts.len(), items.collect::<String>());
            out.item("values", &format!("pub(crate) static {name}_FACTS: [{ty}; {count}] = [{items}];"));
        }
    }
    out.constants("values", "Values", &constants);
}

pub(super) fn codes(spec: &Spec, out: &mut Output) {
    let codes = &spec.codes;
    let register = |file: &str, number: u32| format!("Register::new(RegisterFile::{file},{number})");
    let fixed = [
        ("FIRST_VGPR", codes.first_of("Vector")),
        ("LITERAL", codes.fixed(&Meaning::Literal)),
        ("LITERAL64", codes.fixed(&Meaning::Literal64)),
    ];
    for (name, code) in fixed.iter().filter_map(|(name, code)| Some((name, (*code)?))) {
        out.item("codes", &format!("pub(crate) const {name}: u32 = {code};"));
    }
    let integers =
        || codes.all.iter().filter_map(|(.., own)| if let Meaning::Integer(value) = own { Some(value) } else { None });
    if let Some((least, most)) = integers().min().zip(integers().max()) {
        out.item(
            "codes",
            &format!("pub(crate) const INLINE_INTEGERS: core::ops::RangeInclusive<i64> = {least}..={most};"),
        );
    }
    for processor in 0..spec.machines.processors.len() {
        let meanings: Vec<_> =
            (0..codes.first_of("Vector").unwrap_or(0)).map(|code| codes.on(code, processor)).collect();
        let source = |meaning: &Option<&Meaning>| match meaning {
            Some(Meaning::Register(file, number)) => format!("OperandCode::Register({}),", register(file, *number)),
            Some(Meaning::Float(index)) => format!("OperandCode::Float(InlineFloat({index})),"),
            Some(other) => format!("OperandCode::{other:?},"),
            None => "OperandCode::Reserved,".into(),
        };
        let count = |file: &str| {
            meanings.iter().filter(|own| matches!(own, Some(Meaning::Register(name, _)) if name == file)).count()
        };
        let all: String = meanings.iter().map(source).collect();
        let map = format!("CodeMap{{codes:[{all}],sgprs:{},ttmps:{}}}", count("Scalar"), count("Trap"));
        let index = out.index(("codes", "CODE_MAPS", "CodeMap"), map);
        out.push(("codes", "PROCESSOR_CODES", "u8"), index);
    }
    for float in &codes.floats {
        let ([text, long], bits) = (float.texts.each_ref().map(|text| out.text(text)), &float.bits);
        let bits = format!("half:{},bfloat:{},single:{},double:{}", bits[0], bits[1], bits[2], bits[3]);
        out.push(("codes", "FLOATS", "FloatDef"), format!("FloatDef{{text:{text},long_text:{long},{bits}}}"));
    }
    for named in &codes.named {
        let [name, pair, alias] = [&named.name, &named.pair, &named.alias].map(|text| out.text(text));
        let (register, doc) = (register(&named.file, named.number), out.gloss(&named.doc));
        let item = format!("NamedRegister{{register:{register},name:{name},pair:{pair},alias:{alias},doc:{doc}}}");
        out.push(("registers", "NAMED_REGISTERS", "NamedRegister"), item);
    }
}

pub(super) fn meanings(spec: &Spec, out: &mut Output) {
    for rows in spec.meanings.chunk_by(|a, b| a.fields == b.fields) {
        let mut items = Vec::new();
        for own in rows {
            let opcodes =
                out.run(("meanings", "MEANT_OPCODES", "u16"), own.opcodes.iter().map(usize::to_string).collect());
            let (set, test, text) = (out.set(own.set), own.test, out.gloss(&own.text));
            items.push(format!("Meaning{{opcodes:{opcodes},processors:{set},test:{test:?},text:{text}}}"));
        }
        let run = out.run(("meanings", "MEANINGS", "Meaning"), items);
        for field in &rows[0].fields {
            let item = format!("({},{run})", out.text(field));
            out.push(("meanings", "FIELD_MEANINGS", "(Text, Run)"), item);
        }
    }
    for (name, set) in &spec.description_sets {
        let item = format!("({name:?},{})", out.set(*set));
        out.push(("meanings", "DESCRIPTION_SETS", "(&str, Processors)"), item);
    }
}
