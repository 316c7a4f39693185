//! A list of plain tokens as a form: a layout, the test that selects it, its slots and its effects.

use crate::bits::{Guard, Span, mask};
use crate::codes::Meaning;
use crate::effects::Effects;
use crate::encodings::{Kind as BlockKind, Layout};
use crate::slots::{BANKS, Kind, Slot};
use crate::spec::Spec;
use crate::text::{Fallible, number};

/// The `!words` that a row or a shape can give. The core's `Rules` says what each means.
pub(crate) const RULES: &str = "no-suffix unsupported input-only padding sets-vgpr-msb one-scalar apart-from-c \
    prefers-long whole-result moves broadcast-only low-scalars short-twin llvm22 llvm23 older-name zero-filled \
    wave32 scale-formats amd-only zero-offset";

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
    /// In the second dword: the bit that an assembler may set in each source field that is not in use.
    pub fillers: u32,
    /// The first whose test holds applies; the last has no test.
    pub effects: Vec<Effects>,
}

impl Form {
    /// `removed` names modifiers that this instruction lacks although its shape has them.
    pub fn build(spec: &Spec, processor: usize, base: &Layout, tokens: &[String], removed: &[&str]) -> Fallible<Self> {
        let mut form = Self { layout: base.clone(), suffix: "None".into(), ..Self::default() };
        for name in tokens.iter().filter_map(|token| token.strip_prefix('+')) {
            form.apply_block(spec, processor, name)?;
        }
        for token in tokens {
            match (token.split_at(1), token.split_once('=')) {
                (("+", _), _) => {}
                (("!", rule), _) if RULES.split(' ').any(|own| own == rule) => form.rules.push(rule.into()),
                (("!", _), _) => return Err(format!("`{token}` is not a rule")),
                (("~", suffix), _) => form.suffix = suffix.into(),
                (_, Some((field, value))) if !field.is_empty() && !field.contains('(') => {
                    form.guard.require(&form.layout.resolve(field)?, number(value)?);
                }
                _ => form.slots.extend(Slot::parse(token, &form.layout, &spec.values)?),
            }
        }
        form.slots.retain(|slot| !removed.contains(&slot.keyword.as_str()));
        form.settle_literals(base);
        form.find_fillers(spec);
        form.rules.extend(form.slots.iter().any(|slot| slot.kind == Kind::Branch).then(|| "branches".into()));
        form.rules.sort();
        form.rules.dedup();
        Ok(form)
    }

    /// Each list of tokens is one alternative, in the order in which they are tried.
    pub fn add_effects(&mut self, alternatives: &[Vec<String>]) -> Fallible<()> {
        for tokens in alternatives {
            let Some(mut effects) = Effects::build(tokens, &self.layout, &self.guard, &self.slots)? else { continue };
            if effects.class.is_empty() {
                return Err("its effects name no unit".into());
            }
            // What the form's own test implies needs no second one.
            for index in 0..self.guard.mask.len() {
                effects.guard.mask[index] &= !self.guard.mask[index];
                effects.guard.value[index] &= !self.guard.mask[index];
            }
            let is_last = effects.guard == Guard::default();
            let is_vector = effects.class == "VectorAlu";
            let on_bus = [("Vcc", "reads-vcc"), ("M0", "reads-m0")].into_iter().filter(|(file, _)| effects.reads(file));
            self.rules.extend(on_bus.filter(|_| is_last && is_vector).map(|(_, rule)| rule.into()));
            self.effects.push(effects);
            if is_last {
                return Ok(());
            }
        }
        Err("none of its effects applies when every test fails".into())
    }

    /// The filler is the inline constant 0, whose code has one bit set.
    fn find_fillers(&mut self, spec: &Spec) {
        let used =
            mask(&self.slots.iter().flat_map(|slot| slot.spans.clone()).collect::<Vec<_>>())[1] | self.guard.mask[1];
        let fields = self.layout.fields.iter().filter(|field| field.is("filled") && mask(&field.spans)[1] & used == 0);
        let filler = spec.codes.fixed(&Meaning::Integer(0)).unwrap_or(0);
        self.fillers = fields.map(|field| filler << (field.spans[0].low % 32)).sum();
    }

    /// Finds the fields that can ask for a literal, and takes the literal from the operands that cannot have one.
    fn settle_literals(&mut self, base: &Layout) {
        if self.layout.dwords == base.dwords {
            let registers = || self.slots.iter().filter_map(Slot::register).filter(|register| register.is_plain);
            let sources = self.layout.fields.iter().filter(|field| field.is("literal")).flat_map(|field| &field.spans);
            self.sources =
                sources.filter(|span| registers().any(|register| register.code == **span)).copied().collect();
        }
        let mut follows_literal = false;
        for slot in &mut self.slots {
            follows_literal |= matches!(slot.kind, Kind::Literal(_));
            let Kind::Register(register) = &mut slot.kind else { continue };
            let is_illegal =
                base.fields.iter().any(|field| field.spans == [register.code] && field.is("illegal-literal"));
            if is_illegal || !self.sources.contains(&register.code) {
                register.takes.retain(|class| *class != "literal");
            }
            // After a multiplier that is the literal, the second register is the third source.
            register.bank = register.bank.map(|bank| if follows_literal { BANKS[2].1 } else { bank });
        }
    }

    /// Applies `+NAME`, or `+NAME:1` for an extension's second marker.
    fn apply_block(&mut self, spec: &Spec, processor: usize, name: &str) -> Fallible<()> {
        let (name, choice) = name.split_once(':').unwrap_or((name, "0"));
        let index = spec.blocks.iter().position(|block| block.name == name && block.kind != BlockKind::Encoding);
        let index = index.filter(|index| spec.blocks[*index].set.has(processor)).ok_or(format!("no `{name}` here"))?;
        if let Some((field, values)) = &spec.blocks[index].marker {
            let value = values.get(number(choice)? as usize).ok_or(format!("{name} has no such marker"))?;
            let spans = self.layout.resolve(field)?;
            self.guard.require(&spans, *value);
            self.layout.marker = spans.first().copied().unwrap_or_default();
        }
        self.layout.apply(&spec.blocks, index, processor).map_err(|error| error.0)
    }
}
