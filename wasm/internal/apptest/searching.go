package apptest

// EvolveUntil starts a search, and holds its reports back once it has a number of champions.
func (p *Page) EvolveUntil(champions int) {
	p.t.Helper()
	p.Settle()
	l := p.Lab()
	l.Evolve()
	for l.Busy() && len(l.Search().Champions) < champions {
		p.Replies.Deliver(0)
	}
	if !l.Busy() {
		p.t.Fatalf("the search ended before it had %d champions. %s", champions, p.Trouble)
	}
	p.SettleBesideSearch()
}

// SettleBesideSearch lets every answer arrive but the reports that [Page.EvolveUntil] holds back.
func (p *Page) SettleBesideSearch() {
	p.Shell.Update()
	for p.Replies.Calls() > 1 {
		p.Replies.Deliver(1)
		p.Shell.Update()
	}
}
