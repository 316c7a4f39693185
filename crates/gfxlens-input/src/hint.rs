//! The target that a text names.

use gfxlens::{Generation, Llvm, Processor, Target};

/// A text says what it is for near its top, so the rest of a large one is not searched.
const SEARCHED_BYTES: usize = 256 << 10;

/// The first target that the text names in a `-mcpu=` (with that line's `-mattr=` and `-llvm=`), a triple, a `.gpu` directive
/// or RGA's `asic()`.
pub fn target_hint(text: &str) -> Option<Target> {
    let text = &text[..text.floor_char_boundary(SEARCHED_BYTES)];
    let target = candidates(text).find_map(|line| Some(with_attributes(named_in(line)?, line)))?;
    // A compiler's output gives the wave size only in each kernel's descriptor.
    let mut waves = after(text, ".amdhsa_wavefront_size32 ").peekable();
    let is_wide = waves.peek().is_some() && waves.all(|value| value.starts_with('0'));
    Some(if is_wide { target.with_wave(gfxlens::WaveSize::Wave64) } else { target })
}

/// The first name of the form `gfx1400` that the text gives in such a place, and that is no processor of ours.
pub(crate) fn unknown_processor(text: &str) -> Option<&str> {
    let ids = candidates(&text[..text.floor_char_boundary(SEARCHED_BYTES)]).flat_map(ids_in);
    let is_like_one = |name: &&str| name.strip_prefix("gfx").is_some_and(|rest| rest.starts_with(char::is_numeric));
    ids.filter_map(|id| id.split([':', ',', '+']).next())
        .filter(is_like_one)
        .find(|name| Processor::find(name).is_none())
}

/// The lines that can name a target. A text with none is searched whole, which is quick.
fn candidates(text: &str) -> impl Iterator<Item = &str> {
    let has_sign = |text: &&str| ["-mcpu", ".gpu", "amdg", "-arch=", "asic("].iter().any(|sign| text.contains(sign));
    Some(text).filter(has_sign).into_iter().flat_map(str::lines).filter(has_sign)
}

fn ids_in(line: &str) -> impl Iterator<Item = &str> {
    let flags = ["-mcpu=", "-mcpu ", "--offload-arch=", ".gpu "].into_iter().flat_map(|key| after(line, key));
    let triples = after(line, "amdgcn-").flat_map(|rest| word(rest).find("-gfx").map(|dash| &rest[dash + 1..]));
    flags.chain(triples).map(word)
}

fn named_in(line: &str) -> Option<Target> {
    let by_name = ids_in(line).find_map(|id| Target::parse(id).ok());
    let by_triple = || after(line, "amdgpu").find_map(subarchitecture);
    by_name.or_else(|| by_triple().or_else(|| asic(line)).map(Target::new))
}

/// `asic(GFX10_3)` and `asic(VI)` name a generation, for which its usual processor stands.
fn asic(line: &str) -> Option<Processor> {
    let name = line.trim_start().strip_prefix("asic(")?.split_once(')')?.0.to_ascii_lowercase().replace('_', ".");
    let name = match name.as_str() {
        "si" => "gfx6",
        "ci" => "gfx7",
        "vi" => "gfx8",
        "gfx10" => "gfx10.1",
        name => name,
    };
    // A stepping may follow: `GFX10.1.10`.
    let shorter = std::iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0));
    Processor::find(name).or_else(|| shorter.filter_map(Generation::find).next().map(Generation::representative))
}

/// The triple `amdgpu12.50` is gfx1250, and `amdgpu10.3` the generic target of that generation.
fn subarchitecture(rest: &str) -> Option<Processor> {
    let version = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').next()?;
    let name = match version.split_once('.') {
        Some((major, minor)) if minor.len() == 2 => format!("gfx{major}{minor}"),
        Some((major, minor)) => format!("gfx{major}-{minor}-generic"),
        None => format!("gfx{version}-generic"),
    };
    Processor::find(&name)
}

/// Features that do not bear on decoding are passed over.
fn with_attributes(target: Target, line: &str) -> Target {
    let llvm = after(line, "-llvm=").find_map(|rest| Llvm::find(word(rest).parse().ok()?));
    let target = llvm.map_or(target, |llvm| target.with_llvm(llvm));
    let attributes = after(line, "-mattr=").flat_map(|list| word(list).split(','));
    attributes.fold(target, |target, attribute| target.with_attributes(attribute).unwrap_or(target))
}

fn after<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    text.match_indices(key).map(|(start, key)| &text[start + key.len()..])
}

fn word(text: &str) -> &str {
    let text = text.trim_start_matches(['"', '\'']);
    let longest = &text[..text.floor_char_boundary(200)];
    longest.split(|c: char| !c.is_ascii_alphanumeric() && !"-+:,_".contains(c)).next().unwrap_or_default()
}
