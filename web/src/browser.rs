//! Thin wrappers over the browser's own interfaces.

use gfxlens_input::link::Link;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, Event, EventTarget, HtmlElement, HtmlInputElement, ResizeObserver, Window};
use yew::prelude::*;

/// The width at which the style sheets change to one column.
const NARROW: &str = "screen and (max-width: 760px)";

#[wasm_bindgen]
extern "C" {
    // These five are in `loader.js`.
    #[wasm_bindgen(js_namespace = gfxlensLoader)]
    fn stop(reason: &str);

    #[wasm_bindgen(js_namespace = gfxlensLoader, js_name = showReference)]
    pub fn show_reference(fragment: Option<String>, navigate: &JsValue) -> js_sys::Promise;

    #[wasm_bindgen(js_namespace = gfxlensLoader)]
    pub fn painter() -> js_sys::Promise;

    #[wasm_bindgen(js_namespace = gfxlensLoader)]
    pub fn unpack(file: &JsValue, request: &JsValue) -> js_sys::Promise;

    #[wasm_bindgen(js_namespace = gfxlensLoader, js_name = askAnalyst)]
    pub fn ask_analyst(task: &str, file: Option<&web_sys::File>, question: &JsValue) -> js_sys::Promise;

    // Outside a secure context there is no `navigator.clipboard`, and the call throws.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_clipboard(text: &str) -> Result<js_sys::Promise, JsValue>;

    /// Milliseconds since the page opened.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;

    #[wasm_bindgen(js_namespace = performance, js_name = getEntriesByType)]
    fn performance_entries(kind: &str) -> js_sys::Array;
}

/// Makes a panic show its message and the user's input, in place of a dead page.
pub fn report_panics() {
    yew::set_custom_panic_hook(Box::new(|panic| stop(&format!("This is a fault in gfxlens. It {panic}"))));
}

pub fn window() -> Window {
    web_sys::window().expect("the app runs in a window")
}

pub fn element(id: &str) -> Option<HtmlElement> {
    Some(window().document()?.get_element_by_id(id)?.unchecked_into())
}

/// The first element under `root` that a selector matches.
pub fn find(root: &NodeRef, selector: &str) -> Option<HtmlElement> {
    Some(root.cast::<Element>()?.query_selector(selector).ok()??.unchecked_into())
}

pub fn focus(element: Option<HtmlElement>) {
    if let Some(element) = element {
        // An element that has just left the page cannot take focus, and need not.
        let _ = element.focus();
    }
}

/// Gives focus without scrolling.
pub fn focus_in_place(element: &HtmlElement) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.focus_with_options(&options);
}

/// Whether this visit is a reload.
pub fn is_reloaded() -> bool {
    js_sys::Reflect::get(&performance_entries("navigation").get(0), &"type".into()).is_ok_and(|kind| kind == "reload")
}

/// Whether the page is inside another.
pub fn is_framed() -> bool {
    window().parent().ok().flatten().is_some_and(|parent| parent != window())
}

/// Whether focus went somewhere outside `root`.
pub fn focus_left(event: &FocusEvent, root: &NodeRef) -> bool {
    let next = event.related_target();
    !root.get().is_some_and(|root| root.contains(next.as_ref().map(JsCast::unchecked_ref)))
}

/// The value of the input, text area or menu that an event came from.
pub fn value_of(event: &Event) -> String {
    let value = event.target().and_then(|target| js_sys::Reflect::get(&target, &"value".into()).ok());
    value.and_then(|value| value.as_string()).unwrap_or_default()
}

/// The text of a paste event.
pub fn pasted_text(event: &Event) -> Option<String> {
    event.dyn_ref::<web_sys::ClipboardEvent>()?.clipboard_data()?.get_data("text").ok()
}

/// Says, at the text box that an event came from, why its value is refused.
pub fn object(event: &Event, reason: &str) {
    let input: HtmlInputElement = event.target_unchecked_into();
    input.set_custom_validity(reason);
    input.report_validity();
}

/// Takes back what [`object`] said.
pub fn withdraw_objection(event: &Event) {
    event.target_unchecked_into::<HtmlInputElement>().set_custom_validity("");
}

/// The nearest element, from an event's target outwards, that a selector matches.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// An attribute of the nearest element that has it. One handler can then serve many children.
pub fn attribute_near(event: &Event, name: &str) -> Option<String> {
    closest(event, &format!("[{name}]"))?.get_attribute(name)
}

/// Like [`attribute_near`], for an attribute that holds a number.
pub fn number_near(event: &Event, name: &str) -> Option<usize> {
    attribute_near(event, name)?.parse().ok()
}

/// Puts text on the clipboard, and tells `done` whether the browser allowed it.
pub fn copy(text: &str, done: Callback<bool>) {
    let promise = write_clipboard(text);
    wasm_bindgen_futures::spawn_local(async move {
        done.emit(match promise {
            Ok(promise) => JsFuture::from(promise).await.is_ok(),
            Err(_) => false,
        });
    });
}

/// Offers bytes to the user as a file to save.
pub fn download(name: &str, mime: &str, bytes: &[u8]) -> Option<()> {
    let options = web_sys::BlobPropertyBag::new();
    options.set_type(mime);
    let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
    let blob = web_sys::Blob::new_with_u8_array_sequence_and_options(&parts, &options).ok()?;
    let anchor: HtmlElement = window().document()?.create_element("a").ok()?.unchecked_into();
    let url = web_sys::Url::create_object_url_with_blob(&blob).ok()?;
    anchor.set_attribute("href", &url).and_then(|()| anchor.set_attribute("download", name)).ok()?;
    anchor.click();
    web_sys::Url::revoke_object_url(&url).ok()
}

/// The files of a drop, or of a file input.
pub fn files(list: Option<web_sys::FileList>) -> Vec<web_sys::File> {
    (0..).map_while(|index| list.as_ref()?.get(index)).collect()
}

/// Bytes as a file that the user could have opened.
pub fn file_of(name: &str, bytes: &[u8]) -> Option<web_sys::File> {
    web_sys::File::new_with_u8_array_sequence(&js_sys::Array::of1(&js_sys::Uint8Array::from(bytes)), name).ok()
}

/// The whole address of a link.
pub fn url_of(link: &Link) -> String {
    let here = window().location().href().unwrap_or_default();
    format!("{}#{}", here.split('#').next().unwrap_or_default(), link.to_checked_string())
}

/// An event handler that is removed when it is dropped.
pub struct Listener {
    target: EventTarget,
    name: &'static str,
    handler: Closure<dyn Fn(Event)>,
}

impl Listener {
    /// Listens in the capture phase, so that it runs before the handlers of elements.
    pub fn new(target: &EventTarget, name: &'static str, callback: Callback<Event>) -> Listener {
        let handler = Closure::<dyn Fn(Event)>::new(move |event| callback.emit(event));
        let _ = target.add_event_listener_with_callback_and_bool(name, handler.as_ref().unchecked_ref(), true);
        Listener { target: target.clone(), name, handler }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let handler = self.handler.as_ref().unchecked_ref();
        let _ = self.target.remove_event_listener_with_callback_and_bool(self.name, handler, true);
    }
}

/// Calls back when an element changes its size, until it is dropped.
pub struct SizeWatch {
    observer: Option<ResizeObserver>,
    _handler: Closure<dyn Fn()>,
}

impl SizeWatch {
    pub fn new(callback: Callback<()>) -> SizeWatch {
        let handler = Closure::<dyn Fn()>::new(move || callback.emit(()));
        SizeWatch { observer: ResizeObserver::new(handler.as_ref().unchecked_ref()).ok(), _handler: handler }
    }

    /// Watches this element, in place of any other.
    pub fn watch(&self, element: &Element) {
        if let Some(observer) = &self.observer {
            observer.disconnect();
            observer.observe(element);
        }
    }
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.iter().for_each(ResizeObserver::disconnect);
    }
}

/// A delayed call that is cancelled when it is dropped.
pub struct Timer {
    id: i32,
    _handler: Closure<dyn Fn()>,
}

impl Timer {
    pub fn new(milliseconds: i32, callback: Callback<()>) -> Timer {
        let handler = Closure::<dyn Fn()>::new(move || callback.emit(()));
        let function = handler.as_ref().unchecked_ref();
        let id = window().set_timeout_with_callback_and_timeout_and_arguments_0(function, milliseconds);
        Timer { id: id.unwrap_or_default(), _handler: handler }
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        window().clear_timeout_with_handle(self.id);
    }
}

/// Whether the window is as narrow as a phone's.
pub fn is_narrow() -> bool {
    window().match_media(NARROW).ok().flatten().is_some_and(|query| query.matches())
}

/// Like [`is_narrow`], and draws the component again when the answer changes.
#[hook]
pub fn use_narrow() -> bool {
    let narrow = use_state_eq(is_narrow);
    let setter = narrow.setter();
    use_memo((), |()| Listener::new(&window(), "resize", Callback::from(move |_| setter.set(is_narrow()))));
    *narrow
}
