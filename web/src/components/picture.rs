//! An instruction's lanes, matrices, bytes or truth table, to point at, to step through and to take away.

use super::{TextBox, target_name};
use crate::browser::{self, use_narrow};
use crate::export::{self, Embed};
use crate::painter::{Answer, Question, Scene, ask};
use crate::pose::{Pose, dword};
use gfxlens::{Instruction, LaneSource};
use gfxlens_input::link::Link;
use std::cell::OnceCell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use yew::prelude::*;

/// What a frame needs beside the drawing, in pixels.
const SURROUND: usize = 120;

thread_local! {
    static PAINTER: OnceCell<js_sys::Function> = const { OnceCell::new() };
}

#[derive(Properties, PartialEq)]
pub struct PictureProps {
    pub instruction: Instruction,
    pub pose: Pose,
    pub on_pose: Callback<Pose>,
}

/// Its code is loaded when the first one is shown.
#[component]
pub fn Picture(props: &PictureProps) -> Html {
    let has_failed = use_state(|| false);
    let is_loaded = PAINTER.with(|painter| painter.get().is_some());
    use_effect_with(props.instruction, {
        let has_failed = has_failed.setter();
        move |_| {
            let load = async move {
                let loaded = JsFuture::from(browser::painter()).await;
                has_failed
                    .set(loaded.map(|own| PAINTER.with(|painter| _ = painter.set(own.unchecked_into()))).is_err());
            };
            if !is_loaded {
                wasm_bindgen_futures::spawn_local(load);
            }
        }
    });
    html! {
        if is_loaded {
            <Drawing instruction={props.instruction} pose={props.pose.clone()} on_pose={&props.on_pose} />
        } else if *has_failed {
            <p class="banner status-warning">{ "The picture could not be loaded. Check the connection, and reload." }</p>
        }
    }
}

fn answer(scene: &Scene, question: &Question) -> Option<Answer> {
    PAINTER.with(|painter| ask(painter.get()?, scene, question))
}

#[component]
fn Drawing(PictureProps { instruction, pose, on_pose }: &PictureProps) -> Html {
    let (target, bytes) = (Link::new().with_target(instruction.target()).to_string(), instruction.bytes().to_vec());
    let scene = Rc::new(Scene { target, bytes, scalars: pose.scalars, is_narrow: use_narrow() });
    let drawing = use_memo(scene.clone(), |scene| {
        let Answer { layers, size, .. } = answer(scene, &Question::Drawing).unwrap_or_default();
        (drawn(&layers, size), size)
    });
    let (pointed, sheet, size) = (use_state_eq(String::new), use_node_ref(), drawing.1);
    let name = if pointed.is_empty() { pose.at.clone() } else { (*pointed).clone() };
    let spot = use_memo((scene.clone(), name), |(scene, name)| {
        (!name.is_empty()).then(|| answer(scene, &Question::Spot(name.clone())))?
    });

    let under = {
        let (scene, sheet) = (scene.clone(), sheet.clone());
        move |event: &MouseEvent| {
            let area = sheet.cast::<web_sys::Element>()?.get_bounding_client_rect();
            let scaled =
                |client: i32, start: f64| ((f64::from(client) + 0.5 - start) * size.0 as f64 / area.width()) as usize;
            answer(&scene, &Question::At(scaled(event.client_x(), area.left()), scaled(event.client_y(), area.top())))
        }
    };
    let select = {
        let (pose, on_pose, pointed) = (pose.clone(), on_pose.clone(), pointed.setter());
        Callback::from(move |at: String| {
            pointed.set(String::new());
            on_pose.emit(Pose { at, ..pose.clone() });
        })
    };
    let onpointermove = {
        let (under, pointed) = (under.clone(), pointed.setter());
        move |event: PointerEvent| pointed.set(under(&event).map(|spot| spot.name).unwrap_or_default())
    };
    let onpointerleave = move |_| pointed.set(String::new());
    let selected = pose.at.clone();
    let onclick = select.reform(move |event: MouseEvent| {
        under(&event).map(|spot| spot.name).filter(|name| *name != selected).unwrap_or_default()
    });
    let onkeydown = {
        let (scene, selected) = (scene.clone(), pose.at.clone());
        move |event: KeyboardEvent| {
            let next = answer(&scene, &Question::Next(selected.clone(), event.key())).map(|spot| spot.name);
            if let Some(name) = next.or((event.key() == "Escape").then(String::new)).filter(|_| !event.alt_key()) {
                event.prevent_default();
                select.emit(name);
            }
        }
    };

    let title = format!("{instruction} ({})", target_name(instruction.target()));
    let link = crate::route::playground(instruction.target(), instruction.bytes());
    let embed = Embed { link: Pose { is_alone: true, ..pose.clone() }.added_to(link, ""), height: size.1 + SURROUND };
    let at = pose.at.clone();
    let write = move |title: &str, form| {
        // What leaves the page is the same from a phone.
        let wide = Scene { is_narrow: false, ..Scene::clone(&scene) };
        match form {
            export::Form::Svg => answer(&wide, &Question::Svg(title.into(), at.clone())).unwrap_or_default().text,
            export::Form::Text => [title, "\n", &answer(&wide, &Question::Text).unwrap_or_default().text].concat(),
        }
    };
    html! {
        <div class="picture">
            { scalar_boxes(instruction, pose, on_pose) }
            <div ref={sheet} class="drawing" style={format!("width:{0}px;aspect-ratio:{0}/{1}", size.0, size.1)} role="application" tabindex="0"
                aria-label={format!("Picture of {instruction}. The arrow keys move through it.")}
                {onpointermove} {onpointerleave} {onclick} {onkeydown}>
                { drawing.0.clone() }
                <div class="overlay">{ spot.as_ref().as_ref().map(|spot| drawn(&spot.layers, size)) }</div>
            </div>
            <div class="picture-foot">
                <p role="status">
                    if let Some(spot) = &*spot {
                        { &spot.text }
                    } else {
                        <span class="muted hint">
                            <span class="for-pointer">{ "Point at a box, or use the arrow keys. A click keeps it selected." }</span>
                            <span class="for-touch">{ "Tap a box to follow it." }</span>
                        </span>
                    }
                </p>
                <span class="tools">{ export::written_buttons(Rc::new(write), export::PICTURE, title, Some(embed)) }</span>
            </div>
        </div>
    }
}

/// The browser keeps a layer that has not changed. The core writes the elements, and escapes all text in them.
fn drawn(layers: &[String], (width, height): (usize, usize)) -> Html {
    let frame = |elements| format!(r#"<svg viewBox="0 0 {width} {height}" aria-hidden="true">{elements}</svg>"#);
    let layer = |elements| html! { <div class="layer">{ Html::from_html_unchecked(frame(elements).into()) }</div> };
    layers.iter().map(layer).collect()
}

/// Where the pattern is in registers, a box for each.
fn scalar_boxes(instruction: &Instruction, pose: &Pose, on_pose: &Callback<Pose>) -> Option<Html> {
    instruction.lanes(None).filter(|lanes| lanes.contains(&LaneSource::Unknown))?;
    let scalars =
        instruction.operands().skip(2).take(2).enumerate().filter(|(_, used)| used.operand.registers().is_some());
    let boxes = scalars.map(|(index, used)| {
        let value = pose.scalars.map(|all| format!("{:#x}", all[index])).unwrap_or_default();
        let (pose, on_pose) = (pose.clone(), on_pose.clone());
        let on_commit = Callback::from(move |text: String| {
            let mut all = pose.scalars.unwrap_or_default();
            all[index] = dword(if text.trim().is_empty() { "0" } else { &text }).ok_or("Give a number of up to 32 bits, such as 0x76543210.")?;
            on_pose.emit(Pose { scalars: Some(all), ..pose.clone() });
            Ok(())
        });
        html! {
            <label class="setting mono">
                { format!("{used} holds") }
                <TextBox class="input mono" label={format!("{used} holds")} placeholder="0x76543210" {value} {on_commit} />
            </label>
        }
    });
    Some(html! { <div class="scalars">{ boxes.collect::<Html>() }</div> })
}
