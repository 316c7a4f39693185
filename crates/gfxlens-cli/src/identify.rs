//! `gfxlens identify`

use anyhow::Result;
use gfxlens::identify::{self, Fit};
use gfxlens::{Generation, Target};
use serde_json::json;

use crate::args::{Format, Identify};
use crate::{Outcome, output, source};

/// Groups shown to people; the rest fit worse still.
const SHOWN_GROUPS: usize = 8;

pub fn run(args: &Identify) -> Result<Outcome> {
    let data = args.source.origin.data(None)?;
    let program = args.source.load(&data)?;
    let code = program.first_part();
    let fits = identify::rank(&code);
    anyhow::ensure!(fits.iter().any(|fit| fit.instructions > 0), "The input is only padding, which fits any GPU.");
    let text = match args.format {
        Format::Json => fits.iter().enumerate().map(|(index, fit)| as_json(index + 1, fit)).collect(),
        Format::Text => ranking(&fits) + &readings(&code.bytes),
    };
    output::write_all(None, text)?;
    args.source.advise(&data, &program, Target::new(fits[0].processors[0]));
    Ok(source::outcome(&program))
}

fn as_json(rank: usize, fit: &Fit) -> String {
    let object = json!({
        "rank": rank,
        "processors": fit.processors.iter().map(|processor| processor.name()).collect::<Vec<_>>(),
        "score": fit.score,
        "instructions": fit.instructions,
        "invalid": fit.invalid,
        "warnings": fit.warnings,
        "notes": fit.notes,
    });
    format!("{object}\n")
}

fn ranking(fits: &[Fit]) -> String {
    let heading = ["FIT", "INVALID", "WARNINGS", "NOTES", "PROCESSORS"].map(String::from).to_vec();
    let row = |fit: &Fit| {
        let names: Vec<&str> = fit.processors.iter().map(|processor| processor.name()).collect();
        let share = format!("{}.{}%", fit.score / 10, fit.score % 10);
        vec![share, fit.invalid.to_string(), fit.warnings.to_string(), fit.notes.to_string(), names.join(" ")]
    };
    gfxlens::diagram::table(
        "",
        &[heading].into_iter().chain(fits.iter().take(SHOWN_GROUPS).map(row)).collect::<Vec<_>>(),
    )
}

/// For what may be a single instruction, the ranking says little: show how each generation reads it.
fn readings(bytes: &[u8]) -> String {
    let readings = identify::readings(bytes);
    if readings.iter().all(|reading| reading.instruction.size() < bytes.len()) {
        return String::new();
    }
    let row = |reading: &identify::Reading| {
        let generations: Vec<&str> = reading.generations.iter().copied().map(Generation::name).collect();
        vec![reading.instruction.to_string(), reading.instruction.status().name().into(), generations.join(" ")]
    };
    let heading = ["READS AS", "STATUS", "GENERATIONS"].map(String::from).to_vec();
    format!(
        "\n{}",
        gfxlens::diagram::table("", &[heading].into_iter().chain(readings.iter().map(row)).collect::<Vec<_>>())
    )
}
