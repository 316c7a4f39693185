//! The files that a source of assembly includes: which of several files is the source, and how a link holds them.

use super::Session;
use super::document::Input;
use crate::route::Entry;
use gfxlens_input::Companions;
use gfxlens_input::link::Link;
use std::rc::Rc;

/// A link has room for only so many keys.
const MOST_FILES: usize = 200;

/// A text file's name and its text.
pub type TextFile = (String, String);

/// The included files of an input.
#[derive(Clone, Default)]
pub struct Includes(Rc<[TextFile]>);

impl Includes {
    pub fn files(&self) -> &[TextFile] {
        &self.0
    }

    pub fn companions(&self) -> Companions {
        let mut companions = Companions::default();
        companions.files = self.0.to_vec();
        companions.find_with(|_| Err("drop that file on the page, or press Open".into()));
        companions
    }

    /// The text of the file that an `.include` of this path takes.
    pub fn text_of(&self, path: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| file_name(name) == file_name(path)).map(|(_, text)| text.as_str())
    }

    /// Those that a source includes, itself or through others.
    pub fn used_by(&self, source: &str) -> Includes {
        let (mut used, mut unused) = (Vec::<TextFile>::new(), self.0.to_vec());
        let is_wanted =
            |used: &[TextFile], name: &str| includes(source, name) || used.iter().any(|(_, text)| includes(text, name));
        while let Some(index) = unused.iter().position(|(name, _)| is_wanted(&used, name)) {
            used.push(unused.remove(index));
        }
        Includes(used.into())
    }

    /// With these too. A file takes the place of an older one of its name.
    fn with(&self, files: &[TextFile]) -> Includes {
        let older = self.0.iter().filter(|(name, _)| files.iter().all(|(newer, _)| newer != name));
        Includes(older.chain(files).cloned().collect())
    }

    /// Adds the keys `code-file1`, `code-file2` and so on, each a name, a line break and a text.
    pub fn added_to(&self, link: Link) -> Link {
        self.0
            .iter()
            .zip(1..)
            .fold(link, |link, ((name, text), number)| link.with(&key(number), format!("{name}\n{text}")))
    }

    pub fn of(link: &Link) -> Includes {
        let values = (1..).map_while(|number| link.get(&key(number)));
        let parts = values.map(|value| value.split_once('\n').unwrap_or((value, "")));
        Includes(parts.map(|(name, text)| (name.to_owned(), text.to_owned())).collect())
    }
}

/// Keys that start with `code` are under the link's check.
fn key(number: usize) -> String {
    format!("code-file{number}")
}

/// A browser gives a file's name without its folders.
fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Whether a text has an `.include` of a file, whatever conditions stand round it.
fn includes(text: &str, name: &str) -> bool {
    let paths = text.split(".include").skip(1).filter_map(|rest| rest.trim_start().strip_prefix('"')?.split_once('"'));
    paths.map(|(path, _)| file_name(path)).any(|own| own == name)
}

impl Session {
    /// Takes text files that were given together: one source and what it includes, or only files that the open
    /// source includes.
    pub(super) fn take_texts(&mut self, mut files: Vec<TextFile>) -> Result<(), String> {
        let (input, open) = (self.document.input.clone(), self.document.text().map_or("", |text| text));
        let all = input.includes.with(&files);
        if all.files().len() > MOST_FILES {
            return Err(format!("A source can include up to {MOST_FILES} files here. The command line takes more."));
        }
        let wanted = all.used_by(open);
        let is_wanted = |(name, _): &TextFile| wanted.text_of(name).is_some();
        let is_outermost = |(name, _): &TextFile| files.iter().all(|(own, text)| own == name || !includes(text, name));
        let mut sources: Vec<usize> =
            (0..files.len()).filter(|&at| is_outermost(&files[at]) && !is_wanted(&files[at])).collect();
        if sources.len() > 1 {
            sources.retain(|&at| files[at].1.contains(".include"));
        }
        match sources[..] {
            [source] => {
                let (_, text) = files.remove(source);
                self.open_text(&text, all.used_by(&text).with(&files));
            }
            [] if files.iter().any(is_wanted) => {
                // Without its macros, the text may not have looked like assembly.
                let shape = input.shape.filter(|_| input.shape_is_chosen);
                self.change(Input { includes: all, shape, ..input });
            }
            _ => {
                let names: Vec<&str> = files.iter().take(4).map(|(name, _)| name.as_str()).collect();
                let more = if files.len() > names.len() { " and the others" } else { "" };
                return Err(format!(
                    "Cannot tell which of {}{more} to open. Give one file, or one source of assembly with the files \
                     that it includes.",
                    names.join(", ")
                ));
            }
        }
        Ok(())
    }

    pub(super) fn exclude(&mut self, name: &str) -> Entry {
        let input = self.document.input.clone();
        let others = input.includes.files().iter().filter(|(own, _)| own != name);
        self.edit(Input { includes: Includes(others.cloned().collect()), ..input })
    }
}
