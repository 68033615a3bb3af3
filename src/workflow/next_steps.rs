//! The commands that go on from a counterexample.

use super::out_folder::SavedFiles;
use crate::base::io::text::printable;
use crate::base::render::screen::Screen;
use crate::problem::Doubt;

/// They are empty where there is no command line.
#[derive(Default)]
pub(crate) struct NextSteps {
    /// These show the failure again.
    pub(crate) reproduce: Vec<String>,
    /// These search again, so that a doubtful failure is not met.
    pub(crate) settle: Vec<String>,
}

impl NextSteps {
    /// Asks what settles the doubts, if there are any, and gives the commands for each answer.
    pub(super) fn show(&self, screen: &mut Screen, doubts: &[Doubt], files: Option<&SavedFiles>) {
        if let Some(files) = files {
            screen.say("");
            if let Some(first) = &files.first_failure {
                screen.say(format_args!("The input that was met first is kept as {}.", printable(first)));
            }
            let answer = files.answer.as_ref().map(|answer| format!(" and {}", printable(answer)));
            let reproduce =
                if doubts.is_empty() { under(" To reproduce:", &self.reproduce) } else { String::new() };
            screen.say(format_args!(
                "Saved {}{}.{reproduce}",
                printable(&files.input),
                answer.unwrap_or_default()
            ));
        }
        self.ask(screen, doubts, "this input", "If so, the fault is real. To see it again:");
    }

    pub(super) fn ask(&self, screen: &mut Screen, doubts: &[Doubt], input: &str, if_so: &str) {
        let Some(first) = doubts.first() else { return };
        let questions: Vec<String> = doubts.iter().map(|doubt| doubt.question(input)).collect();
        screen.tell(format_args!("\n{}", questions.join("\n")));
        let if_not = match first {
            Doubt::EndOfSample => "If not, put a blank line after the answer in the statement:",
            Doubt::StatementHasGaps(_) | Doubt::ShapeIsLearned => {
                "If not, finish a validator at its TODO marks, and run again with it:"
            }
            Doubt::SeveralAnswers(_) => "If not, finish a checker at its TODO mark, and run again with it:",
            Doubt::ScorerCrashed => "If not, mend the scorer:",
            Doubt::MissingModule => "If not, install it, or add --include or --compiler, and run again:",
            Doubt::NearTolerance(_) => "If not, give the tolerance:",
            Doubt::ExtraTime
            | Doubt::ExtraMemory
            | Doubt::UnreadTimeLimit(_)
            | Doubt::AssumedTimeLimit(_)
            | Doubt::UnreadMemoryLimit(_) => "If not, give the limit:",
        };
        let answers = [under(if_so, &self.reproduce), under(if_not, &self.settle)];
        answers.iter().filter(|answer| !answer.is_empty()).for_each(|answer| screen.tell(answer));
    }
}

/// Nothing if there is no command.
fn under(heading: &str, commands: &[String]) -> String {
    if commands.is_empty() { String::new() } else { format!("{heading}\n  {}", commands.join("\n  ")) }
}
