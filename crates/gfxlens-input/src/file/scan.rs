//! Finds the code objects in a file, through every container that wraps them.

use std::ops::Range;

use object::read::archive::ArchiveFile;
use object::{Object, ObjectSection};

use super::bundle::{self, Contents};
use super::elf::{self, Elf};
use super::{opencl, target_id};
use crate::contents::Place;
use crate::error::Error;
use crate::sniff::magic::{self, BUNDLE, COMPRESSED_BUNDLE, ELF, Format, OFFLOAD_BINARY};

pub(super) const CODE_OBJECT: &str = "code object";
pub(super) const OPENCL_BINARY: &str = "OpenCL binary";
const HOST_FILE: &str = "host file with GPU code";

/// A Windows program keeps only eight letters of a section's name.
const FAT_SECTIONS: [&[u8]; 4] = [b".hip_fatbin", b".hip_fat", b".llvm.offloading", b".llvm.of"];

pub(super) struct Scanner<'a> {
    file: &'a [u8],
    /// Each with its target id.
    pub found: Vec<(String, Place)>,
    pub decompressed: Vec<Vec<u8>>,
    limit: usize,
    /// What is left of the limit.
    room: usize,
    /// How many more bytes of sections may be scanned. Sections that overlap run out of it.
    unscanned: usize,
    member: Option<String>,
}

/// What a file is, and what to say if nothing was found in it.
pub(super) struct Kind {
    pub name: &'static str,
    pub if_empty: String,
}

impl<'a> Scanner<'a> {
    pub fn new(file: &'a [u8], limit: usize) -> Scanner<'a> {
        Scanner { file, found: vec![], decompressed: vec![], limit, room: limit, unscanned: file.len(), member: None }
    }

    /// Scans a whole file, or a member of an archive.
    pub fn scan(&mut self, range: Range<usize>) -> Result<Kind, Error> {
        let kind = |name, if_empty: &str| Kind { name, if_empty: if_empty.into() };
        match magic::container(&self.file[range.clone()]) {
            Some(Format::Elf) => self.elf(range),
            Some(Format::Gallium(inner)) => {
                let inner = range.start + inner.start..range.start + inner.end;
                Ok(Kind { name: OPENCL_BINARY, ..self.elf(inner)? })
            }
            Some(Format::Windows) => {
                self.windows(range)?;
                Ok(kind(HOST_FILE, "This Windows file has no .hip_fat section with AMD GPU code."))
            }
            Some(Format::Archive) => {
                self.archive()?;
                Ok(kind("static archive", "No member of this archive holds AMD GPU machine code."))
            }
            Some(Format::Offload) | None => {
                self.run_of_bundles(range, true)?;
                Ok(kind("offload bundle", "This offload bundle holds no code for an AMD GPU."))
            }
        }
    }

    fn add(&mut self, id: String, buffer: usize, bytes: Range<usize>, kernel: Option<String>) {
        if !bytes.is_empty() {
            self.found.push((id, Place { buffer, bytes, member: self.member.clone(), kernel }));
        }
    }

    fn elf(&mut self, range: Range<usize>) -> Result<Kind, Error> {
        let elf = Elf::parse(&self.file[range.clone()], false)?;
        let within = |bytes: Range<usize>| range.start + bytes.start..range.start + bytes.end;
        let if_empty =
            format!("This ELF file is for {}, and has no .hip_fatbin section with AMD GPU code.", machine(&elf));
        let name = if elf.is_for_gpu() {
            self.add(target_id::of(&elf), 0, range.clone(), None);
            CODE_OBJECT
        } else if opencl::is_binary(&elf) {
            let opencl::Binary { id, parts } = opencl::read(&elf)?;
            parts.into_iter().for_each(|(kernel, bytes)| self.add(id.clone(), 0, within(bytes), kernel));
            return Ok(Kind { name: OPENCL_BINARY, if_empty: "This OpenCL binary has no machine code.".into() });
        } else {
            for section in elf.sections.iter().filter(|section| holds_gpu_code(section.name)) {
                self.host_section(section.name, within(section.bytes()?))?;
            }
            HOST_FILE
        };
        Ok(Kind { name, if_empty })
    }

    fn windows(&mut self, range: Range<usize>) -> Result<(), Error> {
        let corrupt = |cause| Error(format!("The Windows file is truncated or corrupt: {cause}."));
        for section in object::File::parse(&self.file[range.clone()]).map_err(corrupt)?.sections() {
            let name = section.name_bytes().map_err(corrupt)?;
            if holds_gpu_code(name) {
                let size = section.data().map_err(corrupt)?.len();
                let offset = section.file_range().filter(|_| size > 0).map_or(0, |(offset, _)| offset as usize);
                self.host_section(name, range.start + offset..range.start + offset + size)?;
            }
        }
        Ok(())
    }

    fn host_section(&mut self, name: &[u8], bytes: Range<usize>) -> Result<(), Error> {
        self.unscanned = self.unscanned.checked_sub(bytes.len()).ok_or_else(|| elf::corrupt("its sections overlap"))?;
        match name.strip_prefix(BUNDLE).map(bundle::target_id) {
            Some(Some(id)) => self.add(id, 0, bytes, None),
            Some(None) => {}
            None => self.run_of_bundles(bytes, true)?,
        }
        Ok(())
    }

    fn archive(&mut self) -> Result<(), Error> {
        const LONGEST_NAME: usize = 256;
        let corrupt = |cause| Error(format!("The archive is truncated or corrupt: {cause}."));
        for member in ArchiveFile::parse(self.file).map_err(corrupt)?.members() {
            let member = member.map_err(corrupt)?;
            let data = member.data(self.file).map_err(corrupt)?;
            if magic::container(data).is_none_or(|format| format == Format::Archive) {
                continue;
            }
            let name = String::from_utf8_lossy(&member.name()[..member.name().len().min(LONGEST_NAME)]);
            let name = gfxlens::listing::printable(&name);
            self.member = Some(name.clone());
            let start = member.file_range().0 as usize;
            self.scan(start..start + data.len()).map_err(|error| Error(format!("In the member {name}: {error}")))?;
        }
        Ok(())
    }

    /// Reads the containers that follow one another, with zeros between them.
    fn run_of_bundles(&mut self, mut range: Range<usize>, may_nest: bool) -> Result<(), Error> {
        while let Some(padding) = self.file[range.clone()].iter().position(|&byte| byte != 0) {
            range.start += padding;
            let data = &self.file[range.clone()];
            range.start += if data.starts_with(BUNDLE) {
                self.add_images(bundle::plain(data)?, 0, range.start)
            } else if data.starts_with(COMPRESSED_BUNDLE) {
                let (length, plain) = bundle::decompress(data, self.room, self.limit)?;
                self.room -= plain.len();
                self.add_images(bundle::plain(&plain)?, self.decompressed.len() + 1, 0);
                self.decompressed.push(plain);
                length
            } else if data.starts_with(OFFLOAD_BINARY) {
                self.offload_binary(bundle::offload_binary(data)?, range.start, may_nest)?
            } else {
                return Err(Error(format!("The data at offset {:#x} is not an offload bundle.", range.start)));
            };
        }
        Ok(())
    }

    /// Returns the container's length, as does the one below.
    fn add_images(&mut self, contents: Contents, buffer: usize, base: usize) -> usize {
        for image in contents.images {
            self.add(image.id.unwrap_or_default(), buffer, base + image.bytes.start..base + image.bytes.end, None);
        }
        contents.length
    }

    /// An image is a code object, a bundle of them, or code that is not compiled yet.
    fn offload_binary(&mut self, contents: Contents, base: usize, may_nest: bool) -> Result<usize, Error> {
        let mut room = contents.length;
        for image in contents.images {
            let bytes = base + image.bytes.start..base + image.bytes.end;
            room = room
                .checked_sub(bytes.len())
                .ok_or_else(|| Error("The offload binary is corrupt: its images overlap.".into()))?;
            let data = &self.file[bytes.clone()];
            if data.starts_with(ELF) {
                if let Some(elf) = Some(Elf::parse(data, true)?).filter(Elf::is_for_gpu) {
                    self.add(target_id::of(&elf), 0, bytes, None);
                }
            } else if may_nest && magic::container(data) == Some(Format::Offload) {
                self.run_of_bundles(bytes, false)?;
            } else {
                self.add(image.id.unwrap_or_else(|| "unfinished code".into()), 0, bytes, None);
            }
        }
        Ok(contents.length)
    }
}

fn holds_gpu_code(section: &[u8]) -> bool {
    FAT_SECTIONS.contains(&section) || section.starts_with(BUNDLE)
}

fn machine(elf: &Elf) -> String {
    match object::elf::Machine(elf.machine) {
        object::elf::EM_X86_64 => "x86-64".into(),
        object::elf::EM_386 => "x86".into(),
        object::elf::EM_AARCH64 => "AArch64".into(),
        object::elf::EM_CUDA => "an NVIDIA GPU".into(),
        other => format!("machine {}", other.0),
    }
}
