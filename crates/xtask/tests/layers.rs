//! The core's layers use only those below them, and no crate has files that import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};

/// From the bottom up, as in `docs/architecture.md`.
const LAYERS: &[&str] = &[
    "isa",
    "decode",
    "operand",
    "syntax",
    "check",
    "describe",
    "explain",
    "asm",
    "listing",
    "identify",
    "occupancy",
    "analysis",
    "diagram",
    "picture",
    "atlas",
];

type ModulePath = Vec<String>;

#[derive(Default)]
struct File {
    /// Each path that it names, as written.
    paths: Vec<ModulePath>,
    /// What each name of a `use` stands for.
    imports: BTreeMap<String, ModulePath>,
    /// The methods that it declares, and those that it calls.
    methods: BTreeSet<String>,
    calls: BTreeSet<String>,
    /// Those of its methods that it adds to a type of another file.
    added: BTreeSet<String>,
    types: BTreeSet<String>,
}

impl File {
    fn add_use(&mut self, mut path: ModulePath, tree: &syn::UseTree, is_reexport: bool) {
        let (ident, name) = match tree {
            syn::UseTree::Path(next) => {
                path.push(next.ident.to_string());
                return self.add_use(path, &next.tree, is_reexport);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_use(path.clone(), item, is_reexport));
            }
            syn::UseTree::Glob(_) => return self.paths.push(path),
            syn::UseTree::Name(own) => (&own.ident, &own.ident),
            syn::UseTree::Rename(own) => (&own.ident, &own.rename),
        };
        path.extend((ident != "self").then(|| ident.to_string()));
        self.paths.extend((!is_reexport).then(|| path.clone()));
        self.imports.insert(name.to_string(), path);
    }
}

impl Visit<'_> for File {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Vec::new(), &item.tree, !matches!(item.vis, syn::Visibility::Inherited));
    }

    /// The only modules inside a file are its tests, which may use anything.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        if let syn::Item::Struct(syn::ItemStruct { ident, .. }) | syn::Item::Enum(syn::ItemEnum { ident, .. }) = item {
            self.types.insert(ident.to_string());
        }
        visit::visit_item(self, item);
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        let is_own = matches!(&*item.self_ty, syn::Type::Path(ty) if self.types.contains(&ty.path.segments[0].ident.to_string()));
        for member in &item.items {
            if let syn::ImplItem::Fn(method) = member {
                self.methods.insert(method.sig.ident.to_string());
                self.added.extend((!is_own && item.trait_.is_none()).then(|| method.sig.ident.to_string()));
            }
        }
        visit::visit_item_impl(self, item);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.calls.insert(call.method.to_string());
        visit::visit_expr_method_call(self, call);
    }
}

struct Crate(BTreeMap<ModulePath, File>);

impl Crate {
    fn new(sources: impl IntoIterator<Item = (ModulePath, String)>) -> Self {
        let parse = |(module, text): (ModulePath, String)| {
            let mut file = File::default();
            file.visit_file(&syn::parse_file(&text).unwrap());
            (module, file)
        };
        Self(sources.into_iter().map(parse).collect())
    }

    fn read(name: &str) -> Self {
        fn walk(folder: &Path, module: &[String], sources: &mut Vec<(ModulePath, String)>) {
            for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
                let stem = path.file_stem().unwrap().to_str().unwrap();
                let own = module
                    .iter()
                    .cloned()
                    .chain((stem != "mod" && stem != "lib").then(|| stem.into()))
                    .collect::<Vec<_>>();
                if path.is_dir() {
                    walk(&path, &own, sources);
                } else if stem != "tests" {
                    sources.push((own, std::fs::read_to_string(path).unwrap()));
                }
            }
        }
        let mut sources = Vec::new();
        walk(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"), &[], &mut sources);
        Self::new(sources)
    }

    /// The file that declares what a path names, through any re-exports.
    fn resolve(&self, from: &[String], path: &[String]) -> ModulePath {
        let Some((first, rest)) = path.split_first() else { return from.to_vec() };
        let child = [from, std::slice::from_ref(first)].concat();
        match (first.as_str(), self.0[from].imports.get(first)) {
            ("crate", _) => self.resolve(&[], rest),
            ("super", _) => self.resolve(&from[..from.len() - 1], rest),
            ("self", _) => self.resolve(from, rest),
            _ if self.0.contains_key(&child) && (!rest.is_empty() || !self.0[from].imports.contains_key(first)) => {
                self.resolve(&child, rest)
            }
            (_, Some(import)) if import[0] != *first => self.resolve(from, &[import, rest].concat()),
            (_, Some(import)) if self.0.contains_key(&child) => self.resolve(&child, &import[1..]),
            _ => from.to_vec(),
        }
    }

    fn uses(&self, module: &ModulePath) -> BTreeSet<ModulePath> {
        self.0[module].paths.iter().map(|path| self.resolve(module, path)).filter(|other| other != module).collect()
    }

    /// Imports of a higher layer, and calls of a method that only a higher layer adds to a lower one's type.
    fn upward_uses(&self) -> Vec<String> {
        let layer = |module: &ModulePath| match module.first() {
            Some(name) => LAYERS.iter().position(|own| own == name).unwrap_or_else(|| panic!("{name} has no layer")),
            None => LAYERS.len(),
        };
        let mut found = Vec::new();
        for (module, file) in &self.0 {
            let is_above = |other: &ModulePath| layer(other) > layer(module);
            let name = module.join("/");
            found.extend(
                self.uses(module)
                    .iter()
                    .filter(|other| is_above(other))
                    .map(|other| format!("{name} uses {}", other.join("/"))),
            );
            for (other, above) in self.0.iter().filter(|(other, _)| is_above(other)) {
                let is_only_above =
                    |call: &&String| self.0.iter().all(|(own, file)| is_above(own) || !file.methods.contains(*call));
                let calls = file.calls.intersection(&above.added).filter(is_only_above);
                found.extend(calls.map(|call| format!("{name} calls {call} of {}", other.join("/"))));
            }
        }
        found
    }

    /// The files that reach themselves.
    fn circular_files(&self) -> Vec<String> {
        let uses: BTreeMap<_, _> = self.0.keys().map(|module| (module, self.uses(module))).collect();
        let reaches_itself = |module: &&ModulePath| {
            let (mut seen, mut next) = (BTreeSet::new(), Vec::from_iter(&uses[module]));
            while let Some(other) = next.pop() {
                next.extend(seen.insert(other).then(|| &uses[other]).into_iter().flatten());
            }
            seen.contains(module)
        };
        self.0.keys().filter(reaches_itself).map(|module| module.join("/")).collect()
    }
}

#[test]
fn each_layer_of_the_core_uses_only_those_below_it() {
    assert_eq!(Crate::read("gfxlens").upward_uses(), [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for name in ["gfxlens", "gfxlens-spec", "gfxlens-input"] {
        assert_eq!(Crate::read(name).circular_files(), [""; 0], "{name}");
    }
}

#[test]
fn a_use_that_reaches_the_wrong_way_is_found_however_it_is_written() {
    let with_decoder = |decoder: &str| {
        let checker = "use crate::decode::Instruction; pub struct Note; impl Instruction { fn status(&self) {} }";
        let files = [("", "pub use check::Note;"), ("check", checker), ("decode", decoder)];
        Crate::new(files.map(|(name, text)| (name.split_terminator('/').map(String::from).collect(), text.into())))
    };
    for decoder in ["use crate::check::Note;", "use crate::{Note};", "fn f(_: super::check::Note) {}"] {
        assert_eq!(with_decoder(decoder).upward_uses(), ["decode uses check"]);
        assert_eq!(with_decoder(decoder).circular_files(), ["check", "decode"]);
    }
    assert_eq!(with_decoder("fn f(it: Instruction) { it.status() }").upward_uses(), ["decode calls status of check"]);
    assert_eq!(with_decoder("pub struct Instruction;").upward_uses(), [""; 0]);
}
