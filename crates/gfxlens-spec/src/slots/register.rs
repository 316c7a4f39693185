//! Slots that name registers, or the constants that can stand in for them.

use super::arguments::Arguments;
use super::types::Type;
use crate::bits::{Span, joined};
use crate::encodings::Layout;
use crate::text::{Fallible, flags};

/// The core's `RegisterSlot`. What the builder only passes on is kept as source.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Register {
    /// Absent for the VCC that a short form implies.
    pub code: Span,
    pub count: u32,
    /// Names of the core's `Classes`.
    pub takes: Vec<&'static str>,
    /// The bits of `neg`, `abs` and `sext`.
    pub modifiers: [Span; 3],
    /// Set if its vector code names accumulator registers.
    pub acc: Span,
    /// It reads a constant as a 32-bit integer or float.
    pub is_number: bool,
    /// LLVM's text has no inline constant for it.
    pub is_raw: bool,
    /// No other field takes part in its number or its size.
    pub is_plain: bool,
    /// Without input modifiers and `acc`, the code alone gives the operand.
    pub is_direct: bool,
    /// In waves of 32 and of 64: its registers while `switches` are clear, if the code alone gives them then.
    pub usual_counts: Option<[u32; 2]>,
    /// The bits that can make it other registers than its code names.
    pub switches: Vec<Span>,
    /// Which selection of `s_set_vgpr_msb` applies, as a variant of the core's `Bank`.
    pub bank: Option<&'static str>,
    rest: String,
}

const CLASSES: [&str; 10] = ["vgpr", "agpr", "sgpr", "m0", "exec", "null", "state", "constant", "literal", "lds"];
const QUIRKS: [&str; 5] = ["or-half", "not-exec-hi", "stale-lds", "numbers-only", "lane-number"];
/// The properties of fields that say which selection of `s_set_vgpr_msb` extends them.
pub(crate) const BANKS: [(&str, &str); 4] =
    [("bank-src0", "Source0"), ("bank-src1", "Source1"), ("bank-src2", "Source2"), ("bank-dst", "Result")];

impl Register {
    pub fn source(&self) -> String {
        let Self { code, count, modifiers: [neg, abs, sext], rest, .. } = self;
        let takes = flags("Classes", self.takes.iter().copied());
        let bank = self.bank.map_or("None".into(), |bank| format!("Some(Bank::{bank})"));
        format!(
            "Register(RegisterSlot{{code:{code},count:{count},takes:{takes},neg:{neg},abs:{abs},sext:{sext},\
             bank:{bank},{rest}}})"
        )
    }

    /// `FIELD:type(options)`. The type's `+words` are among the arguments.
    pub(super) fn typed(ty: &Type, arguments: &mut Arguments, layout: &Layout) -> Fallible<Self> {
        let code = arguments.span()?;
        let (status, format) = (arguments.keyed("status")?, arguments.keyed_parts("format")?);
        let extent = if status.width > 0 {
            format!("Status{{tfe:{status}}}")
        } else if !format.is_empty() {
            format!("Matrix{{format:{}}}", joined(&format)?)
        } else {
            arguments.choice(&[("per-wave", "PerWave")], "Fixed").into()
        };
        let mut register = Self::new(code, ty, &extent, arguments, layout)?;
        register.switches.extend(Some(status).filter(|status| status.width > 0));
        Ok(register)
    }

    /// The address of a buffer access, whose size follows from three bits.
    pub(super) fn buffer_address(arguments: &mut Arguments, layout: &Layout) -> Fallible<Self> {
        let [code, offen, idxen, addr64] = [arguments.span()?, arguments.span()?, arguments.span()?, arguments.span()?];
        let extent = format!("BufferAddress{{offen:{offen},idxen:{idxen},addr64:{addr64}}}");
        Self::new(code, &Type::parse("v32")?, &extent, arguments, layout)
    }

    /// The data of an image instruction. `count=` gives the values that an atomic takes.
    pub(super) fn image_data(arguments: &mut Arguments, layout: &Layout) -> Fallible<Self> {
        let [code, dmask, d16, tfe] = [arguments.span()?, arguments.span()?, arguments.span()?, arguments.span()?];
        let texels = arguments.choice(&[("gather", "Gather"), ("atomic", "Atomic")], "Components");
        let extent = format!("ImageData(ImageData{{dmask:{dmask},d16:{d16},tfe:{tfe},texels:Texels::{texels}}})");
        let ty = Type { bits: 32 * arguments.number("count")?.max(1), ..Type::parse("v32")? };
        Self::new(code, &ty, &extent, arguments, layout)
    }

    pub(super) fn vcc(arguments: &mut Arguments, layout: &Layout) -> Fallible<Self> {
        Self::new(Span::default(), &Type::parse("mask")?, "Fixed", arguments, layout)
    }

    fn new(code: Span, ty: &Type, extent: &str, arguments: &mut Arguments, layout: &Layout) -> Fallible<Self> {
        let modifiers = [arguments.keyed("neg")?, arguments.keyed("abs")?, arguments.keyed("sext")?];
        let (parity, chosen) = (arguments.keyed("parity")?, arguments.keyed("chosen")?);
        let numbering = match (code.width, parity.width, chosen.width) {
            (0, ..) => "Vcc".into(),
            (_, 1.., _) => format!("OtherParity{{than:{parity}}}"),
            (.., 1..) => format!("VccUnless{{chosen:{chosen}}}"),
            _ => "Code".to_string(),
        };
        // Only a 16-bit operand has halves.
        if ty.bits != 16 {
            arguments.value("half");
        }
        let [half, acc, scalar] = [arguments.keyed("half")?, arguments.keyed("acc")?, arguments.keyed("scalar")?];
        let alignment = arguments.choice(&[("even", "Even"), ("odd", "Any")], "ByLength");
        let takes = classes(code, ty, arguments)?;
        let is_plain = matches!(numbering.as_str(), "Code" | "Vcc") && matches!(extent, "Fixed" | "PerWave");
        let is_direct = is_plain
            && extent == "Fixed"
            && alignment != "Even"
            && !takes.contains(&"agpr")
            && half.width + scalar.width == 0;
        let field = layout.fields.iter().find(|field| field.spans.iter().any(|span| span.contains(code)));
        let bank = BANKS.iter().find(|(word, _)| field.is_some_and(|field| field.is(word))).map(|(_, bank)| *bank);
        let bank = bank.filter(|_| !arguments.has("low-bank"));
        arguments.has("low-bank");
        let rest = format!(
            "numbering:Numbering::{numbering},extent:Extent::{extent},ty:Type::{},half:{half},acc:{acc},\
             scalar:{scalar},alignment:Alignment::{alignment},quirks:{}",
            ty.variant(),
            arguments.flags("Quirks", &QUIRKS)
        );
        let (count, is_mask) = (ty.bits.div_ceil(32), ty.is_mask());
        let (is_number, is_raw) = (matches!(ty.variant(), "B32" | "F32"), ty.variant() == "Raw32");
        let counts = match extent.split('{').next() {
            _ if is_mask => Some([count, 2]),
            Some("Fixed" | "Status") => Some([count; 2]),
            Some("PerWave") => Some([count, count.div_ceil(2)]),
            _ => None,
        };
        let usual_counts = counts.filter(|_| parity.width + chosen.width == 0 && !takes.contains(&"agpr"));
        let half = Some(half).filter(|half| code.contains(*half));
        let switches = [acc, scalar].into_iter().chain(half).filter(|span| span.width > 0).collect();
        Ok(Self {
            code,
            count,
            takes,
            modifiers,
            acc,
            is_number,
            is_raw,
            is_plain,
            is_direct,
            usual_counts,
            switches,
            bank,
            rest,
        })
    }
}

/// What the operand may be: its type's letters or all that the field can hold, with its `+` and `-` classes.
fn classes(code: Span, ty: &Type, arguments: &mut Arguments) -> Fallible<Vec<&'static str>> {
    let everything = match code.width {
        0 => "",
        _ if ty.is_mask() => "s",
        1..9 => "scl",
        _ => "vscl",
    };
    let mut takes: Vec<&str> = CLASSES.into_iter().filter(|class| arguments.has(class)).collect();
    for letter in if ty.class.is_empty() { everything } else { &ty.class }.chars() {
        takes.extend_from_slice(match letter {
            'v' => &["vgpr"],
            'a' => &["agpr"],
            's' => &["sgpr", "m0", "exec", "null", "state"],
            'c' => &["constant"],
            'l' => &["literal"],
            'm' => &["m0"],
            'n' => &["null"],
            _ => return Err(format!("`{letter}` is not a class of operand")),
        });
    }
    for class in ty.changes.iter().filter_map(|change| change.strip_prefix('-')) {
        if !CLASSES.contains(&class) {
            return Err(format!("`{class}` is not a class of operand"));
        }
        takes.retain(|own| *own != class);
    }
    Ok(CLASSES.into_iter().filter(|class| takes.contains(class)).collect())
}
