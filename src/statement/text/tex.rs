//! Writes a statement as the TeX of a problem package, which shows the samples by itself.

use super::sections::Sections;

impl Sections {
    pub(crate) fn as_tex(&self) -> String {
        let mut tex = paragraphs(&self.story, false);
        for (heading, text) in [
            ("Input", &self.input),
            ("Constraints", &self.constraints),
            ("Output", &self.output),
            ("Scoring", &self.scoring),
            ("Notes", &self.notes),
        ] {
            if !text.trim().is_empty() {
                let is_list = ["Constraints", "Scoring"].contains(&heading);
                tex += &format!("\\section*{{{heading}}}\n\n{}", paragraphs(text, is_list));
            }
        }
        tex
    }
}

/// A line of a list or of a block stays a line, so each becomes a paragraph. Others may only have been wrapped.
fn paragraphs(markup: &str, is_list: bool) -> String {
    let mut tex = String::new();
    let mut is_in_block = false;
    for line in markup.trim().lines() {
        if line.starts_with("```") {
            is_in_block = !is_in_block;
            tex.push('\n');
        } else {
            let gap = if is_list || is_in_block || line.starts_with("- ") { "\n" } else { "" };
            tex += &format!("{gap}{}\n", line_as_tex(line.trim_start_matches("# ")));
        }
    }
    tex + "\n"
}

/// What stands between two dollar signs is TeX already.
fn line_as_tex(line: &str) -> String {
    if line.matches('$').count() % 2 == 1 {
        return escaped(line);
    }
    let piece = |(index, text): (usize, &str)| match index % 2 {
        0 => escaped(text),
        // A bare percent sign would comment out the rest of the line.
        _ => format!(
            "${}$",
            text.chars().map(symbol).collect::<String>().replace("\\%", "%").replace('%', "\\%")
        ),
    };
    line.split('$').enumerate().filter(|(_, text)| !text.is_empty()).map(piece).collect()
}

fn escaped(text: &str) -> String {
    let letter = |letter: char| match letter {
        '`' => String::new(),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' | '~' => format!("\\{letter}{{}}"),
        '{' | '}' | '&' | '%' | '#' | '_' | '$' => format!("\\{letter}"),
        '<' | '>' | '|' | '≤' | '≥' | '≠' | '×' => format!("${}$", symbol(letter)),
        _ => letter.to_string(),
    };
    text.chars().map(letter).collect()
}

fn symbol(letter: char) -> String {
    match letter {
        '≤' => "\\le ".to_owned(),
        '≥' => "\\ge ".to_owned(),
        '≠' => "\\ne ".to_owned(),
        '×' => "\\times ".to_owned(),
        _ => letter.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constraints_keep_their_lines_and_prose_does_not() {
        let sections =
            Sections { story: "a\nb".to_owned(), constraints: "c\nd".to_owned(), ..Sections::default() };
        assert_eq!(sections.as_tex(), "a\nb\n\n\\section*{Constraints}\n\n\nc\n\nd\n\n");
    }

    #[test]
    fn formulas_stay_tex_and_all_else_stays_text() {
        assert_eq!(
            line_as_tex(r"5% of $a_i ≤ 9$ \input{x}"),
            r"5\% of $a_i \le  9$ \textbackslash{}input\{x\}"
        );
        assert_eq!(line_as_tex(r"$n % 2$, $5\%$"), r"$n \% 2$, $5\%$");
        assert_eq!(line_as_tex("It costs $5"), r"It costs \$5");
    }
}
