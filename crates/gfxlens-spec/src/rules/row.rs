//! A row as the rules see it: on one processor, with its traits and that processor's capabilities as types.

use crate::forms::RULES;
use crate::slots::Type;
use crate::spec::Spec;
use crate::text::Fallible;

macro_rules! traits {
    ($($variant:ident $word:literal,)*) => {
        /// The traits that the rules read. Each has a default, which a row can turn on or off.
        #[derive(Clone, Copy, PartialEq)]
        pub(super) enum Trait { $($variant,)* }

        const TRAITS: &[(Trait, &str)] = &[$((Trait::$variant, $word),)*];
    };
}

traits! {
    Clamp "clamp",
    Omod "omod",
    Opsel "opsel",
    Neg "neg",
    Mix "mix",
    E64 "e64",
    Dpp "dpp",
    Sdwa "sdwa",
    BareSdwa "bare-sdwa",
    SdwaSource "sdwa-source",
    WideDpp "wide-dpp",
    VgprDpp "vgpr-dpp",
    Suffix "suffix",
    Reversed "reversed",
    BeforeOpsel "before-opsel",
    X "x",
    Y "y",
}

fn find_trait(word: &str) -> Option<Trait> {
    TRAITS.iter().find(|(_, own)| *own == word).map(|(found, _)| *found)
}

/// Fails unless the word is a trait, a rule, a shape of one of the encodings, or a modifier to take out of a shape.
pub(crate) fn check_trait(spec: &Spec, word: &str, encodings: &[&str]) -> Fallible<()> {
    let is_known = match word.split_at(word.len().min(1)) {
        ("!", rule) => RULES.split(' ').any(|own| own == rule),
        ("-", name) => find_trait(name).is_some() || spec.shapes.has_keyword(name),
        _ => find_trait(word).is_some() || encodings.iter().any(|encoding| spec.shapes.has(word, encoding)),
    };
    if is_known { Ok(()) } else { Err(format!("`{word}` is not a trait of {}", encodings.join(" or "))) }
}

macro_rules! capabilities {
    ($($name:ident,)*) => {
        /// The features that the rules ask for. `processors.txt` says what each means.
        pub(super) struct Capabilities { $(pub $name: bool,)* }

        impl Capabilities {
            pub fn of(row: &Instruction) -> Fallible<Self> {
                Ok(Self { $($name: row.spec.machines.has(&stringify!($name).replace('_', "-"), row.processor)?,)* })
            }
        }
    };
}

capabilities! {
    integer_clamp,
    long_opsel,
    true16,
    sdwa_dword,
    scalar_sdwa,
    dpp_dword,
    dpp8_dword,
    long_dpp,
    scalar_dpp,
    dpp64,
    exec_only_compare,
    literal64,
}

/// An instruction on one processor, in the encoding that its row gives.
pub(crate) struct Instruction<'a> {
    pub spec: &'a Spec,
    pub processor: usize,
    pub encoding: &'a str,
    pub signature: &'a str,
    pub traits: &'a [String],
}

/// One form, as a line of tokens and a line of the effects that the rules add to the row's.
#[derive(Default)]
pub(crate) struct Draft {
    pub tokens: String,
    pub effects: String,
}

/// The forms that share an opcode in one table, in the order that the decoder tries them.
pub(crate) struct Placement {
    pub encoding: String,
    /// 1 for the Y half of a dual encoding.
    pub table: usize,
    /// What to add to the row's opcode.
    pub offset: u32,
    pub forms: Vec<Draft>,
}

/// `results <- sources`.
pub(super) struct Signature {
    pub results: Vec<Type>,
    pub sources: Vec<Type>,
}

impl Signature {
    pub fn parse(text: &str) -> Fallible<Option<Self>> {
        let types = |text: &str| text.split_whitespace().map(Type::parse).collect::<Fallible<_>>();
        let Some((results, sources)) = text.split_once("<-") else { return Ok(None) };
        Ok(Some(Self { results: types(results)?, sources: types(sources)? }))
    }

    pub fn operands(&self) -> impl Iterator<Item = &Type> {
        self.results.iter().chain(&self.sources)
    }
}

impl Instruction<'_> {
    /// Whether a trait holds: the row's word for or against it, or else the rule's `usual`.
    pub(super) fn has(&self, wanted: Trait, usual: bool) -> bool {
        let word = self.traits.iter().rfind(|word| find_trait(word.trim_start_matches('-')) == Some(wanted));
        word.map_or(usual, |word| !word.starts_with('-'))
    }

    /// The traits that are tokens: the `!rules`, and with `shapes` the names of shapes too.
    pub(super) fn trait_tokens(&self, shapes: bool) -> String {
        let is_shape = |word: &str| self.spec.shapes.has(word, self.encoding) && find_trait(word).is_none();
        let tokens = self.traits.iter().filter(|word| word.starts_with('!') || (shapes && is_shape(word)));
        tokens.map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn here(&self, forms: Vec<Draft>) -> Placement {
        Placement { encoding: self.encoding.into(), table: 0, offset: 0, forms }
    }
}
