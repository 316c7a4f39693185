//! `-I` and `-defsym`: the files and symbols that a source draws on.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use gfxlens_input::{Companions, TEXT_LIMIT, decode_text};

/// As in llvm-mc, a name is tried as it is and then in each folder. The source's own folder comes last.
pub fn companions(source: Option<&Path>, folders: &[PathBuf], symbols: &[(String, i64)]) -> Companions {
    let own = source.and_then(Path::parent).map(Path::to_owned);
    let folders: Vec<PathBuf> = [PathBuf::new()].into_iter().chain(folders.iter().cloned()).chain(own).collect();
    let mut companions = Companions::default();
    companions.symbols = symbols.to_vec();
    companions.find_with(move |name| {
        for path in folders.iter().map(|folder| folder.join(name)).filter(|path| !path.is_dir()) {
            let mut bytes = vec![];
            // UTF-16 takes twice the room, and a byte more shows that a file is too long.
            match File::open(&path).and_then(|file| file.take(2 * TEXT_LIMIT as u64 + 1).read_to_end(&mut bytes)) {
                Ok(_) => return decode_text(&bytes).map(String::from).map_err(|error| error.to_string()),
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
                Err(error) => return Err(format!("{}: {error}", path.display())),
            }
        }
        Err("no such file was found; give its folder with -I".into())
    });
    companions
}

/// `NAME=VALUE`, with an integer as the assembler reads one.
pub fn definition(text: &str) -> Result<(String, i64), String> {
    let (name, value) = text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("give NAME=VALUE")?;
    let unsigned = value.strip_prefix('-').unwrap_or(value).to_ascii_lowercase();
    let prefixes = [("0x", 16), ("0b", 2), ("0o", 8), ("0", 8)];
    let prefixed = |(prefix, radix)| Some((unsigned.strip_prefix(prefix).filter(|digits| !digits.is_empty())?, radix));
    let (digits, radix) = prefixes.into_iter().find_map(prefixed).unwrap_or((&unsigned, 10));
    let size = u64::from_str_radix(digits, radix).map_err(|_| format!("`{value}` is not an integer"))? as i64;
    Ok((name.into(), if value.starts_with('-') { size.wrapping_neg() } else { size }))
}
