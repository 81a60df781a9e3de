package drive

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"
)

// NewWebKitTab opens an empty tab of 1280×720 in a WebKitGTK of its own, which asks for
// reduced motion. It needs Debian's packages webkit2gtk-driver and xvfb.
func NewWebKitTab(report Reporter) *Tab {
	report.Helper()
	t := &Tab{Context: context.Background(), Patience: defaultPatience, report: report}
	browser := &webKit{}
	t.Close = browser.close
	t.attempt("start WebKit", func(ctx context.Context) error {
		err := browser.start(ctx)
		if err != nil {
			browser.close()
		}
		return err
	})
	t.browser = webDriver{address: browser.session.address, noteConsole: t.noteConsole}
	t.Resize(1280, 720)
	return t
}

// webKit is a running browser, with its driver and the virtual screen that it needs.
type webKit struct {
	home     string
	programs []*exec.Cmd
	session  webDriver
}

func (w *webKit) start(ctx context.Context) error {
	if err := w.makeHome(); err != nil {
		return err
	}
	display, err := w.startScreen()
	if err != nil {
		return err
	}
	port, err := freePort()
	if err != nil {
		return err
	}
	driver := exec.Command("WebKitWebDriver", "--host=127.0.0.1", "--port="+port)
	driver.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + w.home, "LANG=C.UTF-8", "DISPLAY=:" + display,
		// The screen has no graphics card, and to imitate one takes longer than to paint without it.
		// Compositing must stay on, or a WebGL canvas is blank.
		"WEBKIT_SKIA_ENABLE_CPU_RENDERING=1",
	}
	if err := w.run(driver); err != nil {
		return err
	}
	return w.openSession(ctx, webDriver{address: "http://127.0.0.1:" + port})
}

// startScreen starts Xvfb, which picks a free display and prints its number when it is ready.
func (w *webKit) startScreen() (display string, err error) {
	screen := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24")
	printed, err := screen.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := w.run(screen); err != nil {
		return "", err
	}
	if _, err := fmt.Fscan(printed, &display); err != nil {
		return "", fmt.Errorf("no display from Xvfb: %w", err)
	}
	return display, nil
}

// makeHome makes a home folder in which GTK's animations are off. WebKit takes that for reduced motion.
func (w *webKit) makeHome() error {
	var err error
	if w.home, err = os.MkdirTemp("", "engram-webkit"); err != nil {
		return err
	}
	folder := filepath.Join(w.home, ".config", "gtk-3.0")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "settings.ini"), []byte("[Settings]\ngtk-enable-animations=false\n"), 0o600)
}

// run starts a program that lasts until close.
func (w *webKit) run(program *exec.Cmd) error {
	if err := program.Start(); err != nil {
		return err
	}
	w.programs = append(w.programs, program)
	return nil
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), nil
}

// openSession waits until the driver listens, and has it start its browser.
func (w *webKit) openSession(ctx context.Context, driver webDriver) error {
	for driver.call(ctx, http.MethodGet, "/status", nil, nil) != nil && ctx.Err() == nil {
		time.Sleep(pollInterval)
	}
	// Scripts get no time limit here, since the tab has its own patience.
	capabilities := object{"alwaysMatch": object{"timeouts": object{"script": nil}}}
	var opened struct{ SessionID string }
	if err := driver.call(ctx, http.MethodPost, "/session", object{"capabilities": capabilities}, &opened); err != nil {
		return err
	}
	w.session = webDriver{address: driver.address + "/session/" + opened.SessionID}
	return nil
}

// close ends whatever has started. A browser that does not answer ends when its screen does.
func (w *webKit) close() {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	_ = w.session.call(ctx, http.MethodDelete, "", nil, nil)
	for _, program := range w.programs {
		_ = program.Process.Signal(syscall.SIGTERM)
		_ = program.Wait()
	}
	os.RemoveAll(w.home)
}
