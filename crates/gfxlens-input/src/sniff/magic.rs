//! The bytes by which formats are known. Each test is long enough that machine code does not pass it by chance.

use std::ops::Range;

use memchr::memmem;

pub(crate) const ELF: &[u8] = b"\x7fELF";
pub(crate) const BUNDLE: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
pub(crate) const COMPRESSED_BUNDLE: &[u8] = b"CCOB";
pub(crate) const OFFLOAD_BINARY: &[u8] = b"\x10\xff\x10\xad";

/// A few instructions can look like text or start like a known file by chance. More bytes than this do not.
pub(crate) const AMBIGUOUS_BYTES: usize = 32;

/// A format that can hold code objects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Elf,
    /// Any of clang's three, or a run of them.
    Offload,
    Archive,
    /// A program, a DLL or an object file.
    Windows,
    /// A program binary of Mesa's older OpenCL driver, and the ELF file in it.
    Gallium(Range<usize>),
}

pub(crate) fn container(file: &[u8]) -> Option<Format> {
    let starts = |magics: &[&[u8]]| magics.iter().any(|magic| file.starts_with(magic));
    if starts(&[ELF]) {
        Some(Format::Elf)
    } else if starts(&[BUNDLE, COMPRESSED_BUNDLE, OFFLOAD_BINARY]) {
        Some(Format::Offload)
    } else if starts(&[b"!<arch>\n"]) {
        Some(Format::Archive)
    } else if starts(&[b"MZ\x90\0", b"MZx\0\x01\0", b"MZP\0\x02\0", b"\0\0\xff\xff\x02\0\x64\x86"]) || is_coff(file) {
        Some(Format::Windows)
    } else {
        gallium(file).map(Format::Gallium)
    }
}

/// An object file starts with nothing but its machine, so its empty optional header and a section's name count too.
fn is_coff(file: &[u8]) -> bool {
    let is_name = |name: &[u8]| b"./".contains(&name[0]) && name.iter().all(|&c| c == 0 || c.is_ascii_graphic());
    matches!(file, [0x64, 0x86 | 0xaa, ..] | [0x4c, 0x01, ..])
        && file.get(16..18) == Some(&[0, 0])
        && file.get(20..28).is_some_and(is_name)
}

/// There is no magic: a count of kernels and their arguments come first, and then the ELF file after its size,
/// which is given both with and without the four bytes that hold it.
fn gallium(file: &[u8]) -> Option<Range<usize>> {
    const LONGEST_HEADER: usize = 1 << 20;
    let number = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
    number(0).filter(|kernels| (1..0x1_0000).contains(kernels))?;
    let start = memmem::find(&file[..file.len().min(LONGEST_HEADER)], ELF)?;
    let size = number(start.checked_sub(4)?)?;
    (number(start.checked_sub(8)?)? == size.checked_add(4)?).then(|| start..start.saturating_add(size).min(file.len()))
}

/// The offset of a code object's header inside other bytes.
pub(crate) fn embedded_code_object(bytes: &[u8]) -> Option<usize> {
    const MACHINE: Range<usize> = 18..20;
    memmem::find_iter(bytes, b"\x7fELF\x02\x01\x01").find(|&start| bytes[start..].get(MACHINE) == Some(&[0xe0, 0]))
}

const UNPACK: &str = "Unpack it first.";
const COMPILE: &str = "Compile it for a GPU first.";
const PASTE: &str = "Paste the text instead.";
const OTHER_PROCESSOR: &str = "It holds code for another processor.";
const EXPORT: &str = "Save the pipeline's code object or its disassembly from that tool, and open that.";

/// An offset, the bytes there, the name, and what to do.
const FOREIGN: &[(usize, &[u8], &str, &str)] = &[
    (0, b"BC\xc0\xde", "LLVM bitcode", COMPILE),
    (0, b"\xde\xc0\x17\x0b\0\0\0\0", "LLVM bitcode", COMPILE),
    (0, b"\x03\x02\x23\x07", "SPIR-V", COMPILE),
    (0, b"DXBC", "a DirectX shader container", COMPILE),
    (0, b"!<thin>\n", "a thin archive", "It only names its members: open those."),
    (0, b"B00P\x01\0\0\0", "an RGP capture", EXPORT),
    (0, b"AMD_RDF ", "a capture for RGP or another Radeon tool", EXPORT),
    (0, b"RDOC\0\0\0\0", "a RenderDoc capture", EXPORT),
    (0, b"\x1f\x8b\x08", "a gzip file", UNPACK),
    (0, b"\x28\xb5\x2f\xfd", "a zstd file", UNPACK),
    (0, b"\xfd7zXZ\0", "an xz file", UNPACK),
    (4, b"1AY&SY", "a bzip2 file", UNPACK),
    (0, b"PK\x03\x04", "a zip archive", UNPACK),
    (0, b"7z\xbc\xaf\x27\x1c", "a 7z archive", UNPACK),
    (0, b"Rar!\x1a\x07", "a RAR archive", UNPACK),
    (257, b"ustar\0", "a tar archive", UNPACK),
    (257, b"ustar  \0", "a tar archive", UNPACK),
    (0, b"\xcf\xfa\xed\xfe", "a Mach-O file", OTHER_PROCESSOR),
    (0, b"\xca\xfe\xba\xbe\0\0\0", "a Mach-O file", OTHER_PROCESSOR),
    (0, b"\x50\xed\x55\xba\x01\0", "an NVIDIA fat binary", OTHER_PROCESSOR),
    (0, b"\0asm\x01\0\0\0", "WebAssembly", OTHER_PROCESSOR),
    (0, b"\x89PNG", "a PNG picture", PASTE),
    (6, b"JFIF\0", "a JPEG picture", PASTE),
    (6, b"Exif\0", "a JPEG picture", PASTE),
    (0, b"\xff\xd8\xff\xdb\0", "a JPEG picture", PASTE),
    (0, b"\xff\xd8\xff\xee\0\x0eAdobe", "a JPEG picture", PASTE),
    (0, b"GIF87a", "a GIF picture", PASTE),
    (0, b"GIF89a", "a GIF picture", PASTE),
    (8, b"WEBPVP8", "a WebP picture", PASTE),
    (4, b"ftypheic", "a HEIC picture", PASTE),
    (4, b"ftypavif", "an AVIF picture", PASTE),
    (0, b"%PDF-", "a PDF file", PASTE),
];

/// Completes "This is …" for a format that is known not to be AMD GPU code.
pub(crate) fn foreign(file: &[u8]) -> Option<String> {
    let listed = FOREIGN.iter().find(|(at, magic, ..)| file.get(*at..).is_some_and(|rest| rest.starts_with(magic)));
    let (name, advice) = listed.map(|&(.., name, advice)| (name, advice)).or_else(|| Some((picture(file)?, PASTE)))?;
    Some(format!("{name}, not AMD GPU machine code. {advice}"))
}

/// Pictures whose magic is too short to go by alone. An offset or a size after it must fit the file.
fn picture(file: &[u8]) -> Option<&'static str> {
    let is_inside = |offset: u32| offset >= 8 && (offset as usize) < file.len();
    match *file {
        [b'B', b'M', a, b, c, d, ..] if u32::from_le_bytes([a, b, c, d]) as usize == file.len() => {
            Some("a BMP picture")
        }
        [b'I', b'I', b'*', 0, a, b, c, d, ..] if is_inside(u32::from_le_bytes([a, b, c, d])) => Some("a TIFF picture"),
        [b'M', b'M', 0, b'*', a, b, c, d, ..] if is_inside(u32::from_be_bytes([a, b, c, d])) => Some("a TIFF picture"),
        _ => None,
    }
}
