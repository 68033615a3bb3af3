//! Turns a [`Spec`] into a [`Task`], in one way for every verb.

use std::sync::Arc;

use super::compare::{Comparison, Leniency};
use super::examples::Examples;
use super::interactor::Interactor;
use super::package::Package;
use super::stated::StatedRules;
use super::suite::Suite;
use super::task::TimeLimitBasis;
use super::{
    Builder, Checker, Checking, Confining, Convention, Generators, Reference, Role, Spec, Task, Validator,
};
use crate::base::clock::Timer;
use crate::base::error::{Result, error};
use crate::base::events::{Events, Stage};
use crate::program::Runnable;

impl Task {
    /// Opens the files that the spec names, and builds its helpers.
    pub(crate) fn new(spec: &Spec, events: &dyn Events) -> Result<Self> {
        let (suite, mut examples) = open_files(spec, events)?;
        let stated = match (&spec.statement, suite.as_ref().and_then(|suite| suite.statement_copy.as_ref())) {
            (Some(path), _) => Some(examples.add_statement(path, spec, events)?),
            #[cfg(feature = "formats")]
            (None, Some(copy)) => Some(StatedRules::of(&crate::statement::Statement::open(copy)?, spec)),
            _ => None,
        };
        let package = suite.as_ref().and_then(|suite| suite.package.as_ref());
        let mut stated = stated.filter(|_| package.is_none()).unwrap_or_default();
        if let Some(parsed) = suite.as_ref().and_then(|suite| suite.rules.as_ref()) {
            stated = stated.with(parsed, spec);
        }
        let mut settings = spec.programs.clone();
        settings.time_limit = settings.time_limit.or(stated.time_limit);
        settings.memory_limit_kb = settings.memory_limit_kb.or(stated.memory_limit_kb);
        let protocol = &mut settings.protocol;
        protocol.input_file = protocol.input_file.take().or(stated.input_file.clone());
        protocol.output_file = protocol.output_file.take().or(stated.output_file.clone());
        let secrets = examples.suites.iter().flat_map(|suite| suite.secret_files()).collect();
        let confining = Confining::new(&spec.sandbox, &settings, secrets, events)?;
        let builder = Builder::new(settings, confining, package)?;
        builder.guard.reads(spec.examples.iter().chain(&spec.statement))?;
        builder.guard.reads(examples.suites.iter().flat_map(|suite| suite.files()))?;

        let _building = events.begin(Stage::Building, None);
        let solutions = [(&spec.solution, Role::UnderTest), (&spec.reference, Role::Reference)];
        let solutions = solutions.into_iter().filter_map(|(program, role)| Some((program.as_ref()?, role)));
        builder.build_ahead(solutions.chain(spec.tools().map(|tool| (tool, Role::Tool))).collect());
        let (checker, interactor) = jury(&spec.checking, package, &stated, &builder)?;
        let generators = spec.generators.iter().map(|generator| builder.tool("generator", generator));
        let generators = generators.collect::<Result<Vec<_>>>()?;
        let validators = spec
            .validator
            .iter()
            .map(|program| Ok(Validator::new(builder.tool("validator", program)?, false)));
        let reference = spec.reference.as_ref().map(|reference| builder.reference(reference)).transpose()?;
        let assumes_time_limit =
            spec.statement.is_some() && package.is_none() && builder.settings.time_limit.is_none();
        let task = Self {
            time_limit_basis: if assumes_time_limit {
                TimeLimitBasis::Assumed { pacer: reference.clone() }
            } else {
                TimeLimitBasis::Known
            },
            validators: validators.collect::<Result<_>>()?,
            timer: Timer::start(None),
            validation_gap: None,
            examples: Arc::new(examples),
            suite,
            generators: (!generators.is_empty()).then_some(Generators {
                helpers: generators,
                seed: spec.seed,
                size: None,
            }),
            spec: Arc::new(spec.clone()),
            reference: reference.map(Reference::Given),
            checker,
            interactor,
            stated: Arc::new(stated),
            unanswered: Arc::default(),
            setup: Arc::default(),
            limits: builder.limits,
            builder,
        };
        task.builder.report_to(events);
        Ok(task)
    }
}

/// A suite's inputs are examples too, and a package among the examples is the suite if there is no other.
fn open_files(spec: &Spec, events: &dyn Events) -> Result<(Option<Arc<Suite>>, Examples)> {
    let mut examples = Examples::default();
    examples.written.clone_from(&spec.shape);
    for path in spec.examples.iter().filter(|&path| Some(path) != spec.suite.as_ref()) {
        examples.add_path(path, events)?;
    }
    let Some(path) = &spec.suite else {
        let package = examples.suites.iter().find(|suite| suite.package.is_some()).cloned();
        return Ok((package, examples));
    };
    let suite = Arc::new(Suite::open(path, events)?);
    examples.suites.push(Arc::clone(&suite));
    Ok((Some(suite), examples))
}

/// The checking that the user asked for, or else the package's or the statement's.
fn jury(
    checking: &Checking,
    package: Option<&Package>,
    stated: &StatedRules,
    builder: &Builder,
) -> Result<(Checker, Option<Interactor>)> {
    let (default, default_convention) = match package {
        Some(_) => (Comparison::KATTIS, Convention::Kattis),
        None => (stated.comparison, Convention::Testlib),
    };
    let convention = checking.convention.unwrap_or(default_convention);
    let mut checker = Checker::Tokens { default, leniency: checking.leniency };
    if checking.is_by_score {
        checker = Checker::Anything;
    }
    let mut interactor = None;

    if let Some(package) = package.filter(|package| !package.validators.is_empty()) {
        if checking.leniency != Leniency::default() {
            return Err(error!(
                Usage,
                "this package has its own validator, so --tolerance and --ignore-case would have no effect"
            ));
        }
        let own: Vec<Runnable> = package.validators.iter().map(Runnable::program).collect();
        if package.is_interactive && checking.interactor.is_none() {
            let helper = builder.tool("interactor", &own[0])?;
            interactor = Some(Interactor {
                helper,
                convention: Convention::Kattis,
                allows_zero: checking.allows_zero,
            });
        } else if !checking.has_jury() {
            let helpers = own.iter().map(|program| builder.tool("checker", program));
            checker = Checker::Programs(helpers.collect::<Result<_>>()?, Convention::Kattis);
        }
    }
    if let Some(program) = &checking.interactor {
        if convention == Convention::Cms {
            return Err(error!(Usage, "the cms convention is for checkers, and not for interactors"));
        }
        let helper = builder.tool("interactor", program)?;
        interactor = Some(Interactor { helper, convention, allows_zero: checking.allows_zero });
    }
    if let Some(program) = &checking.checker {
        if interactor.as_ref().is_some_and(|interactor| interactor.convention == Convention::Kattis) {
            return Err(error!(
                Usage,
                "in the kattis convention the interactor decides alone, so --checker would have no effect"
            ));
        }
        checker = Checker::Programs(vec![builder.tool("checker", program)?], convention);
    }
    if let Some(program) = &checking.scorer {
        checker = Checker::Programs(vec![builder.tool("scorer", program)?], Convention::Atcoder);
    }
    if let Some(function) = &checking.checker_function {
        checker = Checker::Function(Arc::clone(function));
    }
    Ok((checker, interactor))
}
