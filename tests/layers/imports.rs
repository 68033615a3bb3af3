//! Reads which source files use which.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::OnceLock;

/// A path from the crate's root, such as `["io", "text"]`.
pub(crate) type Module = Vec<String>;

/// The source of each module.
pub(crate) struct Crate {
    pub(crate) sources: BTreeMap<Module, String>,
    /// What each module names, found when it is first asked for.
    paths: BTreeMap<Module, OnceLock<Vec<Module>>>,
}

pub(crate) fn module(path: &str) -> Module {
    path.split("::").filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

impl Crate {
    pub(crate) fn new(sources: BTreeMap<Module, String>) -> Self {
        Self { paths: sources.keys().map(|module| (module.clone(), OnceLock::new())).collect(), sources }
    }

    pub(crate) fn ours() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut modules = BTreeMap::new();
        for entry in walkdir::WalkDir::new(&root) {
            let path = entry.unwrap().into_path();
            if path.extension().is_some_and(|extension| extension == "rs") {
                let relative = path.strip_prefix(&root).unwrap().with_extension("");
                let names = relative.iter().map(|name| name.to_str().unwrap().to_owned());
                let module = names.filter(|name| name != "mod" && name != "lib").collect();
                modules.insert(module, fs::read_to_string(path).unwrap());
            }
        }
        Self::new(modules)
    }

    /// The modules that define what `user` names. Its unit tests are left out.
    pub(crate) fn used_by(&self, user: &Module) -> BTreeSet<Module> {
        self.paths_in(user).iter().map(|path| self.home_of(path)).filter(|home| home != user).collect()
    }

    /// The paths into the crate that a module's code has, each from the root.
    fn paths_in(&self, user: &Module) -> &[Module] {
        self.paths[user].get_or_init(|| self.read_paths(user))
    }

    fn read_paths(&self, user: &Module) -> Vec<Module> {
        let code = self.sources[user].split("\nmod tests {").next().unwrap();
        let lines: Vec<&str> = code.lines().map(|line| line.split("//").next().unwrap()).collect();
        let code = lines.join("\n");

        let mut paths = Vec::new();
        let mut rest = &code[..];
        while let Some(start) = rest.find(is_in_name) {
            rest = &rest[start..];
            for path in take_paths(&mut rest) {
                paths.extend(self.rooted(user, path));
            }
        }
        paths
    }

    /// `None` for a lone name, or a path into another crate.
    fn rooted(&self, user: &Module, path: Module) -> Option<Module> {
        let ups = path.iter().take_while(|name| *name == "super").count();
        let child = [user, &path[..1]].concat();
        match path[0].as_str() {
            _ if path.len() == 1 => None,
            "crate" => Some(path[1..].to_vec()),
            "super" => Some([&user[..user.len() - ups], &path[ups..]].concat()),
            _ => self.sources.contains_key(&child).then(|| [user, &path[..]].concat()),
        }
    }

    /// The module that defines an item, through any re-exports.
    fn home_of(&self, path: &Module) -> Module {
        let length =
            (0..=path.len()).rev().find(|&length| self.sources.contains_key(&path[..length])).unwrap();
        let holder = path[..length].to_vec();
        let Some(item) = path.get(length) else { return holder };
        let import = self.paths_in(&holder).iter().find(|other| other.last() == Some(item) && *other != path);
        import.map_or(holder, |import| self.home_of(import))
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Takes a path from the start of `rest`. With braces, as in `a::{b, c::d}`, it stands for several.
fn take_paths(rest: &mut &str) -> Vec<Module> {
    if let Some(inside) = rest.strip_prefix('{') {
        *rest = inside;
        let mut paths = Vec::new();
        loop {
            *rest = rest.trim_start_matches(|letter| !is_in_name(letter) && letter != '}');
            if let Some(after) = rest.strip_prefix('}') {
                *rest = after;
                return paths;
            }
            paths.extend(take_paths(rest));
        }
    }
    let (name, after) = rest.split_at(rest.find(|letter| !is_in_name(letter)).unwrap_or(rest.len()));
    *rest = after;
    let Some(after) = rest.strip_prefix("::") else { return vec![module(name)] };
    *rest = after;
    take_paths(rest).into_iter().map(|tail| [module(name), tail].concat()).collect()
}
