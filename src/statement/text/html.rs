//! Brings a page, or Markdown with some HTML in it, to the light markup.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::statement::pattern::{first_letters, head, on_one_line, pattern};

/// An element's text is copied into each one around it, so deeper ones are taken for plain text. Real pages nest a few
/// dozen deep.
const MAX_DEPTH: usize = 100;
/// These have no end tag.
const VOID: [&str; 8] = ["br", "hr", "img", "input", "link", "meta", "col", "wbr"];
/// These end where the next of their kind begins.
const SELF_ENDING: [&str; 5] = ["p", "li", "td", "th", "tr"];

pub(crate) fn has_tags(text: &str) -> bool {
    let names = pattern!(r"(?i)^(/(p|div|span|h\d|li|pre|code|var|su[bp]|td|em|i|b|strong|html)>|br\b)");
    text.split('<').skip(1).any(|after| names.is_match(head(after)))
}

/// A text with no tags only has its entities decoded.
pub(crate) fn to_markup(text: &str) -> String {
    let has_tags = has_tags(text);
    let is_page = has_tags && text.trim_start().starts_with('<') && !text.contains("\n```");
    let mut page = Page { open: vec![Element::default()], keeps_lines: !is_page };
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let text = with_comparisons_escaped(text, has_tags);
    for Ok(token) in Tokenizer::new_with_emitter(&text, emitter) {
        match token {
            Token::StartTag(tag) => page.start(&tag),
            Token::EndTag(tag) => page.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => page.text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    page.close_down_to(1);
    page.open[0].text()
}

/// Markdown may have `0<N<9` beside its tags, where a browser would see one more tag, and drop what follows.
fn with_comparisons_escaped(text: &str, has_tags: bool) -> String {
    let tag =
        pattern!(r"(?i)^(!|/?[a-z][a-z0-9:-]*(/?>|\s+/?>|\s+[a-z][\w:-]*\s*=)|(script|link|input|td|th)\s)");
    let mut parts = text.split('<');
    let mut escaped = parts.next().unwrap_or_default().to_owned();
    for after in parts {
        let start = first_letters(after, 200);
        escaped += if has_tags && tag.is_match(start) { "<" } else { "&lt;" };
        escaped += after;
    }
    escaped
}

struct Page {
    /// The first stands for the whole text.
    open: Vec<Element>,
    /// In a page, a line break is only a space.
    keeps_lines: bool,
}

#[derive(Default)]
struct Element {
    name: String,
    /// Its classes, its type and its encoding.
    labels: String,
    is_hidden: bool,
    is_preformatted: bool,
    parts: Vec<Part>,
}

/// What a child has come to.
struct Part {
    text: String,
    /// Whether MathJax drew it, in which case its source may follow.
    is_drawn_formula: bool,
}

impl Page {
    fn innermost(&mut self) -> &mut Element {
        self.open.last_mut().expect("the whole text is never closed")
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let attribute = |name: &str| {
            tag.attributes
                .get(name.as_bytes())
                .map(|value| String::from_utf8_lossy(value))
                .unwrap_or_default()
        };
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        if SELF_ENDING.contains(&&*name) && self.innermost().name == name {
            self.end(&name);
        }
        let is_void = tag.self_closing || VOID.contains(&&*name) || self.open.len() == MAX_DEPTH;
        let element = Element {
            labels: ["class", "type", "encoding"].map(attribute).join(" "),
            is_hidden: attribute("aria-hidden") == "true",
            is_preformatted: name == "pre" || self.innermost().is_preformatted,
            name,
            parts: Vec::new(),
        };
        self.open.push(element);
        if is_void {
            self.close_down_to(self.open.len() - 1);
        }
    }

    fn end(&mut self, name: &str) {
        if let Some(depth) =
            self.open.iter().rposition(|element| element.name == name).filter(|&depth| depth > 0)
        {
            self.close_down_to(depth);
        }
    }

    fn close_down_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(element) = self.open.pop()
        {
            let siblings = &mut self.innermost().parts;
            if element.name == "script" && element.has("math/tex") {
                siblings.pop_if(|last| last.is_drawn_formula);
            }
            let is_drawn_formula = element.name != "mjx-container" && element.labels.contains("MathJax");
            siblings.push(Part { text: element.markup(), is_drawn_formula });
        }
    }

    fn text(&mut self, text: &str) {
        let keeps_lines = self.keeps_lines;
        let element = self.innermost();
        let follows_a_break = element.parts.last().is_some_and(|last| last.text.ends_with('\n'));
        let text = match text.strip_prefix('\n') {
            _ if !keeps_lines && !element.is_preformatted => text.replace(['\n', '\t'], " "),
            Some(rest) if follows_a_break && element.is_preformatted => rest.to_owned(),
            _ => text.to_owned(),
        };
        element.parts.push(Part { text, is_drawn_formula: false });
    }
}

impl Element {
    fn has(&self, label: &str) -> bool {
        self.labels.split([' ', ';']).any(|own| own == label)
    }

    fn text(&self) -> String {
        self.parts.iter().map(|part| &*part.text).collect()
    }

    fn filled_parts(&self) -> Vec<&str> {
        self.parts.iter().map(|part| part.text.trim()).filter(|text| !text.is_empty()).collect()
    }

    fn markup(&self) -> String {
        let text = self.text();
        let is_a_control = self.has("btn") || self.has("input-output-copier") || self.has("MathJax_Preview");
        match &*self.name {
            _ if is_a_control || self.is_hidden && !self.has("mjx-copytext") => String::new(),
            "script" if self.has("math/tex") => formula(&text),
            "annotation" if self.has("application/x-tex") => text,
            "script" | "style" | "title" | "button" | "select" | "svg" | "annotation" => String::new(),
            // It may hold a constraint, so a word must be left of it.
            "img" if self.has("tex-formula") => " \\img ".to_owned(),
            "br" => "\n".to_owned(),
            "pre" => format!("\n```\n{text}\n```\n"),
            "div" if self.is_preformatted => text + "\n",
            "code" if self.is_preformatted => text,
            "code" | "tt" | "kbd" => format!("`{text}`"),
            "span" if self.has("tex-font-style-tt") => format!("`{text}`"),
            "i" | "em" if pattern!("^[A-Za-z]{1,4}$").is_match(head(&text)) => formula(&text),
            "var" | "math" => formula(&text),
            "sub" => format!("_{{{text}}}"),
            "sup" => format!("^{{{text}}}"),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => format!("\n# {}\n", on_one_line(&text)),
            "div" if self.has("title") || self.has("section-title") => {
                format!("\n# {}\n", on_one_line(&text))
            }
            "div" if self.has("property-title") => text + " ",
            "li" => format!("\n- {}\n", text.trim()),
            "tr" if !text.contains("```") => format!("\n{}\n\n", self.cells().join("\t")),
            "p" | "div" | "ul" | "ol" | "tr" | "section" | "table" | "blockquote" => {
                format!("\n\n{text}\n\n")
            }
            _ => self.math_markup().unwrap_or(text),
        }
    }

    fn cells(&self) -> Vec<String> {
        self.filled_parts()
            .into_iter()
            .map(|cell| on_one_line(&cell.strip_prefix("- ").unwrap_or(cell).replace("\n- ", "; ")))
            .collect()
    }

    /// A drawn formula is there several times over, and its source comes last. Without one, its MathML gives the TeX.
    fn math_markup(&self) -> Option<String> {
        Some(match (&*self.name, &self.filled_parts()[..]) {
            ("semantics" | "mjx-container", [.., last]) => (*last).to_owned(),
            ("msub", [base, lowered]) => format!("{base}_{{{lowered}}}"),
            ("msup", [base, raised]) => format!("{base}^{{{raised}}}"),
            ("msubsup" | "munderover", [base, lowered, raised]) => {
                format!("{base}_{{{lowered}}}^{{{raised}}}")
            }
            ("mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
            ("msqrt", parts) => format!("\\sqrt{{{}}}", parts.concat()),
            _ => return None,
        })
    }
}

fn formula(tex: &str) -> String {
    format!("${}$", tex.replace('$', ""))
}
