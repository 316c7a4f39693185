//! Any code can be analysed, and its blocks cover each function's rows.

#![no_main]

use gfxlens::analysis::{Analysis, functions};
use gfxlens::listing::{Code, Listing};
use gfxlens::{Register, RegisterFile};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((target, code)) = gfxlens_fuzz::split_target(data) else { return };
    let listing = Listing::new(Code::new(code, 0), target);
    for function in functions(&listing) {
        let analysis = Analysis::new(&listing, &function);
        assert!(analysis.blocks().iter().flat_map(|block| block.rows.clone()).eq(function.rows.clone()));
        let (row, register) = (analysis.peak().0, Register::new(RegisterFile::Vector, 0));
        let related = [analysis.definitions(row, register), analysis.uses(row, register), analysis.waits_for(row)];
        let found = analysis.findings().iter().flat_map(|finding| [finding.row, finding.cause]);
        assert!(
            found
                .chain(related.concat())
                .chain(analysis.unknowns().iter().map(|own| own.row))
                .all(|row| function.rows.contains(&row))
        );
    }
});
