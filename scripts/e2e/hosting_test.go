//go:build browser

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"engram/scripts/drive"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// course serves a lecturer's page from another site than the playground's.
func course(t *testing.T, body string) string {
	modules := http.StripPrefix("/modules/", http.FileServer(http.Dir("../../node_modules")))
	return strings.Replace(serve(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/modules/") {
			modules.ServeHTTP(w, r)
			return
		}
		fmt.Fprint(w, "<!doctype html><title>A course</title>", body)
	}), "127.0.0.1", "localhost", 1)
}

func TestARunFinishesOnEveryKindOfHost(t *testing.T) {
	golden := goldenLinks(t)[0]
	run := "#" + golden.Fragment() + "&autorun=1&embed=1"
	single, err := filepath.Abs(dist + "/engram.html")
	if err != nil {
		t.Fatal(err)
	}
	plain := serve(t, host(nil).ServeHTTP) + folder
	mistyped := serve(t, func(w http.ResponseWriter, r *http.Request) {
		// The worker's program is still gzipped, so it is no wasm either.
		if mediaType, found := map[string]string{"page.bin": "text/plain", "worker.bin": "application/wasm"}[fileKind(r)]; found {
			w.Header().Set("Content-Type", mediaType)
			w.Header().Set("X-Content-Type-Options", "nosniff")
		}
		host(nil).ServeHTTP(w, r)
	}) + folder

	for name, address := range map[string]string{
		"a cross-site frame with the wrong media type": course(t, `<iframe src="`+mistyped+run+`"></iframe>`),

		"a sandboxed frame": course(t, `<iframe sandbox="allow-scripts" src="`+plain+"engram.html"+run+`"></iframe>`),
		"a file":            "file://" + single + run,
		"a reveal.js deck": course(t, `<link rel="stylesheet" href="/modules/reveal.js/dist/reveal.css">
			<div class="reveal"><div class="slides"><section>Memory</section>
			<section><iframe src="`+site+run+`" width="900" height="600"></iframe></section></div></div>
			<script src="/modules/reveal.js/dist/reveal.js"></script>
			<script>Reveal.initialize().then(() => Reveal.next())</script>`),
	} {
		t.Run(name, func(t *testing.T) {
			tab := newTab(t)
			tab.Load(address)
			if got := awaitResult(t, tab).Digest; got != golden.Digest {
				t.Errorf("digest %s, want %s", got, golden.Digest)
			}
		})
	}
}

func TestAnotherMethodsExampleLoadsFromAHostAndFromTheSingleFile(t *testing.T) {
	single, err := filepath.Abs(dist + "/engram.html")
	if err != nil {
		t.Fatal(err)
	}
	var asked atomic.Int64
	flaky := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/medians-") && asked.Add(1) == 1 {
			fmt.Fprint(w, "<!doctype html>") // as a host does that answers every address
			return
		}
		host(nil).ServeHTTP(w, r)
	}) + folder
	const neat = "#task=t-maze-signal&method=neat"

	tab := newTab(t)
	tab.Load(flaky + neat)
	tab.AwaitText("#summary", "could not be downloaded")
	tab.Click("#reset")
	tab.AwaitText("#origin", "Trained example")

	tab.Load("file://" + single + neat)
	tab.AwaitText("#origin", "Trained example")
}

func TestFirefoxGivesTheSameDigests(t *testing.T) {
	var runs, want []string
	for _, link := range goldenSample(t) {
		runs, want = append(runs, site+"#"+link.Fragment()+"&autorun=1&workers=2"), append(want, link.Digest)
	}
	reports := make(chan string, 1)
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			report, _ := io.ReadAll(r.Body)
			reports <- string(report)
			return
		}
		fmt.Fprintf(w, `<!doctype html><iframe width="900" height="600"></iframe><script>
			const runs = %s, digests = [];
			const next = () => runs.length ? document.querySelector("iframe").src = runs.shift() : fetch("/", {method: "POST", body: digests.join(" ")});
			onmessage = ({data}) => (data.type === "done" || data.type === "error") && next(digests.push(data.result?.digest ?? data.message));
			next()</script>`, drive.Quote(runs))
	})
	profile, err := os.MkdirTemp("", "engram-firefox") //nolint:usetesting // its last processes may still write there as the test ends
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(profile)
	firefox := exec.Command("firefox-esr", "--headless", "--no-remote", "--profile", profile, address)
	firefox.Env, firefox.SysProcAttr = append(os.Environ(), "HOME="+profile), &syscall.SysProcAttr{Setpgid: true}
	if err := firefox.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = syscall.Kill(-firefox.Process.Pid, syscall.SIGKILL), firefox.Wait() }()
	select {
	case got := <-reports:
		if got != strings.Join(want, " ") {
			t.Errorf("got  %s\nwant %s", got, strings.Join(want, " "))
		}
	case <-time.After(3 * time.Minute):
		t.Error("Firefox never finished")
	}
}
