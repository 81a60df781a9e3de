package parts_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"slices"
	"strings"
	"testing"

	"engram/wasm/internal/apptest"
	"engram/wasm/internal/pictures"
	"engram/wasm/internal/screen"
)

func buttons(p *apptest.Page) *pictures.Buttons { return &pictures.Buttons{Env: p.Bench().Env} }

// savedPicture presses a button, and returns the one file that this gives.
func savedPicture(t *testing.T, p *apptest.Page, press func()) apptest.Download {
	t.Helper()
	p.Tab.Downloads = nil
	press()
	p.Settle()
	if len(p.Tab.Downloads) != 1 {
		t.Fatalf("there are %d downloads. %s", len(p.Tab.Downloads), p.Trouble)
	}
	return p.Tab.Downloads[0]
}

// played returns how long a GIF lasts, and what it shows at its end.
func played(t *testing.T, file apptest.Download) (seconds float64, end image.Image) {
	t.Helper()
	decoded, err := gif.DecodeAll(strings.NewReader(file.Text))
	if err != nil {
		t.Fatal(err)
	}
	ticks := 0
	shown := image.NewRGBA(decoded.Image[0].Rect)
	for i, frame := range decoded.Image {
		ticks += decoded.Delay[i]
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	t.Logf("%s has %d frames in %d ticks and %d bytes", file.Name, len(decoded.Image), ticks, len(file.Text))
	return float64(ticks) / 100, shown
}

func savedStill(t *testing.T, p *apptest.Page, press func()) image.Image {
	t.Helper()
	still, err := png.Decode(strings.NewReader(savedPicture(t, p, press).Text))
	if err != nil {
		t.Fatal(err)
	}
	return still
}

// unlikePixels counts the pixels of a GIF's frame that are far from those of a still, which is twice as large.
func unlikePixels(frame, still image.Image) (count int) {
	for y := range frame.Bounds().Dy() {
		for x := range frame.Bounds().Dx() {
			a := color.GrayModel.Convert(frame.At(x, y)).(color.Gray).Y
			b := color.GrayModel.Convert(still.At(2*x, 2*y)).(color.Gray).Y
			if max(a, b)-min(a, b) > 80 {
				count++
			}
		}
	}
	return count
}

func TestAGIFOfTenSecondsIsUnderTwoMegabytes(t *testing.T) {
	for _, link := range []string{"task=t-maze-signal&corridor=300", "task=double-pole"} {
		p := apptest.Open(t, link)
		file := savedPicture(t, p, buttons(p).SaveReplay)
		if seconds, _ := played(t, file); seconds != 10 || len(file.Text) >= 2_000_000 {
			t.Errorf("%s lasts %g s in %d bytes", link, seconds, len(file.Text))
		}
	}
}

func TestAGIFsFramesAddUpToAStillOfItsEnd(t *testing.T) {
	for _, link := range []string{"task=t-maze-signal&case=4", "task=acrobot"} {
		p := apptest.Open(t, link)
		_, end := played(t, savedPicture(t, p, buttons(p).SaveReplay))
		atStart := unlikePixels(end, savedStill(t, p, buttons(p).SaveStill))
		p.Lab().Seek(p.Lab().PlayheadEnd())
		atEnd := unlikePixels(end, savedStill(t, p, buttons(p).SaveStill))
		if atEnd > 30 || atStart < 100 {
			t.Errorf("%s: %d pixels differ from the end, and %d from the start", link, atEnd, atStart)
		}
	}
}

func TestAStillHasTheThemeTheMemoryAndTheMomentAtWhichShareOpened(t *testing.T) {
	p := apptest.Open(t, "task=t-maze-signal&case=4")
	p.Tab.Dark = true
	p.Lab().Position = 12
	inDialog := pictures.AtThisMoment(p.Bench().Env)
	p.Share()
	still := savedStill(t, p, inDialog.SaveStill)
	darkWall := color.RGBA{R: 0x14, G: 0x18, B: 0x21, A: 255}
	if still.Bounds().Dx() != 1920 || still.At(0, 0) != darkWall || p.Dialog != "" {
		t.Errorf("the still is %v with %v in its corner, and the dialog is %q", still.Bounds(), still.At(0, 0), p.Dialog)
	}
	for _, words := range []string{"T-maze with a signal", "Trained example", "memory", "Step 12 of"} {
		if !slices.ContainsFunc(p.Replies.Lettered, func(line string) bool { return strings.HasPrefix(line, words) }) {
			t.Errorf("%q is not among %q", words, p.Replies.Lettered)
		}
	}
}

func TestAFilmIsFinishedWhereverTheVisitorGoes(t *testing.T) {
	p := apptest.Open(t, "task=t-maze-signal&max-evaluations=150")
	p.Evolve()
	file := savedPicture(t, p, func() {
		buttons(p).SaveFilm()
		buttons(p).SaveReplay() // One picture is made at a time.
		for range 10 {
			p.Replies.Deliver(0)
		}
		if progress := p.Camera.Progress(); progress <= 0 || progress >= 1 || p.Texts()["recording"] == "" {
			t.Errorf("the progress is %g, in %q", progress, p.Texts()["recording"])
		}
		p.Lab().Evolve()
		p.Go("task=majority", screen.ByClick)
	})
	seconds, _ := played(t, file)
	isLabel := func(line string) bool { return strings.HasPrefix(line, "Champion after") }
	if file.Name != "engram-t-maze-signal-senn-1-search.gif" || seconds < 4 || !slices.ContainsFunc(p.Replies.Lettered, isLabel) {
		t.Errorf("%s lasts %g s, and says %q", file.Name, seconds, p.Replies.Lettered)
	}
	// A tape is a chart, and so are a forecast and whatever else may show private data.
	p.ExpectNothingIn("recording", "save-still", "save-replay")
}

func TestTheFilmsOfTheCartAndOfAWorldHaveTheirCrowds(t *testing.T) {
	for _, link := range []string{"task=double-pole&max-evaluations=1200", "task=mountain-car&method=senn&max-evaluations=150"} {
		p := apptest.Open(t, link)
		p.Evolve()
		withCrowd := savedPicture(t, p, buttons(p).SaveFilm)
		p.Lab().ShowCrowd(false)
		if alone := savedPicture(t, p, buttons(p).SaveFilm); len(alone.Text) >= len(withCrowd.Text) {
			t.Errorf("%s has %d bytes with its crowd, and %d without", link, len(withCrowd.Text), len(alone.Text))
		}
	}
}

func TestAStoppedPictureIsNotSavedAndAPictureHasNoMetadata(t *testing.T) {
	p := apptest.Open(t, "task=t-maze-signal")
	file := savedPicture(t, p, func() {
		buttons(p).SaveReplay()
		p.Camera.Stop()
		buttons(p).SaveStill()
	})
	if file.Name != "engram-t-maze-signal-senn-"+p.Lab().Shown().Spec.Get("seed")+".png" {
		t.Errorf("the file is %s", file.Name)
	}
	beforePixels, _, _ := bytes.Cut([]byte(file.Text), []byte("IDAT"))
	const signatureAndHeader = 37
	if len(beforePixels) != signatureAndHeader {
		t.Errorf("the file starts with %q", beforePixels)
	}
}
