//! `gfxlens targets`

use anyhow::{Result, ensure};
use gfxlens::{Processor, Relative};

use crate::args::{Format, Targets};
use crate::{Outcome, json, output};

pub fn run(args: &Targets) -> Result<Outcome> {
    let search = args.search.as_deref().unwrap_or_default();
    let processors: Vec<Processor> = Processor::all().filter(|&processor| matches(processor, search)).collect();
    ensure!(!processors.is_empty(), "No processor, generation or product is named like `{search}`.");
    let relatives = Relative::all().filter(|relative| !search.is_empty() && is_like(relative.names(), search));
    relatives.for_each(|relative| output::say("note", &relative.to_string()));
    let text = match args.format {
        Format::Json => json::lines(processors.into_iter().map(gfxlens_report::Processor::from)),
        Format::Text => {
            let heading = ["PROCESSOR", "GENERATION", "WAVE", "ALIASES", "PRODUCTS"].map(String::from).to_vec();
            gfxlens::diagram::table(
                "",
                &[heading].into_iter().chain(processors.into_iter().map(as_row)).collect::<Vec<_>>(),
            )
            .into()
        }
    };
    output::write_all(None, text)?;
    Ok(Outcome::Done)
}

fn matches(processor: Processor, search: &str) -> bool {
    let own = [processor.name(), processor.generation().name(), processor.generation().title()];
    let relatives = processor.relatives().flat_map(Relative::names);
    is_like(own.into_iter().chain(processor.aliases()).chain(processor.products()).chain(relatives), search)
}

fn is_like<'a>(mut names: impl Iterator<Item = &'a str>, search: &str) -> bool {
    let plain = |text: &str| text.to_lowercase().replace(' ', "");
    names.any(|name| plain(name).contains(&plain(search)))
}

fn as_row(processor: Processor) -> Vec<String> {
    vec![
        processor.name().into(),
        processor.generation().title().into(),
        gfxlens_report::Processor::from(processor).waves.iter().map(u32::to_string).collect::<Vec<_>>().join(","),
        processor.aliases().chain(processor.relatives().map(Relative::name)).collect::<Vec<_>>().join(" "),
        match processor.has_manual() {
            true => processor.products().collect::<Vec<_>>().join(", "),
            false => "(AMD has published no manual; names are LLVM's)".into(),
        },
    ]
}
