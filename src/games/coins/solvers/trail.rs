//! Packed positions and the record of a search, kept from board to board so that nothing is allocated
//! and only what was touched is cleared.

use std::ops::Range;

use crate::games::coins::geometry::CELL_INDEXES;
use crate::games::coins::{Cell, Press};

const WORDS: usize = CELL_INDEXES * CELL_INDEXES / 64;

/// Two coins' cells in order. The coins are alike, so this halves the positions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pair(pub(super) [Cell; 2]);

impl Pair {
    #[inline]
    pub(super) fn new([a, b]: [Cell; 2]) -> Self {
        Self([a.min(b), a.max(b)])
    }

    /// Coins that share a cell move as one for ever, so the position is lost.
    #[inline]
    fn is_merged(self) -> bool {
        self.0[0] == self.0[1]
    }

    #[inline]
    fn word_and_bit(self) -> (usize, u64) {
        let index = self.0[0].index() * CELL_INDEXES + self.0[1].index();
        (index / 64, 1 << (index % 64))
    }
}

/// A position, and the press that links it to an earlier node.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) pair: Pair,
    pub(super) link: u32,
    pub(super) press: Press,
}

impl Node {
    const NO_LINK: u32 = u32::MAX;

    pub(super) fn root(pair: Pair) -> Self {
        Self { pair, link: Self::NO_LINK, press: Press::Up }
    }

    #[inline]
    pub(super) fn after(link: usize, press: Press, pair: Pair) -> Self {
        Self { pair, link: link as u32, press }
    }
}

/// The positions reached, in order, with a bit for each.
pub(super) struct Trail {
    /// Longer than `len`, so that a node can be written before it is known to be new.
    nodes: Vec<Node>,
    len: usize,
    seen: Box<[u64; WORDS]>,
}

impl Default for Trail {
    fn default() -> Self {
        Self { nodes: Vec::new(), len: 0, seen: Box::new([0; WORDS]) }
    }
}

impl Trail {
    pub(super) fn clear(&mut self) {
        for node in &self.nodes[..self.len] {
            self.seen[node.pair.word_and_bit().0] = 0;
        }
        self.len = 0;
    }

    #[inline]
    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes[..self.len]
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn contains(&self, pair: Pair) -> bool {
        let (word, bit) = pair.word_and_bit();
        self.seen[word] & bit != 0
    }

    /// Adds `node` if its position is new and not lost, and says whether it did.
    #[inline(always)]
    pub(super) fn visit(&mut self, node: Node) -> bool {
        let is_new = !self.contains(node.pair) && !node.pair.is_merged();
        if is_new {
            self.make_room(1);
            let (word, bit) = node.pair.word_and_bit();
            self.seen[word] |= bit;
            self.nodes[self.len] = node;
            self.len += 1;
        }
        is_new
    }

    /// Visits what follows each node in `level`, for each of [`Press::ALL`]. Whether a position is new
    /// is a coin toss, so nothing branches on it, and all four are looked up before any is stored.
    #[inline]
    pub(super) fn expand(&mut self, level: Range<usize>, after: impl Fn(Pair, Press) -> Pair) {
        self.make_room(4 * level.len());
        let (nodes, seen, mut len) = (&mut self.nodes[..], &mut *self.seen, self.len);
        for at in level {
            let mut next = [(nodes[at].pair, false); 4];
            for (press, (pair, is_new)) in next.iter_mut().enumerate() {
                *pair = after(*pair, Press::ALL[press]);
                let (word, bit) = pair.word_and_bit();
                *is_new = (seen[word] & bit == 0) & !pair.is_merged();
            }
            for (pair, is_new) in next {
                let (word, bit) = pair.word_and_bit();
                seen[word] |= bit * u64::from(is_new);
            }
            for (press, &(pair, is_new)) in next.iter().enumerate() {
                nodes[len] = Node::after(at, Press::ALL[press], pair);
                len += usize::from(is_new);
            }
        }
        self.len = len;
    }

    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.nodes.len() < self.len + more {
            self.nodes.resize(self.len + more, Node::root(Pair([Cell::new(0, 0); 2])));
        }
    }

    /// The presses met on following the links from node `at`.
    pub(super) fn links_from(&self, at: usize) -> impl Iterator<Item = Press> {
        std::iter::successors(Some(self.nodes[at]), |node| self.nodes.get(node.link as usize).copied())
            .take_while(|node| node.link != Node::NO_LINK)
            .map(|node| node.press)
    }

    /// The presses from the root to node `at`.
    pub(super) fn presses_to(&self, at: usize) -> Vec<Press> {
        let mut presses = Vec::with_capacity(16);
        presses.extend(self.links_from(at));
        presses.reverse();
        presses
    }
}
