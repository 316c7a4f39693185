//! PS4 shaders. They are raw code, followed by tables and a footer that starts with `OrbShdr`.

use std::ops::Range;

use gfxlens::listing::Code;
use memchr::memmem;

pub(super) const GPU: &str = "PS4";

const SIGNATURE: &[u8] = b"OrbShdr";
const FOOTER_SIZE: usize = 28;
/// The footer's dword whose upper 24 bits are the size of the code.
const FOOTER_CODE_SIZE: usize = 8;
/// The compiler starts a shader with `s_mov_b32 vcc_hi, N`, where the footer is 8 × (N + 1) bytes from that start.
const OPENING: [u8; 4] = 0xbeeb_03ff_u32.to_le_bytes();
/// A shader file has this in the headers before its code, and reflection data after the footer.
const FILE_HEADER: &[u8] = b"Shdr";
/// More than the tables between the code and the footer can take.
const MOST_TABLE_BYTES: usize = 2048;

/// Marks what is not code around each shader as data, and says whether there was a shader.
pub(super) fn mark_data(code: &mut Code) -> bool {
    let bytes = &code.bytes;
    let (mut data, mut done, mut is_file) = (vec![], 0, false);
    for footer in memmem::find_iter(bytes, SIGNATURE).filter(|footer| footer.is_multiple_of(4)) {
        let Some(shader) = shader_before(bytes, done..footer) else { continue };
        if memmem::find(&bytes[done..shader.start], FILE_HEADER).is_some() {
            is_file = true;
            data.push(done..shader.start);
        }
        done = bytes.len().min(footer + FOOTER_SIZE);
        data.push(shader.end..done);
    }
    if is_file {
        data.push(done..bytes.len());
    }
    let has_shader = !data.is_empty();
    data.into_iter().for_each(|range| code.add_data(range));
    has_shader
}

/// The code of the shader whose footer follows a range. Where its start is not to be found, it is the whole range.
fn shader_before(bytes: &[u8], range: Range<usize>) -> Option<Range<usize>> {
    let dword = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (before, footer) = (bytes.get(range.clone())?, range.end);
    let size = dword(footer + FOOTER_CODE_SIZE)? >> 8;
    let leads_here = |&start: &usize| dword(start + 4).is_some_and(|n| (n as u64 + 1) * 8 == (footer - start) as u64);
    let opening = memmem::find_iter(before, &OPENING).map(|at| range.start + at).find(leads_here);
    let start = opening.unwrap_or(range.start);
    let tables = (footer - start).checked_sub(size).filter(|_| size > 0 && size.is_multiple_of(4));
    let is_trusted = tables.is_some_and(|tables| opening.is_some() || tables <= MOST_TABLE_BYTES);
    Some(start..if is_trusted { start + size } else { footer })
}
