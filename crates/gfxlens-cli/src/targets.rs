//! `gfxlens targets`

use anyhow::{Result, ensure};
use gfxlens::{Processor, WaveSize};
use serde_json::json;

use crate::args::{Format, Targets};
use crate::{Outcome, output};

pub fn run(args: &Targets) -> Result<Outcome> {
    let search = args.search.as_deref().unwrap_or_default();
    let processors: Vec<Processor> = Processor::all().filter(|&processor| matches(processor, search)).collect();
    ensure!(!processors.is_empty(), "No processor, generation or product is named like `{search}`.");
    let text = match args.format {
        Format::Json => processors.into_iter().map(as_json).collect(),
        Format::Text => {
            let heading = ["PROCESSOR", "GENERATION", "WAVE", "ALIASES", "PRODUCTS"].map(String::from).to_vec();
            output::table("", &[heading].into_iter().chain(processors.into_iter().map(as_row)).collect::<Vec<_>>())
        }
    };
    output::write_all(None, text)?;
    Ok(Outcome::Done)
}

fn matches(processor: Processor, search: &str) -> bool {
    let own = [processor.name(), processor.generation().name(), processor.generation().title()];
    let plain = |text: &str| text.to_lowercase().replace(' ', "");
    own.into_iter()
        .chain(processor.aliases())
        .chain(processor.products())
        .any(|name| plain(name).contains(&plain(search)))
}

fn wave_sizes(processor: Processor) -> impl Iterator<Item = u32> {
    [WaveSize::Wave32, WaveSize::Wave64].into_iter().filter(move |&wave| processor.supports(wave)).map(WaveSize::lanes)
}

fn as_row(processor: Processor) -> Vec<String> {
    vec![
        processor.name().into(),
        processor.generation().title().into(),
        wave_sizes(processor).map(|lanes| lanes.to_string()).collect::<Vec<_>>().join(","),
        processor.aliases().collect::<Vec<_>>().join(" "),
        processor.products().collect::<Vec<_>>().join(", "),
    ]
}

fn as_json(processor: Processor) -> String {
    let object = json!({
        "name": processor.name(),
        "generation": processor.generation().name(),
        "title": processor.generation().title(),
        "generic": processor.is_generic(),
        "waves": wave_sizes(processor).collect::<Vec<_>>(),
        "aliases": processor.aliases().collect::<Vec<_>>(),
        "products": processor.products().collect::<Vec<_>>(),
    });
    format!("{object}\n")
}
