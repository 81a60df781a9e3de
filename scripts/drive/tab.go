package drive

import (
	"context"
	"fmt"
	"log"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// recorder keeps the messages that a page receives in window.heard, makes an
// error of any breach of its security policy, and gives scripts $ for querySelector.
const recorder = `window.heard = [];
addEventListener("message", (event) => event.data?.engram === 1 && heard.push(event.data));
addEventListener("securitypolicyviolation", (event) => {
	console.error("against the policy:", event.violatedDirective, event.blockedURI);
});
window.$ = (selector) => document.querySelector(selector);`

// pollInterval is the time between two looks at something that a tab waits for.
const pollInterval = 40 * time.Millisecond

// defaultPatience is long enough for a busy machine.
const defaultPatience = 2 * time.Minute

// A Reporter is told of a failure. Its Fatalf must not return, like that of [testing.T].
type Reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Panicker is the Reporter of a command. It panics, so that deferred calls still close the browser.
type Panicker struct{}

// Helper implements [Reporter].
func (Panicker) Helper() {}

// Fatalf implements [Reporter].
func (Panicker) Fatalf(format string, args ...any) { log.Panicf(format, args...) }

// A protocol is the way in which a tab steers one kind of browser.
type protocol interface {
	navigate(ctx context.Context, address string) error
	// evaluate returns the JSON of an expression, after waiting for it if it is a promise.
	evaluate(ctx context.Context, expression string) ([]byte, error)
	resize(ctx context.Context, width, height int) error
	click(ctx context.Context, x, y float64) error
	press(ctx context.Context, keys string) error
	insert(ctx context.Context, text string) error
	screenshot(ctx context.Context, whole bool) ([]byte, error)
}

// Tab is a page in a fresh profile. Its methods report failure to its Reporter.
// Do, Prepare, Prefer, Download and Picture work only in Chromium.
type Tab struct {
	Context context.Context // for chromedp's own calls
	Close   func()
	// Patience is how long the tab waits for anything. It only ends a hang, and
	// is no measure of speed.
	Patience time.Duration

	browser protocol
	report  Reporter
	mu      sync.Mutex
	faults  []string
}

// NewTab opens an empty tab of 1280×720.
func (b *Browser) NewTab(report Reporter) *Tab {
	ctx, cancel := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext(), chromedp.WithNewWindow(true))
	t := &Tab{Context: ctx, Close: cancel, Patience: defaultPatience, browser: devTools{}, report: report}
	t.must("open a tab", chromedp.Do(ctx))
	go t.collectFaults()
	t.Resize(1280, 720)
	t.Prepare(recorder)
	return t
}

// collectFaults keeps the errors that appear in the console, until the tab closes.
func (t *Tab) collectFaults() {
	for message, err := range chromedp.Console(t.Context) {
		if err == nil {
			t.noteConsole(fmt.Sprint(message), message.IsException() || message.Type == chromedp.ConsoleError)
		}
	}
}

// noteConsole keeps a message from the console, if it tells of a fault.
func (t *Tab) noteConsole(text string, isError bool) {
	isGoPanic := strings.Contains(text, "panic") || strings.Contains(text, ".go:") // Go logs these as plain text.
	if isError || isGoPanic {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.faults = append(t.faults, text)
	}
}

// Faults returns the errors in the console so far.
func (t *Tab) Faults() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.faults
}

// must reports an error, if there is one, with what the console says.
func (t *Tab) must(doing string, err error) {
	t.report.Helper()
	if err != nil {
		t.report.Fatalf("%s: %v\nconsole: %q", doing, err, t.Faults())
	}
}

// attempt reports a step that fails, or that outlasts the tab's patience.
func (t *Tab) attempt(doing string, step func(context.Context) error) {
	t.report.Helper()
	ctx, cancel := context.WithTimeout(t.Context, t.Patience)
	defer cancel()
	t.must(doing, step(ctx))
}

// Do runs chromedp's actions.
func (t *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	t.report.Helper()
	t.attempt("act", func(ctx context.Context) error { return chromedp.Do(ctx, actions...) })
}

// Prepare runs a script in every later document, before the document's own.
func (t *Tab) Prepare(script string) {
	params := page.AddScriptToEvaluateOnNewDocumentParams{Source: script}
	_, err := chromedp.Call(t.Context, page.AddScriptToEvaluateOnNewDocument, params)
	t.must("prepare", err)
}

// Resize sets the size of the viewport.
func (t *Tab) Resize(width, height int) {
	t.attempt("resize", func(ctx context.Context) error { return t.browser.resize(ctx, width, height) })
}

// Prefer sets a media feature, such as prefers-color-scheme.
func (t *Tab) Prefer(feature, value string) {
	params := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}}
	_, err := chromedp.Call(t.Context, emulation.SetEmulatedMedia, params)
	t.must("prefer", err)
}

// Load opens an address as a new document.
func (t *Tab) Load(address string) {
	t.report.Helper()
	for _, stop := range []string{"about:blank", address} {
		t.attempt("load "+stop, func(ctx context.Context) error { return t.browser.navigate(ctx, stop) })
	}
}

// Visit loads Engram, and waits until it has started or failed to.
func (t *Tab) Visit(address string) {
	t.report.Helper()
	t.Load(address)
	t.Await(`document.documentElement.dataset.state !== "loading"`)
}
