package drive

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// recorder keeps the messages that a page receives in window.heard, makes an
// error of any breach of its security policy, and gives scripts $ for querySelector.
const recorder = `window.heard = [];
addEventListener("message", (event) => event.data?.engram === 1 && heard.push(event.data));
addEventListener("securitypolicyviolation", (event) => console.error("against the policy:", event.violatedDirective, event.blockedURI));
window.$ = (selector) => document.querySelector(selector);`

// Reporter takes a failure and does not return, as [testing.T] does.
type Reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Tab is a page in a fresh profile. Its methods report failure to its Reporter.
type Tab struct {
	Context context.Context // for chromedp's own calls
	Close   func()
	// Patience is how long the tab waits for anything. It only ends a hang, and
	// is no measure of speed.
	Patience time.Duration

	report Reporter
	mu     sync.Mutex
	faults []string
}

// NewTab opens an empty tab of 1280×720.
func (b *Browser) NewTab(report Reporter) *Tab {
	ctx, cancel := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext(), chromedp.WithNewWindow(true))
	t := &Tab{Context: ctx, Close: cancel, Patience: 2 * time.Minute, report: report}
	t.must("open a tab", chromedp.Do(ctx))
	go func() {
		for message, err := range chromedp.Console(ctx) {
			if text := fmt.Sprint(message); err == nil && (message.IsException() || message.Type == chromedp.ConsoleError || strings.Contains(text, "panic") || strings.Contains(text, ".go:")) {
				t.mu.Lock()
				t.faults = append(t.faults, text)
				t.mu.Unlock()
			}
		}
	}()
	t.Resize(1280, 720)
	t.Prepare(recorder)
	return t
}

// Faults returns the errors in the console so far.
func (t *Tab) Faults() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.faults
}

func (t *Tab) must(doing string, err error) {
	t.report.Helper()
	if err != nil {
		t.report.Fatalf("%s: %v\nconsole: %q", doing, err, t.Faults())
	}
}

// Do runs chromedp's actions.
func (t *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	t.report.Helper()
	ctx, cancel := context.WithTimeout(t.Context, t.Patience)
	defer cancel()
	t.must("act", chromedp.Do(ctx, actions...))
}

// Prepare runs a script in every later document, before the document's own.
func (t *Tab) Prepare(script string) {
	_, err := chromedp.Call(t.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	t.must("prepare", err)
}

// Resize sets the size of the viewport.
func (t *Tab) Resize(width, height int) { t.Do(chromedp.EmulateViewport(int64(width), int64(height))) }

// Prefer sets a media feature, such as prefers-color-scheme.
func (t *Tab) Prefer(feature, value string) {
	_, err := chromedp.Call(t.Context, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}})
	t.must("prefer", err)
}

// Load opens an address as a new document.
func (t *Tab) Load(address string) {
	t.report.Helper()
	t.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
}

// Visit loads Engram, and waits until it has started or failed to.
func (t *Tab) Visit(address string) {
	t.report.Helper()
	t.Load(address)
	t.Await(`document.documentElement.dataset.state !== "loading"`)
}

// Eval returns the value of an expression, after waiting for it if it is a promise.
func Eval[T any](t *Tab, expression string) T {
	t.report.Helper()
	ctx, cancel := context.WithTimeout(t.Context, t.Patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	t.must(expression, err)
	return value
}

// Run runs statements.
func (t *Tab) Run(statements string) {
	t.report.Helper()
	Eval[bool](t, "(async () => {"+statements+"\nreturn true })()")
}

// Await waits until an expression is truthy. One that throws is not yet.
func (t *Tab) Await(expression string) {
	t.report.Helper()
	for deadline := time.Now().Add(t.Patience); !Eval[bool](t, "(() => { try { return !!("+expression+") } catch { return false } })()"); {
		if time.Now().After(deadline) || strings.Contains(fmt.Sprint(t.Faults()), "panic") {
			t.must("await "+expression, fmt.Errorf("never true of a page that says %.700q", Eval[string](t, "document.body.innerText")))
		}
		time.Sleep(40 * time.Millisecond)
	}
}

// Quote writes a value as JavaScript.
func Quote(value any) string {
	text, _ := json.Marshal(value) // callers pass plain data
	return string(text)
}

// AwaitState waits for <html data-state>.
func (t *Tab) AwaitState(state string) {
	t.report.Helper()
	t.Await("document.documentElement.dataset.state === " + Quote(state))
}

// AwaitText waits until an element's text contains some text.
func (t *Tab) AwaitText(selector, text string) {
	t.report.Helper()
	t.Await("$(" + Quote(selector) + ").innerText.includes(" + Quote(text) + ")")
}

// Text returns a control's value, or another element's text, once it is there.
func (t *Tab) Text(selector string) string {
	t.report.Helper()
	t.Await("$(" + Quote(selector) + ")")
	return Eval[string](t, "(e => e.matches('input, select, textarea') ? e.value : e.innerText)($("+Quote(selector)+"))")
}

// Box waits until an element is visible and enabled, scrolls to it, and returns its place.
func (t *Tab) Box(selector string) (x, y, width, height float64) {
	t.report.Helper()
	element := "$(" + Quote(selector) + ")"
	t.Await(element + ".checkVisibility() && " + element + ".getBoundingClientRect().height && !" + element + ".disabled")
	box := Eval[[4]float64](t, "(e => { e.scrollIntoView({block: 'nearest'}); const r = e.getBoundingClientRect(); return [r.x, r.y, r.width, r.height] })("+element+")")
	return box[0], box[1], box[2], box[3]
}

// Click clicks the middle of an element with the mouse.
func (t *Tab) Click(selector string) {
	t.report.Helper()
	x, y, width, height := t.Box(selector)
	t.Do(chromedp.MouseClickXY(x+width/2, y+height/2))
}

// Fill replaces a field's text, as by pasting.
func (t *Tab) Fill(selector, text string) {
	t.report.Helper()
	t.Click(selector)
	t.Run("$(" + Quote(selector) + ").select()")
	_, err := chromedp.Call(t.Context, input.InsertText, input.InsertTextParams{Text: text})
	t.must("fill "+selector, err)
}

// Press types keys into whatever has the focus; package kb names the special ones.
func (t *Tab) Press(keys string) { t.Do(chromedp.KeyEvent(keys)) }

// Choose sets a menu or a slider.
func (t *Tab) Choose(selector, value string) {
	t.report.Helper()
	t.Box(selector)
	t.Run("const e = $(" + Quote(selector) + "); e.value = " + Quote(value) + "; e.dispatchEvent(new Event('input', {bubbles: true}))")
}

// Drop drops a file on the page. Its bytes arrive as they are, in any encoding.
func (t *Tab) Drop(name, content string) {
	t.report.Helper()
	t.Run(`const bytes = Uint8Array.from(atob(` + Quote([]byte(content)) + `), (c) => c.charCodeAt(0));
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([bytes], ` + Quote(name) + `));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}))`)
}

// Download clicks an element, and returns the name and text of the file that this saves.
func (t *Tab) Download(selector string) (name, text string) {
	t.report.Helper()
	folder, err := os.MkdirTemp("", "engram-download")
	t.must("download", err)
	defer os.RemoveAll(folder)
	_, err = chromedp.CallBrowser(t.Context, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: folder, BrowserContextID: chromedp.FromContext(t.Context).BrowserContextID,
	})
	t.must("download", err)
	t.Click(selector)
	for deadline := time.Now().Add(t.Patience); time.Now().Before(deadline); time.Sleep(40 * time.Millisecond) {
		files, _ := os.ReadDir(folder)
		if len(files) != 1 || strings.HasSuffix(files[0].Name(), ".crdownload") || strings.HasPrefix(files[0].Name(), ".") {
			continue
		}
		if content, _ := os.ReadFile(filepath.Join(folder, files[0].Name())); len(content) > 0 {
			return files[0].Name(), string(content)
		}
	}
	t.must("download from "+selector, context.DeadlineExceeded)
	return "", ""
}

// Screenshot returns the whole page as a PNG, or the viewport alone.
func (t *Tab) Screenshot(whole bool) []byte {
	t.report.Helper()
	action := chromedp.CaptureScreenshot()
	if whole {
		action = chromedp.FullScreenshot(100)
	}
	image, err := chromedp.Run(t.Context, action)
	t.must("screenshot", err)
	return image
}

// Picture returns the part of the screen that an element covers, as a PNG.
func (t *Tab) Picture(selector string) []byte {
	t.report.Helper()
	image, err := chromedp.Run(t.Context, chromedp.Screenshot(chromedp.CSS(selector)))
	t.must("picture of "+selector, err)
	return image
}
