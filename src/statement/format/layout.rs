//! The order in which an input gives its values, with no word yet on their bounds.

use std::ops::{Index, IndexMut};

use crate::statement::text::term::{Function, Name, Term};

/// Variables are numbered in the order of the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct VariableId(pub(crate) usize);

/// A value, or a list of them, as a statement names it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Variable {
    /// With only those subscripts that are part of the name: `x_1` beside `x_2`, but `a` for `a_1 … a_n`.
    pub(crate) name: Name,
    /// Whether its name is text that the input has, such as the number of a kind of query.
    pub(crate) is_fixed: bool,
    /// The length of a list.
    pub(crate) count: Option<Term>,
    /// What the statement calls its first index, if it has subscripts that run.
    pub(crate) first_index: Option<i128>,
    pub(crate) spacing: Spacing,
    pub(crate) ends_line: bool,
    pub(crate) is_word: bool,
    /// The number of the sentence that brings it in, in prose.
    pub(crate) sentence: Option<usize>,
    /// What that sentence calls it, such as "the number of towns".
    pub(crate) description: String,
    /// Whether its name was made up, as the statement has none.
    pub(crate) is_unnamed: bool,
    /// Whether some comparison names it.
    pub(crate) is_compared: bool,
    pub(crate) blank_line: BlankLine,
    /// What the samples have for it.
    pub(crate) seen: Vec<String>,
}

/// What stands between the elements of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    Spaces,
    /// They are the letters of one word.
    Nothing,
    LineEnds,
}

/// When the samples have an empty line just before a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlankLine {
    Never,
    Always,
    /// Only in the first round of its repeat, and so before the repeat.
    BeforeRepeat,
    Sometimes,
}

/// How many rounds a repeat has.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Times {
    Counted(Term),
    /// Until this line.
    Until(String),
    UntilEnd,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node<Value = VariableId> {
    Value(Value),
    Repeat(Times, Vec<Node<Value>>),
    /// One of these lines, each of which starts with fixed text.
    Either(Vec<Vec<Value>>),
}

/// A layout as the readers of formats build it.
pub(crate) type Outline = Vec<Node<Variable>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) variables: Vec<Variable>,
    pub(crate) nodes: Vec<Node>,
    /// For each variable, the repeats and alternatives that it is in, outermost first.
    paths: Vec<Vec<Block>>,
    /// Names that stand for the lengths of words.
    pub(crate) lengths: Vec<(Name, VariableId)>,
    /// What the statement says that single letters and numbers stand for.
    pub(crate) legend: Vec<Symbol>,
    /// The count of each repeat.
    rounds: Vec<(Block, Term)>,
}

/// An entry of a legend, such as "`#` is a wall".
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Symbol {
    pub(crate) text: String,
    pub(crate) description: String,
    /// The number of its sentence, if that is in the input section.
    pub(crate) sentence: Option<usize>,
}

/// A repeat, or a line of an `either`, known by the number of its first variable and by its depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub(crate) first: VariableId,
    pub(crate) depth: usize,
    pub(crate) is_repeat: bool,
}

impl Variable {
    pub(crate) fn new(name: Name) -> Self {
        Self {
            name,
            is_fixed: false,
            count: None,
            first_index: None,
            spacing: Spacing::Spaces,
            ends_line: false,
            is_word: false,
            sentence: None,
            description: String::new(),
            is_unnamed: false,
            is_compared: false,
            blank_line: BlankLine::Never,
            seen: Vec::new(),
        }
    }

    pub(crate) fn fixed(text: &str) -> Self {
        Self { is_fixed: true, ..Self::new(Name::plain(text)) }
    }

    /// Its name in the shape.
    pub(crate) fn label(&self) -> String {
        let mut label = self.name.base.clone();
        for subscript in &self.name.subscripts {
            if !subscript.is_number() {
                label.push('_');
            }
            label.extend(subscript.to_string().chars().filter(char::is_ascii_alphanumeric));
        }
        label
    }

    pub(crate) fn is_list(&self) -> bool {
        self.count.is_some() && !self.is_row_of_letters()
    }

    /// Whether it has an element or a round for each `i`.
    pub(crate) fn is_indexed(&self) -> bool {
        self.first_index.is_some()
    }

    /// Whether any subscript is written with it, be that an index or a part of its name.
    fn has_subscripts(&self) -> bool {
        self.is_indexed() || !self.name.subscripts.is_empty()
    }

    /// Whether the samples have it often, and only ever as 0 or 1.
    pub(crate) fn is_a_flag(&self) -> bool {
        self.seen.len() > 2 && self.seen.iter().all(|seen| seen == "0" || seen == "1")
    }

    /// As a constraint on all its values would name it.
    pub(crate) fn term(&self) -> Term {
        let mut name = self.name.clone();
        name.subscripts.extend(self.is_indexed().then(|| Term::named("i")));
        Term::Name(name)
    }

    /// Whether the samples have it with decimals.
    pub(crate) fn is_real(&self) -> bool {
        !self.is_word && self.seen.iter().any(|seen| seen.contains('.'))
    }

    /// Whether it is a list that is written as one word.
    pub(crate) fn is_row_of_letters(&self) -> bool {
        self.count.is_some() && self.spacing == Spacing::Nothing
    }
}

/// The nodes of one line.
pub(crate) fn line(mut variables: Vec<Variable>) -> Outline {
    if let Some(last) = variables.last_mut() {
        last.ends_line = true;
    }
    variables.into_iter().map(Node::Value).collect()
}

impl Index<VariableId> for Layout {
    type Output = Variable;

    fn index(&self, id: VariableId) -> &Variable {
        &self.variables[id.0]
    }
}

impl IndexMut<VariableId> for Layout {
    fn index_mut(&mut self, id: VariableId) -> &mut Variable {
        &mut self.variables[id.0]
    }
}

impl Layout {
    pub(crate) fn of(outline: Outline) -> Self {
        let mut layout = Self::default();
        layout.nodes = layout.number(outline, &[]);
        layout
    }

    fn number(&mut self, outline: Outline, path: &[Block]) -> Vec<Node> {
        let within = |this: &Self, is_repeat| {
            [path, &[Block { first: VariableId(this.variables.len()), depth: path.len(), is_repeat }]]
                .concat()
        };
        let mut nodes = Vec::new();
        for node in outline {
            nodes.push(match node {
                Node::Value(variable) => Node::Value(self.add(variable, path)),
                Node::Repeat(count, body) => {
                    let inner_path = within(self, true);
                    if let Times::Counted(count) = &count {
                        self.rounds.push((inner_path[path.len()], count.clone()));
                    }
                    Node::Repeat(count, self.number(body, &inner_path))
                }
                Node::Either(lines) => {
                    let mut numbered = Vec::new();
                    for variables in lines {
                        let path = within(self, false);
                        numbered
                            .push(variables.into_iter().map(|variable| self.add(variable, &path)).collect());
                    }
                    Node::Either(numbered)
                }
            });
        }
        nodes
    }

    fn add(&mut self, variable: Variable, path: &[Block]) -> VariableId {
        self.variables.push(variable);
        self.paths.push(path.to_vec());
        VariableId(self.variables.len() - 1)
    }

    /// Those that are not fixed text.
    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = VariableId> {
        (0..self.variables.len()).map(VariableId).filter(|&id| !self[id].is_fixed)
    }

    /// The repeats that a variable is in, outermost first.
    pub(crate) fn repeats_around(&self, id: VariableId) -> impl DoubleEndedIterator<Item = Block> {
        self.paths[id.0].iter().copied().filter(|block| block.is_repeat)
    }

    /// Whether a variable has n−1 values, as a tree's edges do.
    pub(crate) fn is_one_short(&self, id: VariableId) -> bool {
        self.amount_of(id).is_some_and(|amount| amount.split_offset().1 == -1)
    }

    /// How many values a variable has: the length of its list, or else the rounds of its repeat.
    pub(crate) fn amount_of(&self, id: VariableId) -> Option<&Term> {
        let rounds = || {
            self.repeats_around(id)
                .next_back()
                .and_then(|block| self.rounds.iter().find(|(own, _)| *own == block))
        };
        self[id].count.as_ref().or_else(|| rounds().map(|(_, count)| count))
    }

    /// Whether the statement counts from 0 or from 1.
    pub(crate) fn first_index(&self) -> i128 {
        self.variables.iter().filter_map(|variable| variable.first_index).fold(1, i128::min)
    }

    /// Whether the samples number things from 0 or from 1, going by these variables.
    pub(crate) fn first_label(&self, ids: &[VariableId]) -> i128 {
        i128::from(!ids.iter().flat_map(|&id| &self[id].seen).any(|seen| seen == "0"))
    }

    /// Whether it says how many there are of something.
    pub(crate) fn is_a_count(&self, id: VariableId) -> bool {
        let counts = self.ids().filter_map(|other| self.amount_of(other));
        counts
            .filter(|count| !matches!(count, Term::Call(..)))
            .flat_map(Term::names)
            .any(|name| self.meant_by(name).contains(&id))
    }

    /// The number after this one, if the two open a repeated line, as the ends of an edge do.
    pub(crate) fn other_end(&self, id: VariableId) -> Option<VariableId> {
        let is_an_end =
            |end: &Variable| end.is_indexed() && end.count.is_none() && !end.is_word && !end.is_fixed;
        let [before, first, second] = self.variables.get(id.0.checked_sub(1)?..)?.first_chunk()?;
        (before.ends_line && !first.ends_line && is_an_end(first) && is_an_end(second))
            .then_some(VariableId(id.0 + 1))
    }

    /// The lines of its `either`, if it has one.
    pub(crate) fn kinds_of_line(&self) -> &[Vec<VariableId>] {
        fn among(nodes: &[Node]) -> Option<&[Vec<VariableId>]> {
            nodes.iter().find_map(|node| match node {
                Node::Either(lines) => Some(&lines[..]),
                Node::Repeat(_, body) => among(body),
                Node::Value(_) => None,
            })
        }
        among(&self.nodes).unwrap_or_default()
    }

    /// The one of those that starts with this text.
    pub(crate) fn line_tagged(&self, tag: &str) -> Option<&Vec<VariableId>> {
        self.kinds_of_line().iter().find(|line| self[line[0]].name.base == tag)
    }

    /// Whether sentences tell it, and not a block that is drawn.
    pub(crate) fn is_told(&self) -> bool {
        self.variables.iter().any(|variable| variable.sentence.is_some())
    }

    /// The repeat around all but the first line, which is that of the test cases.
    pub(crate) fn tests(&self) -> Option<&Times> {
        let (Node::Repeat(times, body), before) = self.nodes.split_last()? else { return None };
        // The rows of a list or a grid, or the edges of a graph, are numbered; a test's first value is not.
        let is_numbered = matches!(body.first(), Some(&Node::Value(id)) if self[id].is_indexed());
        (before.is_empty() || before.len() == 1 && !is_numbered).then_some(times)
    }

    pub(crate) fn counts_tests(&self, id: VariableId) -> bool {
        id.0 == 0 && matches!(self.tests(), Some(Times::Counted(_)))
    }

    /// The repeat whose rounds are the rows of a grid, if a variable is such a row.
    pub(crate) fn grid_of(&self, id: VariableId) -> Option<Block> {
        let block = self.repeats_around(id).next_back()?;
        let is_alone = self.ids().all(|other| other == id || !self.paths[other.0].contains(&block));
        (is_alone && (self[id].is_word || self[id].is_list())).then_some(block)
    }

    /// Whether `earlier` has a value of its own wherever `id` gets one.
    pub(crate) fn is_visible(&self, earlier: VariableId, id: VariableId) -> bool {
        earlier <= id && self.paths[id.0].starts_with(&self.paths[earlier.0])
    }

    pub(crate) fn share_a_line(&self, earlier: VariableId, id: VariableId) -> bool {
        self.variables[earlier.0.min(id.0)..id.0.max(earlier.0)].iter().all(|variable| !variable.ends_line)
    }

    /// The variables that a name may mean: `x_1` only itself, but `x_i` both `x_1` and `x_2`.
    pub(crate) fn meant_by(&self, name: &Name) -> Vec<VariableId> {
        let family: Vec<VariableId> = self.ids().filter(|&id| self[id].name.base == name.base).collect();
        let is_exact = |id: &VariableId| {
            let own = &self[*id].name.subscripts;
            !own.is_empty() && own.iter().all(|subscript| name.subscripts.contains(subscript))
        };
        if family.iter().any(is_exact) {
            return family.into_iter().filter(is_exact).collect();
        }
        // Where there are both `A` and `A_i`, the subscript tells them apart.
        let is_alike = |id: &VariableId| self[*id].has_subscripts() != name.subscripts.is_empty();
        if family.iter().any(is_alike) {
            return family.into_iter().filter(is_alike).collect();
        }
        if family.is_empty() {
            let label = Variable::new(name.clone()).label();
            return self
                .ids()
                .filter(|&id| self[id].label().eq_ignore_ascii_case(&label) && !name.is_index())
                .collect();
        }
        family
    }

    /// The term with names that are no variables spelled out: `N*M` for `NM`, and `|S|` for the length of `S`.
    pub(crate) fn spelled_out(&self, term: &Term) -> Option<Term> {
        let Term::Name(name) = term else { return term.with_parts(|part| self.spelled_out(part)) };
        if let Some((_, word)) = self.lengths.iter().find(|(length, _)| length == name) {
            return Some(Term::Call(Function::Bars, vec![self[*word].term()]));
        }
        // Pasted text has `N2` for a power and `NM` for a product, and they were taken for subscripts.
        let is_single = |base: &str| {
            self.meant_by(&Name::plain(base))
                .iter()
                .any(|&id| !self[id].has_subscripts() && !self[id].is_word)
        };
        let is_family = self.ids().any(|id| self[id].name.base == name.base && self[id].has_subscripts());
        match &name.subscripts[..] {
            _ if is_family || !is_single(&name.base) => {}
            [power @ Term::Whole(2..)] => {
                return Some(Term::operation(Term::named(&name.base), '^', power.clone()));
            }
            [factor @ Term::Name(other)]
                if self.ids().any(|id| self[id].name == *other) && is_single(&other.base) =>
            {
                return Some(Term::operation(Term::named(&name.base), '*', factor.clone()));
            }
            _ => {}
        }
        let factors = name.base.chars().map(|letter| Name::plain(&letter.to_string()));
        if !self.meant_by(name).is_empty() || factors.clone().any(|factor| self.meant_by(&factor).is_empty())
        {
            return Some(term.clone());
        }
        factors.map(Term::Name).reduce(|left, right| Term::operation(left, '*', right))
    }
}
