//! Picks the suite from the candidates.
//!
//! Once every topic is covered and every fault has its witnesses, the remaining cases go to faults
//! outside the catalogue. The nearest of those are its mirror images: a solver with the same slip in
//! another direction fails on the mirrored board. So each board is also scored in all eight
//! orientations, with less credit for what is already well covered.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::WITNESSES;
use super::candidates::Candidate;
use super::topics::{self, Topic};
use crate::games::coins::Board;
use crate::games::coins::faults::Fault;
use crate::mutation::cover::{Candidates, FaultSet, Pick, Score, cover};

/// Candidates shortlisted for each fault and each topic, for a suite of 100.
const SHORTLISTED: usize = 8;

/// A fault that this share of the candidates exposes is common.
const COMMON: f64 = 0.08;

const ORIENTATIONS: usize = 8;

struct Finalist<'a> {
    candidate: &'a Candidate,
    /// The board as it is, and then turned and mirrored.
    images: [Board; ORIENTATIONS],
    exposed: [FaultSet; ORIENTATIONS],
    topics: Vec<usize>,
}

/// The picks, each with a label that says what it is there for.
pub(super) fn select(pool: &[Candidate], count: usize) -> Vec<(String, &Candidate)> {
    let topics = topics::all(pool.iter().map(|candidate| candidate.profile.positions).max().unwrap_or(0));
    let in_pool: Score = pool.iter().map(|candidate| &candidate.exposed).collect();
    let rarity: Vec<f64> =
        Fault::ALL.iter().map(|&fault| 1.0 / (in_pool.cases_exposing(fault).max(1) as f64).sqrt()).collect();
    let finalists = shortlist(pool, &topics, &rarity, SHORTLISTED * count.div_ceil(100));
    let mut selection =
        Selection { finalists, topics, rarity, scores: Default::default(), picks: Vec::new() };
    cover(&mut selection, count, WITNESSES);
    selection.picks
}

struct Selection<'a> {
    finalists: Vec<Finalist<'a>>,
    topics: Vec<Topic>,
    rarity: Vec<f64>,
    scores: [Score; ORIENTATIONS],
    picks: Vec<(String, &'a Candidate)>,
}

impl Selection<'_> {
    fn need(&self, orientation: usize, fault: usize) -> f64 {
        self.rarity[fault] / (1 + self.scores[orientation].cases_exposing(fault)).pow(2) as f64
    }
}

impl Candidates for Selection<'_> {
    fn len(&self) -> usize {
        self.finalists.len()
    }

    fn exposed(&self, finalist: usize) -> &FaultSet {
        &self.finalists[finalist].exposed[0]
    }

    fn topics(&self, finalist: usize) -> &[usize] {
        &self.finalists[finalist].topics
    }

    fn worth(&self, finalist: usize) -> f64 {
        let Finalist { candidate, exposed, .. } = &self.finalists[finalist];
        let breadth: f64 =
            (0..ORIENTATIONS).flat_map(|at| exposed[at].iter().map(move |fault| self.need(at, fault))).sum();
        let same_size =
            self.picks.iter().filter(|(_, pick)| pick.board.size() == candidate.board.size()).count();
        breadth / (4 + same_size) as f64
    }

    fn note_pick(&mut self, Pick { candidate, topic }: Pick) {
        let pick = &self.finalists[candidate];
        let neediest = pick.exposed[0].iter().max_by(|&a, &b| self.need(0, a).total_cmp(&self.need(0, b)));
        let label = topic
            .map(|topic| self.topics[topic].name.clone())
            .or(neediest.map(|fault| format!("fault-{}", Fault::ALL[fault])));
        self.scores.iter_mut().zip(&pick.exposed).for_each(|(score, exposed)| score.add(exposed));
        self.picks.push((label.unwrap_or_else(|| "other".to_owned()), pick.candidate));
    }

    fn repeats(&self, finalist: usize, pick: usize) -> bool {
        self.finalists[finalist]
            .images
            .iter()
            .any(|image| is_near_copy(image, &self.finalists[pick].candidate.board))
    }
}

/// For each fault and each topic, the candidates that expose the most rare faults besides.
fn shortlist<'a>(pool: &'a [Candidate], topics: &[Topic], rarity: &[f64], each: usize) -> Vec<Finalist<'a>> {
    let appeal = |candidate: &Candidate| {
        let exposes: f64 = candidate.exposed.iter().map(|fault| rarity[fault]).sum();
        // A small board is easier to read when it fails.
        exposes / (50.0 + candidate.board.size().area() as f64).sqrt()
    };
    let mut ranked: Vec<&Candidate> = pool.iter().collect();
    ranked.sort_by_cached_key(|candidate| std::cmp::Reverse(appeal(candidate).to_bits()));

    let holds =
        |topic: &Topic, candidate: &Candidate| (topic.holds)(candidate.board.size(), &candidate.profile);
    let mut chosen = BTreeSet::new();
    let mut choose = |is_fit: &dyn Fn(&Candidate) -> bool| {
        chosen.extend((0..ranked.len()).filter(|&at| is_fit(ranked[at])).take(each))
    };
    Fault::ALL.iter().for_each(|&fault| choose(&|candidate| candidate.exposed.contains(fault)));
    topics.iter().for_each(|topic| choose(&|candidate| holds(topic, candidate)));

    // Any suite exposes the common faults in every orientation, so only the others are worth the time.
    let is_elusive = |fault: &Fault| rarity[*fault as usize] > (COMMON * pool.len() as f64).sqrt().recip();
    let elusive: Vec<Fault> = Fault::ALL.iter().copied().filter(is_elusive).collect();
    let finalist = |at: usize| {
        let (candidate, images) = (ranked[at], images(&ranked[at].board));
        let exposed = std::array::from_fn(|at| {
            if at == 0 { candidate.exposed.clone() } else { Fault::among(&elusive, &images[at]) }
        });
        Finalist {
            candidate,
            images,
            exposed,
            topics: (0..topics.len()).filter(|&topic| holds(&topics[topic], candidate)).collect(),
        }
    };
    chosen.into_par_iter().map(finalist).collect()
}

fn images(board: &Board) -> [Board; ORIENTATIONS] {
    let turns = [Board::mirrored, Board::flipped, Board::transposed];
    std::array::from_fn(|at| {
        (0..turns.len())
            .filter(|turn| at >> turn & 1 == 1)
            .fold(board.clone(), |board, turn| turns[turn](&board))
    })
}

/// The same coins, and walls that differ in under a tenth of the cells. Thin boards are spared: so few
/// of them tell anything that each orientation is needed.
fn is_near_copy(a: &Board, b: &Board) -> bool {
    let size = a.size();
    let differences = || size.cells().filter(|&cell| a.is_wall(cell) != b.is_wall(cell)).count();
    size == b.size()
        && size.rows().min(size.cols()) > 2
        && a.coins() == b.coins()
        && 10 * differences() < size.area()
}
