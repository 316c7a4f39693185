//! Saving a file with its edits.

use super::Session;
use super::document::Patch;
use super::file;
use crate::browser;
use std::rc::Rc;

/// What is needed to write an edited file, however the session goes on meanwhile.
pub struct Download {
    handle: web_sys::File,
    patches: Vec<Patch>,
}

impl Session {
    /// The open file, with the edits to all of its entries.
    pub fn download(&self) -> Option<Download> {
        Some(Download { handle: self.document.file()?.handle.clone()?, patches: self.document.input.patches.clone() })
    }

    pub fn mark_saved(&mut self, download: &Download) {
        self.saved = download.patches.last().map(|patch| patch.bytes.clone());
    }

    /// Whether a reload would lose edits. Those of a text are in the address.
    pub fn has_unsaved_edits(&self) -> bool {
        let is_saved = |patch: &Patch| self.saved.as_ref().is_some_and(|saved| Rc::ptr_eq(saved, &patch.bytes));
        self.document.input.patches.last().is_some_and(|patch| !is_saved(patch))
    }
}

impl Download {
    /// Reads the file again, changes the edited bytes, and hands it to the browser. Returns the copy's name.
    pub async fn save(&self) -> Result<String, String> {
        let name = self.handle.name();
        let failed = |cause: String| format!("Cannot save {name}. {cause}");
        let mut bytes = js_sys::Uint8Array::new(&file::contents(&self.handle).await.map_err(failed)?).to_vec();
        for Patch { file, offset, bytes: new } in &self.patches {
            file.program.write_back(&mut bytes, *offset, new).map_err(|error| failed(error.to_string()))?;
        }
        let copy = edited_name(&name);
        browser::download(&copy, "application/octet-stream", &bytes)
            .ok_or_else(|| failed("The browser refused.".into()))?;
        Ok(copy)
    }
}

/// "libx.so.1" gives "libx-edited.so.1".
fn edited_name(name: &str) -> String {
    let (stem, ending) = name.split_at(name.find('.').filter(|&dot| dot > 0).unwrap_or(name.len()));
    format!("{}-edited{ending}", stem.trim_end_matches("-edited"))
}
