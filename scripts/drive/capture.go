package drive

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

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
	for deadline := time.Now().Add(t.Patience); time.Now().Before(deadline); time.Sleep(pollInterval) {
		files, _ := os.ReadDir(folder)
		if len(files) != 1 || isUnfinished(files[0].Name()) {
			continue
		}
		if content, _ := os.ReadFile(filepath.Join(folder, files[0].Name())); len(content) > 0 {
			return files[0].Name(), string(content)
		}
	}
	t.must("download from "+selector, context.DeadlineExceeded)
	return "", ""
}

// isUnfinished reports whether a file's name is one that Chromium uses while it downloads.
func isUnfinished(name string) bool {
	return strings.HasSuffix(name, ".crdownload") || strings.HasPrefix(name, ".")
}

// Screenshot returns the whole page as a PNG, or the viewport alone.
func (t *Tab) Screenshot(whole bool) []byte {
	t.report.Helper()
	var image []byte
	t.attempt("screenshot", func(ctx context.Context) (err error) {
		image, err = t.browser.screenshot(ctx, whole)
		return err
	})
	return image
}

// Picture returns the part of the screen that an element covers, as a PNG.
func (t *Tab) Picture(selector string) []byte {
	t.report.Helper()
	image, err := chromedp.Run(t.Context, chromedp.Screenshot(chromedp.CSS(selector)))
	t.must("picture of "+selector, err)
	return image
}
