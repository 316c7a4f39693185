//! The rules that turn a row's signature and traits into the tokens of each of its forms.

mod dual;
mod vector;

use crate::Spec;
use crate::slots::Type;
use crate::text::Fallible;

/// An instruction on one processor, in the encoding that its row gives.
pub(crate) struct Instruction<'a> {
    pub spec: &'a Spec,
    pub processor: usize,
    pub encoding: &'a str,
    pub signature: &'a str,
    pub traits: &'a [String],
}

/// The forms that share an opcode in one table, each as a line of tokens, in the order that the decoder tries them.
pub(crate) struct Placement {
    pub encoding: String,
    /// The field whose table this is.
    pub opcode_field: &'static str,
    /// What to add to the row's opcode.
    pub offset: u32,
    pub forms: Vec<String>,
}

/// `results <- sources`.
struct Signature {
    results: Vec<Type>,
    sources: Vec<Type>,
}

impl Signature {
    fn parse(text: &str) -> Fallible<Option<Self>> {
        let types = |text: &str| text.split_whitespace().map(Type::parse).collect::<Fallible<_>>();
        let Some((results, sources)) = text.split_once("<-") else { return Ok(None) };
        Ok(Some(Self { results: types(results)?, sources: types(sources)? }))
    }

    fn operands(&self) -> impl Iterator<Item = &Type> {
        self.results.iter().chain(&self.sources)
    }
}

/// A source that is always the literal, written `k.f32`.
fn is_literal(ty: &Type) -> bool {
    ty.class == "k"
}

impl Instruction<'_> {
    fn on(&self, set: &str) -> bool {
        self.spec.machines.set(set).is_ok_and(|set| set.has(self.processor))
    }

    /// Whether a trait holds: the row's word for or against it, or else the rule's `usual`.
    fn has(&self, name: &str, usual: bool) -> bool {
        let word = self.traits.iter().rfind(|word| word.trim_start_matches('-') == name);
        word.map_or(usual, |word| !word.starts_with('-'))
    }

    /// The traits that are tokens: the `!rules`, and with `shapes` the names of shapes too.
    fn trait_tokens(&self, shapes: bool) -> String {
        let is_shape = |word: &str| self.spec.shapes.has(word, self.encoding) && !vector::TRAITS.contains(&word);
        let tokens = self.traits.iter().filter(|word| word.starts_with('!') || (shapes && is_shape(word)));
        tokens.map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    fn here(&self, forms: Vec<String>) -> Placement {
        Placement { encoding: self.encoding.into(), opcode_field: "OP", offset: 0, forms }
    }

    pub fn placements(&self) -> Fallible<Vec<Placement>> {
        let known = |word: &&String| {
            word.starts_with(['!', '-'])
                || vector::TRAITS.contains(&word.as_str())
                || self.spec.shapes.has(word, self.encoding)
        };
        if let Some(word) = self.traits.iter().find(|word| !known(word)) {
            return Err(format!("`{word}` is not a trait of {}", self.encoding));
        }
        let Some(signature) = Signature::parse(self.signature)? else {
            let mut words = self.signature.split_whitespace();
            let shape = words.next().filter(|shape| self.spec.shapes.has(shape, self.encoding));
            let shape = shape.ok_or(format!("`{}` is not a shape of {}", self.signature, self.encoding))?;
            let arguments = words.collect::<Vec<_>>().join(",");
            return Ok(vec![self.here(vec![format!("{shape}({arguments}) {}", self.trait_tokens(true))])]);
        };
        Ok(match self.encoding {
            "SOP1" | "SOP2" | "SOPC" => vec![self.here(vec![self.scalar(&signature)])],
            "VOP1" | "VOP2" | "VOPC" | "VOP3" | "VOP3P" => vector::placements(self, &signature),
            "VOPD" | "VOPD3" => dual::placements(self, &signature),
            other => return Err(format!("{other} takes a shape, not a signature")),
        })
    }

    fn scalar(&self, signature: &Signature) -> String {
        let mut tokens: Vec<String> = signature.results.iter().map(|ty| format!("=SDST:{ty}")).collect();
        let mut fields = ["SSRC0", "SSRC1"].into_iter();
        for ty in &signature.sources {
            let field = if is_literal(ty) { None } else { fields.next() };
            tokens.push(field.map_or(format!("literal({})", ty.element), |field| format!("{field}:{ty}")));
        }
        tokens.join(" ") + " " + &self.trait_tokens(true)
    }

    /// The signature that gives an unknown opcode of an encoding its true length.
    pub fn unknown_signature(spec: &Spec, encoding: &str) -> &'static str {
        match encoding {
            "VOP1" => "b32 <- b32",
            "VOP2" | "VOPD" | "VOPD3" => "b32 <- b32 b32",
            "VOPC" => "mask <- b32 b32",
            "VOP3" | "VOP3P" => "b32 <- b32 b32 b32",
            _ if spec.shapes.has("unknown", encoding) => "unknown",
            _ => "none",
        }
    }
}
