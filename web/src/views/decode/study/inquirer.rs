//! Keeps the worker's answer up with the selection. It draws nothing.

use crate::analyst::{Answer, Overview};
use crate::session::{Document, Insight, Study};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct InquirerProps {
    pub document: Rc<Document>,
    pub row: usize,
    pub study: Study,
    pub on_answer: Callback<Result<Rc<Insight>, String>>,
}

/// One question is under way at a time, so fast typing asks only about what it leaves.
#[derive(Default)]
pub struct Inquirer {
    /// What the worker has.
    sent: Option<Rc<Document>>,
    overview: Option<Rc<Overview>>,
    is_waiting: bool,
    is_outdated: bool,
}

impl Component for Inquirer {
    type Message = Result<Answer, String>;
    type Properties = InquirerProps;

    fn create(context: &Context<Self>) -> Inquirer {
        let mut inquirer = Inquirer::default();
        inquirer.ask(context);
        inquirer
    }

    fn changed(&mut self, context: &Context<Self>, _: &InquirerProps) -> bool {
        self.ask(context);
        false
    }

    fn update(&mut self, context: &Context<Self>, answer: Self::Message) -> bool {
        let sent = self.sent.take();
        let insight = answer.and_then(|Answer { overview, focus }| {
            self.overview = overview.map(Rc::new).or(self.overview.take());
            let (document, overview) = sent.zip(self.overview.clone()).ok_or("The analysis has no code.")?;
            self.sent = Some(document.clone());
            Ok(Rc::new(Insight { document, overview, focus }))
        });
        self.is_waiting = false;
        if self.is_outdated {
            self.ask(context);
        }
        context.props().on_answer.emit(insight);
        false
    }

    fn view(&self, _: &Context<Self>) -> Html {
        Html::default()
    }
}

impl Inquirer {
    fn ask(&mut self, context: &Context<Self>) {
        self.is_outdated = std::mem::replace(&mut self.is_waiting, true);
        if self.is_outdated {
            return;
        }
        let InquirerProps { document, row, study, .. } = context.props();
        let mut question = study.question(*row);
        if self.sent.replace(document.clone()).as_ref() != Some(document) {
            question.program = Some(document.program());
        }
        context.link().send_future(async move { question.ask().await });
    }
}
