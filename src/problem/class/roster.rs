//! Tells from the names in a download whose each file is.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// What one student sent.
#[derive(Debug, PartialEq)]
pub(super) struct Handin {
    /// `None` if the download does not name its students, so that the entry's own name must do.
    pub(super) student: Option<String>,
    pub(super) parts: Vec<Part>,
}

/// A file or a folder of the download.
#[derive(Debug, PartialEq)]
pub(super) struct Part {
    pub(super) path: PathBuf,
    /// What the student called it.
    pub(super) name: String,
}

/// What a learning platform put in an entry's name.
struct Label<'a> {
    student: &'a str,
    id: &'a str,
    /// The file's own name. A folder has none.
    file: &'a str,
}

/// One for each student, in the order of their first entries.
pub(super) fn handins(entries: &[PathBuf]) -> Vec<Handin> {
    let names: Vec<String> = entries
        .iter()
        .map(|entry| entry.file_name().unwrap_or_default().to_string_lossy().into_owned())
        .collect();
    let is_canvas = is_from_canvas(&names);
    let mut handins: Vec<Handin> = Vec::new();
    let mut index_of: HashMap<(&str, &str), usize> = HashMap::new();
    for (path, name) in entries.iter().zip(&names) {
        let part = |name: &str| Part { path: path.clone(), name: name.to_owned() };
        let Some(label) = moodle(name).or_else(|| canvas(name).filter(|_| is_canvas)) else {
            handins.push(Handin { student: None, parts: vec![part(name)] });
            continue;
        };
        let index = *index_of.entry((label.student, label.id)).or_insert(handins.len());
        if index == handins.len() {
            handins.push(Handin { student: Some(label.student.to_owned()), parts: Vec::new() });
        }
        handins[index].parts.push(part(label.file));
    }

    let mut namesakes: HashMap<&str, usize> = HashMap::new();
    index_of.keys().for_each(|&(student, _)| *namesakes.entry(student).or_default() += 1);
    for (&(student, id), &index) in &index_of {
        if namesakes[student] > 1 {
            handins[index].student = Some(format!("{student} ({id})"));
        }
        if is_canvas {
            drop_resubmission_numbers(&mut handins[index].parts);
        }
    }
    handins
}

/// `Ana Lopez_1234_assignsubmission_file_` is a folder. With `hw.py` after it, it is a file.
fn moodle(name: &str) -> Option<Label<'_>> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = owner.rsplit_once('_').filter(|(_, id)| is_id(id))?;
    Some(Label { student, id, file: rest.split_once('_').map_or("", |(_plugin, file)| file) })
}

/// `lopezana_1234_567890_hw.py`, perhaps with `LATE_` after the name. Typed text is `lopezana_1234_text.html`.
fn canvas(name: &str) -> Option<Label<'_>> {
    let (student, rest) = name.split_once('_')?;
    let rest = rest.strip_prefix("LATE_").or_else(|| rest.strip_prefix("late_")).unwrap_or(rest);
    let (id, rest) = rest.split_once('_').filter(|(id, _)| is_id(id))?;
    let file = match rest.split_once('_') {
        Some((attachment, file)) if is_id(attachment) => file,
        _ => Some(rest).filter(|rest| ["text.html", "link.html"].contains(rest))?,
    };
    Some(Label { student, id, file })
}

/// A setter's `sol_1_2_fast.py` has that form too, and must not be merged with `sol_1_3_slow.py`.
fn is_from_canvas(names: &[String]) -> bool {
    let labels: Vec<Label<'_>> = names.iter().filter_map(|name| canvas(name)).collect();
    let students: HashSet<&str> = labels.iter().map(|label| label.student).collect();
    let ids: HashSet<&str> = labels.iter().map(|label| label.id).collect();
    students.len() > 1 && ids.len() > 1
}

fn is_id(text: &str) -> bool {
    text.parse::<u64>().is_ok()
}

/// Canvas calls the second upload of `util.py` `util-1.py`, under which name it cannot be imported.
fn drop_resubmission_numbers(parts: &mut [Part]) {
    let original = |part: &Part| {
        let name = Path::new(&part.name);
        let (stem, _) = name.file_stem()?.to_str()?.rsplit_once('-').filter(|(_, number)| is_id(number))?;
        Some(format!("{stem}.{}", name.extension()?.to_str()?))
    };
    let originals: Vec<String> =
        parts.iter().map(|part| original(part).unwrap_or_else(|| part.name.clone())).collect();
    for (part, name) in parts.iter_mut().zip(&originals) {
        if originals.iter().filter(|other| *other == name).count() == 1 {
            part.name.clone_from(name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(names: &[&str]) -> Vec<String> {
        let line = |Handin { student, parts }| {
            let files: Vec<String> = parts.into_iter().map(|part| part.name).collect();
            format!("{}: {}", student.as_deref().unwrap_or("?"), files.join(" "))
        };
        handins(&names.iter().map(PathBuf::from).collect::<Vec<_>>()).into_iter().map(line).collect()
    }

    #[test]
    fn moodle_gives_folders_or_files_and_namesakes_stay_apart() {
        let names = [
            "Ana de_Sá_11_assignsubmission_file_",
            "Bo Li_12_assignsubmission_file_my_main.c",
            "Bo Li_12_assignsubmission_onlinetext_onlinetext.html",
            "Bo Li_13_assignsubmission_file",
        ];
        assert_eq!(read(&names), ["Ana de_Sá: ", "Bo Li (12): my_main.c onlinetext.html", "Bo Li (13): "]);
    }

    #[test]
    fn canvas_marks_late_work_and_numbers_resubmissions() {
        let names = [
            "libo_12_501_main-2.py",
            "libo_12_502_my_util-1.py",
            "saana_LATE_11_503_part-1.c",
            "saana_LATE_11_504_part-2.c",
            "wucy_13_text.html",
        ];
        assert_eq!(read(&names), ["libo: main.py my_util.py", "saana: part-1.c part-2.c", "wucy: text.html"]);
    }

    #[test]
    fn other_names_are_each_their_own_student() {
        assert_eq!(
            read(&["sol_1_2_fast.py", "sol_1_3_slow.py"]),
            ["?: sol_1_2_fast.py", "?: sol_1_3_slow.py"]
        );
        assert_eq!(read(&["hw_202410_12_ana.py", "HW_202410_13_bo.py"]).len(), 2);
        assert_eq!(read(&["hw_202410_12_ana.py", "hw_202410_13_bo.py"]).len(), 2);
    }
}
