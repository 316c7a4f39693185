//! `gfxlens link`

use anyhow::{Result, ensure};
use gfxlens_input::link::{LONGEST_URL, Link};
use gfxlens_input::{OpenError, TEXT_LIMIT, decode_text};

use crate::source::{self, with_advice};
use crate::{Outcome, args, output};

/// Mail and chat programs wrap or cut what is longer than a line, so such a link carries a check.
const LONGEST_UNCHECKED: usize = 72;

pub fn run(args: &args::Link) -> Result<Outcome> {
    let data = args.source.origin.data(None)?;
    let program = args.source.load(&data)?;
    let target = program.target.ok_or(OpenError::NoTarget).map_err(with_advice)?;
    let count = program.parts.len();
    ensure!(count == 1, "{count} functions match, and a link holds one. Give more of its name.");
    let code = program.first_part();
    let is_whole = code.bytes.len() == program.code.bytes.len() && args.source.base.is_none();
    let link = match program.shape {
        // The text itself keeps its labels, marks and comments.
        Some(shape) if is_whole && program.container.is_none() => {
            Link::new().with_target(target).with("fmt", shape.name()).with("in", decode_text(&data)?)
        }
        _ => {
            ensure!(code.bytes.len() <= TEXT_LIMIT / 5, "{TOO_LONG}");
            let wave = code.symbols.first().and_then(|symbol| symbol.wave).unwrap_or(target.wave());
            Link::new().with_placed_code(&code, target.with_wave(wave))
        }
    };
    let fragment = Some(link.to_string()).filter(|plain| plain.len() <= LONGEST_UNCHECKED);
    let fragment = fragment.unwrap_or_else(|| link.to_checked_string());
    let url = format!("{}#{fragment}\n", args.url.split('#').next().unwrap_or_default());
    ensure!(url.len() <= LONGEST_URL, "{TOO_LONG}");
    output::write_all(None, url)?;
    Ok(source::outcome(&program))
}

const TOO_LONG: &str =
    "The link would be too long for a browser. Choose a part with --symbol, or --start and --length.";
