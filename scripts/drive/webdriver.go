package drive

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

// webDriver is WebKit's protocol, https://www.w3.org/TR/webdriver2/.
type webDriver struct {
	address     string // of a session, or of the driver before it has one
	noteConsole func(text string, isError bool)
}

// consoleRecorder keeps what appears in the console, to which WebDriver gives no access.
// A ResizeObserver's "loop" is no fault: it says that a change of size waits for the next frame.
const consoleRecorder = `window.logged = [];
const keep = (isError, ...parts) => logged.push({isError, text: parts.join(" ")});
console.log = console.warn = (...parts) => keep(false, ...parts);
console.error = (...parts) => keep(true, ...parts);
addEventListener("error", ({message, error}) => keep(!message.startsWith("ResizeObserver loop"), message, error?.stack));
addEventListener("unhandledrejection", (event) => keep(true, event.reason));`

// object is an object in JSON.
type object = map[string]any

// call sends a command, and decodes the value in its answer into result, unless that is nil.
func (w webDriver) call(ctx context.Context, method, path string, parameters object, result any) error {
	var body bytes.Buffer
	if parameters != nil {
		body.WriteString(Quote(parameters))
	}
	request, err := http.NewRequestWithContext(ctx, method, w.address+path, &body)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, answer.Value)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(answer.Value, result)
}

// navigate also starts the recorders. WebDriver cannot run them before the document's own
// scripts, but they are in place long before the page's program has been compiled.
func (w webDriver) navigate(ctx context.Context, address string) error {
	if err := w.call(ctx, http.MethodPost, "/url", object{"url": address}, nil); err != nil {
		return err
	}
	_, err := w.evaluate(ctx, "(() => {"+recorder+consoleRecorder+"})()")
	return err
}

func (w webDriver) evaluate(ctx context.Context, expression string) ([]byte, error) {
	script := "return Promise.resolve(" + expression + ").then((value) => ({value, logged: window.logged?.splice(0)}))"
	var answer struct {
		Value  json.RawMessage
		Logged []struct {
			Text    string
			IsError bool
		}
	}
	err := w.call(ctx, http.MethodPost, "/execute/sync", object{"script": script, "args": []any{}}, &answer)
	for _, message := range answer.Logged {
		w.noteConsole(message.Text, message.IsError)
	}
	return answer.Value, err
}

// resize allows for the window's toolbar, which WebDriver counts in its size.
func (w webDriver) resize(ctx context.Context, width, height int) error {
	text, err := w.evaluate(ctx, "outerHeight - innerHeight")
	if err != nil {
		return err
	}
	var toolbar int
	if err := json.Unmarshal(text, &toolbar); err != nil {
		return err
	}
	return w.call(ctx, http.MethodPost, "/window/rect", object{"width": width, "height": height + toolbar}, nil)
}

// act performs some actions of one device, which is "pointer" or "key".
func (w webDriver) act(ctx context.Context, device string, actions ...object) error {
	source := object{"id": device, "type": device, "actions": actions}
	return w.call(ctx, http.MethodPost, "/actions", object{"actions": []object{source}}, nil)
}

func (w webDriver) click(ctx context.Context, x, y float64) error {
	return w.act(ctx, "pointer",
		object{"type": "pointerMove", "x": int(x), "y": int(y), "duration": 0},
		object{"type": "pointerDown", "button": 0},
		object{"type": "pointerUp", "button": 0})
}

// specialKeys turns the codes of package kb into those of WebDriver.
var specialKeys = strings.NewReplacer(
	kb.Backspace, "\uE003", kb.Tab, "\uE004", kb.Enter, "\uE006", kb.Escape, "\uE00C", kb.End, "\uE010", kb.Home, "\uE011",
	kb.ArrowLeft, "\uE012", kb.ArrowUp, "\uE013", kb.ArrowRight, "\uE014", kb.ArrowDown, "\uE015")

func (w webDriver) press(ctx context.Context, keys string) error {
	var actions []object
	for _, key := range specialKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return w.act(ctx, "key", actions...)
}

func (w webDriver) insert(ctx context.Context, text string) error {
	_, err := w.evaluate(ctx, `document.execCommand("insertText", false, `+Quote(text)+`)`)
	return err
}

// screenshot takes the viewport in any case, since WebDriver offers no more.
func (w webDriver) screenshot(ctx context.Context, _ bool) ([]byte, error) {
	var image []byte
	err := w.call(ctx, http.MethodGet, "/screenshot", nil, &image)
	return image, err
}
