//! The forms of a vector ALU instruction: 32-bit, 64-bit, SDWA and DPP.

use super::row::{Capabilities, Draft, Instruction, Placement, Signature, Trait};
use crate::slots::Type;
use crate::text::Fallible;

#[derive(Clone, Copy, PartialEq)]
enum Extension {
    None,
    Sdwa,
    Dpp,
    /// With the index of its marker.
    Dpp8(u32),
}

struct Rules<'a> {
    row: &'a Instruction<'a>,
    signature: &'a Signature,
    can: Capabilities,
}

pub(super) fn placements(row: &Instruction, signature: &Signature) -> Fallible<Vec<Placement>> {
    let rules = Rules { row, signature, can: Capabilities::of(row)? };
    let forms = |long: bool| {
        let draft = |extension| Draft { tokens: rules.form(long, extension), effects: rules.effects(long, extension) };
        rules.extensions(long).into_iter().map(draft).collect()
    };
    let mut placements = vec![row.here(forms(!rules.is_short()))];
    if rules.has_both() {
        let block = row.spec.blocks.iter().find(|block| block.name == row.encoding);
        let offset = block.and_then(|block| block.long_offset.on(row.processor));
        let offset = offset.ok_or(format!("{} does not say where its opcodes are in VOP3", row.encoding))?;
        placements.push(Placement { encoding: "VOP3".into(), table: 0, offset, forms: forms(true) });
    }
    Ok(placements)
}

impl Rules<'_> {
    fn is_short(&self) -> bool {
        matches!(self.row.encoding, "VOP1" | "VOP2" | "VOPC")
    }

    fn is_packed(&self) -> bool {
        self.row.encoding == "VOP3P"
    }

    fn is_compare(&self) -> bool {
        self.row.encoding == "VOPC"
    }

    fn has_literal(&self) -> bool {
        self.signature.sources.iter().any(Type::is_literal)
    }

    fn has_both(&self) -> bool {
        self.is_short() && self.row.has(Trait::E64, !self.has_literal())
    }

    fn is_narrow(&self) -> bool {
        self.signature.operands().all(|ty| ty.bits <= 32)
    }

    /// It runs in the unit for doubles, whose DPP can only broadcast.
    fn has_wide_dpp(&self) -> bool {
        self.row.has(Trait::WideDpp, !self.is_narrow())
    }

    fn has_float_result(&self) -> bool {
        self.signature.results.first().is_some_and(Type::is_float)
    }

    fn has_clamp(&self) -> bool {
        let usual = self.is_packed() || self.signature.operands().any(Type::is_float);
        self.row.has(Trait::Clamp, usual) && (self.has_float_result() || self.can.integer_clamp)
    }

    fn has_omod(&self) -> bool {
        self.row.has(Trait::Omod, self.has_float_result())
    }

    fn has_opsel(&self) -> bool {
        let has_halves = self.signature.operands().any(|ty| ty.bits == 16);
        let usual = self.is_packed() || (has_halves && (self.can.true16 || !self.is_short() && self.can.long_opsel));
        self.row.has(Trait::Opsel, usual)
    }

    /// Those that the encoding can announce. The hardware fetches the dword even where the opcode has no such form.
    fn extensions(&self, long: bool) -> Vec<Extension> {
        let has_room = !long || self.can.long_dpp;
        let all = [
            (Extension::Sdwa, !long && self.can.sdwa_dword),
            (Extension::Dpp, has_room && self.can.dpp_dword),
            (Extension::Dpp8(0), has_room && self.can.dpp8_dword),
            (Extension::Dpp8(1), has_room && self.can.dpp8_dword),
        ];
        let announced = all.into_iter().filter(|(_, exists)| *exists && !self.has_literal());
        let usable = |extension: &Extension| !self.signature.sources.is_empty() || self.supports(*extension);
        announced.map(|(extension, _)| extension).filter(usable).chain([Extension::None]).collect()
    }

    fn supports(&self, extension: Extension) -> bool {
        let usual = self.is_narrow() && !self.signature.sources.is_empty();
        let dpp = self.row.has(Trait::Dpp, usual && !self.is_packed() && (!self.is_compare() || self.can.long_dpp));
        match extension {
            Extension::None => true,
            Extension::Sdwa => self.row.has(Trait::Sdwa, usual),
            Extension::Dpp => dpp,
            Extension::Dpp8(_) => dpp && !self.has_wide_dpp(),
        }
    }

    fn form(&self, long: bool, extension: Extension) -> String {
        let mut tokens = vec![self.suffix(long, extension)];
        tokens.extend(
            self.signature.results.iter().enumerate().map(|(index, ty)| self.result(index, ty, long, extension)),
        );
        let mut index = 0;
        for ty in &self.signature.sources {
            tokens.push(self.source(index, ty, long, extension));
            index += usize::from(!ty.is_literal());
        }
        tokens.push(match extension {
            _ if self.is_packed() => self.packed_modifiers(),
            _ if long => self.long_modifiers(extension),
            Extension::Sdwa => self.sdwa_modifiers(),
            _ => self.row.trait_tokens(false),
        });
        tokens.push(match extension {
            Extension::None if long && self.is_short() && self.signature.sources.is_empty() => "alternative(OP)".into(),
            Extension::None if long && !self.row.has(Trait::Suffix, true) => "!short-twin".into(),
            Extension::None => String::new(),
            Extension::Sdwa => "+SDWA".into(),
            Extension::Dpp if !self.has_wide_dpp() || !self.can.dpp64 => "+DPP dpp".into(),
            Extension::Dpp => "+DPP dpp !broadcast-only".into(),
            Extension::Dpp8(marker) => format!("+DPP8:{marker} dpp8"),
        });
        if long && extension != Extension::None && !self.signature.results.first().is_some_and(Type::is_exec) {
            tokens.push("!zero-filled".into());
        }
        // The overlay renames bits of the extension, so it comes after it.
        if extension == Extension::Sdwa && self.is_compare() && self.can.scalar_sdwa {
            tokens.push("+sdwa-compare".into());
        }
        if !self.supports(extension) {
            tokens.push("!unsupported".into());
        }
        tokens.join(" ")
    }

    /// What follows from the signature and the form. `effects.txt` says what each name comes to.
    fn effects(&self, long: bool, extension: Extension) -> String {
        let Some(result) = self.signature.results.first() else { return String::new() };
        let names = [
            (result.is_exec(), "writes(exec)"),
            (result.bits == 16 && extension != Extension::Sdwa, "half-result"),
            (result.bits == 16 && long && self.has_opsel(), "merges(VDST)"),
            (!result.is_mask() && extension == Extension::Sdwa, "sdwa-result"),
            (!result.is_mask() && matches!(extension, Extension::Dpp | Extension::Dpp8(_)), "dpp-result"),
        ];
        names.iter().filter(|(applies, _)| *applies).map(|(_, name)| *name).collect::<Vec<_>>().join(" ")
    }

    fn suffix(&self, long: bool, extension: Extension) -> String {
        let (suffix, shown) = match (long, extension) {
            (false, Extension::None) => ("E32", self.has_both() && self.row.has(Trait::Suffix, true)),
            (true, Extension::None) => ("E64", self.has_both() && self.row.has(Trait::Suffix, true)),
            (_, Extension::Sdwa) => ("Sdwa", !self.is_compare() || self.can.scalar_sdwa),
            (false, _) => ("Dpp", !self.is_compare()),
            (true, _) => ("E64Dpp", true),
        };
        format!("~{suffix} {}", if shown && !self.signature.sources.is_empty() { "" } else { "!no-suffix" })
    }

    /// A 16-bit operand's half is the top bit of its register number in a short form, and a bit of OPSEL in a long one.
    fn half(&self, field: &str, opsel: usize, long: bool) -> String {
        match long {
            _ if !self.can.true16 || self.is_packed() => String::new(),
            true => format!("half=#{}", 11 + opsel),
            false => format!("half={field}[7]"),
        }
    }

    fn result(&self, index: usize, ty: &Type, long: bool, extension: Extension) -> String {
        match ty.is_mask() {
            true if ty.is_exec() && self.can.exec_only_compare => {
                if long { "usually(VDST,default=126)" } else { "" }.into()
            }
            true if long && index == 0 => "=VDST:mask".into(),
            true if long => "+scalar-result =SDST:mask".into(),
            true if index == 0 && extension == Extension::Sdwa && self.can.scalar_sdwa => {
                "=SDST:mask(chosen=SD)".into()
            }
            true => "=vcc()".into(),
            false => {
                let class = if ty.class.is_empty() { "v".into() } else { ty.class.clone() };
                format!("=VDST:{}({})", Type { class, ..ty.clone() }, self.half("VDST", 3, long))
            }
        }
    }

    fn source(&self, index: usize, ty: &Type, long: bool, extension: Extension) -> String {
        if ty.is_literal() {
            return format!("literal({})", ty.element);
        }
        if ty.is_mask() {
            return if long { format!("SRC{index}:{ty}") } else { "vcc()".into() };
        }
        let field = if long || index == 0 { format!("SRC{index}") } else { "VSRC1".into() };
        let allowed = match (extension, index) {
            (Extension::Dpp | Extension::Dpp8(_), _) if self.row.has(Trait::VgprDpp, false) => "v",
            (Extension::Sdwa, _) if self.can.scalar_sdwa => "vsc",
            (Extension::None, _) if long || index == 0 || !ty.class.is_empty() => "vascl",
            (Extension::Dpp | Extension::Dpp8(_), 1)
                if long && !self.row.has(Trait::Mix, false) && self.can.scalar_dpp =>
            {
                "vsc"
            }
            (Extension::Dpp | Extension::Dpp8(_), 2) => "vsc",
            _ => "v",
        };
        let wanted = if ty.class.is_empty() { "vscl" } else { &ty.class };
        let class: String = wanted.chars().filter(|letter| allowed.contains(*letter)).collect();
        let mut ty = Type { class: if class.is_empty() { "v".into() } else { class }, ..ty.clone() };
        let reads_lds = wanted == "vscl" && index == 0 && ty.bits <= 32 && !self.row.has(Trait::Reversed, false);
        if reads_lds && extension == Extension::None {
            ty.changes.push("+lds".into());
        }
        let modifiers = self.source_modifiers(index, &ty, long, extension);
        format!("{field}:{ty}({modifiers},{})", self.half(&field, index, long))
    }

    fn source_modifiers(&self, index: usize, ty: &Type, long: bool, extension: Extension) -> String {
        let float = ty.has("+neg") || (ty.is_float() && !ty.has("-neg"));
        let extended = format!("neg=SRC{index}_NEG,abs=SRC{index}_ABS");
        match extension {
            _ if self.row.has(Trait::Mix, false) => format!("neg=NEG[{index}],abs=NEG_HI[{index}]"),
            _ if self.is_packed() => String::new(),
            _ if long && float => format!("neg=NEG[{index}],abs=ABS[{index}]"),
            Extension::Sdwa if self.row.has(Trait::BareSdwa, false) => format!("scalar=S{index}"),
            Extension::Sdwa if float => format!("{extended},scalar=S{index}"),
            Extension::Sdwa => format!("sext=SRC{index}_SEXT,scalar=S{index}"),
            Extension::Dpp if float && !long => extended,
            _ => String::new(),
        }
    }

    /// Modifiers that an opcode lacks still print, so that the text shows what the bits ask for.
    fn forbidden(allowed: bool) -> &'static str {
        if allowed { "" } else { "+forbidden" }
    }

    /// A list with one bit of `field` for each source.
    fn list(&self, field: &str) -> String {
        let sources = self.signature.sources.iter().filter(|ty| !ty.is_mask());
        (0..sources.count()).map(|index| format!("{field}[{index}]")).collect::<Vec<_>>().join(",")
    }

    fn long_modifiers(&self, extension: Extension) -> String {
        let sources = self.signature.sources.iter().filter(|ty| !ty.is_mask()).count();
        let last = match self.signature.results.first() {
            Some(ty) if ty.is_exec() || ty.is_mask() && extension != Extension::None => "",
            Some(ty) if ty.is_mask() => "_",
            _ => "#14",
        };
        let bits: Vec<String> = (0..sources).map(|index| format!("#{}", 11 + index)).collect();
        let opsel = if self.has_opsel() {
            format!("bits(op_sel,{},{last},+picks-halves)", bits.join(","))
        } else {
            String::new()
        };
        let traits = self.row.trait_tokens(true);
        let (first, second) = if self.row.has(Trait::BeforeOpsel, false) { (traits, opsel) } else { (opsel, traits) };
        let (clamp, omod) = (Self::forbidden(self.has_clamp()), Self::forbidden(self.has_omod()));
        format!("{first} {second} flag(clamp,CLAMP,{clamp}) omod({omod})")
    }

    fn packed_modifiers(&self) -> String {
        let mix = self.row.has(Trait::Mix, false);
        let mut tokens = vec![if mix { "+mix".into() } else { String::new() }];
        let listed = if self.has_opsel() { self.signature.sources.len() } else { 0 };
        if listed > 0 {
            tokens.push(format!("bits(op_sel,{},+picks-halves)", self.list("OPSEL")));
            tokens.push(format!("bits(op_sel_hi,{},default={},+picks-halves)", self.list("OPSEL_HI"), u32::from(!mix)));
        }
        tokens.extend((listed..3).map(|index| format!("usually(OPSEL_HI[{index}],default=1)")));
        if self.row.has(Trait::Neg, !mix) {
            tokens.push(format!("bits(neg_lo,{}) bits(neg_hi,{})", self.list("NEG"), self.list("NEG_HI")));
        }
        tokens.push(format!("{} flag(clamp,CLAMP,{})", self.row.trait_tokens(true), Self::forbidden(self.has_clamp())));
        tokens.join(" ")
    }

    fn sdwa_modifiers(&self) -> String {
        let mut tokens = vec![self.row.trait_tokens(false)];
        if !self.signature.results.is_empty() && (!self.is_compare() || !self.can.scalar_sdwa) {
            tokens.push("flag(clamp,CLAMP)".into());
        }
        if self.row.has(Trait::SdwaSource, false) {
            tokens.push("omod() usually(DST_SEL,default=6)".into());
        } else if !self.is_compare() {
            let omod = Self::forbidden(self.has_omod() && self.has_float_result());
            tokens.push(format!("omod({omod}) select(dst_sel,DST_SEL,+selects-result) unused"));
        }
        let sources = self.signature.sources.iter().filter(|ty| !ty.is_mask()).count();
        tokens.extend((0..sources).map(|index| format!("select(src{index}_sel,SRC{index}_SEL)")));
        tokens.join(" ")
    }
}
