//! One token of a shape as a slot: its kind, and the bits of each of its named parts.

use super::arguments::Arguments;
use super::register::Register;
use super::types::Type;
use crate::bits::{Span, joined};
use crate::encodings::Layout;
use crate::text::{Fallible, call, number};
use crate::values::Table;

/// The kinds that are operands when they have no keyword.
const OPERANDS: &str = "attribute branch buffer-address export hwreg image-address image-data index-mode literal \
    message named number off ray-address vcc version";
const MODIFIERS: &str =
    "alternative bits counter delay dpp-control flag format hint lanes member split-format swizzle usually";

pub(crate) fn is_kind(name: &str) -> bool {
    OPERANDS.split(' ').chain(MODIFIERS.split(' ')).any(|kind| kind == name)
}

/// The variants of the core's `Presence`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Presence {
    Operand,
    OmittableOperand,
    Optional,
    Always,
    Required,
    Forbidden,
}

/// What the builder needs to know of a slot's kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Register(Register),
    /// With its size in bytes.
    Literal(u32),
    Branch,
    /// Prints nothing while its bits hold this value, as they usually do.
    Silent(u32),
    /// Reads more bits than it names.
    Sprawling,
    Other,
}

/// What the core's short ways can take for granted about a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Nature {
    /// It can name registers.
    Registers,
    /// A literal of 32 bits that is written in hex, unless it has an inline constant's value.
    PlainLiteral,
    AlwaysLegal,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    pub kind: Kind,
    pub nature: Nature,
    pub keyword: String,
    pub presence: Presence,
    /// Written `=`: the text has it in a result's place.
    pub is_result: bool,
    pub no_comma: bool,
    /// Every range of bits that it reads, the main one first.
    pub spans: Vec<Span>,
    /// A variant of the core's `Kind`, for all but registers.
    source: String,
}

impl Slot {
    /// `None` for a slot whose field this layout lacks.
    pub fn parse(token: &str, layout: &Layout, tables: &[Table]) -> Fallible<Option<Self>> {
        let (name, mut words) = call(token.trim_start_matches('='));
        let typed = name.rsplit_once(':').filter(|_| name.starts_with(char::is_uppercase));
        let ty = match typed {
            Some((_, ty)) => Some(Type::parse(ty)?),
            None if name == "literal" && !words.is_empty() => Some(Type::parse(words.remove(0))?),
            None if is_kind(name) => None,
            None => return Err(format!("`{name}` is neither a shape nor a slot")),
        };
        words.splice(..0, typed.map(|(field, _)| field));
        let added = ty.iter().flat_map(|ty| &ty.changes).filter(|change| change.starts_with('+'));
        words.extend(added.map(|change| if change == "+acc" { "acc=ACC" } else { change }));
        let lacks = |options: &[&str]| !words.iter().any(|word| options.contains(word));
        let nature = match (name, &ty) {
            ("literal", Some(ty)) if matches!(ty.variant(), "B32" | "F32") && lacks(&["+offset"]) => {
                Nature::PlainLiteral
            }
            ("literal", _) => Nature::Other,
            (_, Some(_))
            | ("vcc" | "buffer-address" | "image-data" | "image-address" | "ray-address" | "export", _) => {
                Nature::Registers
            }
            ("branch" | "counter" | "off", _) => Nature::AlwaysLegal,
            ("number", _) if lacks(&["+never-negative", "+per-wave"]) => Nature::AlwaysLegal,
            _ => Nature::Other,
        };
        let Some(mut arguments) = Arguments::parse(&words, layout)? else { return Ok(None) };
        let (kind, source) = match (name, &ty) {
            ("literal", Some(ty)) => literal(ty, &mut arguments),
            (_, Some(ty)) => register(Register::typed(ty, &mut arguments, layout)?),
            ("vcc", _) => register(Register::vcc(&mut arguments, layout)?),
            ("buffer-address", _) => register(Register::buffer_address(&mut arguments, layout)?),
            ("image-data", _) => register(Register::image_data(&mut arguments, layout)?),
            ("image-address" | "ray-address", _) => (Kind::Sprawling, address(name, &mut arguments)?),
            ("flag" | "number" | "named" | "bits" | "usually", _) => with_default(name, &mut arguments, tables)?,
            _ => other(name, &mut arguments, tables)?,
        };
        let is_operand = arguments.keyword.is_empty() && !MODIFIERS.split(' ').any(|kind| kind == name);
        let presences = [
            ("omittable", Presence::OmittableOperand),
            ("always", Presence::Always),
            ("required", Presence::Required),
            ("forbidden", Presence::Forbidden),
        ];
        let usual = if is_operand && !arguments.has("optional") { Presence::Operand } else { Presence::Optional };
        let (presence, no_comma) = (arguments.choice(&presences, usual), arguments.has("no-comma"));
        let (keyword, is_result) = (arguments.keyword.into(), token.starts_with('='));
        Ok(Some(Self { kind, nature, keyword, presence, is_result, no_comma, spans: arguments.finish(name)?, source }))
    }

    /// A variant of the core's `Kind`.
    pub fn source(&self) -> String {
        self.register().map_or_else(|| self.source.clone(), Register::source)
    }

    pub fn register(&self) -> Option<&Register> {
        if let Kind::Register(register) = &self.kind { Some(register) } else { None }
    }

    pub fn is_operand(&self) -> bool {
        matches!(self.presence, Presence::Operand | Presence::OmittableOperand)
    }
}

fn register(register: Register) -> (Kind, String) {
    (Kind::Register(register), String::new())
}

fn literal(ty: &Type, arguments: &mut Arguments) -> (Kind, String) {
    let style = arguments.choice(&[("inline", "Inline"), ("offset", "Offset")], "Hex");
    (Kind::Literal(ty.bits.max(32) / 8), format!("Literal{{ty:Type::{},style:LiteralStyle::{style}}}", ty.variant()))
}

fn address(name: &str, arguments: &mut Arguments) -> Fallible<String> {
    let (first, a16, second, fifth) =
        (arguments.span()?, arguments.keyed("a16")?, arguments.span()?, arguments.span()?);
    let contents = if name == "ray-address" {
        format!("Ray({})", arguments.flags("RayParts", &["wide-node", "instance", "dual"]))
    } else {
        let parts = ["offset", "bias", "compare", "gradients", "g16", "coordinates", "level", "sampled", "multisample"];
        format!("Image{{dim:{},parts:{}}}", arguments.keyed("dim")?, arguments.flags("ImageParts", &parts))
    };
    let fields = arguments.number("count")?;
    Ok(format!(
        "Address(AddressSlot{{first:{first},second:{second},fifth:{fifth},fields:{fields},a16:{a16},\
         contents:Contents::{contents}}})"
    ))
}

/// The kinds that can be left out of the text at one value.
fn with_default(name: &str, arguments: &mut Arguments, tables: &[Table]) -> Fallible<(Kind, String)> {
    let default = arguments.number("default")?;
    if name == "flag" {
        return Ok((Kind::Silent(0), format!("Flag{{bit:{}}}", arguments.span()?)));
    }
    if name == "bits" {
        let count = arguments.fields_left();
        let [a, b, c, d] = [arguments.span()?, arguments.span()?, arguments.span()?, arguments.span()?];
        let halves = arguments.has("picks-halves");
        let list = format!("bits:[{a},{b},{c},{d}],count:{count},default:{},picks_halves:{halves}", default == 1);
        return Ok((Kind::Silent(default * u32::MAX), format!("BitList(BitList{{{list}}})")));
    }
    let spans = arguments.joined();
    let (field, width) = (joined(&spans)?, spans.iter().map(|span| span.width).sum::<u32>());
    Ok(match name {
        "usually" => {
            let newer = arguments.value("newer").map_or(Ok(default), number)?;
            (Kind::Silent(default), format!("Unused{{field:{field},usual:[{default},{newer}]}}"))
        }
        "named" => {
            let (values, quirks) = (arguments.table(tables)?, ["zero-if-reserved", "selects-result"]);
            let quirks = arguments.flags("NamedQuirks", &quirks);
            let parts = format!("field:{field},values:{values},default:{default},quirks:{quirks}");
            (Kind::Silent(default), format!("Named(NamedSlot{{{parts}}})"))
        }
        _ => {
            let radix = [("hex", "Hex"), ("inline", "HexPastInline"), ("small-decimal", "HexPastTen")];
            let radix = arguments.choice(&radix, "Decimal");
            let sign = arguments
                .flags("NumberQuirks", &["signed", "signed-input", "never-negative", "any-is-set", "per-wave"]);
            let source =
                format!("Number(NumberSlot{{field:{field},default:{default},radix:Radix::{radix},quirks:{sign}}})");
            // A wide number, such as an offset, is seldom at its default.
            (if width <= 4 { Kind::Silent(default) } else { Kind::Other }, source)
        }
    })
}

fn other(name: &str, arguments: &mut Arguments, tables: &[Table]) -> Fallible<(Kind, String)> {
    // The variant, the parts that are one range of bits each, and whether it has a table of names.
    let (variant, parts, has_table): (_, &[&str], _) = match name {
        "alternative" => ("Alternative", &[], false),
        "attribute" => ("Attribute", &["attribute", "component"], false),
        "branch" => ("Branch", &["offset"], false),
        "counter" => ("Counter", &[], false),
        "delay" => ("Delay", &["field"], true),
        "dpp-control" => ("DppControl", &["field"], true),
        "export" => ("Export", &["register", "enable", "partner"], false),
        "format" => ("Format", &["field"], true),
        "hint" => ("Hint", &["hint", "scope"], true),
        "hwreg" => ("HardwareRegister", &["id", "offset", "size", "whole"], true),
        "index-mode" => ("IndexMode", &["field"], false),
        "lanes" => ("Lanes", &["first"], false),
        "member" => ("Member", &["bit"], false),
        "message" => ("Message", &["message", "operation", "stream", "whole"], true),
        "off" => ("Off", &["selector"], false),
        "split-format" => ("SplitFormat", &["data", "number"], false),
        "swizzle" => ("Swizzle", &[], false),
        "version" => ("Version", &["version", "wave64", "wave32", "mdp", "whole"], true),
        _ => return Err(format!("{name} needs a type")),
    };
    let mut members =
        parts.iter().map(|part| Ok(format!("{part}:{}", arguments.span()?))).collect::<Fallible<Vec<_>>>()?;
    if parts.is_empty() {
        members.push(format!("field:{}", joined(&arguments.joined())?));
    }
    if has_table {
        members.push(format!("values:{}", arguments.table(tables)?));
    }
    if name == "export" {
        members.push(format!("is_echo:{}", arguments.has("echo")));
    }
    let kind = match name {
        "branch" => Kind::Branch,
        "lanes" => Kind::Sprawling,
        _ => Kind::Other,
    };
    Ok((kind, format!("{variant}{{{}}}", members.join(","))))
}
