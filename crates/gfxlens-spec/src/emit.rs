//! Writes the tables as flat Rust arrays with pooled strings. The core's `tables` module declares their types.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use crate::Spec;
use crate::encodings::{Field, Layout, Span, mask};
use crate::forms::{Form, Guard};
use crate::shortcuts;
use crate::slots::Slot;
use crate::tables::{Encoding, OpcodeTable, Tables};
use crate::text::{Error, Fallible, constant};

/// A `static` array that holds each distinct run of items once.
#[derive(Default)]
struct Array {
    ty: &'static str,
    items: Vec<String>,
    runs: HashMap<Vec<String>, usize>,
}

struct Emitter<'a> {
    spec: &'a Spec,
    strings: String,
    offsets: HashMap<String, usize>,
    arrays: BTreeMap<&'static str, Array>,
}

pub(crate) fn rust(spec: &Spec, tables: &Tables) -> Result<String, Error> {
    let mut emitter = Emitter { spec, strings: String::new(), offsets: HashMap::new(), arrays: BTreeMap::new() };
    emitter.names(tables)?;
    let mut out = emitter.values();
    for family in &tables.families.items {
        let forms = family.iter().map(|form| emitter.form(form)).collect::<Fallible<_>>().map_err(Error)?;
        let run = emitter.run("FORMS", "Form", forms);
        let unusual = shortcuts::any_but_last(family);
        let unusual = emitter.index("GUARDS", "Guard", guard(&unusual));
        let size = family.last().map(|form| emitter.size(form)).unwrap_or_default();
        emitter.push("FAMILIES", "Family", format!("Family{{forms:{run},unusual:{unusual},size:{size}}}"));
    }
    out += &emitter.processors(tables)?;
    for (name, Array { ty, items, .. }) in &emitter.arrays {
        let _ = writeln!(out, "pub(crate) static {name}: [{ty}; {}] = [\n{}\n];", items.len(), items.join(",\n"));
    }
    // The padding lets the printer copy a fixed number of bytes from any string.
    let _ = writeln!(out, "static STRINGS: &str = {:?};", emitter.strings + &" ".repeat(64));
    Ok(out)
}

fn spans(spans: &[Span], length: usize) -> String {
    let span = |index| spans.get(index).copied().unwrap_or_default();
    let spans: Vec<String> =
        (0..length).map(span).map(|span| format!("Span::new({},{})", span.low, span.width)).collect();
    format!("[{}]", spans.join(","))
}

fn flags(ty: &str, names: &[String]) -> String {
    names.iter().fold(format!("{ty}::NONE"), |all, name| format!("{all}.with({ty}::{})", constant(name)))
}

fn guard(guard: &Guard) -> String {
    format!("Guard{{mask:{:?},value:{:?}}}", &guard.mask[..4], &guard.value[..4])
}

impl Emitter<'_> {
    fn text(&mut self, text: &str) -> String {
        let start = *self.offsets.entry(text.into()).or_insert_with(|| {
            self.strings += text;
            self.strings.len() - text.len()
        });
        format!("Text::new({start},{})", text.len())
    }

    fn push(&mut self, name: &'static str, ty: &'static str, item: String) {
        self.arrays.entry(name).or_insert_with(|| Array { ty, ..Array::default() }).items.push(item);
    }

    fn start(&mut self, name: &'static str, ty: &'static str, items: Vec<String>) -> usize {
        let array = self.arrays.entry(name).or_insert_with(|| Array { ty, ..Array::default() });
        *array.runs.entry(items).or_insert_with_key(|items| {
            array.items.extend_from_slice(items);
            array.items.len() - items.len()
        })
    }

    fn run(&mut self, name: &'static str, ty: &'static str, items: Vec<String>) -> String {
        let length = items.len();
        format!("Run::new({},{length})", self.start(name, ty, items))
    }

    fn index(&mut self, name: &'static str, ty: &'static str, item: String) -> String {
        self.start(name, ty, vec![item]).to_string()
    }

    fn names(&mut self, tables: &Tables) -> Result<(), Error> {
        for (name, row) in &tables.names {
            let text = self.text(name);
            self.push("NAMES", "Name", format!("Name{{text:{text},row:{row}}}"));
        }
        for alias in &self.spec.aliases {
            if !tables.names.iter().any(|(name, _)| *name == alias.name) {
                return Err(alias.line.error(format!("no row is named {}", alias.name)));
            }
            let (from, to) = (self.text(&alias.alias), self.text(&alias.name));
            self.push(
                "ALIASES",
                "Alias",
                format!("Alias{{alias:{from},name:{to},processors:Processors({})}}", alias.set.0),
            );
        }
        Ok(())
    }

    /// Returns the constants that name the tables.
    fn values(&mut self) -> String {
        let mut out =
            String::from("#[allow(dead_code)]\nimpl Values {\npub(crate) const NONE: Self = Self(Run::new(0,0));\n");
        for table in &self.spec.values {
            let mut values = Vec::new();
            for value in &table.values {
                let (name, doc, set) = (self.text(&value.name), self.text(&value.doc), value.set.0);
                values
                    .push(format!("Value{{value:{},name:{name},doc:{doc},processors:Processors({set})}}", value.value));
            }
            let run = self.run("VALUES", "Value", values);
            let _ = writeln!(out, "pub(crate) const {}: Self = Self({run});", constant(&table.name));
        }
        out + "}\n"
    }

    fn field(&mut self, field: &Field) -> Fallible<String> {
        let role = match field.role[0].as_str() {
            "format" => "Format",
            "opcode" => "Opcode",
            "dst" => "Destination",
            "src" => "Source",
            "mod" => "Modifier",
            "imm" => "Literal",
            "unused" => "Unused",
            other => return Err(format!("{} has the unknown role `{other}`", field.name)),
        };
        let (name, doc, spans) = (self.text(&field.name), self.text(&field.doc), spans(&field.spans, 3));
        let (strict, unspelled) = (field.is("strict"), field.is("unspelled"));
        let field = format!(
            "FieldDef{{name:{name},doc:{doc},spans:{spans},role:Role::{role},strict:{strict},unspelled:{unspelled}}}"
        );
        Ok(self.index("FIELDS", "FieldDef", field))
    }

    fn layout(&mut self, layout: &Layout) -> Fallible<String> {
        let reserved = layout.reserved().into_iter().map(|span| Field {
            name: "RESERVED".into(),
            spans: vec![span],
            fixed: None,
            role: vec!["unused".into()],
            doc: "Has no meaning, and should be zero.".into(),
        });
        let mut fields: Vec<Field> = layout.fields.iter().cloned().chain(reserved).collect();
        fields.sort_by_key(|field| field.spans.iter().map(|span| (span.low / 32, u32::MAX - span.low)).min());
        let fields = fields.iter().map(|field| self.field(field)).collect::<Fallible<_>>()?;
        let fields = self.run("LAYOUT_FIELDS", "u16", fields);
        let selecting = layout.fields.iter().filter(|field| field.is("format") || field.is("opcode"));
        let selector = mask(&selecting.flat_map(|field| field.spans.clone()).collect::<Vec<_>>());
        let blocks = self.run("LAYOUT_BLOCKS", "u8", layout.blocks.iter().map(ToString::to_string).collect());
        let layout =
            format!("Layout{{blocks:{blocks},fields:{fields},selector:{:?},dwords:{}}}", &selector[..3], layout.dwords);
        Ok(self.index("LAYOUTS", "Layout", layout))
    }

    fn slot(&mut self, slot: &Slot) -> Fallible<String> {
        if !slot.table.is_empty() && self.spec.values.iter().all(|table| table.name != slot.table) {
            return Err(format!("there is no table of values named `{}`", slot.table));
        }
        let table = if slot.table.is_empty() { "NONE".into() } else { constant(&slot.table) };
        let Slot { codec, ty, count, default, .. } = slot;
        let (keyword, flags, args) = (self.text(&slot.keyword), flags("Flags", &slot.flags), spans(&slot.args, 7));
        let shortcuts::Direct { dword, turn, mask, base, counts } = shortcuts::direct(slot);
        let direct = format!("Direct{{dword:{dword},turn:{turn},mask:{mask},base:{base},counts:{counts:?}}}");
        let slot = format!(
            "Slot{{codec:Codec::{codec},ty:Type::{ty},count:{count},flags:{flags},keyword:{keyword},\
             values:Values::{table},default:{default},args:{args},direct:{direct}}}"
        );
        Ok(self.index("SLOTS", "Slot", slot))
    }

    fn size(&mut self, form: &Form) -> String {
        let literal = form.slots.iter().find(|slot| slot.codec == "Literal");
        let literal = literal.map_or(0, |slot| if slot.ty == "F64" { 8 } else { 4 });
        let (base, (fields, lowest)) = (form.layout.dwords * 4, shortcuts::literal_fields(&form.sources));
        self.index("SIZES", "Size", format!("Size::new({base},{literal},{fields},{lowest})"))
    }

    fn form(&mut self, form: &Form) -> Fallible<String> {
        let quiet = shortcuts::quiet(form);
        let slots = form.slots.iter().map(|slot| self.slot(slot)).collect::<Fallible<_>>()?;
        let (slots, loud) = (self.run("FORM_SLOTS", "u16", slots), quiet.loud);
        let (layout, size) = (self.layout(&form.layout)?, self.size(form));
        let [guard, quiet] = [form.guard, quiet.guard].map(|test| self.index("GUARDS", "Guard", guard(&test)));
        let (suffix, rules) = (&form.suffix, flags("Rules", &form.rules));
        Ok(format!(
            "Form{{slots:{slots},loud:{loud},layout:{layout},guard:{guard},quiet:{quiet},size:{size},\
             suffix:Suffix::{suffix},rules:{rules}}}"
        ))
    }

    fn opcode_table(&mut self, table: &OpcodeTable) -> String {
        let end = table.entries.keys().next_back().map_or(0, |last| last + 1);
        let entry = |opcode| match table.entries.get(&opcode) {
            Some(entry) => format!("Entry{{name:{},family:{}}}", entry.name, entry.family),
            None => "Entry::NONE".into(),
        };
        let entries = self.run("ENTRIES", "Entry", (0..end).map(entry).collect());
        format!("OpcodeTable::new({},{entries},{})", spans(&table.field, 2), table.unknown)
    }

    fn encoding(&mut self, encoding: &Encoding) -> Fallible<String> {
        let (layout, guard) = (self.layout(&encoding.layout)?, guard(&encoding.guard));
        let first = self.opcode_table(&encoding.opcodes[0]);
        let second =
            encoding.opcodes.get(1).map_or("None".into(), |table| format!("Some({})", self.opcode_table(table)));
        let is_plain = encoding.opcodes.len() == 1 && encoding.guard.mask[1..] == [0; 4];
        Ok(format!("Encoding{{layout:{layout},guard:{guard},opcodes:{first},second:{second},is_plain:{is_plain}}}"))
    }

    /// Returns the constants that name the features.
    fn processors(&mut self, tables: &Tables) -> Result<String, Error> {
        let Spec { machines, blocks, .. } = self.spec;
        for block in blocks {
            let (name, doc) = (self.text(&block.name), self.text(block.line.column(1)));
            let item = format!("Block{{kind:BlockKind::{:?},name:{name},doc:{doc}}}", block.kind);
            self.push("BLOCKS", "Block", item);
        }
        for generation in &machines.generations {
            let (name, title, index) =
                (self.text(&generation.name), self.text(&generation.title), generation.representative);
            self.push(
                "GENERATIONS",
                "GenerationDef",
                format!("GenerationDef{{name:{name},title:{title},representative:{index}}}"),
            );
        }
        for (processor, encodings) in machines.processors.iter().zip(&tables.encodings) {
            let first_fit = |prefix: u32| {
                let fits =
                    |encoding: &Encoding| (prefix ^ encoding.guard.value[0] >> 23) & encoding.guard.mask[0] >> 23 == 0;
                encodings.iter().position(fits).unwrap_or(encodings.len())
            };
            let dispatch =
                self.index("DISPATCH", "[u8; 512]", format!("{:?}", (0..512).map(first_fit).collect::<Vec<_>>()));
            let encodings =
                encodings.iter().map(|encoding| self.encoding(encoding)).collect::<Fallible<_>>().map_err(Error)?;
            let encodings = self.run("ENCODINGS", "Encoding", encodings);
            let [name, aliases, products] =
                [&processor.name, &processor.aliases, &processor.products].map(|text| self.text(text));
            let (generation, elf) = (processor.generation, processor.elf_machine);
            let item = format!(
                "ProcessorDef{{name:{name},aliases:{aliases},products:{products},generation:{generation},\
                 elf_machine:{elf},dispatch:{dispatch},encodings:{encodings}}}"
            );
            self.push("PROCESSORS", "ProcessorDef", item);
        }
        let mut out = String::from("#[allow(dead_code)]\nimpl Feature {\n");
        for feature in &machines.features {
            let (name, set) = (constant(&feature.name), feature.set.0);
            let _ =
                writeln!(out, "#[doc = {:?}]\npub(crate) const {name}: Self = Self(Processors({set}));", feature.doc);
        }
        Ok(out + "}\n")
    }
}
