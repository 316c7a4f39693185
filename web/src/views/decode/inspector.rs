//! The panel under the listing: the selected instruction's bits, its other readings, its kernel's descriptor.

use super::{SessionProps, fit, origin, study, values};
use crate::components::{Breakdown, Code, Figure, Picture, aria, count, dword_names, facts};
use crate::diagram::Diagram;
use crate::session::file::Function;
use crate::session::{Action, Snapshot, Study};
use gfxlens::Instruction;
use gfxlens::descriptor::KernelDescriptor;
use gfxlens::listing::Row;
use std::rc::Rc;
use yew::prelude::*;

/// Code of no more bytes than this is not offered an analysis.
const SNIPPET: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Bits,
    Picture,
    Fit,
    Descriptor,
    Waves,
    Analysis,
    /// Leaves the room to the listing.
    Hidden,
}

/// The bytes after the selected instruction, as many as a longer one could take.
fn following(snapshot: &Snapshot) -> Vec<u8> {
    let code = snapshot.document.listing.code();
    let end = snapshot.row.map_or(0, |row| row.offset + row.instruction.size());
    let limit =
        code.boundaries.iter().find(|&&boundary| boundary >= end).map_or(code.bytes.len(), |&boundary| boundary);
    code.bytes[end..limit.min(end + Instruction::MAX_SIZE)].to_vec()
}

#[component]
pub fn Inspector(SessionProps { snapshot, on_action }: &SessionProps) -> Html {
    let chosen = use_state_eq(|| Tab::Bits);
    let Some(row) = snapshot.row else {
        return html! {
            <section class="panel inspector" aria-label="Selected instruction">
                if snapshot.document.waves().is_empty() {
                    <p class="empty muted">{ "The selected instruction's bits appear here." }</p>
                } else {
                    <div class="inspector-body"><values::Waves document={snapshot.document.clone()} address={None} /></div>
                }
            </section>
        };
    };
    let (document, instruction) = (&snapshot.document, row.instruction);
    let kernel = document.function_at(row.offset).and_then(|(_, function)| Some((function, function.descriptor?)));
    let has_picture = instruction.has_picture();
    // The link says whether the analysis is open. It stays open while the panel is hidden.
    let is_studying = snapshot.study.is_open;
    let tab = match *chosen {
        Tab::Hidden => Tab::Hidden,
        _ if is_studying => Tab::Analysis,
        Tab::Analysis => Tab::Bits,
        Tab::Picture if !has_picture => Tab::Bits,
        Tab::Descriptor if kernel.is_none() => Tab::Bits,
        Tab::Waves if document.waves().is_empty() => Tab::Bits,
        tab => tab,
    };

    let tabs = [
        (Tab::Bits, "Bits", true),
        (Tab::Fit, "Which GPU is this?", true),
        (Tab::Descriptor, "Kernel descriptor", kernel.is_some()),
        (Tab::Waves, "Waves", !document.waves().is_empty()),
        (Tab::Analysis, "Analysis", is_studying || document.listing.code().bytes.len() > SNIPPET),
        (Tab::Picture, "Picture", has_picture),
    ];
    let tabs = tabs.into_iter().filter(|(_, _, is_offered)| *is_offered).map(|(other, label, _)| {
        let (chosen, on_action) = (chosen.setter(), on_action.clone());
        let study = Study { is_open: other == Tab::Analysis, ..snapshot.study.clone() };
        let onclick = move |_| {
            chosen.set(other);
            if study.is_open != is_studying {
                on_action.emit(Action::Study(study.clone()));
            }
        };
        html! { <button key={label} type="button" aria-pressed={aria(other == tab)} {onclick}>{ label }</button> }
    });
    let body = match (tab, kernel) {
        (Tab::Analysis, _) => html! { <study::Panel snapshot={snapshot.clone()} {on_action} /> },
        (Tab::Descriptor, Some((function, descriptor))) => descriptor_view(function, &descriptor),
        (Tab::Waves, _) => html! { <values::Waves document={document.clone()} address={row.address} /> },
        (Tab::Picture, _) => picture(snapshot, instruction, on_action),
        (Tab::Hidden, _) => Html::default(),
        (Tab::Fit, _) => html! {
            <div class="fit">
                { fit::readings(&[instruction.bytes(), &following(snapshot)].concat(), instruction.target(), on_action) }
                <fit::Ranking document={document.clone()} {on_action} />
            </div>
        },
        _ => {
            // This link holds the one instruction, so it also works for a file's.
            let link = crate::route::playground(instruction.target(), instruction.bytes());
            let (pose, on_pose) = (snapshot.pose.clone(), on_action.reform(Action::Pose));
            html! { <Breakdown {instruction} on_change={on_change(snapshot, on_action)} edit={snapshot.edit.clone()} place={row.offset} {link} {pose} {on_pose}>{ origin::trail(document, &row) }{ origin::source_line(document, &row) }{ effects(&row) }{ values::of_row(document, &row) }</Breakdown> }
        }
    };
    let is_hidden = tab == Tab::Hidden;
    let setter = chosen.setter();
    let toggle = move |_| setter.set(if is_hidden { Tab::Bits } else { Tab::Hidden });
    html! {
        <section class="panel inspector" aria-label="Selected instruction">
            <div class="tabs">
                { tabs.collect::<Html>() }
                <span class="place mono muted">{ format!("{:#x} · {}", row.address, count(instruction.size(), "byte")) }</span>
                <button type="button" class="hide" onclick={toggle}>{ if is_hidden { "Show" } else { "Hide" } }</button>
            </div>
            <div class="inspector-body" hidden={is_hidden}>{ body }</div>
        </section>
    }
}

/// An instruction's picture without its bits.
pub fn picture(snapshot: &Snapshot, instruction: Instruction, on_action: &Callback<Action>) -> Html {
    html! {
        <div class="breakdown">
            <div class="breakdown-head"><Code {instruction} /></div>
            <Picture {instruction} pose={snapshot.pose.clone()} on_pose={on_action.reform(Action::Pose)} />
        </div>
    }
}

/// What takes an edit of the selected row. No line could hold one of a row that a macro made.
pub fn on_change(snapshot: &Snapshot, on_action: &Callback<Action>) -> Option<Callback<Vec<u8>>> {
    snapshot.document.expansion(&snapshot.row?).is_none().then(|| on_action.reform(Action::Replace))
}

/// The registers that a row reads and writes, implicit ones too.
fn effects(row: &Row) -> Html {
    let banked = row.banked();
    let list = |verb: &'static str, registers: String| {
        let registers = if registers.is_empty() {
            html! { "no register" }
        } else {
            html! { <code>{ registers }</code> }
        };
        html! { <span><b>{ verb }</b>{ " " }{ registers }</span> }
    };
    html! {
        if row.instruction.mnemonic().is_some() {
            <p class="effects">{ list("Reads", banked.reads().to_string()) }{ " " }{ list("Writes", banked.writes().to_string()) }</p>
        }
    }
}

fn descriptor_view(Function { demangled: name, usage, .. }: &Function, descriptor: &KernelDescriptor) -> Html {
    let bytes = |total: u32| count(total as usize, "byte");
    // The metadata has what the compiler used. The descriptor has only the allocation, which is rounded up.
    let registers = |used: Option<u32>, allocated: Option<u32>| {
        used.map(|total| total.to_string()).or(allocated.map(|total| format!("up to {total}")))
    };
    let if_any = |total: Option<u32>| total.filter(|&total| total > 0).map(|total| total.to_string());
    let stack = if descriptor.has_dynamic_stack() { " + a dynamic stack" } else { "" };
    let figures = [
        ("Wave size", Some(descriptor.wave().lanes().to_string())),
        ("VGPRs", registers(usage.vgprs, Some(descriptor.vgprs()))),
        ("AGPRs", if_any(usage.agprs)),
        ("SGPRs", registers(usage.sgprs, descriptor.sgprs())),
        ("Spilled VGPRs", if_any(usage.vgpr_spills)),
        ("Spilled SGPRs", if_any(usage.sgpr_spills)),
        ("LDS", Some(bytes(descriptor.lds_bytes()))),
        ("Scratch", Some(bytes(descriptor.scratch_bytes()) + stack)),
        ("Arguments", Some(bytes(descriptor.kernarg_bytes()))),
    ];
    let diagram = Rc::new(Diagram::from_fields(descriptor.bytes().len(), &descriptor.fields()));
    let dword_names = dword_names(&descriptor.value());
    html! {
        <div class="descriptor">
            <h2 class="mono">{ name }</h2>
            { facts(figures.into_iter().filter_map(|(name, value)| Some((name, value?)))) }
            <Figure {diagram} label="Kernel descriptor" {dword_names} />
        </div>
    }
}
