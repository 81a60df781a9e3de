package apptest

import "strings"

// Expect fails the test unless the element with an id is on screen, and has a phrase in its text.
func (p *Page) Expect(id, phrase string) {
	p.t.Helper()
	if text, shown := p.Texts()[id]; !shown {
		p.t.Errorf("#%s is not on screen, and should say %q", id, phrase)
	} else if !strings.Contains(text, phrase) {
		p.t.Errorf("#%s says %q, which lacks %q", id, text, phrase)
	}
}

// ExpectNothingIn fails the test if an element with one of some ids is on screen, and has text.
func (p *Page) ExpectNothingIn(ids ...string) {
	p.t.Helper()
	texts := p.Texts()
	for _, id := range ids {
		if texts[id] != "" {
			p.t.Errorf("#%s says %q, and should say nothing", id, texts[id])
		}
	}
}
