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
use crate::mutation::cover::{Contender, Cover, Pick, Score};

/// Candidates shortlisted for each fault and each topic, for a suite of 100.
const SHORTLISTED: usize = 8;

/// A fault that this share of the candidates exposes is common.
const COMMON: f64 = 0.08;

const ORIENTATIONS: usize = 8;

/// Boards of one size are a little alike, so that the sizes vary.
const SAME_SIZE_LIKENESS: f64 = 0.25;

struct Finalist<'a> {
    candidate: &'a Candidate,
    /// The board as it is, and then turned and mirrored.
    images: [Board; ORIENTATIONS],
    /// Its bonus faults are the catalogue's, numbered on for each further image.
    contender: Contender,
}

/// The picks, each with a label that says what it is there for.
pub(super) fn select(pool: &[Candidate], count: usize) -> Vec<(String, &Candidate)> {
    let topics = topics::all(pool.iter().map(|candidate| candidate.profile.positions).max().unwrap_or(0));
    let in_pool: Score = pool.iter().map(|candidate| &candidate.exposed).collect();
    let rarity: Vec<f64> =
        Fault::ALL.iter().map(|&fault| 1.0 / (in_pool.cases_exposing(fault).max(1) as f64).sqrt()).collect();
    let finalists = shortlist(pool, &topics, &rarity, SHORTLISTED * count.div_ceil(100));
    let likeness = |contender: usize, pick: usize| {
        let (finalist, picked) = (&finalists[contender], &finalists[pick].candidate.board);
        if finalist.images.iter().any(|image| is_near_copy(image, picked)) {
            return f64::INFINITY;
        }
        if finalist.candidate.board.size() == picked.size() { SAME_SIZE_LIKENESS } else { 0.0 }
    };
    let contenders: Vec<Contender> = finalists.iter().map(|finalist| finalist.contender.clone()).collect();
    let bonuses = rarity.repeat(ORIENTATIONS);
    let cover =
        Cover { contenders: &contenders, witnesses: WITNESSES, bonuses: &bonuses, likeness: &likeness };

    let mut picks = Vec::new();
    let mut score = Score::default();
    for Pick { contender, topic } in cover.pick(count) {
        let candidate = finalists[contender].candidate;
        let need = |fault: usize| rarity[fault] * score.need(fault);
        let label = match (topic, candidate.exposed.iter().max_by(|&a, &b| need(a).total_cmp(&need(b)))) {
            (Some(topic), _) => topics[topic].name.clone(),
            (None, Some(neediest)) => format!("fault-{}", Fault::ALL[neediest]),
            (None, None) => "other".to_owned(),
        };
        score.add(&candidate.exposed);
        picks.push((label, candidate));
    }
    picks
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
        let mut bonus_faults = candidate.exposed.clone();
        for (orientation, image) in images.iter().enumerate().skip(1) {
            for fault in Fault::among(&elusive, image).iter() {
                bonus_faults.insert(orientation * Fault::ALL.len() + fault);
            }
        }
        let contender = Contender {
            exposed: candidate.exposed.clone(),
            topics: (0..topics.len()).filter(|&topic| holds(&topics[topic], candidate)).collect(),
            bonus_faults,
            ..Contender::default()
        };
        Finalist { candidate, images, contender }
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
