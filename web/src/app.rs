//! The shell: it owns the link and the Decode session, and shows the view that the link asks for.

use crate::address::{self, AddressBar};
use crate::browser::{self, Listener, SizeWatch, Timer};
use crate::components::{Header, Uncopied, target_name};
use crate::route::{Entry, Route, View};
use crate::session::file;
use crate::session::{Action, Download, Purpose, Request, Session};
use crate::steady::Steady;
use crate::{examples, frame, views};
use gfxlens::Target;
use gfxlens_input::link::Link;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use yew::prelude::*;

/// How long a passing message stays, in milliseconds.
const TOAST_TIME: i32 = 3500;

pub enum Message {
    /// The user changed the address: a link, Back or Forward.
    Arrived,
    Navigate(Link, Entry),
    WriteAddress,
    Target(Target),
    Act(Action),
    OpenFiles(Vec<web_sys::File>),
    /// A read ended; it carries its number, so that a slow one cannot overtake a later one.
    FileRead(u32, Result<file::Opened, String>, Purpose),
    Download,
    /// The file was handed to the browser under this name.
    Downloaded(Download, String),
    Dragging(bool),
    Share,
    Toast(Option<String>),
    Error(Option<String>),
    /// The browser would not copy this link.
    Uncopied(AttrValue),
}

pub struct App {
    route: Route,
    address: AddressBar,
    /// Made when Decode is first shown. It lives on while another view is.
    session: Option<Session>,
    error: Option<String>,
    uncopied: Option<AttrValue>,
    toast: Option<(String, Timer)>,
    last_read: u32,
    /// The link in the address bar, while the file that it names is not open.
    awaited: Option<Link>,
    is_dragging: bool,
    on_action: Callback<Action>,
    on_files: Callback<Vec<web_sys::File>>,
    on_download: Callback<()>,
    /// What the reference module calls to navigate, and the fragment that it was last given.
    on_reference: Closure<dyn Fn(String, bool)>,
    reference: Option<String>,
    /// Keeps an embedded view within its frame.
    fitting: Option<SizeWatch>,
    /// Has the browser ask before the page goes, while that would lose edits.
    leaving_guard: Option<Listener>,
    _listeners: Vec<Listener>,
    _steady: Steady,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> App {
        let scope = context.link();
        let navigate = scope.callback(|(link, entry)| Message::Navigate(link, entry));
        let window = browser::window();
        let events = ["hashchange", "click", "pagehide", "dragover", "dragleave", "drop"];
        let on_event = scope.batch_callback(|event| window_event(&event));
        let go = navigate.clone();
        let on_reference = Closure::new(move |fragment: String, is_new: bool| {
            if let Ok(link) = Link::parse(&fragment) {
                go.emit((link, if is_new { Entry::New } else { Entry::Same }));
            }
        });
        let mut app = App {
            route: Route { link: Rc::default(), view: View::Decode, target: examples::default_target(), navigate },
            address: AddressBar::new(scope.callback(|()| Message::WriteAddress)),
            session: None,
            error: None,
            uncopied: None,
            toast: None,
            last_read: 0,
            awaited: None,
            is_dragging: false,
            on_action: scope.callback(Message::Act),
            on_files: scope.callback(Message::OpenFiles),
            on_download: scope.callback(|()| Message::Download),
            on_reference,
            reference: None,
            fitting: None,
            leaving_guard: None,
            _listeners: events.into_iter().map(|name| Listener::new(&window, name, on_event.clone())).collect(),
            _steady: Steady::new(),
        };
        app.arrive(context);
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let scope = context.link();
        match message {
            Message::Arrived => self.arrive(context),
            Message::Navigate(link, entry) => self.navigate(link, entry),
            Message::WriteAddress => {
                self.address.flush();
                return false;
            }
            Message::Target(target) if self.route.view == View::Decode => self.act(context, Action::Target(target)),
            Message::Target(target) => self.navigate(self.route.here().with_target(target), Entry::New),
            Message::Act(action) => self.act(context, action),
            Message::OpenFiles(handles) => {
                self.is_dragging = false;
                self.open_files(context, handles);
            }
            Message::Download => {
                let Some(download) = self.session.as_ref().and_then(Session::download) else { return false };
                scope.send_future(async move {
                    match download.save().await {
                        Ok(name) => Message::Downloaded(download, name),
                        Err(error) => Message::Error(Some(error)),
                    }
                });
            }
            Message::Downloaded(download, name) => {
                self.session.iter_mut().for_each(|session| session.mark_saved(&download));
                scope.send_message(Message::Toast(Some(format!("Downloading {name}"))));
            }
            Message::FileRead(read, ..) if read != self.last_read => return false,
            Message::FileRead(_, result, purpose) => {
                self.toast = None;
                match result {
                    Ok(opened) => self.act(context, Action::Open(opened, purpose)),
                    Err(error) => self.error = Some(error),
                }
            }
            Message::Dragging(is_dragging) => {
                return std::mem::replace(&mut self.is_dragging, is_dragging) != is_dragging;
            }
            Message::Share => self.share(context),
            Message::Toast(text) => {
                self.toast = text.map(|text| (text, Timer::new(TOAST_TIME, scope.callback(|()| Message::Toast(None)))));
            }
            Message::Error(error) => (self.error, self.uncopied) = (error, None),
            Message::Uncopied(url) => self.uncopied = Some(url),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let scope = context.link();
        let dismiss = html! { <button type="button" class="button quiet" onclick={scope.callback(|_| Message::Error(None))}>{ "Dismiss" }</button> };
        html! {
            <>
                if !self.route.embedded() {
                    <Header route={self.header_route()} on_target={scope.callback(Message::Target)} on_share={scope.callback(|_| Message::Share)} />
                    <p class="imprint">{ "gfxlens" }{ self.header_route().shown_target().map(|target| format!(" · {}", target_name(target))) }</p>
                }
                if let Some(text) = &self.uncopied {
                    <div class="banner status-note app-error" role="alert"><Uncopied {text} />{ dismiss.clone() }</div>
                }
                if let Some(error) = &self.error {
                    <div class="banner status-invalid app-error" role="alert">
                        <span>{ error }</span>
                        { dismiss }
                    </div>
                }
                { self.decode_view().unwrap_or_default() }
                <div class="toast" role="status">{ self.toast.as_ref().map(|(text, _)| text) }</div>
            </>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let states =
            classes!("app", self.route.embedded().then_some("embedded"), self.is_dragging.then_some("dragging"));
        if let Some(frame) = browser::element("app").filter(|frame| frame.class_name() != states.to_string()) {
            frame.set_class_name(&states.to_string());
        }
        let wanted = (self.route.view != View::Decode).then(|| self.route.link.to_string());
        if let Some(y) = self.address.scroll.take() {
            address::restore_scroll(y, wanted.is_some());
        }
        if std::mem::replace(&mut self.reference, wanted.clone()) != wanted {
            let shown = JsFuture::from(browser::show_reference(wanted, self.on_reference.as_ref()));
            let failure =
                || Message::Error(Some("This view could not be loaded. Check the connection, and reload.".into()));
            context.link().send_future_batch(async move { shown.await.err().map(|_| failure()) });
        }
        let guard = || {
            Listener::new(&browser::window(), "beforeunload", Callback::from(|event: Event| event.prevent_default()))
        };
        self.leaving_guard = self.session.as_ref().is_some_and(Session::has_unsaved_edits).then(guard);
        if self.route.embedded() && self.fitting.is_none() {
            self.fitting = frame::keep_fitted();
        }
    }
}

impl App {
    fn decode_view(&self) -> Option<Html> {
        let session = self.session.as_ref().filter(|_| self.route.view == View::Decode)?;
        let (snapshot, route, on_action) = (session.snapshot(), self.route.clone(), &self.on_action);
        Some(html! {
            <main>
                if route.embedded() {
                    { views::decode::embedded(&snapshot, on_action, session.link()) }
                } else {
                    <views::decode::Decode {snapshot} {route} {on_action} on_files={&self.on_files} on_download={&self.on_download} />
                }
            </main>
        })
    }

    /// A file's kernels have wave sizes of their own, and the header shows the selected one's.
    fn header_route(&self) -> Route {
        let row = self.session.as_ref().filter(|_| self.route.view == View::Decode).and_then(Session::row);
        Route { target: row.map_or(self.route.target, |row| row.instruction.target()), ..self.route.clone() }
    }

    fn arrive(&mut self, context: &Context<Self>) {
        // A file that is still being read belongs to the entry that was left.
        self.last_read += 1;
        let link = self.address.read().map_err(|error| error.to_string());
        self.error = link.clone().and_then(|link| self.show(link)).err();
        let refused = link.ok().filter(|_| self.error.is_some());
        if self.route.view == View::Decode && self.session.is_none() {
            self.route.target = refused.as_ref().and_then(|link| link.target().ok()?).unwrap_or(self.route.target);
            self.session = Some(numbered(Session::empty(self.route.target)));
        }
        self.awaited = refused.filter(|link| link.get("local").is_some());
        let name = self.awaited.as_ref().and_then(|link| link.get("local"));
        if let Some(handle) = name.and_then(|name| self.session.as_ref()?.handle_of(name)) {
            self.error = None;
            self.read(context, Request::new(handle, self.route.target, self.awaited.as_ref()));
        }
    }

    fn open_files(&mut self, context: &Context<Self>, handles: Vec<web_sys::File>) {
        let target = self.route.target;
        match &handles[..] {
            [] => {}
            [only] => self.read(context, Request::new(only.clone(), target, self.awaited.as_ref())),
            _ => {
                self.last_read += 1;
                let (scope, read) = (context.link(), self.last_read);
                scope.send_message(Message::Toast(Some(format!("Opening {} files…", handles.len()))));
                scope.send_future(async move {
                    Message::FileRead(read, file::open_texts(handles, target).await, Purpose::Fresh)
                });
            }
        }
    }

    fn read(&mut self, context: &Context<Self>, Request { handle, entry, target, purpose }: Request) {
        self.last_read += 1;
        let (scope, read) = (context.link(), self.last_read);
        scope.send_message(Message::Toast(Some(format!("Opening {}…", handle.name()))));
        scope.send_future(async move { Message::FileRead(read, file::open(handle, entry, target).await, purpose) });
    }

    fn navigate(&mut self, link: Link, entry: Entry) {
        self.address.write(link.clone(), entry);
        self.error = self.show(link).err();
    }

    /// Shows a link. If it cannot be shown, the page stays as it was.
    fn show(&mut self, link: Link) -> Result<(), String> {
        let view = View::of(&link).ok_or("This link asks for a view that gfxlens does not have.")?;
        let target = link.target_or(examples::default_target()).map_err(|error| error.to_string())?;
        let is_from_tab = link.get("view").is_some() && link.get("in").is_none();
        match &mut self.session {
            _ if view != View::Decode => {}
            None => self.session = Some(numbered(Session::open(&link)?)),
            Some(session) if is_from_tab => {
                // The tab returns to the work in hand, on the GPU that it had.
                let link = session.link();
                self.address.write(link.clone(), Entry::Same);
                return self.show(link);
            }
            Some(session) => session.visit(&link)?,
        }
        let session = self.session.as_ref().filter(|_| view == View::Decode);
        self.set_route(link, view, session.map_or(target, Session::target));
        Ok(())
    }

    fn set_route(&mut self, link: Link, view: View, target: Target) {
        (self.uncopied, self.awaited) = (None, None);
        (self.route.link, self.route.view, self.route.target) = (Rc::new(link), view, target);
        if let Some(document) = browser::window().document() {
            document.set_title(&format!("{} · {} · gfxlens", view.title(), target.processor().name()));
        }
    }

    fn act(&mut self, context: &Context<Self>, action: Action) {
        let session = self.session.get_or_insert_with(|| numbered(Session::empty(self.route.target)));
        let outcome = match session.request_for(&action) {
            Ok(Some(request)) => return self.read(context, request),
            Ok(None) => session.apply(action),
            Err(error) => Err(error),
        };
        match outcome {
            Ok(entry) => {
                let (link, target) = (session.link(), session.target());
                let link = if self.route.embedded() { link.with("embed", "1") } else { link };
                self.address.write(link.clone(), entry);
                self.set_route(link, View::Decode, target);
                self.error = None;
            }
            Err(error) => self.error = Some(error),
        }
    }

    fn share(&self, context: &Context<Self>) {
        let (link, extent) = match &self.session {
            Some(session) if self.route.view == View::Decode => session.shared(),
            _ => (self.route.here().with_target(self.route.target), None),
        };
        let url = browser::url_of(&link);
        let fallback = AttrValue::from(url.clone());
        let done = context.link().callback(move |copied| match (copied, extent) {
            (true, None) => Message::Toast(Some("Link copied".to_owned())),
            (true, Some(extent)) => Message::Toast(Some(format!("Link copied. It holds {extent}."))),
            (false, _) => Message::Uncopied(fallback.clone()),
        });
        browser::copy(&url, done);
    }
}

fn numbered(session: Session) -> Session {
    session.numbered_from((js_sys::Math::random() * 1e9) as u64)
}

fn window_event(event: &Event) -> Option<Message> {
    let name = event.type_();
    let Some(drag) = event.dyn_ref::<DragEvent>() else {
        return match name.as_str() {
            "hashchange" => Some(Message::Arrived),
            "pagehide" => Some(Message::WriteAddress),
            _ => {
                // A link followed inside a frame would add to the history of the page around it.
                if let Some(anchor) = browser::closest(event, ".embedded a") {
                    let _ = anchor.set_attribute("target", "_blank");
                }
                // The entry that is being left must be up to date.
                browser::closest(event, "a").map(|_| Message::WriteAddress)
            }
        };
    };
    let carried = drag.data_transfer().filter(|carried| carried.types().includes(&"Files".into(), 0))?;
    event.prevent_default();
    Some(if name == "drop" {
        Message::OpenFiles(browser::files(carried.files()))
    } else {
        Message::Dragging(name == "dragover")
    })
}
