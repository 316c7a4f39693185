//! `gfxlens link`

use anyhow::{Result, ensure};
use gfxlens_input::TEXT_LIMIT;
use gfxlens_input::link::{LONGEST_URL, Link};

use crate::source::{Opened, no_target};
use crate::{Outcome, args, output};

/// Mail and chat programs wrap or cut what is longer than a line, so such a link carries a check.
const LONGEST_UNCHECKED: usize = 72;

pub fn run(args: &args::Link) -> Result<Outcome> {
    let data = args.source.origin.data(None)?;
    let opened = args.source.open(&data)?;
    let loaded = args.source.load(&opened)?;
    let target = loaded.target.ok_or_else(no_target)?;
    let count = loaded.parts.len();
    ensure!(count == 1, "{count} functions match, and a link holds one. Give more of its name.");
    let code = loaded.first_part();
    let is_whole = code.bytes.len() == loaded.code.bytes.len() && args.source.base.is_none();
    let link = match (&opened, loaded.shape) {
        // The text itself keeps its labels, marks and comments.
        (Opened::Text(text, _), Some(shape)) if is_whole => {
            Link::new().with_target(target).with("fmt", shape.name()).with("in", &**text)
        }
        _ => {
            ensure!(code.bytes.len() <= TEXT_LIMIT / 5, "{TOO_LONG}");
            let wave = code.symbols.first().and_then(|symbol| symbol.wave).unwrap_or(target.wave());
            let link = Link::new().with_target(target.with_wave(wave)).with_code(&code.bytes);
            if code.address_of(0) == 0 { link } else { link.with("base", format!("{:#x}", code.address_of(0))) }
        }
    };
    let fragment = Some(link.to_string()).filter(|plain| plain.len() <= LONGEST_UNCHECKED);
    let fragment = fragment.unwrap_or_else(|| link.to_checked_string());
    let url = format!("{}#{fragment}\n", args.url.split('#').next().unwrap_or_default());
    ensure!(url.len() <= LONGEST_URL, "{TOO_LONG}");
    output::write_all(None, url)?;
    Ok(loaded.outcome)
}

const TOO_LONG: &str =
    "The link would be too long for a browser. Choose a part with --symbol, or --start and --length.";
